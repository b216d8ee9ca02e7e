#include "testgen/conformance/specification.hpp"

#include "statespace/graph/predicates.hpp"
#include "statespace/search/explore.hpp"
#include "statespace/search/reference_explorer.hpp"
#include "testgen/conformance/value_json.hpp"
#include "testgen/suite/checker/replayer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace tinct {
namespace {

/// A part that is not complete may come from a net without end.
constexpr std::uint64_t states_worth_trying = 200'000;
constexpr std::size_t states_around_tests = 20'000;
constexpr std::size_t most_remembered_states = 200'000;

std::vector<Marking> markings_on(const PreparedNet& net, const SuitePart& part) {
    Replayer replayer(net, part);
    std::vector<Marking> markings;
    std::unordered_set<Marking, MarkingHash> seen;
    for (const SuiteTest& test : part.tests) {
        const Run run = replayer.replay(test).run;
        Marking marking = run.first;
        for (const Run::Step& step : run.steps) {
            for (const Change& change : step.change) {
                marking.apply(change);
            }
            if (seen.insert(marking).second) {
                markings.push_back(marking);
            }
        }
    }
    return markings;
}

/// For each step of the part, its event in the graph or `none`.
std::vector<EventId> events_of_steps(const SuitePart& part, const StateGraph& graph) {
    std::map<std::pair<std::string, BindingText>, EventId> by_text;
    for (const EventId id : IdRange(0, graph.events().size())) {
        const Event& event = graph.events()[id];
        const std::string& transition = graph.net().transitions[event.transition].name.text;
        by_text[{transition, binding_text(graph.net(), event)}] = id;
    }
    std::vector<EventId> events;
    for (const SuiteStep& step : part.steps) {
        const auto found = by_text.find({step.transition, step.binding});
        events.push_back(found != by_text.end() ? found->second : none);
    }
    return events;
}

ArcId arc_with_event(const StateGraph& graph, StateId state, EventId event) {
    for (const ArcId arc : graph.arcs_of(state)) {
        if (graph.event_id(arc) == event) {
            return arc;
        }
    }
    return none;
}

std::string observed_json(Value value, bool is_unordered) {
    if (!is_unordered) {
        return json_of(value);
    }
    std::vector<std::string> elements;
    for (const Value element : ListElements(value)) {
        elements.push_back(json_of(element));
    }
    return unordered_json(std::move(elements));
}

} // namespace

Model::Model(StateGraph graph) : graph_(std::move(graph)) {
    const std::vector<std::string> texts = labels_of_events(graph_);
    Evaluator evaluator(net());
    std::map<std::tuple<TransitionId, std::string_view, bool>, LabelId> numbers;
    for (const EventId id : IdRange(0, texts.size())) {
        const Event& event = graph_.events()[id];
        const bool is_own = evaluator.is_system_event(event);
        const auto [entry, is_new] =
            numbers.try_emplace({event.transition, texts[id], is_own}, labels_.size());
        label_of_event_.push_back(entry->second);
        if (!is_new) {
            continue;
        }
        const Value value = evaluator.label_value(event);
        std::string json = value.is_defined() ? json_of(value) : binding_json(net(), event);
        if (is_own) {
            const std::string& transition = net().transitions[event.transition].name.text;
            own_labels_[{transition, canonical_json(json)}] = entry->second;
        }
        labels_.push_back({texts[id], event.transition, std::move(json), is_own});
    }
}

bool Model::allows(StateId state, LabelId label) const {
    for (const ArcId arc : graph_.arcs_of(state)) {
        if (label_of(arc) == label) {
            return true;
        }
    }
    return false;
}

bool Model::has_own_event(StateId state) const {
    for (const ArcId arc : graph_.arcs_of(state)) {
        if (is_own(arc)) {
            return true;
        }
    }
    return false;
}

LabelId Model::reported_in(const Reply& reply) const {
    const auto found = own_labels_.find({reply.transition, reply.label});
    return found != own_labels_.end() ? found->second : none;
}

StateGraph graph_for(const NetPointer& net, const SuitePart& part, SearchOptions search,
                     Context& context) {
    const std::size_t around = std::min(search.max_states.value_or(none), states_around_tests);
    if (!part.complete && !search.max_states) {
        search.max_states = states_worth_trying;
    }
    if (StateGraph graph = explore(net, search, context); graph.is_complete()) {
        return graph;
    }
    return explore_around(net, markings_on(*net, part), around);
}

std::vector<ArcPath> walks_of(const SuitePart& part, const StateGraph& graph,
                              const std::string& file) {
    const std::vector<EventId> events = events_of_steps(part, graph);
    std::vector<ArcPath> walks;
    for (const SuiteTest& test : part.tests) {
        ArcPath& walk = walks.emplace_back();
        for (const std::uint32_t step : test.steps) {
            walk.push_back(arc_with_event(graph, end_of(graph, walk), events[step]));
            if (walk.back() == none) {
                throw InputError(whole(file, test.name),
                                 fmt::format("step {} does not fit the net: '{}' is not enabled "
                                             "with the test's binding",
                                             walk.size(), part.steps[step].label),
                                 {"'tinct generate --since' brings a suite up to date"});
            }
        }
    }
    return walks;
}

const Observed& Observer::at(StateId state) {
    if (const auto known = known_.find(state); known != known_.end()) {
        return known->second;
    }
    if (known_.size() >= most_remembered_states) {
        known_.clear();
    }
    Observed observed;
    try {
        const Marking marking = graph_.marking(state);
        for (const PreparedObservation& observation : graph_.net().observations) {
            observed.push_back(
                observed_json(evaluator_.observe(observation, marking), observation.is_unordered));
        }
    } catch (const InputError& error) {
        throw with_trace(error, graph_, state);
    }
    return known_[state] = std::move(observed);
}

} // namespace tinct
