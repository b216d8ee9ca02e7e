#include "statespace/temporal/run_values.hpp"

#include "cpn/source/checkpoint.hpp"

namespace tinct {
namespace {

/// Each function tells by position whether its formula is true, where all that is left open is
/// taken to count for it, or else against it.
class RunEvaluator {
public:
    using Truths = std::vector<bool>;

    RunEvaluator(const RunValues& run, const Atoms& atoms)
        : run_(run), atoms_(atoms), size_(run.positions.size()) {}

    const Truths& truths_of(const PreparedFormula& formula, bool if_open) {
        const auto known = known_.find({&formula, if_open});
        if (known != known_.end()) {
            return known->second;
        }
        checkpoint();
        const std::optional<Atoms::Literal> literal = atoms_.literal_of(formula);
        Truths truths = literal ? of_literal(*literal, if_open) : of_operator(formula, if_open);
        return known_[{&formula, if_open}] = std::move(truths);
    }

private:
    Truths of_literal(Atoms::Literal literal, bool if_open) const {
        Truths truths;
        for (const Literals& values : run_.positions) {
            truths.push_back(values.has(literal.atom, literal.value) ||
                             (if_open && !values.has(literal.atom, !literal.value)));
        }
        return truths;
    }

    Truths of_operator(const PreparedFormula& formula, bool if_open) {
        const PreparedFormula& left = formula.operands.front();
        const PreparedFormula& right = formula.operands.back();
        const Truths& first = truths_of(left, if_open);
        const Truths& last = truths_of(right, if_open);
        const Truths always(size_, true);
        const Truths never(size_, false);
        switch (formula.connective) {
        case Connective::Not:
            return negation_of(left, if_open);
        case Connective::Implies:
            return joined(negation_of(left, if_open), last, true);
        case Connective::Equivalent:
            return joined(joined(negation_of(left, if_open), last, true),
                          joined(negation_of(right, if_open), first, true), false);
        case Connective::LeadsTo:
            return until(
                joined(negation_of(left, if_open), until(always, last, false, if_open), true),
                never, true, if_open);
        case Connective::Next:
            return next(first, if_open);
        case Connective::Finally:
            return until(always, first, false, if_open);
        case Connective::Globally:
            return until(first, never, true, if_open);
        case Connective::Until:
        case Connective::WeakUntil:
            return until(first, last, formula.connective == Connective::WeakUntil, if_open);
        case Connective::Release:
            return until(last, joined(first, last, false), true, if_open);
        default:
            Truths truths = first;
            for (const PreparedFormula& operand : formula.operands) {
                truths = joined(std::move(truths), truths_of(operand, if_open),
                                formula.connective == Connective::Or);
            }
            return truths;
        }
    }

    Truths negation_of(const PreparedFormula& formula, bool if_open) {
        Truths truths = truths_of(formula, !if_open);
        truths.flip();
        return truths;
    }

    Truths joined(Truths left, const Truths& right, bool is_disjunction) const {
        for (std::size_t position = 0; position < size_; ++position) {
            if (right[position] == is_disjunction) {
                left[position] = is_disjunction;
            }
        }
        return left;
    }

    bool after(const Truths& truths, std::size_t position, bool if_open) const {
        if (position + 1 < size_) {
            return truths[position + 1];
        }
        return run_.loop ? truths[*run_.loop] : if_open;
    }

    Truths next(const Truths& operand, bool if_open) const {
        Truths truths;
        for (std::size_t position = 0; position < size_; ++position) {
            truths.push_back(after(operand, position, if_open));
        }
        return truths;
    }

    /// The first pass settles the start of the loop, and so the second settles all.
    Truths until(const Truths& way, const Truths& goal, bool is_weak, bool if_open) const {
        Truths truths(size_, is_weak);
        for (int pass = 0; pass < 2; ++pass) {
            for (std::size_t position = size_; position-- > 0;) {
                truths[position] =
                    goal[position] || (way[position] && after(truths, position, if_open));
            }
        }
        return truths;
    }

    const RunValues& run_;
    const Atoms& atoms_;
    std::size_t size_;
    std::map<std::pair<const PreparedFormula*, bool>, Truths> known_;
};

} // namespace

bool violates(const RunValues& run, const PreparedFormula& ltl, const Atoms& atoms) {
    return !RunEvaluator(run, atoms).truths_of(ltl.operands.at(0), true).front();
}

} // namespace tinct
