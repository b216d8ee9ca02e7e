#pragma once

// How a limit reaches code that knows nothing of jobs: any loop that can take long calls
// `checkpoint`, which reads the signal that its thread has been told to watch.
//
// LEMON's algorithms call it too, so this header keeps to C++17.

#include <atomic>
#include <cstdint>
#include <string_view>
#include <utility>

namespace tinct {

/// What ended some work before it was complete.
enum class Limit { None, States, Memory, Time, Interrupt };

std::string_view to_string(Limit limit);

/// Thrown by `checkpoint`. It is no `std::exception`, so that no handler of errors swallows it.
struct Stopped {
    Limit limit;
};

struct StopSignal {
    std::atomic<Limit> reached = Limit::None;
    /// The bytes of the whole process beyond which the limit on memory is reached.
    std::uint64_t max_memory = UINT64_MAX;
};

/// While it lives, the checkpoints of this thread watch the signal, which may be null.
class Watching {
public:
    explicit Watching(StopSignal* signal) : outer_(std::exchange(watched, signal)) {}
    Watching(const Watching&) = delete;
    Watching& operator=(const Watching&) = delete;
    ~Watching() { watched = outer_; }

    static StopSignal* signal() { return watched; }

private:
    // Without the attribute, position-independent code would call a function to find it.
    [[gnu::tls_model("initial-exec")]] static inline thread_local StopSignal* watched = nullptr;

    StopSignal* outer_;
};

/// The limit at which `checkpoint` would throw, if any.
inline Limit reached_limit() {
    const StopSignal* signal = Watching::signal();
    return signal != nullptr ? signal->reached.load(std::memory_order_relaxed) : Limit::None;
}

[[noreturn, gnu::cold]] void stop_at(Limit limit);

/// Costs two loads, so an inner loop may call it.
inline void checkpoint() {
    if (const Limit limit = reached_limit(); limit != Limit::None) {
        stop_at(limit);
    }
}

} // namespace tinct
