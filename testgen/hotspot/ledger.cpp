#include "testgen/hotspot/ledger.hpp"

namespace tinct {
namespace {

template <typename Visitor>
void visit_items_inside(const Terrain& terrain, const Items& items, ComponentId component,
                        const Visitor& visit) {
    for (const StateId state : terrain.members[component]) {
        visit(items.of_state(state));
        for (const ArcId arc : terrain.graph.arcs_of(state)) {
            visit(terrain.is_internal(state, arc) ? items.of_arc(arc) : none);
        }
    }
}

Groups<ComponentId> holders_of(const Terrain& terrain, const Items& items) {
    const auto produce = [&](const auto& add) {
        std::vector<ComponentId> latest_holder(items.count, none);
        for (const ComponentId component : IdRange(0, terrain.components.count)) {
            visit_items_inside(terrain, items, component, [&](ItemId item) {
                if (item != none && latest_holder[item] != component) {
                    latest_holder[item] = component;
                    add(item, component);
                }
            });
        }
    };
    return {items.count, produce};
}

} // namespace

Ledger::Ledger(const Terrain& terrain, const Items& items)
    : items_(&items), holders_(holders_of(terrain, items)), covered_(items.count),
      open_in_(terrain.components.count) {
    for (const ItemId item : IdRange(0, items.count)) {
        for (const ComponentId component : holders_[item]) {
            ++open_in_[component];
        }
    }
}

bool Ledger::cover(ItemId item) {
    if (!is_open(item)) {
        return false;
    }
    covered_[item] = true;
    ++covered_count_;
    for (const ComponentId component : holders_[item]) {
        --open_in_[component];
    }
    return true;
}

} // namespace tinct
