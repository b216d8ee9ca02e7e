#include "statespace/temporal/product.hpp"

namespace tinct {

Product::Product(AnyTransitionSystem system, const PreparedFormula& ltl)
    : system_(std::move(system)), automaton_(ltl), atoms_(system_, automaton_.atoms()),
      fairness_(system_) {
    state_with(initial_state, Automaton::initial);
}

void Product::expand(StateId state) {
    const State source = states_[state];
    const auto first = static_cast<ArcId>(arcs_.size());
    const IdRange steps = system_.arcs_of(source.system_state);
    for (const ArcId step : steps) {
        add_arcs(source, step);
    }
    if (steps.size() == 0) {
        add_arcs(source, none);
    }
    fairness_.enabled_in(source.system_state); // So that it fails here, if at all.
    states_[state].first_arc = first;
    states_[state].end_of_arcs = static_cast<ArcId>(arcs_.size());
}

void Product::add_arcs(const State& source, ArcId step) {
    for (const std::uint32_t edge : edges_for(source, step)) {
        if (arcs_.size() + 1 >= none) {
            throw std::bad_alloc(); // The numbers would run out.
        }
        const StateId next = step != none ? system_.target(step) : source.system_state;
        arcs_.push_back({state_with(next, edges_[edge].target), step, edge});
    }
}

IdRange Product::edges_for(const State& source, ArcId step) {
    const AtomLabels::ValuesId of_state = atoms_.of_state(source.system_state);
    const AtomLabels::ValuesId of_step = atoms_.of_step(source.system_state, step);
    const std::array key{source.automaton_state, of_state, of_step};
    if (const auto known = known_edges_.find(key); known != known_edges_.end()) {
        return known->second;
    }
    const std::size_t first = edges_.size();
    std::ranges::copy(
        automaton_.edges_of(source.automaton_state, atoms_[of_state] | atoms_[of_step]),
        std::back_inserter(edges_));
    return known_edges_.emplace(key, IdRange(first, edges_.size())).first->second;
}

StateId Product::state_with(StateId system_state, AutomatonState automaton_state) {
    const std::size_t hash = (std::size_t{automaton_state} << 32U) + system_state;
    const auto is_equal = [&](StateId old) {
        return states_[old].system_state == system_state &&
               states_[old].automaton_state == automaton_state;
    };
    if (const std::optional<StateId> old = index_.find(hash, is_equal)) {
        return *old;
    }
    for (const AutomatonState added : IdRange(open_promises_.size(), automaton_.state_count())) {
        open_promises_.push_back(automaton_.open_promises(added));
    }
    states_.push_back({system_state, automaton_state});
    index_.add(hash, static_cast<StateId>(states_.size() - 1));
    return static_cast<StateId>(states_.size() - 1);
}

} // namespace tinct
