#pragma once

#include "cpn/prepare/configuration.hpp"
#include "statespace/graph/state_graph.hpp"

#include <set>

namespace tinct {

/// The labels that occur in an earlier version of a net.
struct KnownLabels {
    std::set<std::string> labels;
    /// When there is one, more labels may occur there.
    Limit limit = Limit::None;
};

/// One kind of thing that a suite is to cover.
struct Criterion {
    enum class Kind { Transitions, Events, States, Pairs, Arcs, Deadlocks, NewLabels, Goal };

    Kind kind = Kind::Pairs;
    std::string name = "pairs";
    /// Points into the prepared net.
    const PreparedGoal* goal = nullptr;
    /// For `NewLabels`: the labels that are not new.
    std::shared_ptr<const KnownLabels> known = {};

    /// Whether one item can be met in many parts of a graph, which makes exact methods NP-hard.
    bool is_scattered() const { return kind == Kind::Transitions || kind == Kind::Events; }
};

using Criteria = std::vector<Criterion>;

/// One version of a net, and what to cover in it.
struct Target {
    Selection selection;
    NetPointer net;
    Criteria criteria;
    /// If the selection is a level that declares what it adds.
    std::string goal_of_level = {};
};

constexpr std::string_view new_labels_name = "new-labels";

/// The built-in criteria and the goals of the net that the text names, with commas between them.
Criteria find_criteria(const PreparedNet& net, const std::string& names);

/// The text that `find_criteria` reads.
std::string to_string(const Criteria& criteria);

bool is_built_in_criterion(std::string_view name);

} // namespace tinct
