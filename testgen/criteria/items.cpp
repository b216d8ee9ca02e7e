#include "testgen/criteria/items.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Layer = Items::Layer;

ItemId next_item(Layer& layer, KeyId key) {
    if (layer.keys.size() > 1) {
        layer.key_ids.push_back(key);
    }
    return layer.first + layer.count++;
}

void number_within_net(Layer& layer, const StateGraph& graph, const GraphKeys& keys) {
    layer.by_arc = IdLists(graph.arc_count());
    std::vector<ItemId> item_of_key(layer.keys.size(), none);
    for (const ArcId arc : graph.arcs()) {
        keys.visit_arc(arc, [&](KeyId key) {
            ItemId& item = item_of_key[key];
            item = item == none ? next_item(layer, key) : item;
            layer.by_arc.add(arc, item);
        });
    }
}

void number_within_states(Layer& layer, const StateGraph& graph, const GraphKeys& keys) {
    layer.by_state = IdLists(graph.state_count());
    for (const StateId state : graph.states()) {
        keys.visit_state(state,
                         [&](KeyId key) { layer.by_state.add(state, next_item(layer, key)); });
    }
}

/// The items on the arcs of one source. They have consecutive numbers, so whatever is noted here
/// with a lower one is left from an earlier source, and nothing needs clearing.
class ItemsOfSource {
public:
    ItemsOfSource(Layer& layer, std::size_t states)
        : layer_(layer), latest_into_(states, none), latest_with_key_(layer.keys.size(), none) {}

    void begin_source() {
        first_ = layer_.first + layer_.count;
        earlier_into_same_.clear();
    }

    ItemId item_for(StateId target, KeyId key) {
        if (is_current(latest_with_key_[key])) {
            for (ItemId item = latest_into_[target]; is_current(item);
                 item = earlier_into_same_[item - first_]) {
                if (layer_.key_id(item) == key) {
                    return item;
                }
            }
        }
        const ItemId item = next_item(layer_, key);
        earlier_into_same_.push_back(std::exchange(latest_into_[target], item));
        latest_with_key_[key] = item;
        return item;
    }

private:
    bool is_current(ItemId item) const { return item != none && item >= first_; }

    Layer& layer_;
    ItemId first_ = 0;
    std::vector<ItemId> latest_into_;
    std::vector<ItemId> latest_with_key_;
    /// For each item from `first_` on, the one before it that has the same target.
    std::vector<ItemId> earlier_into_same_;
};

void number_within_pairs(Layer& layer, const StateGraph& graph, const GraphKeys& keys) {
    layer.by_arc = IdLists(graph.arc_count());
    ItemsOfSource items(layer, graph.state_count());
    for (const StateId state : graph.states()) {
        items.begin_source();
        for (const ArcId arc : graph.arcs_of(state)) {
            keys.visit_arc(arc, [&](KeyId key) {
                layer.by_arc.add(arc, items.item_for(graph.target(arc), key));
            });
        }
    }
}

void number_items(Layer& layer, const StateGraph& graph, Context& context) {
    const GraphKeys keys(graph, *layer.criterion, context);
    layer.keys = keys.distinct();
    switch (layer.criterion->scope()) {
    case Criterion::Scope::Net:
        return number_within_net(layer, graph, keys);
    case Criterion::Scope::StatePair:
        return number_within_pairs(layer, graph, keys);
    case Criterion::Scope::State:
        return number_within_states(layer, graph, keys);
    }
}

/// Leaves out the items whose new number is `none`.
IdLists renumbered_lists(const IdLists& lists, const std::vector<ItemId>& new_numbers) {
    IdLists result(lists.size());
    for (const std::uint32_t index : IdRange(0, lists.size())) {
        lists.visit(index, [&](ItemId item) {
            if (new_numbers[item] != none) {
                result.add(index, new_numbers[item]);
            }
        });
    }
    return result;
}

std::string describe_site(const StateGraph& graph, const Site& site) {
    if (site.arc == none) {
        return fmt::format("state {}", site.state + 1);
    }
    return fmt::format("state {} to {}, by {}", site.state + 1, graph.target(site.arc) + 1,
                       describe(graph.net(), graph.event(site.arc)));
}

} // namespace

const Layer& Items::layer_of(ItemId item) const {
    return *std::ranges::find_if(
        layers, [&](const Layer& layer) { return item < layer.first + layer.count; });
}

bool Items::has_scattered() const {
    return std::ranges::any_of(layers,
                               [](const Layer& layer) { return layer.criterion->is_scattered(); });
}

Items find_items(const StateGraph& graph, const Criteria& criteria, Context& context) {
    Items items{&graph};
    for (const auto& criterion : criteria) {
        items.layers.push_back({criterion, static_cast<ItemId>(items.count)});
        number_items(items.layers.back(), graph, context);
        items.count += items.layers.back().count;
    }
    return items;
}

Items without(const Items& items, const std::vector<bool>& flagged) {
    Items rest{items.graph};
    std::vector<ItemId> renumbered(items.count, none);
    for (const Layer& layer : items.layers) {
        Layer kept{layer.criterion, static_cast<ItemId>(rest.count)};
        kept.keys = layer.keys;
        for (const ItemId item : layer.ids()) {
            renumbered[item] = flagged[item] ? none : next_item(kept, layer.key_id(item));
        }
        kept.by_arc = renumbered_lists(layer.by_arc, renumbered);
        kept.by_state = renumbered_lists(layer.by_state, renumbered);
        rest.count += kept.count;
        rest.layers.push_back(std::move(kept));
    }
    return rest;
}

Groups<Site> sites_of(const Items& items) {
    const auto produce = [&](const auto& add) {
        for (const StateId state : items.graph->states()) {
            items.visit_state(state, [&](ItemId item) { add(item, Site{state}); });
            for (const ArcId arc : items.graph->arcs_of(state)) {
                items.visit_arc(arc, [&](ItemId item) { add(item, Site{state, arc}); });
            }
        }
    };
    return {items.count, produce};
}

std::string describe(const Items& items, ItemId item, const Site& site) {
    const Layer& layer = items.layer_of(item);
    const Criterion& criterion = *layer.criterion;
    const std::string prefix = items.layers.size() > 1 ? criterion.name() + ": " : "";
    const std::string key = criterion.describe(layer.key(item));
    if (criterion.is_scattered()) {
        return prefix + key;
    }
    return prefix + describe_site(*items.graph, site) + (key.empty() ? "" : ": " + key);
}

Limit limit_of(const Items& items) {
    Limit limit = items.graph->limit();
    for (const Layer& layer : items.layers) {
        limit = limit == Limit::None ? layer.criterion->limit() : limit;
    }
    return limit;
}

} // namespace tinct
