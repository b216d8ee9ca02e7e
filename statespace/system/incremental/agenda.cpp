#include "statespace/system/incremental/agenda.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tinct {

Agenda::Agenda(const PreparedNet& net) : net_(&net), ranks_(net.transitions.size()) {
    std::vector<TransitionId> order(net.transitions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](TransitionId id) { return net.transitions[id].priority; });
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        ranks_[order[rank]] = rank;
    }
}

void Agenda::introduce(BindingId binding, const Event& event) {
    entries_.resize(std::max<std::size_t>(entries_.size(), binding + 1));
    entries_[binding].event = event;
    entries_[binding].rank = ranks_[event.transition];
}

bool Agenda::Earlier::operator()(const std::pair<Value, BindingId>& left,
                                 const std::pair<Value, BindingId>& right) const {
    const int order = compare(left.first, right.first);
    return order != 0 ? order < 0 : left.second < right.second;
}

bool Agenda::precedes(BindingId left, BindingId right) const {
    const Entry& one = entries_[left];
    const Entry& other = entries_[right];
    if (one.rank != other.rank) {
        return one.rank < other.rank;
    }
    return one.event.binding == other.event.binding
               ? left < right
               : compare(one.event.binding, other.event.binding) < 0;
}

void Agenda::add(BindingId binding, Value time) {
    remove(binding);
    entries_[binding].time = time;
    set_status(binding, time.is_defined() ? Status::Waiting : Status::Ready);
}

void Agenda::remove(BindingId binding) {
    if (knows(binding)) {
        set_status(binding, Status::Absent);
    }
}

void Agenda::set_status(BindingId binding, Status status) {
    Entry& entry = entries_[binding];
    if (entry.status == Status::Waiting) {
        waiting_.erase({entry.time, binding});
    }
    if (status == Status::Waiting) {
        waiting_.emplace(entry.time, binding);
    }
    entry.status = status;
    if (entry.is_listed != (status == Status::Ready)) {
        changed_.push_back(binding);
    }
}

void Agenda::update(Value now) {
    if (now.is_defined()) {
        set_time(now);
    }
    constexpr std::size_t few = 48;
    if (changed_.size() <= few) {
        list_singly();
    } else {
        list_all_at_once();
    }
    changed_.clear();
}

void Agenda::set_time(Value now) {
    if (const Value before = std::exchange(now_, now);
        before.is_defined() && compare(now, before) < 0) {
        for (const BindingId binding : ready_) {
            if (entries_[binding].status == Status::Ready && entries_[binding].time.is_defined()) {
                set_status(binding, Status::Waiting);
            }
        }
    }
    while (!waiting_.empty() && compare(waiting_.begin()->first, now) <= 0) {
        set_status(waiting_.begin()->second, Status::Ready);
    }
}

void Agenda::list_singly() {
    // Looking through numbers beats comparing bindings until the list is long.
    constexpr std::size_t scanned_up_to = 128;
    const auto position_of = [&](BindingId binding) {
        return std::ranges::partition_point(
            ready_, [&](BindingId listed) { return precedes(listed, binding); });
    };
    for (const BindingId binding : changed_) {
        Entry& entry = entries_[binding];
        const bool is_ready = entry.status == Status::Ready;
        if (std::exchange(entry.is_listed, is_ready) == is_ready) {
            continue;
        }
        if (is_ready) {
            ready_.insert(position_of(binding), binding);
        } else {
            ready_.erase(ready_.size() <= scanned_up_to ? std::ranges::find(ready_, binding)
                                                        : position_of(binding));
        }
    }
}

void Agenda::list_all_at_once() {
    std::erase_if(ready_,
                  [&](BindingId binding) { return entries_[binding].status != Status::Ready; });
    const auto kept = std::ssize(ready_);
    for (const BindingId binding : changed_) {
        Entry& entry = entries_[binding];
        const bool is_ready = entry.status == Status::Ready;
        if (!std::exchange(entry.is_listed, is_ready) && is_ready) {
            ready_.push_back(binding);
        }
    }
    const auto in_order = [&](BindingId left, BindingId right) {
        return precedes(left, right);
    };
    std::sort(ready_.begin() + kept, ready_.end(), in_order);
    std::inplace_merge(ready_.begin(), ready_.begin() + kept, ready_.end(), in_order);
}

std::span<const BindingId> Agenda::most_urgent() const {
    if (ready_.empty() || priority(ready_.front()) == priority(ready_.back())) {
        return ready_;
    }
    const auto is_most_urgent = [&](BindingId binding) {
        return priority(binding) == priority(ready_.front());
    };
    return {ready_.begin(), std::ranges::partition_point(ready_, is_most_urgent)};
}

} // namespace tinct
