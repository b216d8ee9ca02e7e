#pragma once

// The criteria that can be named: the built-in ones, and the goals of a net.

#include "cpn/prepare/prepare.hpp"
#include "testgen/criteria/criterion.hpp"

#include <functional>
#include <set>

namespace tinct {

/// The labels that occur in an earlier version of a net.
struct KnownLabels {
    std::set<std::string> labels;
    /// When there is one, more labels may occur there.
    Limit limit = Limit::None;
};

/// Called only for a criterion that needs them, as it may take a search. Without it none is known.
using KnownLabelFinder = std::function<KnownLabels()>;

/// One version of a net, and what to cover in it.
struct Target {
    Selection selection;
    NetPointer net;
    Criteria criteria;
    /// If the selection is a level that declares what it adds.
    std::string goal_of_level = {};
};

constexpr std::string_view new_labels_name = "new-labels";

std::vector<std::string> built_in_criterion_names();

/// What stands between the commas.
std::vector<std::string> criterion_names_in(const std::string& text);

/// The criteria that the text names, with commas between them. They point into the net.
Criteria find_criteria(const PreparedNet& net, const std::string& names,
                       const KnownLabelFinder& find_known_labels = {});

/// Just the default criterion.
Criteria only_pairs();

/// The text that `find_criteria` reads.
std::string to_string(const Criteria& criteria);

/// Its name does not tell, as a goal may hide a built-in criterion.
bool is_goal(const Criterion& criterion);

} // namespace tinct
