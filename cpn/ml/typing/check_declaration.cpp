#include "cpn/ml/typing/checker.hpp"
#include "cpn/ml/values/heap.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// Standard ML's value restriction: only what computes nothing may be polymorphic.
bool is_value(const Expression& expression) {
    using Kind = Expression::Kind;
    switch (expression.kind) {
    case Kind::Constant:
    case Kind::Name:
    case Kind::Selector:
    case Kind::Function:
        return true;
    case Kind::Apply:
        return expression.operands[0].meaning.kind == Meaning::Kind::Constructor &&
               is_value(expression.operands[1]);
    case Kind::Tuple:
    case Kind::Record:
    case Kind::List:
    case Kind::Typed:
        return std::all_of(expression.operands.begin(), expression.operands.end(), is_value);
    default:
        return false;
    }
}

/// A stray type variable in a constructor would let any value pass for any other.
void require_bound(const TypeSyntax& type, const std::vector<std::string>& parameters) {
    if (type.kind == TypeSyntax::Kind::Variable &&
        std::ranges::find(parameters, type.name) == parameters.end()) {
        throw InputError(type.span,
                         fmt::format("{} is not a parameter of this declaration", type.name));
    }
    for (const TypeSyntax& argument : type.arguments) {
        require_bound(argument, parameters);
    }
}

TypeClass class_of_variable(const std::string& name) {
    if (name == "'number") {
        return TypeClass::Number;
    }
    return name == "'ordered" ? TypeClass::Ordered : TypeClass::Any;
}

} // namespace

Checker::Checker(Types& types, Scope& scope) : types_(types), scope_(scope) {
    for (Type* type : {types.unit, types.boolean, types.integer, types.real, types.character,
                       types.string, types.exception}) {
        scope.types.add(*type->name, {{}, type});
    }
    types.enter();
    Type* element = types.variable();
    types.leave();
    types.generalise(element);
    scope.types.add("list", {{element}, types.list(element)});
    scope.types.add("timed", {{element}, types.timed(element)});
    scope.values.add("nil", {types.list(element), {Meaning::Kind::Atom, 0, Value::nil()}});
    scope.values.add("false", {types.boolean, {Meaning::Kind::Atom, 0, Value::boolean(false)}});
    scope.values.add("true", {types.boolean, {Meaning::Kind::Atom, 0, Value::boolean(true)}});
}

Type* Checker::check_signature(const TypeSyntax& syntax) {
    return top_level(syntax.span, [&] {
        types_.enter();
        Type* type = translate(syntax);
        types_.leave();
        types_.generalise(type);
        return type;
    });
}

void Checker::declare_all(std::vector<Declaration>& declarations) {
    for (Declaration& declaration : declarations) {
        // A type variable belongs to the outermost declaration that mentions it.
        const auto outer_variables = annotation_variables_;
        declare(declaration);
        annotation_variables_ = outer_variables;
    }
}

void Checker::declare(Declaration& declaration) {
    switch (declaration.kind) {
    case Declaration::Kind::Val:
        declare_values(declaration.bindings);
        break;
    case Declaration::Kind::Fun:
        declare_functions(declaration.functions);
        break;
    case Declaration::Kind::Type:
        declare_types(declaration.types);
        break;
    case Declaration::Kind::Exception:
        for (const auto& [name, argument] : declaration.exceptions) {
            add_constructor(name, ++exceptions_, translate_closed(argument, {}), types_.exception);
        }
        break;
    case Declaration::Kind::Local:
        declare_scoped(declaration, "");
        break;
    case Declaration::Kind::Structure:
        declare_scoped(declaration, declaration.names[0].text + ".");
        break;
    case Declaration::Kind::Open:
        for (const Name& structure : declaration.names) {
            open(structure);
        }
        break;
    case Declaration::Kind::Fixity:
        break;
    }
}

void Checker::declare_values(std::vector<Clause>& bindings) {
    types_.enter();
    std::vector<Type*> bound;
    bound.reserve(bindings.size());
    for (Clause& binding : bindings) {
        bound.push_back(infer(binding.body));
    }
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        hide_exception(settable_name(bindings[index]));
        Type* pattern = types_.variable();
        check_patterns(bindings[index].patterns, {pattern});
        require(bindings[index].body.span, "this value", bound[index], pattern);
    }
    types_.leave();
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        if (is_value(bindings[index].body)) {
            types_.generalise(bound[index]);
        } else {
            types_.restrict(bound[index]);
        }
    }
}

/// `val Size = 3` means a new value, and not a match against the library's exception Size.
void Checker::hide_exception(const std::string* name) {
    const ValueEntry* entry = name != nullptr ? scope_.values.find(*name) : nullptr;
    if (entry != nullptr && entry->meaning.kind == Meaning::Kind::Atom &&
        resolve(entry->type) == types_.exception) {
        scope_.values.add(*name, {});
    }
}

