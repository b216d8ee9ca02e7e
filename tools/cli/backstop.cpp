#include "tools/cli/backstop.hpp"

#include <algorithm>

namespace tinct {

Watchdog backstop_for(Context& context, GiveUp give_up) {
    constexpr std::chrono::milliseconds time_to_unwind{150};
    // Memory comes in huge pages, and a thread may touch two before its next checkpoint.
    const std::uint64_t least_room = std::uint64_t{context.workers().count()} << 22U;
    Limits limits = context.limits();
    limits.max_memory = context.most_memory() + std::max(context.most_memory() / 25, least_room);
    return Watchdog(limits, context.grace() + time_to_unwind, std::move(give_up));
}

} // namespace tinct
