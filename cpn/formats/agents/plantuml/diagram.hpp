#pragma once

// A state diagram with its names resolved and its labels read.

#include "cpn/formats/agents/plantuml/descriptions.hpp"

namespace tinct {

/// Of states, of regions or of arrows, in their diagram.
using UmlPositions = std::vector<std::size_t>;

struct UmlState {
    enum class Kind {
        Plain,
        Start,
        End,
        /// A fork or a join. Its arrows say which.
        Bar,
        /// A choice, or an entry or exit point. No outer transition interrupts it.
        Choice,
        History,
        DeepHistory,
    };

    Name name;
    Kind kind = Kind::Plain;
    /// The position of the region that it lies in.
    std::size_t region = 0;
    /// Otherwise the name, such as "Start", only says what it is, and others may have it too.
    bool is_named = true;
    bool is_frame = false;
    /// Of a composite state.
    UmlPositions regions = {};
    UmlBehaviour behaviour = {};
};

struct UmlRegion {
    /// The composite state that it belongs to. The diagram itself is the state at position 0.
    std::size_t owner = 0;
    /// The states directly within it.
    UmlPositions members = {};
    std::optional<std::size_t> start = {};
    /// The diagram has no `[*]` here, and the start was added.
    bool is_start_guessed = false;
};

struct UmlArrow {
    Span span;
    std::size_t from;
    std::size_t to;
    UmlLabel label = {};
};

struct UmlDiagram {
    std::vector<UmlState> states;
    std::vector<UmlRegion> regions = {};
    std::vector<UmlArrow> arrows = {};

    std::size_t parent_of(std::size_t state) const { return regions[states[state].region].owner; }
    /// The state and the composite states around it, the innermost first.
    UmlPositions ancestry(std::size_t state) const;
    /// At any depth.
    UmlPositions states_in(std::size_t region) const;
    /// The member of the region that is the state or contains it.
    std::optional<std::size_t> member_around(std::size_t state, std::size_t region) const;
    /// The same for several states, each member once.
    UmlPositions members_around(const UmlPositions& inner, std::size_t region) const;
    /// Whether a fork makes several members of the region active at once.
    bool has_threads(std::size_t region) const;

    /// Adds a state that was not drawn, and returns its position.
    std::size_t add_state(Name name, UmlState::Kind kind, std::size_t region);
};

} // namespace tinct
