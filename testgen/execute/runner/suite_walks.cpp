#include "testgen/execute/runner/suite_walks.hpp"

#include "cpn/firing/assumptions.hpp"
#include "statespace/graph/predicates.hpp"
#include "statespace/search/explore.hpp"
#include "statespace/search/reference_explorer.hpp"
#include "testgen/suite/checker/replayer.hpp"
#include "testgen/suite/refused_event.hpp"

#include <fmt/format.h>
#include <map>
#include <numeric>

namespace tinct {
namespace {

constexpr std::size_t states_around_tests = 20'000;

/// Finds the arcs that the steps of a part stand for, by their transitions and bindings.
template <TransitionSystem System>
class StepFinder {
public:
    StepFinder(System& system, const SuitePart& part) : system_(system) {
        for (const SuiteStep& step : part.steps) {
            const auto number = static_cast<std::uint32_t>(numbers_.size());
            number_of_step_.push_back(
                numbers_.try_emplace({step.transition, step.binding}, number).first->second);
        }
    }

    /// `none` if the step is not enabled there.
    ArcId arc_for(std::uint32_t step, StateId state) {
        checkpoint();
        for (const ArcId arc : system_.arcs_of(state)) {
            if (number_of(arc) == number_of_step_[step]) {
                return arc;
            }
        }
        return none;
    }

private:
    std::uint32_t number_of(ArcId arc) {
        const EventId id = system_.event_id(arc);
        number_of_event_.resize(std::max<std::size_t>(number_of_event_.size(), id + 1));
        std::optional<std::uint32_t>& number = number_of_event_[id];
        if (!number) {
            const Event event = system_.event(arc);
            const auto found = numbers_.find({system_.net().transitions[event.transition].name.text,
                                              binding_text(system_.net(), event)});
            number = found != numbers_.end() ? found->second : none;
        }
        return *number;
    }

    System& system_;
    std::map<std::pair<std::string, BindingText>, std::uint32_t> numbers_;
    std::vector<std::uint32_t> number_of_step_;
    std::vector<std::optional<std::uint32_t>> number_of_event_;
};

/// Following the tests makes just their states, in order.
std::vector<StateId> states_on(const SuitePart& part, LazyGraph& lazy) {
    StepFinder finder(lazy, part);
    for (const SuiteTest& test : part.tests) {
        try {
            StateId state = initial_state;
            for (auto step = test.steps.begin(); step != test.steps.end() && state != none;
                 ++step) {
                if (!part.steps[*step].is_refused) {
                    const ArcId arc = finder.arc_for(*step, state);
                    state = arc == none ? none : lazy.target(arc);
                }
            }
        } catch (const InputError&) {
            break; // The explorer meets the error again, and has a trace.
        }
    }
    std::vector<StateId> states(lazy.state_count());
    std::iota(states.begin(), states.end(), initial_state);
    return states;
}

/// Follows the tests of a part through a graph in which all their states are expanded. Unlike
/// `Replayer` it fires nothing, and does not mind a step whose label or tokens have changed.
class PathFinder {
public:
    PathFinder(const SuitePart& part, const StateGraph& graph)
        : part_(part), graph_(graph), steps_(graph, part), evaluator_(graph.net()),
          assumptions_(graph.net()) {}

    /// Appends the step, or tells why it does not fit.
    std::optional<std::string> extend(TestPath& path, std::uint32_t step) {
        if (part_.steps[step].is_refused) {
            return add_refusal(path, part_.steps[step]);
        }
        const ArcId arc = steps_.arc_for(step, end_of(graph_, path.arcs));
        if (arc == none) {
            return fmt::format("'{}' is not enabled with the test's binding",
                               part_.steps[step].label);
        }
        path.arcs.push_back(arc);
        return std::nullopt;
    }

private:
    std::optional<std::string> add_refusal(TestPath& path, const SuiteStep& step) {
        const std::variant<Event, std::string> event = refused_event(step, evaluator_);
        if (const auto* cause = std::get_if<std::string>(&event)) {
            return *cause;
        }
        const StateId state = end_of(graph_, path.arcs);
        for (const ArcId arc : graph_.arcs_of(state)) {
            if (graph_.net().transitions[graph_.event(arc).transition].name.text ==
                    step.transition &&
                label_of(graph_, arc, evaluator_) == step.label) {
                return allowed_by_net(step);
            }
        }
        if (assumptions_.excuses(std::get<Event>(event), graph_.marking(state))) {
            return forbidden_by_assumption(step);
        }
        path.refusals.push_back({path.arcs.size(), std::get<Event>(event)});
        return std::nullopt;
    }

    const SuitePart& part_;
    const StateGraph& graph_;
    StepFinder<const StateGraph> steps_;
    Evaluator evaluator_;
    Assumptions assumptions_;
};

} // namespace

StateGraph graph_for(const NetPointer& net, const SuitePart& part, SearchOptions search,
                     Context& context, std::uint64_t states_to_try) {
    const std::size_t around = std::min(search.max_states.value_or(none), states_around_tests);
    if (!part.complete && !search.max_states) {
        search.max_states = states_to_try;
    }
    search.share_of_time = 0.5;
    if (net->impurities.empty()) {
        if (StateGraph graph = explore(net, search, context); graph.is_complete()) {
            return graph;
        }
    }
    const auto lazy = std::make_shared<LazyGraph>(*net);
    return explore_around(net, lazy, states_on(part, *lazy), around);
}

TestPaths paths_of(const SuitePart& part, const StateGraph& graph, const std::string& file) {
    PathFinder finder(part, graph);
    TestPaths paths;
    for (const SuiteTest& test : part.tests) {
        TestPath& path = paths.emplace_back();
        for (const std::uint32_t step : test.steps) {
            if (const std::optional<std::string> cause = finder.extend(path, step)) {
                throw misfit_error({path.steps() + 1, *cause}, test.name, file);
            }
        }
    }
    return paths;
}

} // namespace tinct
