#pragma once

#include "cpn/net/prepared_net.hpp"
#include "statespace/store/id_index.hpp"
#include "statespace/system/ids.hpp"

namespace tinct {

/// Numbers events as they come.
class EventNumbers {
public:
    EventId number_of(const Event& event) {
        const std::size_t hash = EventHash()(event);
        const auto is_sought = [&](EventId other) {
            return events_[other] == event;
        };
        if (const std::optional<EventId> known = numbers_.find(hash, is_sought)) {
            return *known;
        }
        // In this order, a lack of memory leaves no number without its event.
        events_.push_back(event);
        const auto id = static_cast<EventId>(events_.size() - 1);
        numbers_.add(hash, id);
        return id;
    }

    const std::vector<Event>& events() const { return events_; }

private:
    IdIndex numbers_;
    std::vector<Event> events_;
};

} // namespace tinct
