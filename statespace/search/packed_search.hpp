#pragma once

#include "statespace/graph/state_graph.hpp"
#include "statespace/search/expander.hpp"
#include "statespace/search/search_options.hpp"
#include "statespace/store/layout_policy.hpp"

namespace tinct {

/// Expands slices of a queue of states in parallel. Between two rounds all threads have paused, and
/// that is when the store grows and the layout widens.
class PackedSearch {
public:
    /// Keeps arcs when `events` is given.
    PackedSearch(const PreparedNet& net, const SearchOptions& options, Context& context,
                 EventTable* events);

    /// The states to expand. It starts with the initial one.
    GrowingArray<Record> queue;
    /// The states of a slice. It bounds the arcs that wait to be numbered, and the work that is
    /// done twice after a pause.
    const std::size_t slice_size;

    /// Expands the slice of the queue that starts at `first`. The blocks are in order; unless a
    /// limit or an error stopped the work, all are done.
    std::span<const Block> expand_slice(std::size_t first);

    /// When no arcs are kept: makes the states discovered since the last call the queue.
    void advance_level();

    std::uint64_t stored_states() const { return store_.size(); }
    void report(std::uint64_t states, std::uint64_t arcs) const;
    Watchdog& watchdog() { return watchdog_; }
    const ColourTable& colours() const { return *colours_; }
    /// When no arcs are kept, not after the watchdog has stopped the search.
    Holdings holdings_of(Record state) const;
    /// A few markings from the queue, at any time.
    std::vector<Holdings> sample_of_queue() const;
    /// Ends the search. State n of the table is entry n of the queue.
    std::unique_ptr<MarkingTable> release_markings();

private:
    void run_round(std::span<const Record> slice, std::span<Block> blocks);
    void grow_store();
    void widen_layout(std::span<const Record> slice, std::span<Block> blocks);
    std::vector<Holdings> sample_of(std::span<const Record> slice) const;

    Context& context_;
    bool reports_progress_;
    Watchdog watchdog_;
    std::unique_ptr<ColourTable> colours_;
    Holdings initial_marking_;
    LayoutPolicy policy_;
    std::unique_ptr<Codec> codec_;
    StateStore store_;
    SharedSearch shared_;
    /// Each is made when its thread first has work.
    std::vector<std::unique_ptr<Expander>> expanders_;
    std::vector<Block> blocks_;
    /// Only while the store is being recoded, or if a limit has cut that short.
    std::vector<Holdings> sample_before_recoding_;
};

} // namespace tinct
