// A list is *tokenwise* if each token gives some of its elements, whatever other tokens there are.
// A place is, and so is what `map`, `filter`, `concat` and `++` make of such lists. Its length is
// then a sum over the tokens, and `all`, `exists`, `mem` and `null` compare such a sum with zero.

#include "cpn/prepare/counting_forms.hpp"

#include "cpn/prepare/inscription.hpp"

#include <algorithm>

namespace tinct {
namespace {

class CountingFormFinder {
public:
    CountingFormFinder(Environment& environment, const PartCompiler& compile)
        : environment_(environment), compile_(compile) {}

    CountingForm form_of(const Expression& condition) {
        const std::vector<Expression>& operands = condition.operands;
        if (condition.kind == Syntax::AndAlso || condition.kind == Syntax::OrElse) {
            CountingForm form{condition.kind == Syntax::AndAlso ? Form::And : Form::Or};
            for (const Expression& operand : operands) {
                form.operands.push_back(form_of(operand));
            }
            return form;
        }
        if (calls(condition, "not")) {
            return negated(form_of(operands[1]));
        }
        if (holds_for_each_token(condition)) {
            return no_token(condition, TokenSum::Summand::OneIfFalse);
        }
        if (holds_for_some_token(condition)) {
            return negated(no_token(condition, TokenSum::Summand::OneIfTrue));
        }
        std::optional<CountingForm> compared = comparison(condition);
        return compared ? std::move(*compared)
                        : CountingForm{.kind = Form::Code, .code = compile_(condition)};
    }

    std::optional<CountingForm> at_most_zero(const Expression& number) {
        Linear linear;
        return add(number, 1, linear) ? std::optional(std::move(linear).at_most_zero())
                                      : std::nullopt;
    }

private:
    using Syntax = Expression::Kind;
    using Form = CountingForm::Kind;

    /// Keeps all sums far from overflowing.
    static constexpr std::int64_t greatest_factor = 1 << 20;

    struct Linear {
        std::vector<TokenSum> sums;
        std::int64_t constant = 0;

        CountingForm at_most_zero() && { return {Form::AtMost, {}, std::move(sums), -constant}; }
    };

    static CountingForm negated(CountingForm form) {
        CountingForm negation{Form::Not};
        negation.operands.push_back(std::move(form));
        return negation;
    }

    CountingForm no_token(const Expression& condition, TokenSum::Summand summand) {
        return {.kind = Form::AtMost, .sums = {{compile_(condition), summand}}};
    }

    static bool is_constant(const Expression& expression) { return inputs_of(expression).empty(); }

    /// Whether it applies this function of the library, under whatever name.
    bool calls(const Expression& call, const std::string& function) const {
        if (call.kind != Syntax::Apply || call.operands[0].kind != Syntax::Name) {
            return false;
        }
        const Meaning& own = call.operands[0].meaning;
        const Meaning& wanted = environment_.scope().values.find_first(function)->meaning;
        return own.kind == wanted.kind && own.value == wanted.value;
    }

    /// Whether it is `function f list`, with a constant and a tokenwise list.
    bool goes_over_tokens(const Expression& call, const std::string& function) const {
        return call.kind == Syntax::Apply && calls(call.operands[0], function) &&
               is_constant(call.operands[0]) && is_tokenwise(call.operands[1]);
    }

    bool is_tokenwise(const Expression& list) const {
        if (list.kind == Syntax::Name) {
            return list.meaning.kind == Meaning::Kind::Input;
        }
        if (list.kind == Syntax::Sum && list.name == "++") {
            return std::ranges::all_of(list.operands,
                                       [&](const Expression& part) { return is_tokenwise(part); });
        }
        return goes_over_tokens(list, "List.map") || goes_over_tokens(list, "List.filter") ||
               (calls(list, "List.concat") && is_tokenwise(list.operands[1]));
    }

