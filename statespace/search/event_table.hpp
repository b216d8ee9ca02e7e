#pragma once

#include "cpn/net/prepared_net.hpp"

#include <mutex>

namespace tinct {

/// Numbers events in the order in which threads meet them. That order must never show.
class EventTable {
public:
    /// Thread-safe.
    std::uint32_t number_of(const Event& event) {
        const std::lock_guard lock(mutex_);
        if (const auto known = numbers_.find(event); known != numbers_.end()) {
            return known->second;
        }
        // In this order, a lack of memory leaves no number without its event.
        events_.push_back(event);
        return numbers_[event] = static_cast<std::uint32_t>(events_.size() - 1);
    }

    /// Not while threads are adding events.
    const std::vector<Event>& events() const { return events_; }

private:
    std::mutex mutex_;
    std::unordered_map<Event, std::uint32_t, EventHash> numbers_;
    std::vector<Event> events_;
};

} // namespace tinct
