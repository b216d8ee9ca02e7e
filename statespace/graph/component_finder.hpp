#pragma once

#include "statespace/graph/components.hpp"

namespace tinct {

/// Tarjan's algorithm in Pearce's form, which keeps one number for each state.
template <TransitionSystem Graph>
class ComponentFinder {
public:
    explicit ComponentFinder(Graph& graph)
        : graph_(graph), ranks_(graph.state_count(), unvisited) {}

    /// The other states count as component 0.
    void confine_to(const std::vector<bool>& region) {
        for (const StateId state : IdRange(0, graph_.state_count())) {
            ranks_[state] = region[state] ? unvisited : none;
        }
        finished_ = 1;
    }

    Components run() {
        Components components = run_beside([](StateId /*state*/) { return false; });
        --components.count;
        return components;
    }

    /// For when the initial state's component is known. It gets the last number.
    template <typename Test>
    Components run_beside(const Test& is_in_first) {
        // Starting from the far end keeps the searches shallow, and their states close together.
        for (auto state = static_cast<StateId>(graph_.state_count()); state-- > 0;) {
            if (ranks_[state] == unvisited && !is_in_first(state)) {
                search_from(state);
            }
        }
        for (std::uint32_t& rank : ranks_) {
            rank = rank == unvisited ? finished_ : none - rank;
        }
        return {std::move(ranks_), finished_ + 1};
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

    Graph& graph_;
    /// For an open state, the lowest rank that it reaches. For a finished one, its component,
    /// counted down from the top so that it is higher than any rank.
    std::vector<std::uint32_t> ranks_;
    std::vector<Visit> path_;
    std::vector<StateId> waiting_;
    std::uint32_t open_count_ = 0;
    std::uint32_t finished_ = 0;
};

} // namespace tinct
