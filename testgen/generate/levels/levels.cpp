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

Criterion* find_new_labels(Target& target) {
    const auto found =
        std::ranges::find(target.criteria, Criterion::Kind::NewLabels, &Criterion::kind);
    return found != target.criteria.end() ? &*found : nullptr;
}

std::shared_ptr<const KnownLabels> labels_in(StateGraph& graph, Context& context) {
    return within_limits({&graph}, context, [&] {
        const std::vector<std::string> labels = labels_of_events(graph);
        return std::make_shared<KnownLabels>(
            KnownLabels{{labels.begin(), labels.end()}, graph.limit()});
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
    std::vector<Target> targets;
    for (const auto& [name, selection, net, adds] : versions) {
        targets.push_back({selection, net, find_criteria(*net, targets.empty() ? "pairs" : adds)});
    }
    std::vector<Level> levels;
    for (Target& target : targets) {
        if (Criterion* criterion = find_new_labels(target)) {
            criterion->known = labels_in(levels.back().graph, context);
        }
        StateGraph graph = explore(target.net, search, context);
        levels.push_back({versions[levels.size()].name, std::move(target), std::move(graph)});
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
    Target target{selection, prepared, find_criteria(*prepared, criteria),
                  goal_added_by(net, selection.variant)};
    if (Criterion* criterion = find_new_labels(target)) {
        const Selection before{level_before(net, selection.variant), selection.settings};
        StateGraph graph = explore(prepare(net, before), search, context);
        criterion->known = labels_in(graph, context);
    }
    return target;
}

std::uint64_t pairs_left_out(const std::vector<Level>& levels,
                             const std::vector<const TestPaths*>& tests, Context& context) {
    const StateGraph& last = levels.back().graph;
    const Items pairs = find_items(last, {Criterion()}, context);
    CoveredSet covered_set(pairs, *tests.back());
    for (std::size_t index = 0; index + 1 < levels.size(); ++index) {
        for (const TestPath& test : transfer(*tests[index], levels[index].graph, last)) {
            covered_set.add(test.arcs);
        }
    }
    return pairs.count - covered_set.count();
}

} // namespace tinct
