#include "statespace/search/watchdog.hpp"

#include "statespace/search/process_memory.hpp"

#include <condition_variable>
#include <mutex>

namespace tinct {
namespace {

constexpr std::chrono::milliseconds interval{20};

std::uint64_t memory_limit(const SearchOptions& options) {
    return options.max_memory ? *options.max_memory : obtainable_memory() / 5 * 4;
}

} // namespace

Watchdog::Watchdog(const SearchOptions& options)
    : options_(options), max_memory_(memory_limit(options)) {
    check();
    thread_ = std::jthread([this](const std::stop_token& finished) { watch(finished); });
}

void Watchdog::stop(Limit limit) {
    Limit unset = Limit::None;
    reached_.compare_exchange_strong(unset, limit);
}

std::function<void()> Watchdog::checkpoint() const {
    return [this] {
        if (reached() != Limit::None) {
            throw Stopped();
        }
    };
}

bool Watchdog::allows(std::uint64_t bytes) {
    if (resident_memory() + held_back_.load(std::memory_order_relaxed) + bytes > max_memory_) {
        stop(Limit::Memory);
        return false;
    }
    return true;
}

void Watchdog::report(const Progress& progress) {
    states_.store(progress.states, std::memory_order_relaxed);
    arcs_.store(progress.arcs, std::memory_order_relaxed);
}

void Watchdog::check() {
    if (options_.interrupt != nullptr && *options_.interrupt) {
        stop(Limit::Interrupt);
    }
    if (options_.deadline && std::chrono::steady_clock::now() >= *options_.deadline) {
        stop(Limit::Time);
    }
    allows(0);
}

void Watchdog::watch(const std::stop_token& finished) {
    std::mutex mutex;
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex);
    while (!alarm.wait_for(lock, finished, interval, [&] { return finished.stop_requested(); })) {
        check();
        if (options_.on_progress) {
            options_.on_progress({states_, arcs_});
        }
    }
}

} // namespace tinct
