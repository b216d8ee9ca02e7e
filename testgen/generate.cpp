#include "testgen/generate.hpp"

#include "statespace/analysis/state_pairs.hpp"
#include "statespace/explore.hpp"
#include "testgen/transfer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tinct {
namespace {

/// Counted from the walks, and not taken on the strategy's word.
std::uint64_t count_covered(const StateGraph& graph, const Items& items,
                            const std::vector<TestPath>& tests) {
    std::vector<bool> covered(items.count);
    const auto cover = [&](ItemId item) {
        if (item != none) {
            covered[item] = true;
        }
    };
    for (const TestPath& test : tests) {
        cover(items.of_state(initial_state));
        for (const ArcId arc : test.arcs) {
            cover(items.of_arc(arc));
            cover(items.of_state(graph.target(arc)));
        }
    }
    return static_cast<std::uint64_t>(std::count(covered.begin(), covered.end(), true));
}

SuiteFigures figures_of(const StateGraph& graph, const Items& items,
                        const std::vector<TestPath>& tests) {
    SuiteFigures figures{tests.size(), 0, items.count, count_covered(graph, items, tests)};
    for (const TestPath& test : tests) {
        figures.steps += test.arcs.size();
        figures.deadlock_endings += test.ending == Ending::Deadlock ? 1 : 0;
    }
    figures.limit = graph.limit();
    figures.growth = fastest_growing(graph);
    return figures;
}

/// A part, with the walks that it was made from.
struct Covering {
    GeneratedPart generated;
    std::vector<TestPath> tests;
};

Covering cover(const Terrain& terrain, const Selection& selection, const Criterion& criterion,
               const GenerationOptions& options, Workers& workers) {
    const StateGraph& graph = terrain.graph;
    const Items items = find_items(graph, criterion, workers);
    std::vector<TestPath> tests = hotspot_tests(terrain, criterion, items, options.on_progress);
    const SuiteFigures figures = figures_of(graph, items, tests);
    SuitePart part{selection, criterion.name, "hotspot", figures.is_complete()};
    add_tests(part, graph, tests);
    return {{std::move(part), figures, graph.state_count(), count_state_pairs(graph),
             never_occurring(graph, criterion, items)},
            std::move(tests)};
}

struct Level {
    Selection selection;
    NetPointer net;
    Criterion criterion;
};

/// All are prepared before any is explored, so that a mistake in the last is reported at once.
std::vector<Level> prepare_levels(const Net& net, const std::vector<std::string>& settings) {
    std::vector<Level> levels;
    for (const Variant* variant : levels_of(net)) {
        const Selection selection{variant->name.text, settings};
        const NetPointer prepared = prepare(net, selection);
        const std::string criterion = levels.empty() ? "pairs" : variant->added_goal->text;
        levels.push_back({selection, prepared, find_criterion(*prepared, criterion)});
    }
    if (levels.empty()) {
        throw InputError(
            whole(net.file), "an incremental suite needs levels, and the net has none",
            {"declare them as in: level Basic; level Rich = Basic with X = 2 adds G;"});
    }
    return levels;
}

} // namespace

SuiteFigures& SuiteFigures::operator+=(const SuiteFigures& other) {
    tests += other.tests;
    steps += other.steps;
    items += other.items;
    covered += other.covered;
    deadlock_endings += other.deadlock_endings;
    if (limit == Limit::None) {
        limit = other.limit;
        growth = other.growth;
    }
    return *this;
}

GeneratedPart generate(const NetPointer& net, const Selection& selection,
                       const std::string& criterion, const GenerationOptions& options,
                       Workers& workers) {
    const Criterion chosen = find_criterion(*net, criterion);
    const StateGraph graph = explore(net, options.search, workers);
    return cover(Terrain(graph, workers), selection, chosen, options, workers).generated;
}

IncrementalSuite generate_incremental(const Net& net, const std::vector<std::string>& settings,
                                      const GenerationOptions& options, Workers& workers) {
    const std::vector<Level> levels = prepare_levels(net, settings);
    std::vector<StateGraph> graphs;
    graphs.reserve(levels.size());
    for (const Level& level : levels) {
        graphs.push_back(explore(level.net, options.search, workers));
    }
    const Terrain last(graphs.back(), workers);

    IncrementalSuite suite;
    std::vector<TestPath> runs_of_last;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const auto cover_on = [&](const Terrain& terrain) {
            return cover(terrain, levels[index].selection, levels[index].criterion, options,
                         workers);
        };
        const bool is_last = index + 1 == levels.size();
        Covering covering = is_last ? cover_on(last) : cover_on(Terrain(graphs[index], workers));
        std::ranges::move(is_last ? std::move(covering.tests)
                                  : transfer(covering.tests, graphs[index], last.graph),
                          std::back_inserter(runs_of_last));
        suite.total += covering.generated.figures;
        suite.levels.push_back(std::move(covering.generated));
    }

    const Items pairs = find_items(last.graph, {}, workers);
    suite.all_pairs =
        figures_of(last.graph, pairs, hotspot_tests(last, {}, pairs, options.on_progress));
    suite.pairs_left_out = pairs.count - count_covered(last.graph, pairs, runs_of_last);
    return suite;
}

} // namespace tinct
