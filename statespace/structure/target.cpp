#include "statespace/structure/target.hpp"

#include "cpn/net/counting_form.hpp"

#include <map>
#include <set>

namespace tinct {
namespace {

using ConditionKind = PtCondition::Kind;

/// With counts below 2^31, a sum whose factors add up to no more than this cannot overflow.
constexpr std::int64_t greatest_total_factor = std::int64_t{1} << 30;

PtCondition junction(bool is_conjunction) {
    return {is_conjunction ? ConditionKind::And : ConditionKind::Or};
}

/// That the sum is at most the bound, or that it is not.
PtCondition at_most(PtSum sum, std::int64_t bound, bool sought) {
    for (PtTerm& term : sum) {
        term.factor = sought ? term.factor : -term.factor;
    }
    return {ConditionKind::AtMost, {}, std::move(sum), sought ? bound : -bound - 1};
}

PtCondition enabling(const PtTransition& transition, bool sought) {
    PtCondition all = junction(sought);
    for (const auto& [place, weight] : transition.inputs) {
        all.operands.push_back(at_most({{place, 1}}, std::int64_t{weight} - 1, !sought));
    }
    for (const auto& [place, weight] : transition.inhibitors) {
        all.operands.push_back(at_most({{place, 1}}, std::int64_t{weight} - 1, sought));
    }
    return all;
}

PtCondition enabling_any(const std::vector<PtTransition>& transitions, bool sought) {
    PtCondition any = junction(!sought);
    for (const PtTransition& transition : transitions) {
        checkpoint();
        any.operands.push_back(enabling(transition, sought));
    }
    return any;
}

bool has_code(const PtCondition& condition) {
    return condition.code != nullptr || std::ranges::any_of(condition.operands, has_code);
}

/// Whether the evaluation can go on after some code has run.
bool goes_on_after_code(const PtCondition& condition) {
    const auto first = std::ranges::find_if(condition.operands, has_code);
    return first != condition.operands.end() &&
           (first + 1 != condition.operands.end() || goes_on_after_code(*first));
}

PtCondition opposite_of(PtCondition condition) {
    switch (condition.kind) {
    case ConditionKind::AtMost:
        return at_most(std::move(condition.sum), condition.bound, false);
    case ConditionKind::Code:
        condition.sought = !condition.sought.value();
        return condition;
    default:
        PtCondition opposite = junction(condition.kind == ConditionKind::Or);
        std::ranges::transform(condition.operands, std::back_inserter(opposite.operands),
                               opposite_of);
        return opposite;
    }
}

/// That some code fails when the condition is evaluated from left to right, as far as it must be.
PtCondition failure_of(const PtCondition& condition) {
    if (condition.kind == ConditionKind::Code) {
        return {.kind = ConditionKind::Code, .sum = condition.sum, .code = condition.code};
    }
    PtCondition any = junction(false);
    PtCondition is_reached = junction(true);
    for (const PtCondition& operand : condition.operands) {
        checkpoint();
        if (has_code(operand)) {
            any.operands.push_back({ConditionKind::And, {is_reached, failure_of(operand)}});
        }
        is_reached.operands.push_back(condition.kind == ConditionKind::And ? operand
                                                                           : opposite_of(operand));
    }
    return any;
}

/// A failure must be found even where a later operand would have made the condition false.
PtTarget with_failures(PtTarget target) {
    if (goes_on_after_code(target.condition)) {
        target.condition = {ConditionKind::Or, {target.condition, failure_of(target.condition)}};
    }
    return target;
}

/// Each function gives the condition that its argument has the value that is sought.
class Translator {
public:
    explicit Translator(const Unfolding& unfolding)
        : unfolding_(unfolding), net_(*unfolding.coloured), evaluator_(net_) {}

