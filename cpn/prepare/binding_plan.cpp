// Finds an order in which a transition's variables can be bound. Again and again it does the
// first of these that is possible:
//
//   1. test the conditions, and demand the tokens, whose variables are all bound;
//   2. bind by matching an input arc's pattern against the tokens on its place;
//   3. bind by a condition `pattern = expression`, which unlike a token may fail to give a value;
//   4. enumerate one variable.
//
// A part of a pattern that computes, like the `n + 1` of `(n + 1, d)`, binds a hidden variable that
// is compared later. So each binding is found exactly once.

#include "cpn/prepare/binding_plan.hpp"

#include "cpn/ml/runtime/record_shape.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <list>
#include <numeric>
#include <set>

namespace tinct {
namespace {

using Kind = Expression::Kind;
using PatternKind = TokenPattern::Kind;

constexpr std::size_t max_enumerated = 100'000;

TokenPattern constant_pattern(Value value) {
    return {PatternKind::Constant, 0, nullptr, value};
}

TokenPattern items_pattern(std::vector<TokenPattern> items) {
    return {PatternKind::Items, 0, nullptr, {}, std::move(items)};
}

/// The parts that a pattern takes apart. Empty for a name, or for what computes.
std::span<const Expression> pattern_parts(const Expression& expression) {
    const std::span<const Expression> operands = expression.operands;
    switch (expression.kind) {
    case Kind::Tuple:
    case Kind::Record:
    case Kind::List:
    case Kind::Typed:
        return operands;
    case Kind::Apply:
        return expression.applies("::") || operands[0].meaning.kind == Meaning::Kind::Constructor
                   ? operands.subspan(1)
                   : operands.first(0);
    default:
        return {};
    }
}

class Planner {
public:
    Planner(PreparedTransition& transition, const InscriptionCompiler& compiler,
            const Marking& initial_marking)
        : transition_(transition), compiler_(compiler), initial_marking_(initial_marking),
          bound_(compiler.variable_count()), is_enumerable_(bound_.size(), true) {
        transition_.slots = bound_.size();
    }

    /// Looks only for the bindings of one label. Returns the variables that it determines.
    std::vector<VariableId> start_from(const std::optional<Expression>& label) {
        const auto label_slot = static_cast<VariableId>(transition_.slots++);
        std::vector<VariableId> given(bound_.size());
        std::iota(given.begin(), given.end(), 0);
        if (label) {
            const std::set<VariableId> shown = bindable(*label);
            given.assign(shown.begin(), shown.end());
            tests_.push_back({&*label,
                              {PatternKind::Same, label_slot},
                              "the label of " + transition_.name.text});
        }
        for (const VariableId variable : given) {
            bound_[variable] = true;
        }
        return given;
    }

    /// A variable that the other plan takes from a token or an equation is never enumerated.
    void enumerate_only_as(const std::vector<BindingStep>& other_plan) {
        is_enumerable_.assign(bound_.size(), false);
        for (const BindingStep& step : other_plan) {
            if (const auto* enumeration = std::get_if<EnumerateStep>(&step)) {
                is_enumerable_[enumeration->variable] = true;
            }
        }
    }

    void plan(const Enabling& enabling) {
        const auto& [inputs, conditions, code, draws] = enabling;
        if (draws) {
            bound_[*draws] = true;
        }
        const std::optional<TokenPattern> results =
            code ? results_of(*code) : std::optional<TokenPattern>();
        for (const ArcSummand& input : inputs) {
            inputs_.push_back(&input);
        }
        for (const Enabling::Condition& condition : conditions) {
            tests_.push_back({&condition.expression, constant_pattern(Value::boolean(true)),
                              "the guard of " + transition_.name.text});
        }
        do {
            add_ready_tests();
            add_ready_demands();
        } while (bind_by_arc() || bind_by_condition() || bind_by_enumeration());
        if (code && results) {
            const std::string title = "the code of " + transition_.name.text;
            transition_.plan.emplace_back(
                MatchStep{compiler_.compile(code->action, title), *results});
            transition_.has_code = true;
        }
    }

private:
    /// The value of the expression must match the pattern, which binds nothing.
    struct Test {
        const Expression* expression;
        TokenPattern pattern;
        std::string title;
    };

