#include "cpn/ml/typing/types.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// How tightly the surroundings of a type bind.
enum class Context { Free, Parameter, Operand };

class TypePrinter {
public:
    std::string print(Type* type, Context context = Context::Free) {
        type = resolve(type);
        if (!type->alias.empty()) {
            return type->alias;
        }
        if (++printed_ > most_printed) {
            return "...";
        }
        switch (type->kind) {
        case Type::Kind::Variable:
            return type->labels.empty() ? variable(type) : "{" + fields(type) + ", ...}";
        case Type::Kind::Function:
            return bracket(function(type), context != Context::Free);
        case Type::Kind::Record:
            return are_tuple_labels(type->labels)
                       ? bracket(arguments(type, " * "), context == Context::Operand)
                       : "{" + fields(type) + "}";
        default:
            return type->arguments.empty()
                       ? *type->name
                       : bracket(arguments(type, ", "), type->arguments.size() > 1) + " " +
                             *type->name;
        }
    }

private:
    static constexpr unsigned most_printed = 200;

    static std::string bracket(const std::string& text, bool needed) {
        return needed ? "(" + text + ")" : text;
    }

    std::string function(const Type* type) {
        const std::string parameter = print(type->arguments[0], Context::Parameter);
        return parameter + " -> " + print(type->arguments[1]);
    }

    std::string variable(const Type* type) {
        if (type->type_class != TypeClass::Any) {
            return type->type_class == TypeClass::Number ? "'number" : "'ordered";
        }
        const std::size_t number = numbers_.emplace(type, numbers_.size()).first->second;
        return number < 26 ? fmt::format("'{}", static_cast<char>('a' + number))
                           : fmt::format("'t{}", number);
    }

    std::string arguments(const Type* type, std::string_view separator) {
        std::vector<std::string> parts;
        for (Type* argument : type->arguments) {
            parts.push_back(print(argument, Context::Operand));
        }
        return fmt::to_string(fmt::join(parts, separator));
    }

    std::string fields(const Type* type) {
        std::vector<std::string> parts;
        for (std::size_t index = 0; index < type->labels.size(); ++index) {
            parts.push_back(type->labels[index] + " : " + print(type->arguments[index]));
        }
        return fmt::to_string(fmt::join(parts, ", "));
    }

    std::unordered_map<const Type*, std::size_t> numbers_;
    unsigned printed_ = 0;
};

} // namespace

std::vector<std::string> describe(std::initializer_list<Type*> types) {
    TypePrinter printer;
    std::vector<std::string> texts;
    for (Type* type : types) {
        texts.push_back(printer.print(type));
    }
    return texts;
}

std::string describe(Type* type) {
    return TypePrinter().print(type);
}

} // namespace tinct
