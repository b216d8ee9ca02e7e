#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/generate/graph/condensation.hpp"
#include "testgen/generate/graph/minimal/flow.hpp"

namespace tinct {

/// The state graph as a network whose required links hold the items, except the scattered ones.
///
/// Arcs with the same two ends are one link, unless their items need several. A state or a
/// component with items in it is two nodes with a required link between them.
struct TestNetwork : Network {
    enum class Grain { States, Components };

    Grain grain = Grain::Components;
    /// By link: its arc, or `none` inside a state or a component.
    std::vector<ArcId> arcs;
    /// By link: one of its items, or `none`.
    std::vector<ItemId> items;
    /// Whether there was no choice, between parallel arcs, that could have been made better.
    bool is_exact = true;
};

TestNetwork test_network(const Condensation& condensation, const Items& items,
                         TestNetwork::Grain grain);

/// The arcs of each walk of the flow. Every link in use must be connected to the start.
std::vector<ArcPath> split_into_walks(const TestNetwork& network, const Flow& flow);

} // namespace tinct
