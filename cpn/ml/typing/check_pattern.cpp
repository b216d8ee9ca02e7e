#include "cpn/ml/typing/checker.hpp"

#include <fmt/format.h>

namespace tinct {

using Kind = Expression::Kind;

void Checker::check_patterns(std::vector<Expression>& patterns,
                             const std::vector<Type*>& expected) {
    pattern_variables_.clear();
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        Expression& pattern = patterns[index];
        require(pattern.span, "this pattern", infer_pattern(pattern), expected[index]);
        check_distinct_labels(pattern_variables_, pattern.span);
    }
}

Type* Checker::infer_pattern(Expression& pattern) {
    switch (pattern.kind) {
    case Kind::Constant:
        return constant_type(pattern.constant);
    case Kind::Wildcard:
        return types_.variable();
    case Kind::Name:
        return infer_name_pattern(pattern);
    case Kind::Apply:
        return infer_constructor_pattern(pattern);
    case Kind::Layered: {
        Type* whole = infer_pattern(pattern.operands[0]);
        Expression& inner = pattern.operands[1];
        require(inner.span, "this pattern", infer_pattern(inner), whole);
        return whole;
    }
    default:
        return compound_type(pattern, &Checker::infer_pattern);
    }
}

Meaning Checker::add_local(const std::string& name, Type* type) {
    const Meaning meaning{Meaning::Kind::Local, locals_++};
    scope_.values.add(name, {type, meaning});
    return meaning;
}

Type* Checker::infer_name_pattern(Expression& name) {
    const ValueEntry* entry = scope_.values.find(name.name);
    const Meaning::Kind kind = entry != nullptr ? entry->meaning.kind : Meaning::Kind::Unresolved;
    if (kind == Meaning::Kind::Constructor) {
        throw InputError(name.span,
                         fmt::format("the constructor '{}' needs an argument", name.name));
    }
    // In CPN Tools the `e` of `unit with e` is a plain value, so a parameter may have its name.
    const bool is_unit = kind == Meaning::Kind::Atom && entry->meaning.value == Value::unit();
    if ((kind == Meaning::Kind::Atom && !is_unit) || name.name.find('.') != std::string::npos) {
        Type* type = infer_name(name);
        if (name.meaning.kind != Meaning::Kind::Atom) {
            throw InputError(name.span, fmt::format("'{}' is not a constructor", name.name));
        }
        if (edits_ != nullptr && resolve(type) == types_.boolean) {
            // So is the `yes` of `bool with (no, yes)`, which as a pattern would match anything.
            edits_->replace(name.span, name.name, to_string(name.meaning.value));
        }
        return type;
    }
    if (!is_unit) {
        pattern_variables_.push_back(name.name);
    }
    Type* type = types_.variable();
    name.meaning = add_local(name.name, type);
    return type;
}

Type* Checker::infer_constructor_pattern(Expression& pattern) {
    Expression& constructor = pattern.operands[0];
    if (constructor.name == "@") {
        constructor.name = "Time.pattern";
    }
    Type* type = constructor.kind == Kind::Name ? infer_name(constructor) : nullptr;
    if (constructor.meaning.kind != Meaning::Kind::Constructor && !pattern.applies("::") &&
        !pattern.applies("Time.pattern")) {
        throw InputError(constructor.span,
                         fmt::format("'{}' is not a constructor that takes an argument",
                                     constructor.span.text()));
    }
    const Type* function = resolve(type);
    Expression& argument = pattern.operands[1];
    require(argument.span, "this pattern", infer_pattern(argument), function->arguments[0]);
    return function->arguments[1];
}

} // namespace tinct