    /// Sets the output variables aside. A result outside its colour set does not rule the binding
    /// out, as a token would: it is an error on the arc that carries it.
    TokenPattern results_of(const Enabling::Code& code) {
        if (code.outputs.empty()) {
            return {PatternKind::Bind, static_cast<VariableId>(transition_.slots++)};
        }
        std::vector<TokenPattern> results;
        for (const Expression& output : code.outputs) {
            results.push_back({PatternKind::Bind, compiler_.variable_of(output)});
            bound_[results.back().variable] = true;
        }
        return results.size() == 1 ? results[0] : items_pattern(std::move(results));
    }

    bool is_ready(const Expression& expression) const {
        return std::ranges::all_of(compiler_.variables_of(expression),
                                   [&](VariableId variable) { return bound_[variable]; });
    }

    /// The unbound variables that matching the expression would bind.
    std::set<VariableId> bindable(const Expression& expression) const {
        std::set<VariableId> variables;
        if (expression.meaning.kind == Meaning::Kind::Input &&
            !bound_[compiler_.variable_of(expression)]) {
            variables.insert(compiler_.variable_of(expression));
        }
        for (const Expression& part : pattern_parts(expression)) {
            variables.merge(bindable(part));
        }
        return variables;
    }

    void add_ready_tests() {
        tests_.remove_if([&](const Test& test) {
            const bool ready = is_ready(*test.expression);
            if (ready) {
                transition_.plan.emplace_back(
                    MatchStep{compiler_.compile(*test.expression, test.title), test.pattern});
            }
            return ready;
        });
    }

    void add_ready_demands() {
        inputs_.remove_if([&](const ArcSummand* input) {
            const bool ready = is_ready(input->summand.value);
            if (ready) {
                transition_.plan.emplace_back(
                    DemandStep{compiler_.compile(input->summand, input->place, input->title)});
            }
            return ready;
        });
    }

    /// The two sides of a condition that is an equation.
    static std::span<const Expression> sides_of(const Test& test) {
        const bool is_equation =
            test.pattern.kind == PatternKind::Constant && test.expression->applies("=");
        return is_equation ? std::span(test.expression->operands[1].operands)
                           : std::span<const Expression>();
    }

    bool bind_by_condition() {
        for (auto test = tests_.begin(); test != tests_.end(); ++test) {
            checkpoint();
            const std::span<const Expression> sides = sides_of(*test);
            for (std::size_t side = 0; side < sides.size(); ++side) {
                if (is_ready(sides[1 - side]) && !bindable(sides[side]).empty()) {
                    transition_.plan.emplace_back(
                        MatchStep{compiler_.compile(sides[1 - side], test->title),
                                  pattern_of(sides[side], test->title)});
                    tests_.erase(test);
                    return true;
                }
            }
        }
        return false;
    }

    /// Lower is better: a place that starts with few colours, then a pattern that binds much.
    std::pair<std::size_t, std::ptrdiff_t> cost_of(const ArcSummand* input) const {
        const auto gain =
            input->summand.list_depth > 0 ? 0 : std::ssize(bindable(input->summand.value));
        const std::size_t colours = initial_marking_[input->place].entries().size();
        return {gain == 0 ? SIZE_MAX : std::max<std::size_t>(colours, 1), -gain};
    }

    bool bind_by_arc() {
        const auto best = std::ranges::min_element(
            inputs_, {}, [&](const ArcSummand* input) { return cost_of(input); });
        if (best == inputs_.end() || cost_of(*best).second == 0) {
            return false;
        }
        const auto& [place, summand, title, is_assumed] = **best;
        transition_.plan.emplace_back(
            TakeStep{place, summand.count, pattern_of(summand.value, title), summand.value.span});
        inputs_.erase(best);
        return true;
    }

    /// Prefers a variable that no equation could bind once the others are known.
    bool bind_by_enumeration() {
        std::set<VariableId> defined;
        for (const Test& test : tests_) {
            for (const Expression& side : sides_of(test)) {
                defined.merge(bindable(side));
            }
        }
        std::vector<VariableId> unbound;
        for (VariableId variable = 0; variable < bound_.size(); ++variable) {
            if (!bound_[variable] && is_enumerable_[variable]) {
                unbound.push_back(variable);
            }
        }
        if (unbound.empty()) {
            return false;
        }
        const VariableId chosen = std::ranges::min(unbound, {}, [&](VariableId variable) {
            const bool is_large = !colour_set_of(variable).is_small() &&
                                  compiler_.variable(variable).sample == nullptr;
            return std::pair(is_large, defined.contains(variable));
        });
        const Sample* sample = compiler_.variable(chosen).sample;
        transition_.plan.emplace_back(EnumerateStep{
            chosen, sample != nullptr ? &sample->values : &values_of(chosen), sample});
        bound_[chosen] = true;
        return true;
    }