    /// Takes a deadlock out of a conjunction, as the methods have their own ways to those.
    void add_conjunct(const PreparedFormula& formula, bool sought, PtTarget& target) {
        const Connective connective = formula.connective;
        if (connective == Connective::Not) {
            add_conjunct(formula.operands[0], !sought, target);
        } else if (connective == (sought ? Connective::And : Connective::Or)) {
            for (const PreparedFormula& operand : formula.operands) {
                add_conjunct(operand, sought, target);
            }
        } else if (connective == Connective::Implies && !sought) {
            add_conjunct(formula.operands[0], true, target);
            add_conjunct(formula.operands[1], false, target);
        } else if (connective == Connective::Deadlock && sought && !has_code(target.condition)) {
            target.is_dead = true;
            target.condition.operands.push_back(of_final(false));
        } else {
            target.condition.operands.push_back(of_formula(formula, sought));
        }
    }

    PtCondition of_final(bool sought) {
        return net_.final_marking ? of_predicate(*net_.final_marking, sought) : junction(!sought);
    }

    PtCondition of_formula(const PreparedFormula& formula, bool sought) {
        const std::vector<PreparedFormula>& operands = formula.operands;
        switch (formula.connective) {
        case Connective::Condition:
            return of_predicate(formula.condition, sought);
        case Connective::Final:
            return of_final(sought);
        case Connective::Deadlock:
            return {junction(sought).kind,
                    {enabling_any(unfolding_.net.transitions, !sought), of_final(!sought)}};
        case Connective::Enabled:
            return enabling_any(transitions_of(formula.events), sought);
        case Connective::Not:
            return of_formula(operands[0], !sought);
        case Connective::Implies:
            return {junction(!sought).kind,
                    {of_formula(operands[0], !sought), of_formula(operands[1], sought)}};
        default:
            PtCondition joined = junction((formula.connective == Connective::And) == sought);
            for (const PreparedFormula& operand : operands) {
                joined.operands.push_back(of_formula(operand, sought));
            }
            return joined;
        }
    }

    /// Nothing if some token cannot be counted.
    std::optional<PtCondition> of_form(const CountingForm& form, bool sought) {
        switch (form.kind) {
        case CountingForm::Kind::Code:
            return of_code(form.code, sought);
        case CountingForm::Kind::Not:
            return of_form(form.operands[0], !sought);
        case CountingForm::Kind::AtMost: {
            std::optional<PtSum> sum = sum_of(form.sums);
            return sum ? std::optional(at_most(std::move(*sum), form.bound, sought)) : std::nullopt;
        }
        default:
            PtCondition joined = junction((form.kind == CountingForm::Kind::And) == sought);
            for (const CountingForm& operand : form.operands) {
                std::optional<PtCondition> part = of_form(operand, sought);
                if (!part) {
                    return std::nullopt;
                }
                joined.operands.push_back(std::move(*part));
            }
            return joined;
        }
    }

private:
    std::vector<PtTransition> transitions_of(const PreparedGoal& events) {
        if (reads_markings(events) || unfolding_.coloured->has_priorities()) {
            throw Inapplicable{"'enabled' depends on priorities, or its condition reads places"};
        }
        std::vector<PtTransition> transitions;
        try {
            for (std::size_t index = 0; index < unfolding_.events.size(); ++index) {
                checkpoint();
                if (evaluator_.meets(events, unfolding_.events[index], {}, {})) {
                    transitions.push_back(unfolding_.net.transitions[index]);
                }
            }
        } catch (const InputError&) {
            throw Inapplicable{"the condition of 'enabled' fails for an event of the unfolding"};
        }
        return transitions;
    }

    PtCondition of_predicate(const Predicate& predicate, bool sought) {
        if (predicate.counting_form) {
            if (std::optional<PtCondition> counted = of_form(*predicate.counting_form, sought)) {
                return std::move(*counted);
            }
        }
        return of_code(predicate, sought);
    }

    PtCondition of_code(const Predicate& code, bool sought) const {
        PtCondition condition{.kind = ConditionKind::Code, .code = &code, .sought = sought};
        for (const PlaceId place : colours_read_by(code)) {
            condition.sum.push_back({place, 1});
        }
        return condition;
    }

