#include "testgen/execute/runner/suite_walks.hpp"

#include "statespace/search/explore.hpp"
#include "statespace/search/reference_explorer.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

namespace tinct {
namespace {

/// A part that is not complete may come from a net without end.
constexpr std::uint64_t states_worth_trying = 200'000;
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

    /// Appends the test's arcs, up to the first step that is not enabled.
    void follow(const SuiteTest& test, ArcPath& walk) {
        for (const std::uint32_t step : test.steps) {
            checkpoint();
            const ArcId arc = arc_for(step, end_of(system_, walk));
            if (arc == none) {
                return;
            }
            walk.push_back(arc);
        }
    }

private:
    ArcId arc_for(std::uint32_t step, StateId state) {
        for (const ArcId arc : system_.arcs_of(state)) {
            if (number_of(arc) == number_of_step_[step]) {
                return arc;
            }
        }
        return none;
    }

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
            ArcPath walk;
            finder.follow(test, walk);
            end_of(lazy, walk); // Makes the last state too.
        } catch (const InputError&) {
            break; // The explorer meets the error again, and has a trace.
        }
    }
    std::vector<StateId> states(lazy.state_count());
    std::iota(states.begin(), states.end(), initial_state);
    return states;
}

} // namespace

StateGraph graph_for(const NetPointer& net, const SuitePart& part, SearchOptions search,
                     Context& context) {
    const std::size_t around = std::min(search.max_states.value_or(none), states_around_tests);
    if (!part.complete && !search.max_states) {
        search.max_states = states_worth_trying;
    }
    search.share_of_time = 0.5;
    if (StateGraph graph = explore(net, search, context); graph.is_complete()) {
        return graph;
    }
    const auto lazy = std::make_shared<LazyGraph>(*net);
    return explore_around(net, lazy, states_on(part, *lazy), around);
}

std::vector<ArcPath> walks_of(const SuitePart& part, const StateGraph& graph,
                              const std::string& file) {
    StepFinder finder(graph, part);
    std::vector<ArcPath> walks;
    for (const SuiteTest& test : part.tests) {
        ArcPath& walk = walks.emplace_back();
        finder.follow(test, walk);
        if (walk.size() < test.steps.size()) {
            throw InputError(whole(file, test.name),
                             fmt::format("step {} does not fit the net: '{}' is not enabled with "
                                         "the test's binding",
                                         walk.size() + 1,
                                         part.steps[test.steps[walk.size()]].label),
                             {"'tinct generate --since' brings a suite up to date"});
        }
    }
    return walks;
}

} // namespace tinct
