#include "testgen/generate/graph/hotspot/component_weights.hpp"

namespace tinct {
namespace {

template <typename Visitor>
void visit_items_inside(const Condensation& condensation, const Items& items, ComponentId component,
                        const Visitor& visit) {
    for (const StateId state : condensation.members[component]) {
        items.visit_state(state, visit);
        for (const ArcId arc : condensation.graph.arcs_of(state)) {
            if (condensation.is_internal(state, arc)) {
                items.visit_arc(arc, visit);
            }
        }
    }
}

Groups<ComponentId> holders_of(const Condensation& condensation, const Items& items) {
    const auto produce = [&](const auto& add) {
        std::vector<ComponentId> latest_holder(items.count, none);
        for (const ComponentId component : IdRange(0, condensation.components.count)) {
            visit_items_inside(condensation, items, component, [&](ItemId item) {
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

ComponentWeights::ComponentWeights(const Condensation& condensation, const Items& items)
    : covered_set_(items), holders_(holders_of(condensation, items)),
      open_in_(condensation.components.count) {
    for (const ItemId item : items.ids()) {
        for (const ComponentId component : holders_[item]) {
            ++open_in_[component];
        }
    }
}

void ComponentWeights::cover(ItemId item) {
    if (covered_set_.cover(item)) {
        for (const ComponentId component : holders_[item]) {
            --open_in_[component];
        }
    }
}

void ComponentWeights::add(const ArcPath& walk) {
    covered_set_.items().visit_walk(walk, [&](ItemId item, std::size_t /*steps*/) { cover(item); });
}

} // namespace tinct
