#pragma once

#include "cpn/net/prepared_net.hpp"

#include <bitset>

namespace tinct {

/// A formula of LTL may have so many different atoms, and as many operators that look ahead.
constexpr std::size_t most_atoms = 256;
using AtomSet = std::bitset<most_atoms>;

/// Atoms that are true, and atoms that are false. Of the others it says nothing.
struct Literals {
    AtomSet positive = {};
    AtomSet negative = {};

    void set(std::size_t atom, bool value) { (value ? positive : negative).set(atom); }
    bool has(std::size_t atom, bool value) const { return (value ? positive : negative)[atom]; }
    bool includes(const Literals& other) const {
        return (other.positive & ~positive).none() && (other.negative & ~negative).none();
    }
    bool is_contradictory() const { return (positive & negative).any(); }

    Literals operator|(const Literals& other) const {
        return {positive | other.positive, negative | other.negative};
    }
    bool operator==(const Literals&) const = default;
};

struct LiteralsHash {
    std::size_t operator()(const Literals& literals) const {
        return std::hash<AtomSet>()(literals.positive) +
               std::hash<AtomSet>()(~literals.negative) * 3;
    }
};

/// The largest parts of a formula of LTL that one marking or one step decides, but for a `not` at
/// their top. Those with the same text are one.
class Atoms {
public:
    struct Literal {
        std::size_t atom;
        bool value;
    };

    /// The formula must outlive it. Refuses one with too many.
    explicit Atoms(const PreparedFormula& ltl);

    std::size_t size() const { return atoms_.size(); }
    const PreparedFormula& operator[](std::size_t atom) const { return *atoms_[atom]; }
    bool is_about_a_step(std::size_t atom) const {
        return atoms_[atom]->connective == Connective::Occurs;
    }

    /// Nothing unless that part of the formula is an atom, or the negation of one.
    std::optional<Literal> literal_of(const PreparedFormula& part) const;

private:
    void add_atoms_of(const PreparedFormula& part);

    std::vector<const PreparedFormula*> atoms_;
    std::map<const PreparedFormula*, std::size_t> positions_;
};

} // namespace tinct
