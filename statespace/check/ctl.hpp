#pragma once

#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/runtime/context.hpp"

#include <map>

namespace tinct {

/// By state.
using StateFlags = std::vector<bool>;

/// Labels the states of a complete graph with the formulas that hold in them, as Clarke, Emerson
/// and Sistla do. Paths are maximal: they go on for ever, or end in a dead marking.
class CtlChecker {
public:
    CtlChecker(const StateGraph& state_graph, Context& context)
        : graph(state_graph), context_(context), incoming_(incoming_arcs(graph)) {}

    const StateFlags& states_of(const PreparedFormula& formula);
    /// The states from which every path comes to one of these.
    StateFlags inevitably(const StateFlags& goal) const { return until(everywhere(), goal, true); }

    const StateGraph& graph;

private:
    StateFlags compute(const PreparedFormula& formula);
    StateFlags combine(const PreparedFormula& formula, bool deciding_value);
    StateFlags everywhere() const;
    StateFlags with_successor_in(const StateFlags& states) const;
    StateFlags until(const StateFlags& way, StateFlags goal, bool on_all_paths) const;

    Context& context_;
    IncomingArcs incoming_;
    std::map<const PreparedFormula*, StateFlags> known_;
};

inline StateFlags complement(StateFlags states) {
    states.flip();
    return states;
}

StateFlags intersection(StateFlags left, const StateFlags& right);

} // namespace tinct
