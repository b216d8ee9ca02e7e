#pragma once

#include "statespace/symbolic/predecessors.hpp"
#include "statespace/symbolic/selection.hpp"

namespace tinct {

/// By transition of the net.
using TransitionFlags = std::vector<bool>;

/// The state graph of a net, known by sets of markings. Its functions throw `Effort::Spent`, and
/// can then be asked again.
class SymbolicGraph {
public:
    /// The reduction keeps all markings and arcs, and the saturation of its net has come to its
    /// end. All three must outlive it.
    SymbolicGraph(const Unfolding& unfolding, const Reduction& reduction, Saturation& saturation);

    /// What follows is charged to this.
    void charge_to(Effort& effort) { effort_ = &effort; }
    Effort& effort() { return *effort_; }

    const PreparedNet& coloured_net() const { return *unfolding_.coloured; }
    const PtNet& net() const { return reduction_.net; }
    const Event& event_of(std::size_t transition) const {
        return unfolding_.events[reduction_.origins[transition].front()];
    }

    NodeId all() const { return all_; }
    NodeId dead() { return subtract(all_, enabling(all_transitions_, all_)); }
    /// For a formula that is not temporal.
    NodeId where(const PreparedFormula& formula) { return where(formula, all_); }
    NodeId enabling(const TransitionFlags& transitions, NodeId within);
    NodeId only(const DiagramPath& marking);

    DiagramPath path_of(const PtMarking& marking);
    bool contains(NodeId set, const DiagramPath& marking) const {
        return forest_.contains(set, saturation_.encoding().top(), marking);
    }

    NodeId unite(NodeId one, NodeId other) { return forest_.unite(one, other, *effort_); }
    NodeId intersect(NodeId one, NodeId other) { return forest_.intersect(one, other, *effort_); }
    NodeId subtract(NodeId from, NodeId taken) { return forest_.subtract(from, taken, *effort_); }

    const TransitionFlags& all_transitions() const { return all_transitions_; }
    // These throw `Inapplicable` if that depends on the marking.
    const TransitionFlags& transitions_of(const PreparedGoal& events);
    const TransitionFlags& transitions_of(ConstraintId constraint);

    Predecessors& backward_by(const TransitionFlags& transitions);

private:
    NodeId where(const PreparedFormula& formula, NodeId within);
    NodeId where_atom(const PreparedFormula& atom, NodeId within);
    const TransitionFlags& transitions_of(const PreparedGoal& events,
                                          const std::function<bool(const Event&)>& is_meant);

    const Unfolding& unfolding_;
    const Reduction& reduction_;
    Saturation& saturation_;
    Forest& forest_;
    Selector selector_;
    ConditionTester tester_;
    Evaluator evaluator_;
    Effort* effort_ = nullptr;
    NodeId all_;
    TransitionFlags all_transitions_;
    std::map<const PreparedFormula*, PtCondition> conditions_;
    std::map<const PreparedGoal*, TransitionFlags> transitions_;
    std::unordered_map<TransitionFlags, Predecessors> predecessors_;
};

} // namespace tinct
