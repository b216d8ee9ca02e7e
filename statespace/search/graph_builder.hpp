#pragma once

#include "statespace/graph/reduced_graph.hpp"
#include "statespace/search/packed_search.hpp"

namespace tinct {

/// Builds the state graph. Threads expand a slice of the queue in any order; then one pass walks
/// their results in the order of the queue and hands out the numbers of states and events. So the
/// numbers, and the slices, are those of a sequential breadth-first search, at any thread count.
class GraphBuilder {
public:
    /// The tree has only the arc that discovers each state, which is all that a trace needs.
    enum class Shape { Graph, Tree };

    GraphBuilder(NetPointer net, const SearchOptions& options, Context& context, Shape shape);

    bool is_done() const { return expanded() == search_.queue.size() || limit_ != Limit::None; }
    /// Returns the states that it has expanded.
    IdRange expand_slice();

    // For a tree, between two slices. These are thread-safe.
    /// Of the state at this position in the latest slice.
    void list_enabled(std::size_t position, std::vector<Event>& events) const;
    Marking marking(StateId state) const;

    /// Ends the search. Only `explore`, which keeps every arc, gets a `StateGraph`.
    ReducedGraph finish() { return ReducedGraph(release_graph()); }

private:
    friend StateGraph explore(const NetPointer& net, const SearchOptions& options,
                              Context& context);

    StateGraph release_graph();
    std::size_t expanded() const { return arcs_.first.size() - 1; }
    void add_block(const Block& block);
    bool has_room_for(std::span<const Record> targets) const;
    void add_row(std::span<const std::uint32_t> events, std::span<const Record> targets);
    void number_events(std::span<const std::uint32_t> events);
    [[noreturn]] void report(const std::exception_ptr& failure);

    NetPointer net_;
    Shape shape_;
    EventTable met_events_;
    PackedSearch search_;
    std::uint64_t max_states_;
    Limit limit_ = Limit::None;
    /// The canonical number of each event of `met_events_`.
    std::vector<EventId> event_numbers_;
    std::vector<Event> events_;
    StateGraph::Arcs arcs_;
    std::uint64_t arcs_met_ = 0;
    std::vector<std::uint64_t> row_;
    /// For a tree: the events of each state of the latest slice, by their numbers in `met_events_`.
    std::vector<std::span<const std::uint32_t>> slice_events_;
};

} // namespace tinct
