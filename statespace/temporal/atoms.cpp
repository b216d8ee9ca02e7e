#include "statespace/temporal/atoms.hpp"

#include "cpn/firing/situation.hpp"

namespace tinct {

Atoms::Atoms(const PreparedFormula& ltl) {
    add_atoms_of(ltl.operands.at(0));
}

void Atoms::add_atoms_of(const PreparedFormula& part) {
    const bool is_atom = part.connective == Connective::Occurs ||
                         (part.connective != Connective::Not && !is_temporal(part));
    if (!is_atom) {
        for (const PreparedFormula& operand : part.operands) {
            add_atoms_of(operand);
        }
        return;
    }
    const auto same = std::ranges::find_if(
        atoms_, [&](const PreparedFormula* atom) { return atom->span.text() == part.span.text(); });
    positions_[&part] = static_cast<std::size_t>(same - atoms_.begin());
    if (same == atoms_.end()) {
        atoms_.push_back(&part);
    }
    if (atoms_.size() > most_atoms) {
        throw InputError(part.span, "a formula of LTL may have at most " +
                                        std::to_string(most_atoms) + " different atoms");
    }
}

std::optional<Atoms::Literal> Atoms::literal_of(const PreparedFormula& part) const {
    if (part.connective == Connective::Not) {
        const std::optional<Literal> inner = literal_of(part.operands[0]);
        return inner ? std::optional(Literal{inner->atom, !inner->value}) : std::nullopt;
    }
    const auto found = positions_.find(&part);
    return found != positions_.end() ? std::optional(Literal{found->second, true}) : std::nullopt;
}

} // namespace tinct
