#pragma once

#include "cpn/source/checkpoint.hpp"

#include <chrono>
#include <functional>
#include <optional>
#include <thread>

namespace tinct {

struct Limits {
    /// For the whole process, in bytes.
    std::optional<std::uint64_t> max_memory = {};
    std::optional<std::chrono::steady_clock::time_point> deadline = {};
    /// The work stops when this becomes true. A signal handler may set it.
    const std::atomic<bool>* interrupt = nullptr;

    /// The interrupt or the time limit, if one has come.
    Limit expired() const;
    /// The same with only this share of the time that is left.
    Limits with_share_of_time(double share) const;
};

/// Watches the clock, the memory and the interrupt for one piece of work. It has a thread of its
/// own, so that the work has only one flag to read.
class Watchdog {
public:
    using Clock = std::chrono::steady_clock;

    /// It lets the work go on for `grace` after the time limit or the interrupt. Its thread calls
    /// `on_limit`, again and again, from when a limit is reached.
    explicit Watchdog(const Limits& limits, Clock::duration grace = {},
                      std::function<void(Limit)> on_limit = {});

    Limit reached() const { return signal_.reached.load(std::memory_order_relaxed); }
    void stop(Limit limit);

    /// Runs the work with its checkpoints on this watchdog. Tells whether it came to its end; if
    /// not, a limit has been reached. Running out of memory counts as one.
    bool attempt(const std::function<void()>& work);

    /// Whether the process may grow by this much. If not, the memory limit has been reached.
    bool allows(std::uint64_t bytes);
    /// Keeps this much of the limit back, for what follows the work.
    void hold_back(std::uint64_t bytes) { held_back_.store(bytes, std::memory_order_relaxed); }

    /// Takes back a stop for memory, if there is room again. No work may be running under it.
    void reconsider_memory();

    /// All of it, as long as neither the time limit nor the interrupt has come.
    Clock::duration grace_left() const;

    std::uint64_t max_memory() const { return signal_.max_memory; }
    StopSignal& signal() { return signal_; }

private:
    void watch(const std::stop_token& finished);
    void check_clock();
    bool check_memory(std::uint64_t bytes_in_use);

    Limits limits_;
    Clock::duration grace_;
    std::function<void(Limit)> on_limit_;
    /// When it has first seen the time limit or the interrupt.
    std::atomic<Clock::time_point> expired_at_ = Clock::time_point::max();
    StopSignal signal_;
    std::atomic<std::uint64_t> held_back_ = 0;
    std::jthread thread_;
};

/// Whether the process may take this much more at once, by the limit that this thread watches. A
/// watchdog would notice it too late.
bool may_allocate(std::uint64_t bytes);

} // namespace tinct
