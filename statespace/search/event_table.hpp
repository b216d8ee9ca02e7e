#pragma once

#include "statespace/system/event_numbers.hpp"

#include <mutex>

namespace tinct {

/// Numbers events in the order in which threads meet them. That order must never show.
class EventTable {
public:
    /// Thread-safe.
    std::uint32_t number_of(const Event& event) {
        const std::lock_guard lock(mutex_);
        return numbers_.number_of(event);
    }

    /// Not while threads are adding events.
    const std::vector<Event>& events() const { return numbers_.events(); }

private:
    std::mutex mutex_;
    EventNumbers numbers_;
};

} // namespace tinct
