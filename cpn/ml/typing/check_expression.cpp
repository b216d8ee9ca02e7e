#include "cpn/ml/syntax/grouping.hpp"
#include "cpn/ml/typing/checker.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tinct {
namespace {

using Kind = Expression::Kind;

std::string callee_name(const Expression& function) {
    if (function.kind == Kind::Apply) {
        return callee_name(function.operands[0]);
    }
    return function.kind == Kind::Name ? "'" + function.name + "'" : "the function";
}

bool is_token_and_time(const std::vector<Type*>& operands) {
    return std::ranges::any_of(operands, [](Type* operand) {
        const Type* type = resolve(operand);
        if (type->kind == Type::Kind::Variable) {
            return type->type_class != TypeClass::Any || !type->labels.empty();
        }
        return type->kind != Type::Kind::Named || *type->name != "list";
    });
}

/// Explains a mismatch that comes from asking a record for a field that it lacks.
std::string missing_field(Type* wanted, Type* record) {
    wanted = resolve(wanted);
    record = resolve(record);
    if (wanted->kind != Type::Kind::Variable || record->kind != Type::Kind::Record) {
        return {};
    }
    for (const std::string& label : wanted->labels) {
        if (std::find(record->labels.begin(), record->labels.end(), label) ==
            record->labels.end()) {
            return fmt::format("type {} has no field '{}'{}", describe(record), label,
                               suggestion(label, record->labels));
        }
    }
    return {};
}

} // namespace

void check_distinct_labels(const std::vector<std::string>& labels, const Span& span) {
    std::set<std::string_view> seen;
    for (const std::string& label : labels) {
        if (!seen.insert(label).second) {
            throw InputError(span, fmt::format("'{}' appears twice", label));
        }
    }
}

void Checker::require(const Span& span, std::string_view what, Type* found, Type* expected) {
    if (types_.unify(expected, found)) {
        return;
    }
    std::string message = missing_field(expected, found);
    if (message.empty()) {
        message = missing_field(found, expected);
    }
    if (message.empty()) {
        const std::vector<std::string> names = describe({found, expected});
        message = fmt::format("{} has type {}, but {} is expected", what, names[0], names[1]);
    }
    throw InputError(span, message);
}

void Checker::expect(Expression& expression, std::string_view what, Type* expected) {
    require(expression.span, what, infer(expression), expected);
}

Type* Checker::infer(Expression& expression) {
    std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
    case Kind::Constant:
        return constant_type(expression.constant);
    case Kind::Name:
        return infer_name(expression);
    case Kind::Tuple:
    case Kind::Record:
    case Kind::List:
    case Kind::Typed:
        return compound_type(expression, &Checker::infer);
    case Kind::Selector: {
        Type* field = types_.variable();
        return types_.function(types_.record_with({expression.name}, {field}), field);
    }
    case Kind::Apply:
        return infer_application(expression);
    case Kind::Sum:
        return infer_sum(expression);
    case Kind::AndAlso:
    case Kind::OrElse:
        for (Expression& operand : operands) {
            expect(operand, "this operand", types_.boolean);
        }
        return types_.boolean;
    case Kind::If:
        return infer_conditional(expression);
    case Kind::Case:
    case Kind::Function: {
        Type* parameter = operands.empty() ? types_.variable() : infer(operands[0]);
        Type* result = types_.variable();
        check_clauses(expression.clauses, {parameter}, result);
        return operands.empty() ? types_.function(parameter, result) : result;
    }
    case Kind::Let:
    case Kind::Sequence:
        return infer_let(expression);
    case Kind::Raise:
        expect(operands[0], "what is raised", types_.exception);
        return types_.variable();
    case Kind::Handle: {
        Type* result = infer(operands[0]);
        check_clauses(expression.clauses, {types_.exception}, result);
        return result;
    }
    default:
        throw InputError(expression.span, "this can stand only in a pattern of a function or of "
                                          "a 'case'; on an arc, use a variable");
    }
}

Type* Checker::constant_type(Value constant) const {
    switch (constant.kind()) {
    case ValueKind::Int:
        return types_.integer;
    case ValueKind::Real:
        return types_.real;
    case ValueKind::Char:
        return types_.character;
    case ValueKind::String:
        return types_.string;
    default:
        return types_.unit;
    }
}

/// The forms that patterns and expressions share.
Type* Checker::compound_type(Expression& compound, Inference infer_part) {
    std::vector<Type*> parts;
    for (Expression& operand : compound.operands) {
        parts.push_back((this->*infer_part)(operand));
    }
    if (compound.kind == Kind::Tuple) {
        return types_.tuple(parts);
    }
    if (compound.kind == Kind::Record) {
        check_distinct_labels(compound.labels, compound.span);
        return compound.open ? types_.record_with(compound.labels, parts)
                             : types_.record(compound.labels, parts);
    }
    if (compound.kind == Kind::Typed) {
        Type* annotation = translate(compound.type[0]);
        require(compound.operands[0].span, "this", parts[0], annotation);
        return annotation;
    }
    Type* element = types_.variable();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        require(compound.operands[index].span, "this element", parts[index], element);
    }
    return types_.list(element);
}

Type* Checker::infer_name(Expression& name) {
    const ValueEntry& entry = look_up(name);
    name.meaning = entry.meaning;
    return types_.instantiate(entry.type);
}

