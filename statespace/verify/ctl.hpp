#pragma once

#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/workers.hpp"

#include <map>

namespace tinct {

/// By state.
using StateSet = std::vector<bool>;

/// Labels the states of a complete graph with the formulas that hold in them, as Clarke, Emerson
/// and Sistla do. Paths are maximal: they go on for ever, or end in a dead marking.
class CtlChecker {
public:
    CtlChecker(const StateGraph& state_graph, Workers& workers)
        : graph(state_graph), workers_(workers), incoming_(incoming_arcs(graph)) {}

    const StateSet& states_of(const PreparedFormula& formula);
    /// The states from which every path comes to one of these.
    StateSet inevitably(const StateSet& goal) const { return until(everywhere(), goal, true); }

    const StateGraph& graph;

private:
    StateSet compute(const PreparedFormula& formula);
    StateSet combine(const PreparedFormula& formula, bool deciding_value);
    StateSet everywhere() const;
    StateSet with_successor_in(const StateSet& states) const;
    StateSet until(const StateSet& way, StateSet goal, bool on_all_paths) const;

    Workers& workers_;
    IncomingArcs incoming_;
    std::map<const PreparedFormula*, StateSet> known_;
};

inline StateSet complement(StateSet states) {
    states.flip();
    return states;
}

StateSet intersection(StateSet left, const StateSet& right);

} // namespace tinct
