#pragma once

#include "statespace/runtime/context.hpp"

namespace tinct {

using GiveUp = std::function<void(Limit)>;

/// Calls `give_up` from another thread when a job runs on although its checkpoints would throw. It
/// may be waiting for a pipe, or be deep in a library. Only ending the process can stop it then,
/// which is for the program to do, and not for the library.
Watchdog backstop_for(Context& context, GiveUp give_up);

} // namespace tinct