    const ColourSet& colour_set_of(VariableId variable) const {
        return *compiler_.variable(variable).colour_set.values;
    }

    const std::vector<Value>& values_of(VariableId variable) const {
        const ColourSet& colour_set = colour_set_of(variable);
        Machine& machine = compiler_.environment().machine();
        if (!colour_set.is_small() || colour_set.values(machine).size() > max_enumerated) {
            throw InputError(
                transition_.name.span,
                fmt::format("nothing binds the variable '{}' of {}, and its colour set {} is too "
                            "large to try every value",
                            compiler_.variable(variable).name, transition_.name.text,
                            colour_set.name),
                {"a variable is bound by a pattern on an input arc, or by a guard 'x = ...'; "
                 "otherwise its colour set may have at most 100,000 values",
                 "'sample' after the colour set in 'var' has it take only some values, and "
                 "'colset Id = fresh int' is for values that the system picks"});
        }
        return colour_set.values(machine);
    }

    /// Marks the pattern's variables as bound.
    TokenPattern pattern_of(const Expression& expression, const std::string& title) {
        if (const Value constant = known_value(expression); constant.is_defined()) {
            return constant_pattern(constant);
        }
        if (expression.meaning.kind == Meaning::Kind::Input) {
            const VariableId variable = compiler_.variable_of(expression);
            const bool was_bound = bound_[variable];
            bound_[variable] = true;
            return {was_bound ? PatternKind::Same : PatternKind::Bind, variable,
                    &colour_set_of(variable)};
        }
        if (pattern_parts(expression).empty()) {
            const auto hidden = static_cast<VariableId>(transition_.slots++);
            tests_.push_back({&expression, {PatternKind::Same, hidden}, title});
            return {PatternKind::Bind, hidden};
        }
        return compound_pattern(expression, title);
    }

    /// Items are matched in order, so that a variable's first mention is the one that binds it.
    TokenPattern compound_pattern(const Expression& expression, const std::string& title) {
        const std::span<const Expression> parts = pattern_parts(expression);
        if (expression.kind == Kind::Typed || expression.applies("::")) {
            return pattern_of(parts[0], title); // A cell is laid out like a pair.
        }
        if (expression.kind == Kind::List) {
            return list_pattern(parts, title);
        }
        std::vector<TokenPattern> items;
        if (expression.kind == Kind::Record) {
            if (const Value shape = record_shape(expression.labels); shape.is_defined()) {
                items.push_back(constant_pattern(shape));
            }
            for (const std::size_t index : field_order(expression.labels)) {
                items.push_back(pattern_of(parts[index], title));
            }
            return items_pattern(std::move(items));
        }
        if (expression.kind == Kind::Apply) {
            items.push_back(constant_pattern(expression.operands[0].meaning.value));
        }
        for (const Expression& part : parts) {
            items.push_back(pattern_of(part, title));
        }
        return items_pattern(std::move(items));
    }

    TokenPattern list_pattern(std::span<const Expression> elements, const std::string& title) {
        TokenPattern list = constant_pattern(Value::nil());
        TokenPattern* rest = &list;
        for (const Expression& element : elements) {
            *rest = items_pattern({pattern_of(element, title), constant_pattern(Value::nil())});
            rest = &rest->items[1];
        }
        return list;
    }

    PreparedTransition& transition_;
    const InscriptionCompiler& compiler_;
    const Marking& initial_marking_;
    std::vector<bool> bound_;
    std::vector<bool> is_enumerable_;
    std::list<const ArcSummand*> inputs_;
    std::list<Test> tests_;
};

} // namespace

void plan_bindings(PreparedTransition& transition, const Enabling& enabling,
                   const InscriptionCompiler& compiler, const Marking& initial_marking) {
    Planner(transition, compiler, initial_marking).plan(enabling);
}

void plan_relaxed_bindings(RelaxedTransition& relaxed, const PreparedTransition& original,
                           Enabling enabling, const std::optional<Expression>& label,
                           const InscriptionCompiler& compiler, const Marking& initial_marking) {
    std::erase_if(enabling.inputs, std::mem_fn(&ArcSummand::is_assumed));
    std::erase_if(enabling.conditions, std::mem_fn(&Enabling::Condition::is_assumed));
    enabling.code.reset();
    Planner planner(relaxed.transition, compiler, initial_marking);
    relaxed.given = planner.start_from(label);
    planner.enumerate_only_as(original.plan);
    planner.plan(enabling);
}

} // namespace tinct