    std::optional<PtSum> sum_of(const std::vector<TokenSum>& sums) {
        std::map<PlaceId, std::int64_t> factors;
        std::int64_t total = 0;
        for (const TokenSum& sum : sums) {
            for (const PlaceId place : colours_read_by(sum.expression)) {
                const std::optional<std::int64_t> summand = summand_for(place, sum);
                total += std::abs(sum.factor * summand.value_or(0));
                if (!summand || total > greatest_total_factor) {
                    return std::nullopt;
                }
                factors[place] += sum.factor * *summand;
            }
        }
        PtSum result;
        for (const auto& [place, factor] : factors) {
            if (factor != 0) {
                result.push_back({place, factor});
            }
        }
        return result;
    }

    std::optional<std::int64_t> summand_for(PlaceId place, const TokenSum& sum) {
        checkpoint();
        Marking alone;
        alone.add(unfolding_.tokens[place].place, unfolding_.tokens[place].colour, 1);
        try {
            const Value value = evaluator_.value(sum.expression, {}, alone, alone);
            if (sum.summand == TokenSum::Summand::Value) {
                return value.as_int();
            }
            return value.as_bool() == (sum.summand == TokenSum::Summand::OneIfTrue) ? 1 : 0;
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    /// In order, and each once, though a place may be read by two names.
    std::set<PlaceId> colours_read_by(const Predicate& predicate) const {
        std::set<PlaceId> places;
        for (const Predicate::PlaceRead& read : predicate.places) {
            for (const PlaceId colour : unfolding_.colours[read.place]) {
                places.insert(colour);
            }
        }
        return places;
    }

    const Unfolding& unfolding_;
    const PreparedNet& net_;
    Evaluator evaluator_;
};

} // namespace

PtTarget deadlock_target(const Unfolding& unfolding) {
    return with_failures({true, Translator(unfolding).of_final(false)});
}

PtTarget failure_target(const Unfolding& unfolding) {
    return {false, enabling_any(unfolding.failures, true)};
}

PtTarget formula_target(const PreparedFormula& formula, bool sought, const Unfolding& unfolding) {
    PtTarget target;
    Translator(unfolding).add_conjunct(formula, sought, target);
    return with_failures(std::move(target));
}

PtCondition condition_of(const PreparedFormula& formula, const Unfolding& unfolding) {
    return Translator(unfolding).of_formula(formula, true);
}

PtCondition number_of(const PreparedFormula& bound, const Unfolding& unfolding) {
    const std::shared_ptr<const CountingForm>& form = bound.condition.counting_form;
    std::optional<PtCondition> number =
        form ? Translator(unfolding).of_form(*form, true) : std::nullopt;
    if (!number) {
        throw Inapplicable{"the number of a bound is no sum over the tokens"};
    }
    return std::move(*number);
}

void mark_read_places(const PtCondition& condition, std::vector<bool>& is_read) {
    for (const PtTerm& term : condition.sum) {
        is_read[term.place] = true;
    }
    for (const PtCondition& operand : condition.operands) {
        mark_read_places(operand, is_read);
    }
}

bool ConditionTester::holds(const PtCondition& condition, const PtMarking& marking,
                            Effort& effort) {
    effort.charge(1 + condition.sum.size() / 4);
    const auto is_true = [&](const PtCondition& operand) {
        return holds(operand, marking, effort);
    };
    switch (condition.kind) {
    case ConditionKind::And:
        return std::ranges::all_of(condition.operands, is_true);
    case ConditionKind::Or:
        return std::ranges::any_of(condition.operands, is_true);
    case ConditionKind::AtMost:
        return value_of(condition.sum, marking) <= condition.bound;
    default:
        // If a failure can be reached, the replay of its trace reports the error.
        const std::optional<bool> value = run_code(condition, marking, effort);
        return !value || value == condition.sought;
    }
}

std::optional<bool> ConditionTester::run_code(const PtCondition& condition,
                                              const PtMarking& marking, Effort& effort) {
    constexpr std::size_t cost_of_token = 40;
    Marking coloured;
    for (const PtTerm& term : condition.sum) {
        if (const Count count = marking[term.place]; count > 0) {
            const auto& [place, colour] = unfolding_->tokens[term.place];
            coloured.add(place, colour, count);
            effort.charge(cost_of_token + count);
        }
    }
    try {
        return evaluator_.holds(*condition.code, {}, coloured, coloured);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace tinct
