#pragma once

// A net as it was written, in any file format: names are not resolved and nothing is checked.

#include "cpn/ml/syntax/parser.hpp"

#include <variant>

namespace tinct {

/// A `val` that the net offers for variants and `--set` to change.
struct Parameter {
    Declaration declaration;
};

using NetDeclaration =
    std::variant<Declaration, Parameter, ColourSetDeclaration, VariableDeclaration>;

struct Place {
    Name name;
    Name colour_set;
    std::optional<Expression> initial_marking = {};
};

struct Arc {
    /// A read arc takes tokens and gives them back.
    enum class Kind { Input, Output, Read };

    Kind kind = Kind::Input;
    Name place;
    /// Without one, the arc moves one uncoloured token.
    std::optional<Expression> inscription = {};
};

struct Transition {
    Name name;
    std::vector<Arc> arcs = {};
    /// A condition, or a list of conditions that must all hold.
    std::optional<Expression> guard = {};
    std::optional<Expression> priority = {};
    std::optional<Expression> label = {};
};

/// A named set of state pairs: those of an arc that meets any of the cases.
struct Goal {
    struct Case {
        /// Any transition when absent.
        std::optional<Name> transition;
        std::optional<Expression> condition;
    };

    Name name;
    std::vector<Case> cases = {};
};

/// Another value for a parameter, a top-level `val` or the initial marking of a place.
struct Setting {
    Name name;
    Expression value;
};

struct Variant {
    Name name;
    /// Levels are the variants that an incremental suite covers, in the order of the file.
    bool is_level = false;
    std::optional<Name> base = {};
    std::vector<Setting> settings = {};
    /// Transitions, or `final`, that are taken out, and those of the base that are put back.
    std::vector<Name> without = {};
    std::vector<Name> including = {};
    std::optional<Name> added_goal = {};
};

struct Net {
    std::string file;
    std::vector<NetDeclaration> declarations;
    /// In force after the declarations.
    Fixities fixities = standard_fixities();
    std::vector<Place> places;
    std::vector<Transition> transitions;
    std::optional<Expression> final_marking;
    std::vector<Goal> goals;
    std::vector<Variant> variants;
};

/// The names of places, transitions, goals or variants.
template <typename Element>
std::vector<std::string> names_of(const std::vector<Element>& elements) {
    std::vector<std::string> names;
    names.reserve(elements.size());
    for (const Element& element : elements) {
        names.push_back(element.name.text);
    }
    return names;
}

} // namespace tinct
