#include "testgen/hotspot/ledger.hpp"

namespace tinct {
namespace {

template <typename Visitor>
void visit_items_inside(const Terrain& terrain, const Items& items, ComponentId component,
                        const Visitor& visit) {
    for (const StateId state : terrain.members[component]) {
        items.visit_state(state, visit);
        for (const ArcId arc : terrain.graph.arcs_of(state)) {
            if (terrain.is_internal(state, arc)) {
                items.visit_arc(arc, visit);
            }
        }
    }
}

Groups<ComponentId> holders_of(const Terrain& terrain, const Items& items) {
    const auto produce = [&](const auto& add) {
        std::vector<ComponentId> latest_holder(items.count, none);
        for (const ComponentId component : IdRange(0, terrain.components.count)) {
            visit_items_inside(terrain, items, component, [&](ItemId item) {
                if (latest_holder[item] != component) {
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
    : tally_(items), holders_(holders_of(terrain, items)), open_in_(terrain.components.count) {
    for (const ItemId item : items.ids()) {
        for (const ComponentId component : holders_[item]) {
            ++open_in_[component];
        }
    }
}

void Ledger::cover(ItemId item) {
    if (tally_.cover(item)) {
        for (const ComponentId component : holders_[item]) {
            --open_in_[component];
        }
    }
}

void Ledger::add(const Trace& walk) {
    tally_.items().visit_walk(walk, [&](ItemId item, std::size_t /*steps*/) { cover(item); });
}

} // namespace tinct
