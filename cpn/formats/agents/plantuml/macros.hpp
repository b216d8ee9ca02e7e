#pragma once

// The variables and macros of PlantUML's preprocessor, and the simplest of its expressions.

#include "cpn/formats/agents/plantuml/text.hpp"

#include <map>

namespace tinct {

struct UmlMacro {
    enum class Kind {
        /// `!define`, which stands for a part of a line.
        Text,
        /// `!procedure` or `!definelong`, which stands for whole lines.
        Lines,
        /// `!function`, which is refused where it is called.
        Function,
    };

    Kind kind;
    std::vector<std::string> parameters = {};
    std::vector<Span> body = {};
};

class UmlMacros {
public:
    /// `heading` begins with the name and the parameters. That of a `Text` goes on with the body.
    void define(const Span& heading, UmlMacro macro);
    /// `$name = value` or `$name ?= value`.
    void assign(const Span& assignment);
    void undefine(const std::string& name);
    bool is_defined(const std::string& name) const;

    bool holds(const Span& condition);
    /// With each variable and each macro of the kind `Text` replaced.
    Span expanded(const Span& line);
    /// If the line calls a macro of the kind `Lines`, hands its body to `read` and returns true.
    bool call(const Span& line, const std::function<void(const std::vector<Span>&)>& read);

    /// Runs a step that reads the lines of a macro or of an included file. It refuses text that
    /// contains itself, or doubles at each level.
    void nested(const Span& place, const std::vector<Span>& lines,
                const std::function<void()>& step);

private:
    /// A value is absent if it takes an expression that is not supported.
    using Variables = std::map<std::string, std::optional<std::string>, std::less<>>;

    std::optional<std::string> value_of(const Span& operand);
    std::optional<Replacement> replacement_at(const Span& line, std::size_t index);
    std::optional<Replacement> expansion_of(const Span& use, std::size_t name_length);
    void with_arguments(const UmlMacro& macro, const Span& use, const Span& arguments,
                        const std::function<void()>& step);
    void count_text(const Span& place, std::size_t bytes);

    std::map<std::string, UmlMacro, std::less<>> macros_;
    Variables variables_;
    std::size_t depth_ = 0;
    std::size_t expanded_bytes_ = 0;
};

[[noreturn]] void refuse_in_preprocessor(const Span& span, std::string_view what);

/// The name of a variable or a macro with which the text begins, with its `$` or `%`.
std::string_view leading_macro_name(std::string_view text);

} // namespace tinct
