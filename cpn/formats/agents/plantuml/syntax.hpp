#pragma once

// The statements of a PlantUML state diagram. Names are not resolved, and labels are still text.

#include "cpn/formats/agents/plantuml/preprocessor.hpp"
#include "cpn/formats/agents/plantuml/text.hpp"

namespace tinct {

struct UmlStatement {
    enum class Kind {
        /// `name --> target : text`
        Arrow,
        /// `state "caption" as name <<stereotype>> : text`, or with `{`
        State,
        /// `frame name {`
        Frame,
        /// `name : text`
        Description,
        /// `--` or `||`
        NextRegion,
        /// `}`
        Close,
    };

    Kind kind;
    Span line;
    Span name = {};
    Span target = {};
    Span text = {};
    Span caption = {};
    /// The first one, in lower case.
    std::string stereotype = {};
    bool opens = false;
    /// An arrow that only serves the layout.
    bool is_hidden = false;
};

struct UmlSyntax {
    /// From "@startuml" or the title. The text is empty if neither gives one.
    Name name;
    /// What stands between a state and one within it, as in "On.Idle". Empty if nothing does.
    std::string separator = ".";
    std::vector<UmlStatement> statements = {};
};

/// What only affects the picture is passed over, and what is not understood is refused.
UmlSyntax parse_plantuml(const UmlText& text, Warnings& warnings);

} // namespace tinct
