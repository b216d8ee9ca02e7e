#include "testgen/generate.hpp"

#include "statespace/analysis/state_pairs.hpp"
#include "statespace/explore.hpp"
#include "testgen/hotspot/hotspot.hpp"
#include "testgen/random_walks.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Up to here a lower bound takes about a second.
constexpr std::size_t most_exits_for_cheap_bound = 300'000;

struct Choice {
    TestPaths tests;
    std::optional<std::vector<ItemId>> certificate = {};
    StepQuality steps = StepQuality::Unproved;
};

Choice choose(const Terrain& terrain, const Items& items, const Method& method,
              const GenerationProgress& progress) {
    if (method.strategy == Strategy::Random) {
        return {random_tests(terrain, items, method, progress)};
    }
    Choice choice;
    if (method.strategy == Strategy::Minimal) {
        MinimalTests minimal = minimal_tests(terrain, items, progress);
        choice = {std::move(minimal.tests), std::move(minimal.certificate), minimal.steps};
    } else {
        choice.tests = hotspot_tests(terrain, items, progress);
    }
    if (!fits(choice.tests, method.budget)) {
        progress.on_phase("fitting the tests into the budget");
        choice.tests = within_budget(terrain, items, choice.tests, method.budget);
        choice.steps = StepQuality::Unproved;
    }
    return choice;
}

Choice top_up(TestPaths tests, const Terrain& terrain, const Items& items,
              const GenerationOptions& options) {
    Method method = options.method;
    method.budget.spend(tests.size(), count_steps(tests));
    const Items rest = without(items, Tally(items, tests).covered());
    std::ranges::move(choose(terrain, rest, method, options.progress).tests,
                      std::back_inserter(tests));
    if (options.drops_redundant) {
        drop_redundant(tests, items);
    }
    return {std::move(tests)};
}

bool is_bound_cheap(const Terrain& terrain) {
    std::size_t exits = 0;
    for (const ComponentId component : IdRange(0, terrain.components.count)) {
        exits += terrain.exits[component].size();
    }
    return exits <= most_exits_for_cheap_bound;
}

/// Names each item by the first step that covers it.
Certificate certificate_for(const std::vector<ItemId>& independent, const Items& items,
                            const TestPaths& paths, const SuitePart& part) {
    std::vector<bool> is_wanted(items.count);
    for (const ItemId item : independent) {
        is_wanted[item] = true;
    }
    Certificate certificate{independent.size()};
    for (std::size_t test = 0; test < paths.size(); ++test) {
        items.visit_walk(paths[test].arcs, [&](ItemId item, std::size_t steps) {
            if (is_wanted[item]) {
                is_wanted[item] = false;
                certificate.witnesses.push_back(
                    {part.tests[test].name, steps, items.layer_of(item).criterion.name});
            }
        });
    }
    return certificate;
}

SuitePart empty_part(const Target& target, const Method& method) {
    SuitePart part{target.selection, to_string(target.criteria),
                   std::string(to_string(method.strategy))};
    if (method.strategy == Strategy::Random) {
        part.seed = method.seed;
    }
    part.budget = method.budget;
    part.open_ended = method.open_ended;
    return part;
}

/// A bound from a partial graph would be wrong, as tests could go on beyond it.
void add_lower_bound(GeneratedPart& generated, std::optional<std::vector<ItemId>> independent,
                     const Terrain& terrain, const Items& items, const GenerationOptions& options) {
    const bool is_minimal = options.method.strategy == Strategy::Minimal;
    if (generated.figures.limit != Limit::None || !(is_minimal || is_bound_cheap(terrain))) {
        return;
    }
    if (!independent) {
        options.progress.on_phase("finding a lower bound");
        independent = find_certificate(terrain, items);
    }
    generated.figures.lower_bound = independent->size();
    if (is_minimal && generated.figures.is_complete()) {
        generated.part.certificate =
            certificate_for(*independent, items, generated.paths, generated.part);
    }
}

/// After an edit the user must hear that a level has lost its purpose, whatever the suite covers.
void note_lost_goal(GeneratedPart& generated, const std::string& goal, const StateGraph& graph,
                    Workers& workers) {
    std::vector<std::string>& never_occurring = generated.figures.gaps.never_occurring;
    if (!goal.empty() && std::ranges::count(never_occurring, goal) == 0 &&
        find_items(graph, find_criteria(graph.net(), goal), workers).count == 0) {
        never_occurring.push_back(goal);
    }
}

} // namespace

TestPaths choose_tests(const Terrain& terrain, const Items& items, const Method& method,
                       const GenerationProgress& progress) {
    TestPaths tests = choose(terrain, items, method, progress).tests;
    prefer_lacking_labels(tests, items);
    return tests;
}

GeneratedPart cover(const Terrain& terrain, const Target& target, const GenerationOptions& options,
                    Workers& workers, const SuitePart* older) {
    const StateGraph& graph = terrain.graph;
    const Items items = find_items(graph, target.criteria, workers);
    GeneratedPart generated{empty_part(target, options.method), {}, {}};
    Choice choice;
    if (older == nullptr) {
        choice = choose(terrain, items, options.method, options.progress);
        prefer_lacking_labels(choice.tests, items, options.elsewhere);
        add_tests(generated.part, graph, choice.tests);
    } else if (limit_of(items) == Limit::None) {
        options.progress.on_phase("replaying the older suite");
        const Inheritance inheritance(terrain, *older);
        choice = top_up(inheritance.tests(items, options.method.budget), terrain, items, options);
        prefer_lacking_labels(choice.tests, items, options.elsewhere);
        add_tests(generated.part, graph, choice.tests, inheritance.names_of(choice.tests));
        generated.changes = inheritance.changes(choice.tests, generated.part, items);
    }
    generated.paths = std::move(choice.tests);
    generated.figures = figures_of(generated.paths, items);
    generated.part.complete = generated.figures.is_complete();
    add_lower_bound(generated, std::move(choice.certificate), terrain, items, options);
    generated.step_quality = choice.steps;
    generated.states = graph.state_count();
    generated.state_pairs = count_state_pairs(graph);
    if (generated.changes) {
        note_lost_goal(generated, target.goal_of_level, graph, workers);
    }
    if (older == nullptr || generated.changes) {
        generated.left_out =
            explain_omissions(terrain, Tally(items, generated.paths), generated.paths,
                              options.method, options.most_listed);
    }
    return generated;
}

GeneratedPart generate(const Target& target, const GenerationOptions& options, Workers& workers,
                       const SuitePart* older) {
    const StateGraph graph = explore(target.net, options.search, workers);
    return cover(Terrain(graph, workers, options.method.open_ended), target, options, workers,
                 older);
}

} // namespace tinct
