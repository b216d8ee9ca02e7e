#pragma once

#include "statespace/temporal/atoms.hpp"

namespace tinct {

/// The negation of a formula of LTL, with `not` only before atoms. Equal parts are one.
class NegationNormalForm {
public:
    using PartId = std::uint32_t;

    enum class Kind { True, False, Atom, NegatedAtom, And, Or, Next, Until, Release };

    struct Part {
        Kind kind;
        /// Or the number of the atom.
        PartId left = 0;
        PartId right = 0;
        auto operator<=>(const Part&) const = default;
    };

    static constexpr PartId truth = 0;
    static constexpr PartId falsehood = 1;

    NegationNormalForm(const PreparedFormula& ltl, const Atoms& atoms);

    PartId root() const { return root_; }
    std::size_t size() const { return parts_.size(); }
    const Part& operator[](PartId part) const { return parts_[part]; }
    bool is_globally(PartId part) const {
        return parts_[part].kind == Kind::Release && parts_[part].left == falsehood;
    }
    bool is_finally(PartId part) const {
        return parts_[part].kind == Kind::Until && parts_[part].left == truth;
    }

private:
    /// Says that the formula has that value.
    PartId part_for(const PreparedFormula& formula, bool value, const Atoms& atoms);
    PartId translate(const PreparedFormula& formula, bool value, const Atoms& atoms);

    PartId junction(bool is_conjunction, PartId left, PartId right);
    PartId finally(PartId part);
    PartId globally(PartId part);
    PartId id_of(const Part& part);

    std::vector<Part> parts_{{Kind::True}, {Kind::False}};
    std::map<Part, PartId> ids_;
    std::map<std::pair<const PreparedFormula*, bool>, PartId> translated_;
    PartId root_;
};

} // namespace tinct
