// Builds the state graph. Threads expand a slice of the queue in any order; then one pass walks
// their results in the order of the queue and hands out the numbers of states and events. So the
// numbers are those of a sequential breadth-first search, at any thread count.

#include "statespace/explore.hpp"

#include "cpn/firing/firing_rule.hpp"
#include "statespace/graph/traces.hpp"
#include "statespace/search/packed_search.hpp"

namespace tinct {
namespace {

/// What components and the other analyses will need for each state.
constexpr std::uint64_t later_bytes_per_state = 32;

class GraphBuilder {
public:
    GraphBuilder(NetPointer net, const SearchOptions& options, Workers& workers)
        : net_(std::move(net)), search_(*net_, options, workers, &met_events_),
          max_states_(std::min<std::uint64_t>(options.max_states.value_or(none), none)) {
        header_of(search_.queue[initial_state]) = initial_state + 1;
    }

    StateGraph run() {
        while (expanded() < search_.queue.size() && limit_ == Limit::None) {
            const std::span<const Block> blocks = search_.expand_slice(expanded());
            event_numbers_.resize(met_events_.events().size(), none);
            for (auto block = blocks.begin(); block != blocks.end() && limit_ == Limit::None;
                 ++block) {
                add_block(*block);
            }
            const Progress progress{search_.queue.size(), arcs_.targets.size()};
            search_.watchdog().report(progress);
            search_.watchdog().hold_back(later_bytes_per_state * progress.states);
        }
        return finish();
    }

private:
    std::size_t expanded() const { return arcs_.first.size() - 1; }

    void add_block(const Block& block) {
        if (block.status == Block::Status::Pending) {
            limit_ = search_.watchdog().reached();
            return;
        }
        for (const Record target : block.targets) {
            __builtin_prefetch(target - 1);
        }
        std::size_t first = 0;
        for (const std::uint32_t degree : block.degrees) {
            const auto targets = std::span(block.targets).subspan(first, degree);
            if (!has_room_for(targets)) {
                limit_ = Limit::States;
                return;
            }
            add_row(std::span(block.events).subspan(first, degree), targets);
            first += degree;
        }
        if (block.failure) {
            report(block.failure);
        }
    }

    bool has_room_for(std::span<const Record> targets) const {
        if (arcs_.targets.size() + targets.size() >= none) {
            return false;
        }
        if (search_.queue.size() + targets.size() <= max_states_) {
            return true;
        }
        std::set<Record> fresh(targets.begin(), targets.end());
        std::erase_if(fresh, [](Record target) { return header_of(target) != 0; });
        return search_.queue.size() + fresh.size() <= max_states_;
    }

    void add_row(std::span<const std::uint32_t> events, std::span<const Record> targets) {
        // Each key is an event's number above its position in the row.
        row_.resize(events.size());
        for (std::size_t index = 0; index < events.size(); ++index) {
            if (event_numbers_[events[index]] == none) {
                number_events(events);
            }
            row_[index] = (std::uint64_t{event_numbers_[events[index]]} << 32U) | index;
        }
        std::sort(row_.begin(), row_.end());
        for (const std::uint64_t key : row_) {
            const Record target = targets[key & UINT32_MAX];
            Word& number_plus_one = header_of(target);
            if (number_plus_one == 0) {
                search_.queue.push_back(target);
                number_plus_one = search_.queue.size();
            }
            arcs_.add(static_cast<EventId>(key >> 32U), static_cast<StateId>(number_plus_one - 1));
        }
        arcs_.end_row();
    }

    void number_events(std::span<const std::uint32_t> events) {
        std::vector<std::uint32_t> fresh;
        std::ranges::copy_if(events, std::back_inserter(fresh),
                             [&](std::uint32_t event) { return event_numbers_[event] == none; });
        const std::vector<Event>& met = met_events_.events();
        std::ranges::sort(fresh, std::less<>(), [&](std::uint32_t event) { return met[event]; });
        for (const std::uint32_t event : fresh) {
            event_numbers_[event] = static_cast<EventId>(events_.size());
            events_.push_back(met[event]);
        }
    }

    /// A marking can have several errors. The firing rule picks the same one every time.
    [[noreturn]] void report(const std::exception_ptr& failure) {
        const auto state = static_cast<StateId>(expanded());
        limit_ = Limit::Interrupt;
        const StateGraph graph = finish();
        try {
            FiringRule(*net_).occurrences(graph.marking(state));
            std::rethrow_exception(failure);
        } catch (const InputError& error) {
            throw with_trace(error, graph, state);
        }
    }

    StateGraph finish() {
        const std::size_t states = search_.queue.size();
        return {net_,  states, std::move(arcs_), std::move(events_), search_.release_markings(),
                limit_};
    }

    NetPointer net_;
    EventTable met_events_;
    PackedSearch search_;
    std::uint64_t max_states_;
    Limit limit_ = Limit::None;
    /// The canonical number of each event of `met_events_`.
    std::vector<EventId> event_numbers_;
    std::vector<Event> events_;
    StateGraph::Arcs arcs_;
    std::vector<std::uint64_t> row_;
};

} // namespace

StateGraph explore(const NetPointer& net, const SearchOptions& options, Workers& workers) {
    return GraphBuilder(net, options, workers).run();
}

} // namespace tinct
