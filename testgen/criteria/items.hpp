#pragma once

#include "cpn/source/checkpoint.hpp"
#include "statespace/graph/groups.hpp"
#include "statespace/graph/traces.hpp"
#include "statespace/runtime/context.hpp"
#include "testgen/criteria/built_in.hpp"
#include "testgen/criteria/graph_keys.hpp"

namespace tinct {

using ItemId = std::uint32_t;

/// Where an item can be covered: on an arc that leaves the state, or without one at the state.
struct Site {
    StateId state;
    ArcId arc = none;
};

/// The index of some criteria over a graph: their items, numbered, and where each can be covered.
struct Items {
    /// The items of one criterion, which have consecutive numbers.
    struct Layer {
        std::shared_ptr<const Criterion> criterion;
        ItemId first = 0;
        ItemId count = 0;
        /// One of the two has a list for every arc or state, and the other has no lists.
        IdLists by_arc = {};
        IdLists by_state = {};
        Criterion::Keys keys = {};
        /// By item. Left empty if there is only one key.
        std::vector<KeyId> key_ids = {};

        IdRange ids() const { return {first, first + count}; }
        KeyId key_id(ItemId item) const { return key_ids.empty() ? 0 : key_ids[item - first]; }
        const Criterion::Key& key(ItemId item) const { return keys[key_id(item)]; }
    };

    const StateGraph* graph;
    std::vector<Layer> layers = {};
    std::size_t count = 0;

    IdRange ids() const { return {0, count}; }
    const Layer& layer_of(ItemId item) const;
    bool has_scattered() const;

    template <typename Visitor>
    void visit_arc(ArcId arc, const Visitor& visit) const {
        for (const Layer& layer : layers) {
            layer.by_arc.visit(arc, visit);
        }
    }

    template <typename Visitor>
    void visit_state(StateId state, const Visitor& visit) const {
        for (const Layer& layer : layers) {
            layer.by_state.visit(state, visit);
        }
    }

    /// The items of the arc and of the state that it leads to.
    template <typename Visitor>
    void visit_step(ArcId arc, const Visitor& visit) const {
        visit_arc(arc, visit);
        visit_state(graph->target(arc), visit);
    }

    /// Calls `visit(item, steps)` whenever the walk meets an item, with the steps taken so far.
    template <typename Visitor>
    void visit_walk(const ArcPath& walk, const Visitor& visit) const {
        checkpoint();
        visit_state(initial_state, [&](ItemId item) { visit(item, std::size_t{0}); });
        for (std::size_t step = 0; step < walk.size(); ++step) {
            visit_step(walk[step], [&](ItemId item) { visit(item, step + 1); });
        }
    }
};

/// Only what occurs in the graph is an item.
Items find_items(const StateGraph& graph, const Criteria& criteria, Context& context);

/// The items that are not flagged, numbered anew.
Items without(const Items& items, const std::vector<bool>& flagged);

/// By item, nearest first.
Groups<Site> sites_of(const Items& items);

/// The item in words, such as "state 4 to 9, by Park {t=3}".
std::string describe(const Items& items, ItemId item, const Site& site);

/// The limit that leaves it unknown whether these are all the items, if there is one.
Limit limit_of(const Items& items);

} // namespace tinct
