#include "cpn/ml/typing/checker.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/core.h>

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

/// What people who come from other languages write.
std::string foreign_spelling_hint(const std::string& name) {
    static const std::map<std::string, std::string> spellings{
        {"&&", "andalso"}, {"||", "orelse"}, {"%", "mod"}};
    const auto found = spellings.find(name);
    return found == spellings.end() ? "" : "; did you mean '" + found->second + "'?";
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

Type* Checker::check_inscription(Expression& expression) {
    inputs_allowed_ = true;
    return top_level(expression.span, [&] { return infer(expression); });
}

Type* Checker::check_constant(Expression& expression) {
    inputs_allowed_ = false;
    return top_level(expression.span, [&] { return infer(expression); });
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

const ValueEntry& Checker::look_up(const Expression& name) const {
    const ValueEntry* entry = scope_.values.find(name.name);
    if (entry == nullptr) {
        std::string hint = foreign_spelling_hint(name.name);
        if (hint.empty()) {
            hint = suggestion(name.name, scope_.values.names());
        }
        throw InputError(name.span, fmt::format("unknown name '{}'{}", name.name, hint));
    }
    if (entry->failure) {
        throw InputError(*entry->failure);
    }
    if (!entry->refusal.empty()) {
        throw InputError(name.span,
                         fmt::format("'{}' cannot be used: {}", name.name, entry->refusal));
    }
    return *entry;
}

Type* Checker::infer_name(Expression& name) {
    const ValueEntry& entry = look_up(name);
    if (entry.meaning.kind == Meaning::Kind::Input && !inputs_allowed_) {
        throw InputError(name.span, fmt::format("'{}' is a net variable, which has a value only in "
                                                "the inscriptions of a transition",
                                                name.name));
    }
    name.meaning = entry.meaning;
    return types_.instantiate(entry.type);
}

Type* Checker::infer_application(Expression& application) {
    Expression& function = application.operands[0];
    Type* function_type = infer(function);
    Type* argument = infer(application.operands[1]);
    // In CPN ML, `@` stamps a token with a time. It also joins lists, as in Standard ML.
    if (application.applies("@") && is_token_and_time(resolve(argument)->arguments)) {
        function.name = "Time.stamp";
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
        const std::vector<std::string> names = describe({first, second});
        throw InputError(conditional.operands[2].span,
                         fmt::format("the 'then' branch has type {}, but the 'else' branch has "
                                     "type {}",
                                     names[0], names[1]));
    }
    return first;
}

Type* Checker::infer_sum(Expression& sum) {
    Type* multiset = types_.list(types_.variable());
    for (Expression& term : sum.operands) {
        Type* type = infer(term);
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
