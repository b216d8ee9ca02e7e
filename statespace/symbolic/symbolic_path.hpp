#pragma once

#include "statespace/symbolic/symbolic_product.hpp"
#include "statespace/temporal/lasso.hpp"
#include "statespace/temporal/obligations.hpp"

namespace tinct {

/// A path from the initial state of a symbolic product. It is steered by the sets of the states
/// that are so many steps from a goal, as in Clarke, Grumberg, McMillan and Zhao, "Efficient
/// Generation of Counterexamples and Witnesses in Symbolic Model Checking". Its functions throw
/// `Effort::Spent`, and it is then of no more use.
class SymbolicPath {
public:
    using States = SymbolicProduct::States;

    explicit SymbolicPath(SymbolicProduct& product);

    const Lasso& lasso() const { return lasso_; }
    bool ends_in(const States& states) const { return is_in(end_, states); }

    /// There must be such a step.
    void step_into(const States& ends, const SymbolicProduct::StepFilter& filter = {});
    /// By a shortest way. Tells whether there is one.
    bool go_to(const States& ends, const States& way);
    /// From within a fair core.
    void go_round(const States& core);

private:
    struct Position {
        PtMarking marking;
        DiagramPath local_states;
        AutomatonState state;
    };

    bool is_in(const Position& position, const States& states) const {
        return graph_.contains(states[position.state], position.local_states);
    }
    bool try_edge(const SymbolicProduct::Edge& edge, const States& ends,
                  const SymbolicProduct::StepFilter& filter);
    void take(Position next, const SymbolicProduct::Edge& edge,
              std::optional<std::size_t> transition);
    bool try_to_go_round(const States& core);
    Constraints constraints_of(const std::vector<std::size_t>& transitions);
    std::vector<std::size_t> enabled();

    SymbolicProduct& product_;
    SymbolicGraph& graph_;
    Position end_;
    Lasso lasso_;
    /// Of the loop under way.
    std::optional<Obligations> obligations_;
};

} // namespace tinct
