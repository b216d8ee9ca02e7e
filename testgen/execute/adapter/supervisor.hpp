#pragma once

#include "cpn/source/descriptor.hpp"

#include <sys/types.h>

#include <string>
#include <utility>
#include <vector>

namespace tinct {

/// What a supervisor says through its control socket, when the program could not start or has
/// ended.
struct ProcessExit {
    /// Why it could not start, or zero.
    int start_error = 0;
    /// As from `waitpid`.
    int status = 0;
};

/// The ends of the pipes and of the socket that a supervisor gets.
struct SupervisorFiles {
    int input;
    int output;
    int error;
    int control_socket;
};

/// Starts a program under a small process of our own, and returns that supervisor's id.
///
/// When the program ends, or the other end of the control socket closes, the supervisor kills all
/// that the program has started, daemons too. So nothing stays behind even if we are killed.
pid_t start_supervisor(std::vector<std::string> command, std::vector<std::string> environment,
                       const SupervisorFiles& files);

} // namespace tinct
