#include "testgen/minimal/minimal.hpp"

#include "testgen/budget/best_first.hpp"
#include "testgen/hotspot/hotspot.hpp"
#include "testgen/hotspot/test_walker.hpp"
#include "testgen/minimal/independent_items.hpp"
#include "testgen/minimal/test_network.hpp"

#include <algorithm>

namespace tinct {
namespace {

using Grain = TestNetwork::Grain;

std::vector<ItemId> certificate_from(const Terrain& terrain, const Items& items,
                                     const TestNetwork& network, const LeastFlow& least) {
    std::vector<ItemId> on_cut;
    for (const std::size_t link : least.cut) {
        on_cut.push_back(network.items[link]);
    }
    return independent_items(terrain, items, on_cut);
}

TestPaths tests_along(const Terrain& terrain, const Items& items, const TestNetwork& network,
                      const Flow& flow) {
    TestPaths tests;
    TestWalker walker(terrain, items);
    for (Trace& walk : split_into_walks(network, flow)) {
        tests.push_back(network.grain == Grain::States ? terrain.endings.finish(std::move(walk))
                                                       : walker.test_through(walk));
    }
    return tests;
}

/// Otherwise a cheapest flow over the states may hold cycles that no test leads to, and joining
/// them is the rural postman problem, which is NP-hard.
bool has_only_connected_flows(const Terrain& terrain, const Items& items) {
    const auto is_on_every_arc = [](const Items::Layer& layer) {
        return !layer.criterion.is_scattered() && !layer.by_arc.empty() &&
               std::ranges::count(layer.by_arc, none) == 0;
    };
    return terrain.components.count == terrain.graph.state_count() ||
           std::ranges::any_of(items.layers, is_on_every_arc);
}

/// The fewest steps of so many tests, wherever they end.
std::uint64_t least_steps(Network network, int walks) {
    for (Network::End& end : network.ends) {
        end.cost = 0;
    }
    const Flow flow = cheapest_flow(network, walks);
    std::uint64_t steps = 0;
    for (std::size_t link = 0; link < network.links.size(); ++link) {
        steps += static_cast<std::uint64_t>(flow.on_link[link] * network.links[link].cost);
    }
    return steps;
}

/// For the tests along a cheapest flow over the states.
StepQuality quality_of(const TestPaths& tests, const TestNetwork& network) {
    if (!network.is_exact) {
        return StepQuality::Unproved;
    }
    const bool prefers_some_ends =
        std::ranges::any_of(network.ends, [](const Network::End& end) { return end.cost > 0; });
    const bool could_be_shorter =
        prefers_some_ends &&
        least_steps(network, static_cast<int>(tests.size())) < count_steps(tests);
    return could_be_shorter ? StepQuality::FewestForItsEndings : StepQuality::Fewest;
}

/// Turns the least flow into as many tests, as short as we can make them.
MinimalTests short_tests(const Terrain& terrain, const Items& items, const TestNetwork& network,
                         const Flow& least) {
    const auto cheapest_on = [&](const TestNetwork& chosen) {
        return tests_along(terrain, items, chosen, cheapest_flow(chosen, least.walks));
    };
    if (network.links.size() > most_links_for_steps) {
        return {tests_along(terrain, items, network, least), {}, StepQuality::TooLargeToOptimise};
    }
    if (!has_only_connected_flows(terrain, items)) {
        return {cheapest_on(network), {}, StepQuality::Unproved};
    }
    const TestNetwork fine = test_network(terrain, items, Grain::States);
    if (fine.links.size() > most_links_for_steps) {
        return {cheapest_on(network), {}, StepQuality::TooLargeToOptimise};
    }
    TestPaths tests = cheapest_on(fine);
    const StepQuality quality = quality_of(tests, fine);
    return {std::move(tests), {}, quality};
}

} // namespace

MinimalTests minimal_tests(const Terrain& terrain, const Items& items,
                           const GenerationProgress& progress) {
    progress.on_phase("finding the fewest tests");
    const TestNetwork network = test_network(terrain, items, Grain::Components);
    const LeastFlow least = least_flow(network);

    progress.on_phase("finding the fewest steps");
    MinimalTests minimal{{}, {}, StepQuality::Fewest};
    if (least.flow.walks > 0) {
        minimal = short_tests(terrain, items, network, least.flow);
    }
    minimal.certificate = certificate_from(terrain, items, network, least);

    progress.on_phase("ordering the tests");
    Tally tally(items);
    Budget unlimited;
    minimal.tests = best_first(minimal.tests, terrain.endings, tally, unlimited);
    if (!tally.is_complete()) {
        std::ranges::move(hotspot_tests(terrain, without(items, tally.covered()), progress),
                          std::back_inserter(minimal.tests));
        drop_redundant(minimal.tests, items);
        minimal.steps = StepQuality::Unproved;
    }
    return minimal;
}

std::vector<ItemId> find_certificate(const Terrain& terrain, const Items& items) {
    const TestNetwork network = test_network(terrain, items, Grain::Components);
    return certificate_from(terrain, items, network, least_flow(network));
}

TestPaths richest_tests(const Terrain& terrain, const Items& items, std::uint64_t count) {
    const TestNetwork network = test_network(terrain, items, Grain::Components);
    if (count == 0 || network.links.size() > most_links_for_steps) {
        return {};
    }
    const auto walks = static_cast<int>(std::min<std::uint64_t>(count, network.links.size() + 1));
    return tests_along(terrain, items, network, richest_flow(network, walks));
}

} // namespace tinct
