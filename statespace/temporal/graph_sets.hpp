#pragma once

#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/temporal/fair_cycles.hpp"
#include "statespace/temporal/labels.hpp"
#include "statespace/temporal/lasso.hpp"

namespace tinct {

/// Sets of the states of a complete graph, for `CtlChecker`.
class GraphSets {
public:
    using Set = StateFlags;

    /// From the initial state, for `EvidenceFinder`. Each part of it is a shortest one.
    class Path {
    public:
        explicit Path(GraphSets& sets) : sets_(sets), graph_(sets.graph_) {}

        bool is_at_start() const { return arcs_.empty(); }
        bool ends_in(const Set& states) const { return states[end_of(graph_, arcs_)]; }
        Lasso lasso() const;

        void step_into(const Set& ends) { add_walk(ends, sets_.all()); }
        /// Tells whether it can.
        bool go_to(const Set& ends, const Set& way);
        /// Goes to a dead marking of the region, and failing that round a fair loop in it.
        void stay_in(const Set& region);

    private:
        void add_walk(const Set& ends, const Set& way);

        GraphSets& sets_;
        const StateGraph& graph_;
        ArcPath arcs_;
        std::optional<std::size_t> loop_;
    };

    GraphSets(const StateGraph& graph, Context& context)
        : graph_(graph), context_(context), incoming_(incoming_arcs(graph)),
          fairness_(AnyTransitionSystem(&graph)) {}

    static bool is_empty(const Set& states);
    static bool has_initial_state(const Set& states) { return states[initial_state]; }

    Set all() const { return complement(Set(graph_.state_count())); }
    /// For a formula that is not temporal.
    Set where(const PreparedFormula& formula);
    static Set complement(Set states);
    static Set intersection(Set left, const Set& right);

    Set with_successor_in(const Set& states) const;
    /// The states from which some path keeps to the way until it comes to the goal.
    Set until(const Set& way, Set goal) const;
    /// Those from which some fair and maximal path keeps to the region.
    Set always(const Set& region);

private:
    Set dead_in(const Set& region) const;

    const StateGraph& graph_;
    Context& context_;
    IncomingArcs incoming_;
    FairnessLabels fairness_;
};

} // namespace tinct
