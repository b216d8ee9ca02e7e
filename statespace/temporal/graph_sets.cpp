#include "statespace/temporal/graph_sets.hpp"

#include "statespace/graph/predicates.hpp"
#include "statespace/graph/traces.hpp"

namespace tinct {

bool GraphSets::is_empty(const Set& states) {
    return std::find(states.begin(), states.end(), true) == states.end();
}

StateFlags GraphSets::where(const PreparedFormula& formula) {
    const auto test = [&](Situation& situation, Evaluator& evaluator) {
        return holds(formula, situation, evaluator);
    };
    return states_where(graph_, test, context_, places_read_by(formula, graph_.net()));
}

StateFlags GraphSets::complement(Set states) {
    states.flip();
    return states;
}

StateFlags GraphSets::intersection(Set left, const Set& right) {
    for (std::size_t state = 0; state < left.size(); ++state) {
        left[state] = left[state] && right[state];
    }
    return left;
}

StateFlags GraphSets::with_successor_in(const Set& states) const {
    Set result(graph_.state_count());
    for (const StateId state : graph_.states()) {
        for (const ArcId arc : graph_.arcs_of(state)) {
            result[state] = result[state] || states[graph_.target(arc)];
        }
    }
    return result;
}

StateFlags GraphSets::until(const Set& way, Set goal) const {
    std::vector<StateId> reached;
    for (const StateId state : graph_.states()) {
        if (goal[state]) {
            reached.push_back(state);
        }
    }
    search_backward(incoming_, std::move(reached), [&](const IncomingArc& arc, StateId /*target*/) {
        const bool joins = !goal[arc.source] && way[arc.source];
        goal[arc.source] = goal[arc.source] || joins;
        return joins;
    });
    return goal;
}

StateFlags GraphSets::always(const Set& region) {
    Set ends = FairCycles(graph_, fairness_, region).states();
    for (const StateId state : graph_.states()) {
        ends[state] = ends[state] || (region[state] && graph_.is_dead(state));
    }
    return until(region, std::move(ends));
}

StateFlags GraphSets::dead_in(const Set& region) const {
    return intersection(complement(with_successor_in(all())), region);
}

Lasso GraphSets::Path::lasso() const {
    Lasso lasso{{}, loop_};
    for (const ArcId arc : arcs_) {
        lasso.events.push_back(graph_.event(arc));
    }
    return lasso;
}

bool GraphSets::Path::go_to(const Set& ends, const Set& way) {
    if (!ends_in(ends)) {
        add_walk(ends, way);
    }
    return ends_in(ends);
}

void GraphSets::Path::stay_in(const Set& region) {
    if (go_to(sets_.dead_in(region), region)) {
        return;
    }
    FairCycles cycles(graph_, sets_.fairness_, region);
    go_to(cycles.states(), region);
    loop_ = arcs_.size();
    std::ranges::copy(cycles.cycle_through(end_of(graph_, arcs_)), std::back_inserter(arcs_));
}

void GraphSets::Path::add_walk(const Set& ends, const Set& way) {
    const ArcPath walk = shortest_walk(
        graph_, end_of(graph_, arcs_), [&](StateId state) { return ends[state]; },
        [&](StateId state) { return way[state]; });
    arcs_.insert(arcs_.end(), walk.begin(), walk.end());
}

} // namespace tinct
