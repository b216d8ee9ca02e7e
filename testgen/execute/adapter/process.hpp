#pragma once

#include "testgen/execute/adapter/supervisor.hpp"

#include <chrono>
#include <stdexcept>

namespace tinct {

using Seconds = std::chrono::duration<double>;

/// The adapter did not answer as the protocol says. That tells nothing about the system.
class AdapterError : public std::runtime_error {
public:
    enum class Kind { Crash, Timeout, Nonsense, Reported };

    /// `cause` is the same for errors of one sort, and `detail` is about this one.
    AdapterError(Kind error_kind, const std::string& cause, std::string error_detail = {})
        : std::runtime_error(cause), kind(error_kind), detail(std::move(error_detail)) {}

    Kind kind;
    std::string detail;
};

/// A program that answers each line with a line. When this goes, so does all that it has started.
class LineProcess {
public:
    /// The program finds `job` in its environment as TINCT_JOB.
    LineProcess(const std::vector<std::string>& command, unsigned job);
    LineProcess(const LineProcess&) = delete;
    LineProcess& operator=(const LineProcess&) = delete;
    ~LineProcess();

    /// Throws an `AdapterError`, or an `InputError` if the program cannot be started at all.
    /// The wait has checkpoints.
    std::string exchange(std::string request, Seconds timeout);

    /// What it writes within this time, without being asked.
    std::string listen(Seconds time);

    /// The end of what it has written to standard error since the last call.
    std::string take_error_output();

    /// Closes its input, and gives it time to end by itself. Tells how, if it ends badly.
    std::string let_finish(Seconds timeout);

private:
    using Clock = std::chrono::steady_clock;

    void send_some(std::string& request);
    void receive_some(std::string& request, Clock::time_point deadline);
    bool read_error_output();
    bool has_ended_within(Seconds timeout);
    [[noreturn]] void report_end();

    std::string program_;
    Descriptor input_;
    /// Holding this end too spares us a SIGPIPE when the program dies.
    Descriptor input_reader_;
    Descriptor output_;
    Descriptor error_;
    Descriptor control_socket_;
    pid_t supervisor_ = -1;
    std::string received_;
    std::string error_output_;
};

/// The start of a line, for a message.
std::string shortened(std::string_view line);

} // namespace tinct
