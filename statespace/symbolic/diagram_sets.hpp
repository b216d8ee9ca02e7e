#pragma once

#include "statespace/symbolic/symbolic_path.hpp"

namespace tinct {

/// Sets of the reachable markings as decision diagrams, for `CtlChecker`. Its functions mean what
/// those of `GraphSets` do.
class DiagramSets {
public:
    using Set = NodeId;

    class Path {
    public:
        explicit Path(DiagramSets& sets) : sets_(sets), path_(sets.product_) {}

        bool is_at_start() const { return lasso().events.empty(); }
        bool ends_in(Set states) const { return path_.ends_in({states}); }
        const Lasso& lasso() const { return path_.lasso(); }

        void step_into(Set ends) { path_.step_into({ends}); }
        bool go_to(Set ends, Set way) { return path_.go_to({ends}, {way}); }

        void stay_in(Set region) {
            if (!go_to(sets_.intersection(sets_.graph_.dead(), region), region)) {
                const SymbolicPath::States core = sets_.product_.fair_core({region});
                path_.go_to(core, {region});
                path_.go_round(core);
            }
        }

    private:
        DiagramSets& sets_;
        SymbolicPath path_;
    };

    explicit DiagramSets(SymbolicGraph& graph) : graph_(graph), product_(graph) {}

    static bool is_empty(Set states) { return states == empty_set; }
    bool has_initial_state(Set states) {
        return graph_.contains(states, graph_.path_of(graph_.net().initial));
    }

    Set all() const { return graph_.all(); }
    Set where(const PreparedFormula& formula) { return graph_.where(formula); }
    Set complement(Set states) { return graph_.subtract(all(), states); }
    Set intersection(Set left, Set right) { return graph_.intersect(left, right); }

    Set with_successor_in(Set states) { return backward().before(all(), states, graph_.effort()); }
    Set until(Set way, Set goal) { return backward().reaching(way, goal, graph_.effort()); }
    Set always(Set region) { return until(region, product_.fair_core({region}).front()); }

private:
    Predecessors& backward() { return graph_.backward_by(graph_.all_transitions()); }

    SymbolicGraph& graph_;
    SymbolicProduct product_;
};

} // namespace tinct
