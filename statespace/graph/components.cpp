// Boost's strong_components took longer than the whole search, so this is written for the graph.
//
// The initial state reaches every state, so its component is the states that reach it. In most
// cyclic nets that is nearly all of them, and a few sweeps over the rows find it. The rest goes to
// Tarjan's algorithm, in Pearce's form, which keeps one number for each state.

#include "statespace/graph/components.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Nothing when the sweeps would cost more than a depth-first search.
std::optional<std::vector<bool>> states_that_reach_the_start(const StateGraph& graph) {
    std::vector<bool> reaches(graph.state_count());
    reaches[initial_state] = true;
    std::int64_t allowance = 8 * static_cast<std::int64_t>(graph.arc_count() + graph.state_count());
    const auto visit = [&](StateId state) {
        for (const ArcId arc : graph.arcs_of(state)) {
            --allowance;
            if (reaches[graph.target(arc)]) {
                return true;
            }
        }
        return false;
    };
    std::vector<StateId> open(graph.state_count() - 1);
    std::iota(open.begin(), open.end(), initial_state + 1);
    for (std::size_t before = 0; before != open.size();) {
        if (allowance < 0) {
            return std::nullopt;
        }
        before = open.size();
        std::erase_if(
            open, [&](StateId state) { return static_cast<bool>(reaches[state] = visit(state)); });
        std::reverse(open.begin(),
                     open.end()); // Ways back run in both directions of the numbering.
    }
    return reaches;
}

class ComponentFinder {
public:
    explicit ComponentFinder(const StateGraph& graph)
        : graph_(graph), ranks_(graph.state_count(), unvisited) {}

    /// The other states count as one component that is finished already.
    void confine_to(const std::vector<bool>& region) {
        for (const StateId state : graph_.states()) {
            ranks_[state] = region[state] ? unvisited : none;
        }
        finished_ = 1;
    }

    /// `first` is the initial state's component, if that is known.
    Components run(const std::optional<std::vector<bool>>& first) {
        const auto is_in_first = [&](StateId state) {
            return first && (*first)[state];
        };
        // Starting from the far end keeps the searches shallow, and their states close together.
        for (auto state = static_cast<StateId>(graph_.state_count()); state-- > 0;) {
            if (ranks_[state] == unvisited && !is_in_first(state)) {
                search_from(state);
            }
        }
        for (std::uint32_t& rank : ranks_) {
            rank = rank == unvisited ? finished_ : none - rank;
        }
        return {std::move(ranks_), finished_ + (first ? 1U : 0U)};
    }

private:
    static constexpr std::uint32_t unvisited = 0;

    struct Visit {
        StateId state;
        ArcId next_arc;
        std::uint32_t own_rank;
    };

    void enter(StateId state) {
        ranks_[state] = ++open_count_;
        const IdRange arcs = graph_.arcs_of(state);
        path_.push_back({state, arcs.first(), open_count_});
        for (const ArcId arc : arcs) {
            __builtin_prefetch(&ranks_[graph_.target(arc)]);
        }
    }

    void search_from(StateId start) {
        enter(start);
        while (!path_.empty()) {
            Visit& visit = path_.back();
            const ArcId end = *graph_.arcs_of(visit.state).end();
            std::uint32_t lowest = ranks_[visit.state];
            for (; visit.next_arc < end && ranks_[graph_.target(visit.next_arc)] != unvisited;
                 ++visit.next_arc) {
                lowest = std::min(lowest, ranks_[graph_.target(visit.next_arc)]);
            }
            ranks_[visit.state] = lowest;
            if (visit.next_arc < end) {
                enter(graph_.target(visit.next_arc));
            } else {
                leave();
            }
        }
    }

    void leave() {
        const Visit visit = path_.back();
        path_.pop_back();
        waiting_.push_back(visit.state);
        if (ranks_[visit.state] != visit.own_rank) {
            return;
        }
        for (; !waiting_.empty() && ranks_[waiting_.back()] >= visit.own_rank;
             waiting_.pop_back()) {
            ranks_[waiting_.back()] = none - finished_;
            --open_count_;
        }
        ++finished_;
    }

    const StateGraph& graph_;
    /// For an open state, the lowest rank that it reaches. For a finished one, its component,
    /// counted down from the top so that it is higher than any rank.
    std::vector<std::uint32_t> ranks_;
    std::vector<Visit> path_;
    std::vector<StateId> waiting_;
    std::uint32_t open_count_ = 0;
    std::uint32_t finished_ = 0;
};

} // namespace

Components find_components(const StateGraph& graph) {
    return ComponentFinder(graph).run(states_that_reach_the_start(graph));
}

std::vector<bool> states_on_cycles(const StateGraph& graph, const std::vector<bool>& region) {
    ComponentFinder finder(graph);
    finder.confine_to(region);
    const std::vector<ComponentId> component = finder.run(std::nullopt).of_state;
    std::vector<bool> is_on_cycle(graph.state_count());
    for (const StateId state : graph.states()) {
        for (const ArcId arc : graph.arcs_of(state)) {
            if (region[state] && component[graph.target(arc)] == component[state]) {
                is_on_cycle[state] = true;
            }
        }
    }
    return is_on_cycle;
}

Groups<StateId> members_of(const Components& components) {
    const auto produce = [&](const auto& add) {
        for (const StateId state : IdRange(0, components.of_state.size())) {
            add(components.of_state[state], state);
        }
    };
    return {components.count, produce};
}

} // namespace tinct
