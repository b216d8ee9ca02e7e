#pragma once

#include "statespace/symbolic/symbolic_graph.hpp"
#include "statespace/temporal/automaton.hpp"

namespace tinct {

/// A symbolic graph in step with an automaton. A dead marking repeats. Its functions throw
/// `Effort::Spent`, and can then be asked again.
class SymbolicProduct {
public:
    /// The markings that go with each state of the automaton.
    using States = std::vector<NodeId>;

    struct Edge {
        AutomatonState source;
        AutomatonState target;
        /// Where it can be taken, and with which steps.
        NodeId markings;
        TransitionFlags transitions;
        bool allows_no_step = true;
        Promises postponed = {};
    };

    /// Picks the steps that keep a promise, or those that meet a constraint, or else all.
    struct StepFilter {
        std::optional<std::size_t> promise = {};
        std::optional<ConstraintId> constraint = {};
    };

    /// With an automaton of one state, which accepts every run.
    explicit SymbolicProduct(SymbolicGraph& graph);
    /// Throws `Inapplicable` if the automaton is too large.
    SymbolicProduct(SymbolicGraph& graph, Automaton& automaton);

    SymbolicGraph& graph() { return *graph_; }
    const std::vector<Edge>& edges() const { return edges_; }
    const Promises& promises() const { return promises_; }

    States all() const { return with_each_state(graph_->all()); }
    States with_each_state(NodeId markings) const {
        States states(state_count_, markings);
        return states;
    }
    /// Those in which the formula has failed for good.
    States violations() const;

    /// The `sources` from which such a step leads to a target.
    States before(const States& sources, const States& targets, const StepFilter& filter);
    /// The targets, and the states of the way from which steps along it lead to one.
    States reaching(const States& way, States targets);
    /// The states of the region at which a run within it does something for a constraint or a
    /// promise: it can take such a step, or a weak constraint is not enabled.
    States helping(const States& region, const StepFilter& filter);
    /// A part of the region that has all its cycles that are fair and keep their promises, and in
    /// which each state can reach one. This is the fixed point of Emerson and Lei, with strong
    /// fairness as in Kesten, Pnueli and Raviv, "Algorithmic Verification of Linear Temporal Logic
    /// Specifications".
    States fair_core(States region);

    /// Nothing if the edge has no such step. Only a filter without a constraint allows a dead
    /// marking to repeat.
    std::optional<TransitionFlags> transitions_of(const Edge& edge, const StepFilter& filter);
    States unite(States some, const States& others);

private:
    void add_edge(AutomatonState source, const Automaton::Edge& edge, const Atoms& atoms);
    NodeId before(const Edge& edge, NodeId sources, NodeId targets, const StepFilter& filter);
    States not_enabling(States region, ConstraintId constraint);

    SymbolicGraph* graph_;
    std::size_t state_count_ = 1;
    std::optional<AutomatonState> accepting_all_;
    std::vector<Edge> edges_;
    Promises promises_;
};

} // namespace tinct
