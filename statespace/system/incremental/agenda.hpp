#pragma once

#include "statespace/system/incremental/binding_memo.hpp"

#include <set>

namespace tinct {

/// The bindings that have their tokens: those that are ready by priority and in canonical order,
/// and the others by the time at which they will be.
class Agenda {
public:
    explicit Agenda(const PreparedNet& net);

    /// Each binding must be made known before it is first added.
    bool knows(BindingId binding) const {
        return binding < entries_.size() && entries_[binding].event.binding.is_defined();
    }
    void introduce(BindingId binding, const Event& event);
    const Event& event(BindingId binding) const { return entries_[binding].event; }

    /// Without a time it is always ready. Adding it twice, or removing it twice, does no harm.
    void add(BindingId binding, Value time);
    void remove(BindingId binding);

    /// Sets the time, which is undefined in a net without it, and takes in what has changed.
    void update(Value now);

    const std::vector<BindingId>& ready() const { return ready_; }
    /// The ready ones with the most urgent priority.
    std::span<const BindingId> most_urgent() const;
    std::int64_t priority(BindingId binding) const {
        return net_->transitions[event(binding).transition].priority;
    }
    /// When the next will be ready. Undefined if none waits.
    Value next_time() const { return waiting_.empty() ? Value() : waiting_.begin()->first; }

private:
    enum class Status : std::uint8_t { Absent, Waiting, Ready };

    struct Entry {
        Event event{0, {}};
        Value time = {};
        /// The position of its transition, by priority.
        std::uint32_t rank = 0;
        Status status = Status::Absent;
        /// Whether it is in `ready_`, which lags behind the status until the next update.
        bool is_listed = false;
    };

    struct Earlier {
        bool operator()(const std::pair<Value, BindingId>& left,
                        const std::pair<Value, BindingId>& right) const;
    };

    bool precedes(BindingId left, BindingId right) const;
    void set_status(BindingId binding, Status status);
    void set_time(Value now);
    void list_singly();
    void list_all_at_once();

    const PreparedNet* net_;
    std::vector<std::uint32_t> ranks_;
    std::vector<Entry> entries_;
    std::vector<BindingId> ready_;
    std::vector<BindingId> changed_;
    std::set<std::pair<Value, BindingId>, Earlier> waiting_;
    Value now_;
};

} // namespace tinct
