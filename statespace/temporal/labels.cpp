#include "statespace/temporal/labels.hpp"

#include "cpn/firing/situation.hpp"

namespace tinct {
namespace {

template <typename Entry>
Entry& entry_at(std::vector<Entry>& table, std::size_t position, Entry unknown) {
    if (position >= table.size()) {
        table.resize(position + 1, unknown);
    }
    return table[position];
}

} // namespace

FairnessLabels::FairnessLabels(AnyTransitionSystem system)
    : system_(std::move(system)), evaluator_(system_.net()),
      reads_markings_(std::ranges::any_of(system_.net().fairness, reads_markings,
                                          &FairnessConstraint::events)) {}

const Constraints& FairnessLabels::met_by(StateId source, ArcId arc) {
    const std::vector<FairnessConstraint>& constraints = evaluator_.net().fairness;
    if (constraints.empty() || arc == none) {
        return *distinct_.begin();
    }
    const Constraints*& known = entry_at<const Constraints*>(
        known_, reads_markings_ ? arc : system_.event_id(arc), nullptr);
    if (known == nullptr) {
        const Marking before = reads_markings_ ? system_.marking(source) : Marking();
        const Marking after = reads_markings_ ? system_.marking(system_.target(arc)) : Marking();
        Constraints met;
        for (const ConstraintId constraint : IdRange(0, constraints.size())) {
            if (evaluator_.meets(constraints[constraint], system_.event(arc), before, after)) {
                met.push_back(constraint);
            }
        }
        known = &*distinct_.insert(std::move(met)).first;
    }
    return *known;
}

Constraints FairnessLabels::enabled_in(StateId state) {
    Constraints enabled;
    if (evaluator_.net().fairness.empty()) {
        return enabled;
    }
    for (const ArcId arc : system_.arcs_of(state)) {
        std::ranges::copy(met_by(state, arc), std::back_inserter(enabled));
    }
    std::ranges::sort(enabled);
    enabled.erase(std::unique(enabled.begin(), enabled.end()), enabled.end());
    return enabled;
}

AtomLabels::AtomLabels(AnyTransitionSystem system, const Atoms& atoms)
    : system_(std::move(system)), atoms_(&atoms), evaluator_(system_.net()) {
    Literals nothing_occurs;
    for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
        if (atoms.is_about_a_step(atom)) {
            about_steps_.push_back(atom);
            steps_read_markings_ = steps_read_markings_ || reads_markings(atoms[atom].events);
            nothing_occurs.set(atom, false);
        }
    }
    without_step_ = id_of(nothing_occurs);
}

AtomLabels::ValuesId AtomLabels::of_state(StateId state) {
    ValuesId& known = entry_at(by_state_, state, none);
    if (known == none) {
        known = id_of(evaluate_state(state));
    }
    return known;
}

AtomLabels::ValuesId AtomLabels::of_step(StateId source, ArcId arc) {
    if (about_steps_.empty() || arc == none) {
        return without_step_;
    }
    ValuesId& known = entry_at(by_step_, steps_read_markings_ ? arc : system_.event_id(arc), none);
    if (known == none) {
        known = id_of(evaluate_step(source, arc));
    }
    return known;
}

Literals AtomLabels::evaluate_state(StateId state) {
    std::vector<Event> enabled;
    for (const ArcId arc : system_.arcs_of(state)) {
        enabled.push_back(system_.event(arc));
    }
    Situation situation(enabled, [&] { return system_.marking(state); });
    Literals values;
    for (std::size_t atom = 0; atom < atoms_->size(); ++atom) {
        if (!atoms_->is_about_a_step(atom)) {
            values.set(atom, holds((*atoms_)[atom], situation, evaluator_));
        }
    }
    return values;
}

Literals AtomLabels::evaluate_step(StateId source, ArcId arc) {
    const Marking before = steps_read_markings_ ? system_.marking(source) : Marking();
    Literals values;
    for (const std::size_t atom : about_steps_) {
        values.set(atom,
                   evaluator_.meets((*atoms_)[atom].events, system_.event(arc), before, before));
    }
    return values;
}

AtomLabels::ValuesId AtomLabels::id_of(const Literals& values) {
    const auto [entry, is_new] = ids_.emplace(values, static_cast<ValuesId>(values_.size()));
    if (is_new) {
        values_.push_back(values);
    }
    return entry->second;
}

} // namespace tinct
