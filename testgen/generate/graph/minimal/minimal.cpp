#include "testgen/generate/graph/minimal/minimal.hpp"

#include "testgen/generate/graph/best_first.hpp"
#include "testgen/generate/graph/hotspot/hotspot.hpp"
#include "testgen/generate/graph/hotspot/test_walker.hpp"
#include "testgen/generate/graph/minimal/independent_items.hpp"
#include "testgen/generate/graph/minimal/test_network.hpp"

#include <algorithm>

namespace tinct {
namespace {

using Grain = TestNetwork::Grain;

std::vector<ItemId> certificate_from(const Condensation& condensation, const Items& items,
                                     const TestNetwork& network, const LeastFlow& least) {
    std::vector<ItemId> on_cut;
    for (const std::size_t link : least.cut) {
        on_cut.push_back(network.items[link]);
    }
    return independent_items(condensation, items, on_cut);
}

TestPaths tests_along(const Condensation& condensation, const Items& items,
                      const TestNetwork& network, const Flow& flow) {
    TestPaths tests;
    TestWalker walker(condensation, items);
    for (ArcPath& walk : split_into_walks(network, flow)) {
        tests.push_back(network.grain == Grain::States
                            ? condensation.endings.finish(std::move(walk))
                            : walker.test_through(walk));
    }
    return tests;
}

/// Otherwise a cheapest flow over the states may hold cycles that no test leads to, and joining
/// them is the rural postman problem, which is NP-hard.
bool has_only_connected_flows(const Condensation& condensation, const Items& items) {
    const auto is_on_every_arc = [](const Items::Layer& layer) {
        return !layer.criterion->is_scattered() && layer.by_arc.size() > 0 &&
               !layer.by_arc.has_an_empty_list();
    };
    return condensation.components.count == condensation.graph.state_count() ||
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
MinimalTests short_tests(const Condensation& condensation, const Items& items,
                         const TestNetwork& network, const Flow& least) {
    const auto cheapest_on = [&](const TestNetwork& chosen) {
        return tests_along(condensation, items, chosen, cheapest_flow(chosen, least.walks));
    };
    if (network.links.size() > most_links_for_steps) {
        return {
            tests_along(condensation, items, network, least), {}, StepQuality::TooLargeToOptimise};
    }
    if (!has_only_connected_flows(condensation, items)) {
        return {cheapest_on(network), {}, StepQuality::Unproved};
    }
    const TestNetwork fine = test_network(condensation, items, Grain::States);
    if (fine.links.size() > most_links_for_steps) {
        return {cheapest_on(network), {}, StepQuality::TooLargeToOptimise};
    }
    TestPaths tests = cheapest_on(fine);
    const StepQuality quality = quality_of(tests, fine);
    return {std::move(tests), {}, quality};
}

} // namespace

MinimalTests minimal_tests(const Condensation& condensation, const Items& items, Context& context) {
    context.report(Progress::of_phase("finding the fewest tests"));
    const TestNetwork network = test_network(condensation, items, Grain::Components);
    const LeastFlow least = least_flow(network);

    context.report(Progress::of_phase("finding the fewest steps"));
    MinimalTests minimal{{}, {}, StepQuality::Fewest};
    if (least.flow.walks > 0) {
        minimal = short_tests(condensation, items, network, least.flow);
    }
    minimal.certificate = certificate_from(condensation, items, network, least);

    context.report(Progress::of_phase("ordering the tests"));
    CoveredSet covered_set(items);
    Budget unlimited;
    minimal.tests = best_first(minimal.tests, condensation.endings, covered_set, unlimited);
    if (!covered_set.is_complete()) {
        std::ranges::move(
            hotspot_tests(condensation, without(items, covered_set.covered()), context),
            std::back_inserter(minimal.tests));
        drop_redundant(minimal.tests, items);
        minimal.steps = StepQuality::Unproved;
    }
    return minimal;
}

std::vector<ItemId> find_certificate(const Condensation& condensation, const Items& items) {
    const TestNetwork network = test_network(condensation, items, Grain::Components);
    return certificate_from(condensation, items, network, least_flow(network));
}

TestPaths richest_tests(const Condensation& condensation, const Items& items, std::uint64_t count) {
    const TestNetwork network = test_network(condensation, items, Grain::Components);
    if (count == 0 || network.links.size() > most_links_for_steps) {
        return {};
    }
    const auto walks = static_cast<int>(std::min<std::uint64_t>(count, network.links.size() + 1));
    return tests_along(condensation, items, network, richest_flow(network, walks));
}

} // namespace tinct
