#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace tinct {

/// What ended a search before it was complete.
enum class Limit { None, States, Memory, Time, Interrupt };

std::string_view to_string(Limit limit);

struct Progress {
    std::uint64_t states = 0;
    std::uint64_t arcs = 0;
};

struct SearchOptions {
    std::optional<std::uint64_t> max_states = {};
    /// For the whole process, in bytes. By default most of what is available to it.
    std::optional<std::uint64_t> max_memory = {};
    std::optional<std::chrono::steady_clock::time_point> deadline = {};
    /// The search stops when this becomes true. A signal handler may set it.
    const std::atomic<bool>* interrupt = nullptr;
    /// Called from another thread, many times a second.
    std::function<void(const Progress&)> on_progress = {};
};

} // namespace tinct
