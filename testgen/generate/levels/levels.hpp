#pragma once

#include "statespace/runtime/context.hpp"
#include "statespace/search/search_options.hpp"
#include "testgen/criteria/built_in.hpp"
#include "testgen/criteria/test_path.hpp"

namespace tinct {

/// One of a series of nets, or of variants, each of which adds to the one before.
struct Version {
    std::string name;
    Selection selection;
    NetPointer net;
    /// The criteria for what it adds.
    std::string adds = std::string(new_labels_name);
};

/// The variant that the selection names, which adds its declared goal if it has one.
Version prepare_version(const Net& net, const Selection& selection);

/// The net's levels, each with the settings and the goals of `common`. It may have none.
std::vector<Version> prepare_levels(const Net& net, const Selection& common);

/// A version, explored. The first is to cover its pairs, and each later one what it adds.
struct Level {
    std::string name;
    Target target;
    StateGraph graph;
};

std::vector<Level> explore_levels(const std::vector<Version>& versions, const SearchOptions& search,
                                  Context& context);

/// For `within_limits`.
std::vector<StateGraph*> graphs_of(std::vector<Level>& levels);

/// The named criteria of a prepared net. For new labels it explores the level before.
Target find_target(const Net& net, const Selection& selection, const NetPointer& prepared,
                   const std::string& criteria, const SearchOptions& search, Context& context);

/// The pairs of the last level that no test passes through. There is a set of tests for each level.
std::uint64_t pairs_left_out(const std::vector<Level>& levels,
                             const std::vector<const TestPaths*>& tests, Context& context);

} // namespace tinct
