#include "statespace/runtime/watchdog.hpp"

#include "statespace/runtime/process_memory.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace tinct {
namespace {

/// Short enough that a process cannot use up the room that is left, at about 4 MB a millisecond.
std::chrono::milliseconds interval_for(std::uint64_t used, std::uint64_t most) {
    const std::uint64_t room = most - std::min(used, most);
    return std::chrono::milliseconds(std::clamp<std::uint64_t>(room >> 22U, 1, 20));
}

} // namespace

Limit Limits::expired() const {
    if (interrupt != nullptr && *interrupt) {
        return Limit::Interrupt;
    }
    return deadline && std::chrono::steady_clock::now() >= *deadline ? Limit::Time : Limit::None;
}

Limits Limits::with_share_of_time(double share) const {
    Limits shorter = *this;
    if (const auto now = std::chrono::steady_clock::now(); deadline && now < *deadline) {
        shorter.deadline =
            now + std::chrono::duration_cast<std::chrono::nanoseconds>(share * (*deadline - now));
    }
    return shorter;
}

Watchdog::Watchdog(const Limits& limits, Clock::duration grace, std::function<void(Limit)> on_limit)
    : limits_(limits), grace_(grace),
      on_limit_(std::move(on_limit)), signal_{Limit::None, limits.max_memory.value_or(UINT64_MAX)} {
    check_clock();
    if (!allows(0)) {
        reconsider_memory();
    }
    thread_ = std::jthread([this](const std::stop_token& finished) { watch(finished); });
}

void Watchdog::stop(Limit limit) {
    Limit unset = Limit::None;
    signal_.reached.compare_exchange_strong(unset, limit);
}

bool Watchdog::attempt(const std::function<void()>& work) {
    try {
        const Watching watching(&signal_);
        work();
        return true;
    } catch (const Stopped& stopped) {
        stop(stopped.limit);
    } catch (const std::bad_alloc&) {
        stop(Limit::Memory);
    }
    if (reached() == Limit::Memory) {
        release_free_memory();
    }
    return false;
}

bool Watchdog::allows(std::uint64_t bytes) {
    return check_memory(resident_memory() + bytes);
}

bool Watchdog::check_memory(std::uint64_t bytes_in_use) {
    if (bytes_in_use + held_back_.load(std::memory_order_relaxed) > signal_.max_memory) {
        stop(Limit::Memory);
        return false;
    }
    return true;
}

void Watchdog::reconsider_memory() {
    if (reached() == Limit::Memory) {
        // Earlier work may have freed memory that the allocator still holds.
        release_free_memory();
        signal_.reached = Limit::None;
        allows(0);
    }
}

Watchdog::Clock::duration Watchdog::grace_left() const {
    const Clock::time_point now = Clock::now();
    return grace_ - std::min(grace_, now - std::min(now, expired_at_.load()));
}

void Watchdog::check_clock() {
    if (const Limit limit = limits_.expired(); limit != Limit::None) {
        expired_at_ = std::min(expired_at_.load(), Clock::now());
        if (grace_left() == Clock::duration::zero()) {
            stop(limit);
        }
    }
}

void Watchdog::watch(const std::stop_token& finished) {
    std::mutex mutex;
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex);
    const auto is_finished = [&] {
        return finished.stop_requested();
    };
    std::uint64_t used = resident_memory();
    while (!alarm.wait_for(lock, finished, interval_for(used, signal_.max_memory), is_finished)) {
        check_clock();
        used = resident_memory();
        check_memory(used);
        if (on_limit_ && reached() != Limit::None) {
            on_limit_(reached());
        }
    }
}

bool may_allocate(std::uint64_t bytes) {
    const StopSignal* signal = Watching::signal();
    return signal == nullptr ||
           (bytes <= signal->max_memory && resident_memory() <= signal->max_memory - bytes);
}

} // namespace tinct
