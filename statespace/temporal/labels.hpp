#pragma once

// What formulas and fairness see of the states and arcs of a transition system. Each answer is
// found when it is first asked for. A failure of the net's code is thrown without a trace.

#include "cpn/firing/evaluator.hpp"
#include "statespace/system/transition_system.hpp"
#include "statespace/temporal/obligations.hpp"

#include <unordered_map>

namespace tinct {

class FairnessLabels {
public:
    explicit FairnessLabels(AnyTransitionSystem system);

    /// Those whose events the arc is one of.
    const Constraints& met_by(StateId source, ArcId arc);
    Constraints enabled_in(StateId state);

    // For `FairCycles`: without an automaton, nothing is promised.
    static Promises promises() { return {}; }
    static Promises postponed_by(ArcId /*arc*/) { return {}; }

private:
    AnyTransitionSystem system_;
    Evaluator evaluator_;
    bool reads_markings_;
    std::set<Constraints> distinct_{{}};
    /// By arc if some constraint reads markings, and else by event.
    std::vector<const Constraints*> known_;
};

class AtomLabels {
public:
    /// Equal values of the atoms have equal numbers.
    using ValuesId = std::uint32_t;

    /// The atoms must outlive it.
    AtomLabels(AnyTransitionSystem system, const Atoms& atoms);

    /// Of the atoms that are about a marking.
    ValuesId of_state(StateId state);
    /// Of the others. In a dead marking the arc is `none`, and nothing occurs.
    ValuesId of_step(StateId source, ArcId arc);

    const Literals& operator[](ValuesId values) const { return values_[values]; }

private:
    Literals evaluate_state(StateId state);
    Literals evaluate_step(StateId source, ArcId arc);
    ValuesId id_of(const Literals& values);

    AnyTransitionSystem system_;
    const Atoms* atoms_;
    Evaluator evaluator_;
    std::vector<std::size_t> about_steps_;
    bool steps_read_markings_ = false;
    std::deque<Literals> values_;
    std::unordered_map<Literals, ValuesId, LiteralsHash> ids_;
    std::vector<ValuesId> by_state_;
    /// By arc if some atom reads markings, and else by event.
    std::vector<ValuesId> by_step_;
    ValuesId without_step_;
};

} // namespace tinct
