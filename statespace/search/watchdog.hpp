#pragma once

#include "statespace/limits.hpp"

#include <thread>

namespace tinct {

/// Watches the clock, the memory and the interrupt flag from a thread of its own, so that the
/// search has only one flag to read.
class Watchdog {
public:
    explicit Watchdog(const SearchOptions& options);

    Limit reached() const { return reached_.load(std::memory_order_relaxed); }
    void stop(Limit limit);

    struct Stopped {};
    /// A function that throws `Stopped` once a limit has been reached.
    std::function<void()> checkpoint() const;

    /// Whether the process may grow by this much. If not, the memory limit has been reached.
    bool allows(std::uint64_t bytes);
    /// Keeps this much of the limit back, for what follows the search.
    void hold_back(std::uint64_t bytes) { held_back_.store(bytes, std::memory_order_relaxed); }
    void report(const Progress& progress);

private:
    void watch(const std::stop_token& finished);
    void check();

    const SearchOptions& options_;
    std::uint64_t max_memory_;
    std::atomic<Limit> reached_ = Limit::None;
    std::atomic<std::uint64_t> held_back_ = 0;
    std::atomic<std::uint64_t> states_ = 0;
    std::atomic<std::uint64_t> arcs_ = 0;
    std::jthread thread_;
};

} // namespace tinct
