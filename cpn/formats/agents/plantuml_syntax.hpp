#pragma once

// A PlantUML state diagram as it was written. Labels are still text.

#include "cpn/source/diagnostic.hpp"

#include <optional>

namespace tinct {

struct UmlState {
    enum class Kind { Plain, Start, End, Fork, Join, Choice };

    Name name;
    Kind kind = Kind::Plain;
    /// The position of the region that it lies in.
    std::size_t region = 0;
    /// Of a composite state.
    std::vector<std::size_t> regions = {};
    /// The lines "State : text", which may be actions or internal transitions.
    std::vector<Span> descriptions = {};
};

struct UmlRegion {
    /// The composite state that it belongs to. The diagram itself is the state at position 0.
    std::size_t owner = 0;
    /// What `[*]` stands for in it, as a source and as a target.
    std::optional<std::size_t> start = {};
    std::optional<std::size_t> end = {};
};

struct UmlArrow {
    Span span;
    std::size_t from;
    std::size_t to;
    Span label;
};

struct UmlDiagram {
    std::vector<UmlState> states;
    std::vector<UmlRegion> regions;
    std::vector<UmlArrow> arrows = {};
};

/// One for each @startuml. What only affects the picture is passed over, and the rest refused.
std::vector<UmlDiagram> parse_plantuml(const SourcePointer& source);

/// Without the blanks at its ends.
Span trimmed_span(const Span& span);
Span part_of_span(const Span& span, std::size_t begin, std::size_t end = std::string::npos);

} // namespace tinct
