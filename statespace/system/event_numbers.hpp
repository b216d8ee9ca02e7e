#pragma once

#include "cpn/net/prepared_net.hpp"
#include "statespace/system/ids.hpp"

#include <unordered_map>

namespace tinct {

/// Numbers events as they come.
class EventNumbers {
public:
    EventId number_of(const Event& event) {
        if (const auto known = numbers_.find(event); known != numbers_.end()) {
            return known->second;
        }
        // In this order, a lack of memory leaves no number without its event.
        events_.push_back(event);
        return numbers_[event] = static_cast<EventId>(events_.size() - 1);
    }

    const std::vector<Event>& events() const { return events_; }

private:
    std::unordered_map<Event, EventId, EventHash> numbers_;
    std::vector<Event> events_;
};

} // namespace tinct
