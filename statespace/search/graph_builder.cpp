#include "statespace/search/graph_builder.hpp"

#include "statespace/graph/traces.hpp"
#include "statespace/search/explore.hpp"

namespace tinct {
namespace {

/// What components and the other analyses will need for each state.
constexpr std::uint64_t later_bytes_per_state = 32;
/// How many arcs that were found before a limit are still numbered after it.
constexpr std::size_t most_late_arcs = 100'000;

} // namespace

GraphBuilder::GraphBuilder(NetPointer net, const SearchOptions& options, Context& context,
                           Shape shape)
    : net_(std::move(net)), shape_(shape), search_(*net_, options, context, &met_events_),
      max_states_(std::min<std::uint64_t>(options.max_states.value_or(none), none)) {
    header_of(search_.queue[initial_state]) = initial_state + 1;
}

IdRange GraphBuilder::expand_slice() {
    const std::size_t first = expanded();
    const std::span<const Block> blocks = search_.expand_slice(first);
    event_numbers_.resize(met_events_.events().size(), none);
    slice_events_.clear();
    std::size_t late_arcs = 0;
    for (auto block = blocks.begin(); block != blocks.end() && limit_ == Limit::None; ++block) {
        const Limit reached = search_.watchdog().reached();
        late_arcs += reached == Limit::None ? 0 : block->arcs;
        if (block->status == Block::Status::Pending || late_arcs > most_late_arcs) {
            limit_ = reached;
        } else {
            add_block(*block);
        }
    }
    search_.report(search_.queue.size(), arcs_met_);
    search_.watchdog().hold_back((shape_ == Shape::Graph ? later_bytes_per_state : sizeof(ArcId)) *
                                 search_.queue.size());
    return {first, expanded()};
}

void GraphBuilder::list_enabled(std::size_t position, std::vector<Event>& events) const {
    events.clear();
    for (const std::uint32_t event : slice_events_[position]) {
        events.push_back(events_[event_numbers_[event]]);
    }
}

Marking GraphBuilder::marking(StateId state) const {
    return search_.colours().marking_of(search_.holdings_of(search_.queue[state]));
}

void GraphBuilder::add_block(const Block& block) {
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

bool GraphBuilder::has_room_for(std::span<const Record> targets) const {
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

void GraphBuilder::add_row(std::span<const std::uint32_t> events, std::span<const Record> targets) {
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
        if (number_plus_one != 0 && shape_ == Shape::Tree) {
            continue;
        }
        if (number_plus_one == 0) {
            search_.queue.push_back(target);
            number_plus_one = search_.queue.size();
        }
        arcs_.add(static_cast<EventId>(key >> 32U), static_cast<StateId>(number_plus_one - 1));
    }
    arcs_.end_row();
    arcs_met_ += events.size();
    if (shape_ == Shape::Tree) {
        slice_events_.push_back(events);
    }
}

void GraphBuilder::number_events(std::span<const std::uint32_t> events) {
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
void GraphBuilder::report(const std::exception_ptr& failure) {
    const auto state = static_cast<StateId>(expanded());
    limit_ = Limit::Interrupt;
    const StateGraph graph = release_graph();
    try {
        FiringRule(*net_).occurrences(graph.marking(state));
        std::rethrow_exception(failure);
    } catch (const InputError& error) {
        throw with_trace(error, graph, state);
    }
}

StateGraph GraphBuilder::release_graph() {
    const std::size_t states = search_.queue.size();
    return {net_, states, std::move(arcs_), std::move(events_), search_.release_markings(), limit_};
}

StateGraph explore(const NetPointer& net, const SearchOptions& options, Context& context) {
    GraphBuilder builder(net, options, context, GraphBuilder::Shape::Graph);
    while (!builder.is_done()) {
        builder.expand_slice();
    }
    StateGraph graph = builder.release_graph();
    context.reclaim_memory();
    return graph;
}

} // namespace tinct