    bool holds_for_each_token(const Expression& call) const {
        return goes_over_tokens(call, "List.all") ||
               (calls(call, "null") && is_tokenwise(call.operands[1]));
    }

    bool holds_for_some_token(const Expression& call) const {
        const bool is_membership = call.kind == Syntax::Apply && calls(call.operands[0], "mem") &&
                                   is_tokenwise(call.operands[0].operands[1]) &&
                                   is_constant(call.operands[1]);
        return is_membership || goes_over_tokens(call, "List.exists");
    }

    bool counts_tokens(const Expression& call) const {
        if (calls(call, "cf") && call.operands[1].kind == Syntax::Tuple) {
            const std::vector<Expression>& pair = call.operands[1].operands;
            return is_constant(pair[0]) && is_tokenwise(pair[1]);
        }
        return (calls(call, "size") || calls(call, "length")) && is_tokenwise(call.operands[1]);
    }

    std::optional<std::int64_t> integer_of(const Expression& expression) {
        try {
            const Value value =
                is_constant(expression) ? environment_.evaluate(expression) : Value();
            if (value.is_int() && std::abs(value.as_int()) <= max_count) {
                return value.as_int();
            }
            return std::nullopt;
        } catch (const InputError&) {
            return std::nullopt; // It fails again if the condition ever gets that far.
        }
    }

    /// Adds the expression so many times, and tells whether it is linear.
    bool add(const Expression& term, std::int64_t factor, Linear& linear) {
        if (std::abs(factor) > greatest_factor) {
            return false;
        }
        if (const std::optional<std::int64_t> number = integer_of(term)) {
            return !__builtin_add_overflow(linear.constant, factor * *number, &linear.constant);
        }
        if (counts_tokens(term)) {
            linear.sums.push_back({compile_(term), TokenSum::Summand::Value, factor});
            return true;
        }
        if (term.applies("+") || term.applies("-")) {
            const std::vector<Expression>& sides = term.operands[1].operands;
            return add(sides[0], factor, linear) &&
                   add(sides[1], term.applies("+") ? factor : -factor, linear);
        }
        return term.applies("*") && add_product(term.operands[1].operands, factor, linear);
    }

    bool add_product(const std::vector<Expression>& sides, std::int64_t factor, Linear& linear) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (const std::optional<std::int64_t> number = integer_of(sides[side])) {
                return add(sides[1 - side], factor * *number, linear);
            }
        }
        return false;
    }

    std::optional<CountingForm> at_most(const Expression& left, const Expression& right) {
        Linear difference;
        if (!add(left, 1, difference) || !add(right, -1, difference)) {
            return std::nullopt;
        }
        return std::move(difference).at_most_zero();
    }

    std::optional<CountingForm> comparison(const Expression& condition) {
        const auto is = [&](std::string_view symbol) {
            return condition.applies(symbol);
        };
        const bool is_equation = is("=") || is("<>");
        if (!is_equation && !is("<=") && !is(">") && !is(">=") && !is("<")) {
            return std::nullopt;
        }
        const Expression& left = condition.operands[1].operands[0];
        const Expression& right = condition.operands[1].operands[1];
        std::optional<CountingForm> form =
            is(">=") || is("<") ? at_most(right, left) : at_most(left, right);
        if (form && is_equation) {
            form = CountingForm{Form::And, {std::move(*form), at_most(right, left).value()}};
        }
        if (form && (is("<>") || is(">") || is("<"))) {
            form = negated(std::move(*form));
        }
        return form;
    }

    Environment& environment_;
    const PartCompiler& compile_;
};

} // namespace

CountingForm counting_form_of(const Expression& condition, Environment& environment,
                              const PartCompiler& compile) {
    return CountingFormFinder(environment, compile).form_of(condition);
}

std::optional<CountingForm> linear_form_of(const Expression& number, Environment& environment,
                                           const PartCompiler& compile) {
    return CountingFormFinder(environment, compile).at_most_zero(number);
}

} // namespace tinct
