#pragma once

#include "cpn/net/flatten.hpp"

#include <set>

namespace tinct {

/// Which version of a net the user asks for.
struct Selection {
    /// The net as written when empty.
    std::string variant = {};
    /// Each is "NAME=VALUE". They apply after the variant's own.
    std::vector<std::string> settings = {};
    /// Each is what follows the word `goal` in a net, and replaces any goal of the same name.
    std::vector<std::string> goals = {};
    bool operator==(const Selection&) const = default;
};

/// What a selection changes in the net, with the variant's bases followed.
struct Configuration {
    std::map<std::string, Expression> values;
    /// By position in the flat net, as are the removed transitions.
    std::map<std::uint32_t, Expression> initial_markings;
    std::set<std::uint32_t> removed_transitions;
    bool removes_final = false;
    /// Those of the net and those of the selection.
    std::vector<Goal> goals;
};

Configuration configure(const Net& net, const FlatNet& flat, const Selection& selection);

/// The levels, in order.
std::vector<const Variant*> levels_of(const Net& net);

} // namespace tinct
