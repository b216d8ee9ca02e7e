#include "statespace/temporal/normal_form.hpp"

namespace tinct {

using NormalPartId = NegationNormalForm::PartId;

NegationNormalForm::NegationNormalForm(const PreparedFormula& ltl, const Atoms& atoms)
    : root_(part_for(ltl.operands.at(0), false, atoms)) {}

NormalPartId NegationNormalForm::part_for(const PreparedFormula& formula, bool value,
                                          const Atoms& atoms) {
    if (const std::optional<Atoms::Literal> literal = atoms.literal_of(formula)) {
        return id_of({literal->value == value ? Kind::Atom : Kind::NegatedAtom,
                      static_cast<PartId>(literal->atom)});
    }
    const auto known = translated_.find({&formula, value});
    if (known != translated_.end()) {
        return known->second;
    }
    const PartId part = translate(formula, value, atoms);
    return translated_[{&formula, value}] = part;
}

NormalPartId NegationNormalForm::translate(const PreparedFormula& formula, bool value,
                                           const Atoms& atoms) {
    const Connective connective = formula.connective;
    const bool is_opposite = connective == Connective::Not || connective == Connective::Implies ||
                             connective == Connective::LeadsTo;
    const PartId first = part_for(formula.operands.front(), value != is_opposite, atoms);
    if (connective == Connective::Not) {
        return first;
    }
    const PartId last = part_for(formula.operands.back(), value, atoms);
    switch (connective) {
    case Connective::Implies:
        return junction(!value, first, last);
    case Connective::LeadsTo:
        return value ? globally(junction(false, first, finally(last)))
                     : finally(junction(true, first, globally(last)));
    case Connective::Equivalent: {
        const PartId agreeing = part_for(formula.operands.front(), true, atoms);
        const PartId both = junction(true, agreeing, last);
        const PartId opposed = part_for(formula.operands.front(), false, atoms);
        const PartId other = part_for(formula.operands.back(), !value, atoms);
        return junction(false, both, junction(true, opposed, other));
    }
    case Connective::Next:
        return id_of({Kind::Next, first});
    case Connective::Finally:
    case Connective::Globally:
        return (connective == Connective::Finally) == value ? finally(first) : globally(first);
    case Connective::Until:
    case Connective::Release:
        return id_of({(connective == Connective::Until) == value ? Kind::Until : Kind::Release,
                      first, last});
    case Connective::WeakUntil:
        return id_of({value ? Kind::Release : Kind::Until, last, junction(!value, first, last)});
    default:
        PartId joined = first;
        for (const PreparedFormula& operand : formula.operands) {
            joined = junction((connective == Connective::And) == value, joined,
                              part_for(operand, value, atoms));
        }
        return joined;
    }
}

NormalPartId NegationNormalForm::junction(bool is_conjunction, PartId left, PartId right) {
    if (left == right) {
        return left;
    }
    return id_of(
        {is_conjunction ? Kind::And : Kind::Or, std::min(left, right), std::max(left, right)});
}

NormalPartId NegationNormalForm::finally(PartId part) {
    const bool is_recurrence = is_globally(part) && is_finally(parts_[part].right);
    return is_finally(part) || is_recurrence ? part : id_of({Kind::Until, truth, part});
}

/// It goes into a conjunction, so that the automaton sees which parts it repeats.
NormalPartId NegationNormalForm::globally(PartId part) {
    const Part inner = parts_[part];
    if (inner.kind == Kind::And) {
        const PartId left = globally(inner.left);
        return junction(true, left, globally(inner.right));
    }
    const bool is_persistence = is_finally(part) && is_globally(inner.right);
    return is_globally(part) || is_persistence ? part : id_of({Kind::Release, falsehood, part});
}

NormalPartId NegationNormalForm::id_of(const Part& part) {
    const auto [entry, is_new] = ids_.emplace(part, static_cast<PartId>(parts_.size()));
    if (is_new) {
        parts_.push_back(part);
    }
    return entry->second;
}

} // namespace tinct
