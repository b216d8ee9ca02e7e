#include "testgen/criteria/items.hpp"

#include "statespace/graph/predicates.hpp"
#include "statespace/graph/state_pairs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Kind = Criterion::Kind;
using Layer = Items::Layer;

ItemId next_item(Layer& layer) {
    return layer.first + layer.count++;
}

template <typename Choice>
void number_pairs(Layer& layer, const StateGraph& graph, const Choice& is_chosen) {
    layer.by_arc.assign(graph.arc_count(), none);
    visit_state_pairs(graph, is_chosen, [&](ArcId arc, ArcId first) {
        layer.by_arc[arc] = arc == first ? next_item(layer) : layer.by_arc[first];
    });
}

/// Arcs with the same key, which is below `keys`, share an item.
template <typename KeyOf>
void number_keys(Layer& layer, const StateGraph& graph, std::size_t keys, const KeyOf& key_of) {
    std::vector<ItemId> item_of_key(keys, none);
    for (const ArcId arc : graph.arcs()) {
        ItemId& item = item_of_key[key_of(arc)];
        item = item == none ? next_item(layer) : item;
        layer.by_arc.push_back(item);
    }
}

template <typename States>
void number_states(Layer& layer, const StateGraph& graph, const States& states) {
    layer.by_state.assign(graph.state_count(), none);
    for (const StateId state : states) {
        layer.by_state[state] = next_item(layer);
    }
}

void number_new_labels(Layer& layer, const StateGraph& graph) {
    std::vector<bool> is_new;
    for (const std::string& label : labels_of_events(graph)) {
        is_new.push_back(!layer.criterion.known->labels.contains(label));
    }
    number_pairs(layer, graph, [&](ArcId arc) -> bool { return is_new[graph.event_id(arc)]; });
}

void number_items(Layer& layer, const StateGraph& graph, Context& context) {
    switch (layer.criterion.kind) {
    case Kind::Transitions:
        return number_keys(layer, graph, graph.net().transitions.size(),
                           [&](ArcId arc) { return graph.event(arc).transition; });
    case Kind::Events:
        return number_keys(layer, graph, graph.events().size(),
                           [&](ArcId arc) { return graph.event_id(arc); });
    case Kind::Arcs:
        return number_keys(layer, graph, graph.arc_count(), [](ArcId arc) { return arc; });
    case Kind::States:
        return number_states(layer, graph, graph.states());
    case Kind::Deadlocks:
        return number_states(layer, graph, find_dead_markings(graph, context).deadlocks);
    case Kind::Pairs:
        return number_pairs(layer, graph, [](ArcId /*arc*/) { return true; });
    case Kind::NewLabels:
        return number_new_labels(layer, graph);
    default:
        const std::vector<bool> meets = goal_arcs(graph, *layer.criterion.goal, context);
        return number_pairs(layer, graph, [&](ArcId arc) { return meets[arc]; });
    }
}

std::string describe_site(const StateGraph& graph, Kind kind, const Site& site) {
    if (site.arc == none) {
        return fmt::format("state {}", site.state + 1);
    }
    const Event& event = graph.event(site.arc);
    if (kind == Kind::Transitions) {
        return graph.net().transitions[event.transition].name.text;
    }
    const std::string text = describe(graph.net(), event);
    return kind == Kind::Events ? text
                                : fmt::format("state {} to {}, by {}", site.state + 1,
                                              graph.target(site.arc) + 1, text);
}

} // namespace

const Layer& Items::layer_of(ItemId item) const {
    return *std::ranges::find_if(
        layers, [&](const Layer& layer) { return item < layer.first + layer.count; });
}

bool Items::has_scattered() const {
    return std::ranges::any_of(layers,
                               [](const Layer& layer) { return layer.criterion.is_scattered(); });
}

Items find_items(const StateGraph& graph, const Criteria& criteria, Context& context) {
    Items items{&graph};
    for (const Criterion& criterion : criteria) {
        items.layers.push_back({criterion, static_cast<ItemId>(items.count)});
        number_items(items.layers.back(), graph, context);
        items.count += items.layers.back().count;
    }
    return items;
}

Items without(const Items& items, const std::vector<bool>& flagged) {
    Items rest{items.graph};
    std::vector<ItemId> renumbered(items.count, none);
    const auto renumber = [&](std::vector<ItemId> ids) {
        for (ItemId& item : ids) {
            item = item == none ? none : renumbered[item];
        }
        return ids;
    };
    for (const Layer& layer : items.layers) {
        Layer kept{layer.criterion, static_cast<ItemId>(rest.count)};
        for (const ItemId item : layer.ids()) {
            renumbered[item] = flagged[item] ? none : next_item(kept);
        }
        kept.by_arc = renumber(layer.by_arc);
        kept.by_state = renumber(layer.by_state);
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
    const Criterion& criterion = items.layer_of(item).criterion;
    const std::string prefix = items.layers.size() > 1 ? criterion.name + ": " : "";
    return prefix + describe_site(*items.graph, criterion.kind, site);
}

Limit limit_of(const Items& items) {
    Limit limit = items.graph->limit();
    for (const Layer& layer : items.layers) {
        if (limit == Limit::None && layer.criterion.known) {
            limit = layer.criterion.known->limit;
        }
    }
    return limit;
}

} // namespace tinct