void Checker::declare_functions(std::vector<FunctionDefinition>& functions) {
    struct Signature {
        std::vector<Type*> parameters;
        Type* result;
        Type* whole;
    };
    types_.enter();
    std::vector<Signature> signatures;
    for (FunctionDefinition& function : functions) {
        Type* result = types_.variable();
        Signature& signature = signatures.emplace_back(Signature{{}, result, result});
        signature.parameters.resize(function.clauses[0].patterns.size());
        for (std::size_t index = signature.parameters.size(); index-- > 0;) {
            signature.parameters[index] = types_.variable();
            signature.whole = types_.function(signature.parameters[index], signature.whole);
        }
        function.meaning = add_local(function.name.text, signature.whole);
    }
    for (std::size_t index = 0; index < functions.size(); ++index) {
        check_clauses(functions[index].clauses, signatures[index].parameters,
                      signatures[index].result);
    }
    types_.leave();
    for (const Signature& signature : signatures) {
        types_.generalise(signature.whole);
    }
}

void Checker::declare_types(const std::vector<TypeDefinition>& definitions) {
    annotation_variables_.clear(); // The parameters are new, whatever their names.
    types_.enter();
    std::vector<TypeEntry> entries;
    for (const TypeDefinition& definition : definitions) {
        TypeEntry& entry = entries.emplace_back();
        for (const std::string& parameter : definition.parameters) {
            entry.parameters.push_back(
                translate({TypeSyntax::Kind::Variable, definition.name.span, parameter}));
        }
        entry.body = definition.abbreviated
                         ? translate_closed(definition.abbreviated, definition.parameters)
                         : types_.named(types_.new_name(definition.name.text), entry.parameters);
        scope_.types.add(definition.name.text, entry);
    }
    types_.leave();
    for (const TypeEntry& entry : entries) {
        types_.generalise(entry.body);
    }
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        std::int64_t ordinal = 0;
        for (const auto& [name, argument] : definitions[index].constructors) {
            add_constructor(name, ordinal++,
                            translate_closed(argument, definitions[index].parameters),
                            entries[index].body);
        }
    }
}

Value Checker::add_constructor(const Name& name, std::int64_t ordinal, Type* argument,
                               Type* result) {
    const Value tag = constructor_tag(ordinal, name.text);
    if (argument == nullptr) {
        const Value atom = permanent_object(ValueKind::Constructed, {tag});
        scope_.values.add(name.text, {result, {Meaning::Kind::Atom, 0, atom}});
    } else {
        scope_.values.add(
            name.text, {types_.function(argument, result), {Meaning::Kind::Constructor, 0, tag}});
    }
    return tag;
}

/// A `local` or a structure: only the body's names stay, under the prefix.
void Checker::declare_scoped(Declaration& declaration, const std::string& prefix) {
    const Scope::Mark start = scope_.mark();
    declare_all(declaration.hidden);
    const Scope::Mark body = scope_.mark();
    declare_all(declaration.body);
    scope_.values.export_from(start.values, body.values, prefix);
    scope_.types.export_from(start.types, body.types, prefix);
}

/// A structure of the net hides that of the library, whose members may grow in number.
void Checker::open(const Name& structure) {
    const auto open_since = [&](Scope::Mark mark) {
        const bool has_values = scope_.values.open(structure.text + ".", mark.values);
        return scope_.types.open(structure.text + ".", mark.types) || has_values;
    };
    if (!open_since(scope_.library_end) && !open_since({})) {
        throw unknown_name("structure", structure, {});
    }
}

Type* Checker::translate(const TypeSyntax& syntax) {
    std::vector<Type*> arguments;
    for (const TypeSyntax& argument : syntax.arguments) {
        arguments.push_back(translate(argument));
    }
    switch (syntax.kind) {
    case TypeSyntax::Kind::Variable: {
        Type*& variable = annotation_variables_[syntax.name];
        if (variable == nullptr) {
            variable = types_.variable(class_of_variable(syntax.name));
        }
        return variable;
    }
    case TypeSyntax::Kind::Tuple:
        return types_.tuple(arguments);
    case TypeSyntax::Kind::Record:
        check_distinct_labels(syntax.labels, syntax.span);
        return types_.record(syntax.labels, arguments);
    case TypeSyntax::Kind::Function:
        return types_.function(arguments[0], arguments[1]);
    default:
        return translate_named(syntax, arguments);
    }
}

/// Null for no type.
Type* Checker::translate_closed(const std::optional<TypeSyntax>& syntax,
                                const std::vector<std::string>& parameters) {
    if (!syntax) {
        return nullptr;
    }
    require_bound(*syntax, parameters);
    return translate(*syntax);
}

Type* Checker::translate_named(const TypeSyntax& syntax, const std::vector<Type*>& arguments) {
    const TypeEntry* entry = scope_.types.find(syntax.name);
    if (entry == nullptr) {
        throw unknown_name("type", {syntax.name, syntax.span}, scope_.types.names());
    }
    if (entry->failure) {
        throw InputError(*entry->failure);
    }
    if (entry->parameters.size() != arguments.size()) {
        throw InputError(syntax.span,
                         fmt::format("the type '{}' takes {} type arguments, but is given {}",
                                     syntax.name, entry->parameters.size(), arguments.size()));
    }
    Types::Substitution substitution;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        substitution[entry->parameters[index]] = arguments[index];
    }
    return types_.instantiate(entry->body, std::move(substitution));
}

} // namespace tinct