/// Two functions take either of two types. Each has a second name for its second meaning.
std::optional<std::string> Checker::overload_for(const Expression& application,
                                                 Type* argument) const {
    const std::string& name = application.operands[0].name;
    const Type* given = resolve(argument);
    // In CPN ML, `@` stamps a token with a time. It also joins lists, as in Standard ML.
    if (application.applies("@") && is_token_and_time(given->arguments)) {
        return "Time.stamp";
    }
    if (name.ends_with(".mult") && are_tuple_labels(given->labels) &&
        scope_.values.find(name + " of a tuple") != nullptr) {
        return name + " of a tuple";
    }
    return std::nullopt;
}

Type* Checker::infer_application(Expression& application) {
    Expression& function = application.operands[0];
    Type* function_type = infer(function);
    Type* argument = infer(application.operands[1]);
    if (const std::optional<std::string> overload = overload_for(application, argument)) {
        function.name = *overload;
        function_type = infer(function);
    }
    Type* parameter = types_.variable();
    Type* result = types_.variable();
    if (!types_.unify(function_type, types_.function(parameter, result))) {
        const Expression& next = application.operands[1];
        throw InputError(function.span,
                         fmt::format("this has type {} and is not a function, so it cannot be "
                                     "applied to '{:.40}'",
                                     describe(function_type), next.span.text()));
    }
    if (!types_.unify(parameter, argument)) {
        refuse_argument(application, parameter, argument);
    }
    return result;
}

void Checker::refuse_argument(const Expression& application, Type* parameter, Type* argument) {
    const Expression& function = application.operands[0];
    if (const std::string message = missing_field(parameter, argument); !message.empty()) {
        throw InputError(application.span, message);
    }
    const std::vector<std::string> names = describe({parameter, argument});
    const std::string callee =
        function.kind == Kind::Selector ? "'#" + function.name + "'" : callee_name(function);
    std::vector<std::string> notes;
    if (function.name == "==" || function.name == "!=") {
        notes.emplace_back("this compares multisets; other values are compared with '=' and '<>'");
    } else if (function.name == "%") {
        notes.emplace_back("this makes a multiset; the remainder of a division is 'mod'");
    } else if (application.applies("`") && application.operands[1].operands[0].applies("=")) {
        notes.emplace_back("multisets are compared with '=='");
    }
    throw InputError(application.operands[1].span,
                     fmt::format("{} takes {}, but is given {}", callee, names[0], names[1]),
                     notes);
}

Type* Checker::infer_conditional(Expression& conditional) {
    expect(conditional.operands[0], "the condition", types_.boolean);
    Type* first = infer(conditional.operands[1]);
    Type* second = infer(conditional.operands[2]);
    if (!types_.unify(first, second)) {
        first = with_stamped_tokens(conditional.operands[1], first);
        second = with_stamped_tokens(conditional.operands[2], second);
    }
    if (!types_.unify(first, second)) {
        const std::vector<std::string> names = describe({first, second});
        throw InputError(conditional.operands[2].span,
                         fmt::format("the 'then' branch has type {}, but the 'else' branch has "
                                     "type {}",
                                     names[0], names[1]));
    }
    return first;
}

/// `@+` stamps whatever stands before it, because only a place can tell a multiset from a token
/// that is a list. Where it must be a multiset, this moves the stamp onto each of its tokens.
Type* Checker::with_stamped_tokens(Expression& multiset, Type* type) {
    const Type* stamped = resolve(type);
    Type* token = types_.variable();
    if (stamped->name != types_.timed_name ||
        !types_.unify(stamped->arguments[0], types_.list(token))) {
        return type;
    }
    Expression call{Kind::Apply, multiset.span};
    call.operands.push_back({Kind::Name, multiset.span, {}, "Time.stampEach"});
    infer(call.operands[0]);
    call.operands.push_back(std::move(multiset));
    multiset = std::move(call);
    return types_.list(types_.timed(token));
}

Type* Checker::infer_sum(Expression& sum) {
    const Expression symbol{Kind::Name, sum.span, {}, sum.name};
    if (look_up(symbol).meaning.value != scope_.values.find_first(sum.name)->meaning.value) {
        sum = as_applications(std::move(sum));
        return infer(sum);
    }
    Type* multiset = types_.list(types_.variable());
    for (Expression& term : sum.operands) {
        Type* type = with_stamped_tokens(term, infer(term));
        if (resolve(type)->name != types_.list_name && resolve(type)->ground) {
            throw InputError(term.span, fmt::format("'++' adds multisets, but this has type {}; "
                                                    "one token is written 1`token",
                                                    describe(type)));
        }
        require(term.span, "this term", type, multiset);
    }
    return multiset;
}

/// Also a sequence, which is a `let` without declarations.
Type* Checker::infer_let(Expression& let) {
    const Scope::Mark mark = scope_.mark();
    declare_all(let.declarations);
    Type* last = nullptr;
    for (Expression& operand : let.operands) {
        last = infer(operand);
    }
    scope_.rewind(mark);
    return last;
}

void Checker::check_clauses(std::vector<Clause>& clauses, const std::vector<Type*>& parameters,
                            Type* result) {
    for (Clause& clause : clauses) {
        const Scope::Mark mark = scope_.mark();
        check_patterns(clause.patterns, parameters);
        expect(clause.body, "the result of this clause", result);
        scope_.rewind(mark);
    }
}

} // namespace tinct
