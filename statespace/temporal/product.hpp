#pragma once

#include "statespace/store/id_index.hpp"
#include "statespace/temporal/labels.hpp"

namespace tinct {

/// A transition system in step with the automaton of a formula. A state has no arcs until it is
/// expanded. A dead marking repeats, by arcs that have no event.
class Product {
public:
    /// The formula must outlive it.
    Product(AnyTransitionSystem system, const PreparedFormula& ltl);
    Product(const Product&) = delete;
    Product& operator=(const Product&) = delete;
    ~Product() = default;

    /// Throws where the net's code fails, without a trace.
    void expand(StateId state);

    std::size_t state_count() const { return states_.size(); }
    std::size_t arc_count() const { return arcs_.size(); }
    /// Whether the formula fails however a run goes on from there.
    bool is_violation(StateId state) const {
        return automaton_.accepts_all(states_[state].automaton_state);
    }
    std::size_t open_promises(StateId state) const {
        return open_promises_[states_[state].automaton_state];
    }
    bool has_event(ArcId arc) const { return arcs_[arc].step != none; }

    // As a transition system.
    const PreparedNet& net() const { return system_.net(); }
    bool is_expanded(StateId state) const { return states_[state].first_arc != none; }
    IdRange arcs_of(StateId state) const {
        const State& entry = states_[state];
        return is_expanded(state) ? IdRange(entry.first_arc, entry.end_of_arcs) : IdRange(0, 0);
    }
    StateId target(ArcId arc) const { return arcs_[arc].target; }
    EventId event_id(ArcId arc) const {
        return has_event(arc) ? system_.event_id(arcs_[arc].step) : none;
    }
    Event event(ArcId arc) const { return system_.event(arcs_[arc].step); }
    Marking marking(StateId state) const { return system_.marking(states_[state].system_state); }

    // For `FairCycles`.
    const Promises& promises() const { return automaton_.promises(); }
    const Promises& postponed_by(ArcId arc) const { return edges_[arcs_[arc].edge].postponed; }
    const Constraints& met_by(StateId source, ArcId arc) {
        return fairness_.met_by(states_[source].system_state, arcs_[arc].step);
    }
    Constraints enabled_in(StateId state) {
        return fairness_.enabled_in(states_[state].system_state);
    }

private:
    struct State {
        StateId system_state;
        AutomatonState automaton_state;
        ArcId first_arc = none;
        ArcId end_of_arcs = none;
    };

    struct Arc {
        StateId target;
        /// That of the system.
        ArcId step;
        std::uint32_t edge;
    };

    void add_arcs(const State& source, ArcId step);
    IdRange edges_for(const State& source, ArcId step);
    StateId state_with(StateId system_state, AutomatonState automaton_state);

    AnyTransitionSystem system_;
    Automaton automaton_;
    AtomLabels atoms_;
    FairnessLabels fairness_;
    std::vector<State> states_;
    std::vector<Arc> arcs_;
    IdIndex index_;
    std::vector<Automaton::Edge> edges_;
    /// By a state of the automaton, and the values of the atoms in a marking and in a step.
    std::map<std::array<std::uint32_t, 3>, IdRange> known_edges_;
    /// By state of the automaton.
    std::vector<std::size_t> open_promises_;
};

static_assert(TransitionSystem<Product>);

} // namespace tinct
