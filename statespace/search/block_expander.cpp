#include "statespace/search/block_expander.hpp"

namespace tinct {

void Block::reset() {
    status = Status::Pending;
    failure = nullptr;
    rows.clear();
    events.clear();
    targets.clear();
    positions.clear();
}

BlockExpander::BlockExpander(const PreparedNet& net, PackedSearch& search, EventTable& events,
                             unsigned worker)
    : search_(search), events_(events), worker_(worker), may_skip_(!net.has_priorities()) {}

void BlockExpander::expand(std::span<const Stored> states, std::span<const Discovery> discoveries,
                           Block& block) {
    Expander& expander = search_.expander(worker_);
    block.reset();
    batch_.clear();
    bool all_fit = true;
    try {
        for (std::size_t index = 0; index < states.size(); ++index) {
            checkpoint();
            expander.open(states[index]);
            all_fit = add_row(expander, discoveries[index].event, block) && all_fit;
            if (batch_.size() >= Batch::usual_size && !store_targets(block)) {
                return;
            }
        }
    } catch (const InputError&) {
        block.failure = std::current_exception();
    }
    if (store_targets(block) && all_fit) {
        block.status = block.failure ? Block::Status::Failed : Block::Status::Done;
        block.target_numbers.assign(block.events.size(), none);
    }
}

/// `last` is the event that has discovered the state.
bool BlockExpander::add_row(Expander& expander, EventId last, Block& block) {
    const auto degree = static_cast<std::uint32_t>(expander.find_arcs());
    const auto first = static_cast<std::uint32_t>(block.events.size());
    expander.append_event_numbers(events_, block.events);
    const std::span events = std::span(block.events).subspan(first);
    const bool is_ordered = order_row(events);

    const bool skips = is_ordered && may_skip_ && last != none &&
                       events_.footprint(last).precondition.may_be_redundant();
    const Arrival arrival = skips ? events_.footprint(last).arrival : Arrival();
    chosen_.clear();
    for (std::uint32_t index = 0; index < degree; ++index) {
        if (skips && events[index] < last) {
            const Precondition& precondition = events_.footprint(events[index]).precondition;
            if (precondition.may_be_redundant() && precondition.conflicts_with(arrival) == 0) {
                continue;
            }
        }
        chosen_.push_back(is_ordered ? static_cast<std::uint32_t>(keys_[index]) : index);
        block.positions.push_back(first + index);
    }
    const bool all_fit = expander.fire_some(chosen_, batch_);
    block.rows.push_back({degree, static_cast<std::uint32_t>(chosen_.size()), is_ordered});
    return all_fit;
}

/// Fails, and changes nothing, if an event has no canonical number.
bool BlockExpander::order_row(std::span<std::uint32_t> events) {
    keys_.resize(events.size());
    for (std::size_t index = 0; index < events.size(); ++index) {
        const EventId number = events_.canonical_number(events[index]);
        if (number == none) {
            return false;
        }
        keys_[index] = (std::uint64_t{number} << 32U) | index;
    }
    std::sort(keys_.begin(), keys_.end());
    for (std::size_t index = 0; index < events.size(); ++index) {
        events[index] = static_cast<EventId>(keys_[index] >> 32U);
    }
    return true;
}

void BlockExpander::order_late(std::span<std::uint32_t> events, std::span<Stored> targets) {
    order_row(events);
    for (std::uint64_t& key : keys_) {
        key = static_cast<Word>(targets[key & UINT32_MAX]);
    }
    std::ranges::transform(keys_, targets.begin(), [](Word target) { return Stored{target}; });
}

bool BlockExpander::store_targets(Block& block) {
    const std::span<const Stored> stored = search_.store().insert(batch_, worker_).stored;
    block.targets.insert(block.targets.end(), stored.begin(), stored.end());
    const bool are_all_stored = stored.size() == batch_.size();
    batch_.clear();
    return are_all_stored;
}

} // namespace tinct
