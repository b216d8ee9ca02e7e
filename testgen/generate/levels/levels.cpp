#include "testgen/generate/levels/levels.hpp"

#include "statespace/graph/predicates.hpp"
#include "statespace/graph/within_limits.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/criteria/covered_set.hpp"
#include "testgen/generate/levels/transfer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

KnownLabels labels_in(StateGraph& graph, Context& context) {
    return within_limits({&graph}, context, [&] {
        const std::vector<std::string> labels = labels_of_events(graph);
        return KnownLabels{{labels.begin(), labels.end()}, graph.limit()};
    });
}

/// Empty unless the variant is a level that declares one.
std::string goal_added_by(const Net& net, const std::string& variant) {
    for (const Variant* level : levels_of(net)) {
        if (level->name.text == variant && level->added_goal) {
            return level->added_goal->text;
        }
    }
    return {};
}

std::string level_before(const Net& net, const std::string& variant) {
    const std::vector<const Variant*> levels = levels_of(net);
    for (std::size_t index = 1; index < levels.size(); ++index) {
        if (levels[index]->name.text == variant) {
            return levels[index - 1]->name.text;
        }
    }
    throw InputError(whole(net.file),
                     fmt::format("'{}' compares a level with the one before it", new_labels_name),
                     {"name a level other than the first with --variant"});
}

} // namespace

Version prepare_version(const Net& net, const Selection& selection) {
    Version version{selection.variant, selection, prepare(net, selection)};
    if (const std::string goal = goal_added_by(net, selection.variant); !goal.empty()) {
        version.adds = goal;
    }
    return version;
}

std::vector<Version> prepare_levels(const Net& net, const Selection& common) {
    std::vector<Version> versions;
    for (const Variant* level : levels_of(net)) {
        versions.push_back(prepare_version(net, {level->name.text, common.settings, common.goals}));
    }
    return versions;
}

std::vector<Level> explore_levels(const std::vector<Version>& versions, const SearchOptions& search,
                                  Context& context) {
    // A mistake in the last is reported before any long work.
    for (std::size_t index = 1; index < versions.size(); ++index) {
        find_criteria(*versions[index].net, versions[index].adds);
    }
    std::vector<Level> levels;
    const auto labels_before = [&] {
        return labels_in(levels.back().graph, context);
    };
    for (const auto& [name, selection, net, adds] : versions) {
        Target target{selection, net,
                      find_criteria(*net, levels.empty() ? "pairs" : adds, labels_before)};
        StateGraph graph = explore(target.net, search, context);
        levels.push_back({name, std::move(target), std::move(graph)});
    }
    return levels;
}

std::vector<StateGraph*> graphs_of(std::vector<Level>& levels) {
    std::vector<StateGraph*> graphs;
    for (Level& level : levels) {
        graphs.push_back(&level.graph);
    }
    return graphs;
}

Target find_target(const Net& net, const Selection& selection, const NetPointer& prepared,
                   const std::string& criteria, const SearchOptions& search, Context& context) {
    const auto labels_before = [&] {
        const Selection before{level_before(net, selection.variant), selection.settings};
        StateGraph graph = explore(prepare(net, before), search, context);
        return labels_in(graph, context);
    };
    return {selection, prepared, find_criteria(*prepared, criteria, labels_before),
            goal_added_by(net, selection.variant)};
}

std::uint64_t pairs_left_out(const std::vector<Level>& levels,
                             const std::vector<const TestPaths*>& tests, Context& context) {
    const StateGraph& last = levels.back().graph;
    const Items pairs = find_items(last, only_pairs(), context);
    CoveredSet covered_set(pairs, *tests.back());
    for (std::size_t index = 0; index + 1 < levels.size(); ++index) {
        for (const TestPath& test : transfer(*tests[index], levels[index].graph, last)) {
            covered_set.add(test.arcs);
        }
    }
    return pairs.count - covered_set.count();
}

} // namespace tinct
