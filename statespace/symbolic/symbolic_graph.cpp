#include "statespace/symbolic/symbolic_graph.hpp"

#include "cpn/text/wording.hpp"

namespace tinct {

SymbolicGraph::SymbolicGraph(const Unfolding& unfolding, const Reduction& reduction,
                             Saturation& saturation)
    : unfolding_(unfolding), reduction_(reduction), saturation_(saturation),
      forest_(saturation.forest()), selector_(saturation), tester_(unfolding),
      evaluator_(*unfolding.coloured), all_(saturation.start(saturation.encoding().top())),
      all_transitions_(reduction.net.transitions.size(), true) {
    // Going backward takes twice as much of the stack as saturation does.
    constexpr std::size_t most_levels = Encoding::most_levels / 2;
    if (saturation.encoding().top() > most_levels) {
        throw Inapplicable{"its diagram has more than " + counted(most_levels, "level")};
    }
}

NodeId SymbolicGraph::enabling(const TransitionFlags& transitions, NodeId within) {
    return backward_by(transitions).before(within, all_, *effort_);
}

NodeId SymbolicGraph::only(const DiagramPath& marking) {
    NodeId node = leaf;
    for (LevelId level = 1; level < marking.size(); ++level) {
        node = forest_.node_with(std::array{DiagramEdge{marking[level], node}});
    }
    return node;
}

DiagramPath SymbolicGraph::path_of(const PtMarking& marking) {
    effort_->spend(marking.size() / 4 + 10 * std::size_t{saturation_.encoding().top()});
    return saturation_.encoding().path_of(marking);
}

/// An operand sees only the markings that those before it have left undecided.
NodeId SymbolicGraph::where(const PreparedFormula& formula, NodeId within) {
    const std::vector<PreparedFormula>& operands = formula.operands;
    NodeId undecided = within;
    switch (formula.connective) {
    case Connective::Not:
        return subtract(within, where(operands[0], within));
    case Connective::Implies:
        undecided = where(operands[0], within);
        return subtract(within, subtract(undecided, where(operands[1], undecided)));
    case Connective::And:
        for (const PreparedFormula& operand : operands) {
            undecided = where(operand, undecided);
        }
        return undecided;
    case Connective::Or:
        for (const PreparedFormula& operand : operands) {
            undecided = subtract(undecided, where(operand, undecided));
        }
        return subtract(within, undecided);
    default:
        return where_atom(formula, within);
    }
}

NodeId SymbolicGraph::where_atom(const PreparedFormula& atom, NodeId within) {
    if (atom.connective == Connective::Enabled) {
        return enabling(transitions_of(atom.events), within);
    }
    const bool is_deadlock = atom.connective == Connective::Deadlock;
    if (!conditions_.contains(&atom)) {
        conditions_[&atom] = is_deadlock ? condition_of({Connective::Final, atom.span}, unfolding_)
                                         : condition_of(atom, unfolding_);
    }
    const NodeId candidates = is_deadlock ? intersect(within, dead()) : within;
    const NodeId selected = selector_.where(conditions_[&atom], candidates, tester_, *effort_);
    return is_deadlock ? subtract(candidates, selected) : selected;
}

const TransitionFlags& SymbolicGraph::transitions_of(const PreparedGoal& events) {
    return transitions_of(
        events, [&](const Event& event) { return evaluator_.meets(events, event, {}, {}); });
}

const TransitionFlags& SymbolicGraph::transitions_of(ConstraintId constraint) {
    const FairnessConstraint& fairness = coloured_net().fairness[constraint];
    return transitions_of(fairness.events, [&](const Event& event) {
        return evaluator_.meets(fairness, event, {}, {});
    });
}

const TransitionFlags&
SymbolicGraph::transitions_of(const PreparedGoal& events,
                              const std::function<bool(const Event&)>& is_meant) {
    if (const auto known = transitions_.find(&events); known != transitions_.end()) {
        return known->second;
    }
    if (reads_markings(events)) {
        throw Inapplicable{"a condition on events reads places"};
    }
    TransitionFlags flags;
    try {
        for (const std::uint32_t transition : IdRange(0, net().transitions.size())) {
            flags.push_back(is_meant(event_of(transition)));
        }
    } catch (const InputError&) {
        throw Inapplicable{"a condition fails for an event of the unfolding"};
    }
    effort_->charge(5 * flags.size());
    return transitions_[&events] = std::move(flags);
}

Predecessors& SymbolicGraph::backward_by(const TransitionFlags& transitions) {
    effort_->spend(1 + transitions.size() / 64);
    if (const auto known = predecessors_.find(transitions); known != predecessors_.end()) {
        return known->second;
    }
    std::vector<PtTransition> chosen;
    for (const std::uint32_t transition : IdRange(0, transitions.size())) {
        if (transitions[transition]) {
            chosen.push_back(net().transitions[transition]);
        }
    }
    effort_->charge(300 * chosen.size());
    return predecessors_.try_emplace(transitions, saturation_, chosen).first->second;
}

} // namespace tinct
