// Boost's strong_components took longer than the whole search, so this is written for the graph.
//
// The initial state reaches every state, so its component is the states that reach it. In most
// cyclic nets that is nearly all of them, and a few sweeps over the rows find it. The rest goes to
// a depth-first search.

#include "statespace/graph/components.hpp"

#include "statespace/graph/component_finder.hpp"

#include <algorithm>
#include <atomic>

namespace tinct {
namespace {

/// The states that are known to reach the initial one.
class ReachingStates {
public:
    explicit ReachingStates(const StateGraph& graph)
        : graph_(graph), words_((graph.state_count() + 63) / 64) {
        add(initial_state);
    }

    bool contains(StateId state) const {
        return ((words_[state / 64].load(std::memory_order_relaxed) >> (state % 64)) & 1U) != 0;
    }
    /// Only one thread at a time may add to a word.
    void add(StateId state) {
        std::atomic<std::uint64_t>& word = words_[state / 64];
        word.store(word.load(std::memory_order_relaxed) | (std::uint64_t{1} << (state % 64)),
                   std::memory_order_relaxed);
    }

    /// Fails when that would cost more than a depth-first search.
    bool complete_by_sweeps(Workers& workers) {
        const std::uint64_t allowance = 8 * (graph_.arc_count() + graph_.state_count());
        const std::size_t ranges = (graph_.state_count() + range_size - 1) / range_size;
        // Ways back run in both directions of the numbering.
        for (bool is_rising = true; work_ <= allowance; is_rising = !is_rising) {
            std::atomic<bool> has_grown = false;
            workers.for_each(ranges, [&](std::size_t index, unsigned /*worker*/) {
                if (sweep(is_rising ? index : ranges - 1 - index, is_rising)) {
                    has_grown = true;
                }
            });
            if (!has_grown) {
                return true;
            }
        }
        return false;
    }

private:
    static constexpr std::size_t range_size = 2048;

    /// Tells whether it has added any.
    bool sweep(std::size_t range, bool is_rising) {
        checkpoint();
        const StateGraph::Arcs& rows = graph_.rows();
        const std::size_t first = range * range_size;
        const std::size_t count = std::min(range_size, graph_.state_count() - first);
        bool has_grown = false;
        std::uint64_t work = count / 8 + 1;
        for (std::size_t step = 0; step < count; ++step) {
            const auto state = static_cast<StateId>(first + (is_rising ? step : count - 1 - step));
            if (contains(state)) {
                continue;
            }
            const std::span targets(rows.targets.begin() + rows.first[state],
                                    rows.targets.begin() + rows.first[state + 1]);
            work += targets.size();
            if (std::ranges::any_of(targets, [&](StateId target) { return contains(target); })) {
                add(state);
                has_grown = true;
            }
        }
        work_ += work;
        return has_grown;
    }

    const StateGraph& graph_;
    std::vector<std::atomic<std::uint64_t>> words_;
    std::atomic<std::uint64_t> work_ = 0;
};

} // namespace

/// Whether the sweeps suffice depends on timing, so both ways end in the same search.
Components find_components(const StateGraph& graph, Workers& workers) {
    ReachingStates first(graph);
    if (!first.complete_by_sweeps(workers)) {
        const std::vector<ComponentId> component = ComponentFinder(graph).run().of_state;
        for (const StateId state : graph.states()) {
            if (component[state] == component[initial_state]) {
                first.add(state);
            }
        }
    }
    return ComponentFinder(graph).run_beside([&](StateId state) { return first.contains(state); });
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
