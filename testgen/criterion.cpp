#include "testgen/criterion.hpp"

#include "cpn/source/suggestion.hpp"
#include "statespace/analysis/state_pairs.hpp"
#include "statespace/analysis/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tinct {
namespace {

using Kind = Criterion::Kind;

constexpr std::array<std::pair<std::string_view, Kind>, 6> built_in{{
    {"transitions", Kind::Transitions},
    {"events", Kind::Events},
    {"states", Kind::States},
    {"pairs", Kind::Pairs},
    {"arcs", Kind::Arcs},
    {"deadlocks", Kind::Deadlocks},
}};

ItemId next_item(Items& items) {
    return static_cast<ItemId>(items.count++);
}

template <typename Choice>
Items pair_items(const StateGraph& graph, const Choice& is_chosen) {
    Items items{0, std::vector<ItemId>(graph.arc_count(), none)};
    visit_state_pairs(graph, is_chosen, [&](ArcId arc, ArcId first) {
        items.by_arc[arc] = arc == first ? next_item(items) : items.by_arc[first];
    });
    return items;
}

/// Arcs with the same key, which is below `keys`, share an item.
template <typename KeyOf>
Items keyed_items(const StateGraph& graph, std::size_t keys, const KeyOf& key_of) {
    Items items;
    std::vector<ItemId> item_of_key(keys, none);
    for (const ArcId arc : graph.arcs()) {
        ItemId& item = item_of_key[key_of(arc)];
        item = item == none ? next_item(items) : item;
        items.by_arc.push_back(item);
    }
    return items;
}

template <typename States>
Items state_items(const StateGraph& graph, const States& states) {
    Items items{0, {}, std::vector<ItemId>(graph.state_count(), none)};
    for (const StateId state : states) {
        items.by_state[state] = next_item(items);
    }
    return items;
}

} // namespace

bool is_built_in_criterion(std::string_view name) {
    return std::ranges::any_of(built_in, [&](const auto& entry) { return entry.first == name; });
}

Criterion find_criterion(const PreparedNet& net, const std::string& name) {
    std::vector<Criterion> known;
    known.reserve(built_in.size() + net.goals.size());
    for (const auto& [word, kind] : built_in) {
        known.push_back({kind, std::string(word)});
    }
    for (const PreparedGoal& goal : net.goals) {
        if (is_built_in_criterion(goal.name.text)) {
            throw InputError(goal.name.span, "a goal cannot have the name of a built-in criterion");
        }
        known.push_back({Kind::Goal, goal.name.text, &goal});
    }
    std::vector<std::string> names;
    for (const Criterion& criterion : known) {
        if (criterion.name == name) {
            return criterion;
        }
        names.push_back(criterion.name);
    }
    throw InputError(whole(net.file),
                     fmt::format("unknown criterion '{}'{}", name, suggestion(name, names)),
                     {fmt::format("this net has {}", fmt::join(names, ", "))});
}

Items find_items(const StateGraph& graph, const Criterion& criterion, Workers& workers) {
    switch (criterion.kind) {
    case Kind::Transitions:
        return keyed_items(graph, graph.net().transitions.size(),
                           [&](ArcId arc) { return graph.event(arc).transition; });
    case Kind::Events:
        return keyed_items(graph, graph.events().size(),
                           [&](ArcId arc) { return graph.event_id(arc); });
    case Kind::Arcs:
        return keyed_items(graph, graph.arc_count(), [](ArcId arc) { return arc; });
    case Kind::States:
        return state_items(graph, graph.states());
    case Kind::Deadlocks:
        return state_items(graph, find_dead_markings(graph, workers).deadlocks);
    case Kind::Pairs:
        return pair_items(graph, [](ArcId /*arc*/) { return true; });
    default:
        const std::vector<bool> meets = goal_arcs(graph, *criterion.goal, workers);
        return pair_items(graph, [&](ArcId arc) { return meets[arc]; });
    }
}

std::vector<std::string> never_occurring(const StateGraph& graph, const Criterion& criterion,
                                         const Items& items) {
    std::vector<std::string> names;
    if (criterion.kind == Kind::Goal && items.count == 0) {
        names.push_back(criterion.name);
    }
    if (criterion.kind == Kind::Transitions) {
        for (const TransitionId transition : unseen_transitions(graph)) {
            names.push_back(graph.net().transitions[transition].name.text);
        }
    }
    return names;
}

} // namespace tinct
