#include "testgen/execute/adapter/process.hpp"

#include "cpn/source/checkpoint.hpp"
#include "cpn/source/diagnostic.hpp"
#include "cpn/source/encoding.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace tinct {
namespace {

constexpr std::size_t longest_line = std::size_t{16} << 20U;
constexpr std::size_t kept_error_output = 2000;
/// How long a wait goes without a look at the limits.
constexpr int slice_in_milliseconds = 50;
constexpr std::string_view blanks = " \t\r\n";

void require(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), "cannot start the adapter");
    }
}

void open_pipe(Descriptor& reader, Descriptor& writer) {
    std::array<int, 2> ends{};
    require(pipe2(ends.data(), O_CLOEXEC) == 0);
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
}

std::vector<std::string> environment_for(unsigned job) {
    std::vector<std::string> variables{fmt::format("TINCT_JOB={}", job)};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with("TINCT_JOB=")) {
            variables.emplace_back(*variable);
        }
    }
    return variables;
}

std::string ending_in(const ProcessExit& process_exit) {
    if (WIFSIGNALED(process_exit.status)) {
        const int signal = WTERMSIG(process_exit.status);
        return fmt::format("the adapter died of signal {} ({})", signal, strsignal(signal));
    }
    return fmt::format("the adapter exited with status {}", WEXITSTATUS(process_exit.status));
}

/// Appends what is there. Returns as `read` does.
ssize_t read_into(std::string& text, const Descriptor& file) {
    std::array<char, 16384> bytes;
    const ssize_t count = read(file.number(), bytes.data(), bytes.size());
    text.append(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return count;
}

} // namespace

LineProcess::LineProcess(const std::vector<std::string>& command, unsigned job)
    : program_(command.at(0)) {
    Descriptor output_writer;
    Descriptor error_writer;
    open_pipe(input_reader_, input_);
    open_pipe(output_, output_writer);
    open_pipe(error_, error_writer);
    for (const Descriptor* ours : {&input_, &output_, &error_}) {
        require(fcntl(ours->number(), F_SETFL, O_NONBLOCK) == 0);
    }
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    control_socket_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    supervisor_ = start_supervisor(
        command, environment_for(job),
        {input_reader_.number(), output_writer.number(), error_writer.number(), far_end.number()});
}

LineProcess::~LineProcess() {
    shutdown(control_socket_.number(), SHUT_WR);
    while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::string LineProcess::exchange(std::string request, Seconds timeout) {
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
    request += '\n';
    std::size_t searched = 0;
    std::size_t end = std::string::npos;
    while (end == std::string::npos || !request.empty()) {
        send_some(request);
        receive_some(request, deadline);
        received_.erase(0, received_.find_first_not_of(blanks));
        end = received_.find('\n', searched);
        searched = std::min(end, received_.size());
    }
    if (const std::size_t more = received_.find_first_not_of(blanks, end);
        more != std::string::npos) {
        throw AdapterError(AdapterError::Kind::Nonsense,
                           "the adapter wrote more than one line for a request",
                           fmt::format("it wrote: {}\nand then: {}", shortened(received_),
                                       shortened(std::string_view(received_).substr(more))));
    }
    received_.resize(end);
    return std::exchange(received_, {});
}

void LineProcess::send_some(std::string& request) {
    if (!request.empty()) {
        const ssize_t count = write(input_.number(), request.data(), request.size());
        request.erase(0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
}

void LineProcess::receive_some(std::string& request, Clock::time_point deadline) {
    checkpoint();
    if (Clock::now() >= deadline) {
        throw AdapterError(AdapterError::Kind::Timeout, "the adapter did not answer in time",
                           received_.empty()
                               ? "if it did write its answer, it must flush its output"
                               : "its line has no end: " + shortened(received_));
    }
    std::array<pollfd, 3> awaited{{{output_.number(), POLLIN, 0},
                                   {error_.number(), POLLIN, 0},
                                   {request.empty() ? -1 : input_.number(), POLLOUT, 0}}};
    poll(awaited.data(), awaited.size(), slice_in_milliseconds);
    if (awaited[1].revents != 0) {
        read_error_output();
    }
    if (awaited[0].revents != 0 && read_into(received_, output_) == 0) {
        report_end();
    }
    if (received_.size() > longest_line) {
        throw AdapterError(AdapterError::Kind::Nonsense, "the adapter wrote a line of over 16 MB");
    }
}

/// Tells whether there was any.
bool LineProcess::read_error_output() {
    const ssize_t count = read_into(error_output_, error_);
    if (count == 0) {
        error_.close();
    }
    if (error_output_.size() > kept_error_output) {
        error_output_.replace(0, error_output_.size() - kept_error_output, "...");
    }
    return count > 0;
}

std::string LineProcess::take_error_output() {
    constexpr int most_reads = 64; // It may never stop.
    for (int reads = 0; reads < most_reads && read_error_output(); ++reads) {
    }
    return std::exchange(error_output_, {});
}

bool LineProcess::has_ended_within(Seconds timeout) {
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
    while (Clock::now() < deadline && reached_limit() == Limit::None) {
        std::array<pollfd, 2> awaited{
            {{control_socket_.number(), POLLIN, 0}, {error_.number(), POLLIN, 0}}};
        poll(awaited.data(), awaited.size(), slice_in_milliseconds);
        if (awaited[0].revents != 0) {
            return true;
        }
        read_error_output();
    }
    return false;
}

void LineProcess::report_end() {
    ProcessExit process_exit;
    if (!has_ended_within(Seconds(1)) ||
        read(control_socket_.number(), &process_exit, sizeof process_exit) != sizeof process_exit) {
        checkpoint();
        throw AdapterError(AdapterError::Kind::Crash, "the adapter closed its output");
    }
    if (process_exit.start_error != 0) {
        throw InputError(whole(program_), fmt::format("cannot start the adapter: {}",
                                                      std::strerror(process_exit.start_error)));
    }
    throw AdapterError(AdapterError::Kind::Crash, ending_in(process_exit));
}

std::string LineProcess::listen(Seconds time) {
    pollfd awaited{output_.number(), POLLIN, 0};
    poll(&awaited, 1,
         static_cast<int>(std::chrono::duration_cast<std::chrono::milliseconds>(time).count()));
    std::string text;
    read_into(text, output_);
    return text.erase(0, text.find_first_not_of(blanks));
}

std::string LineProcess::let_finish(Seconds timeout) {
    input_.close();
    ProcessExit process_exit;
    const bool has_ended =
        has_ended_within(timeout) &&
        read(control_socket_.number(), &process_exit, sizeof process_exit) == sizeof process_exit;
    return has_ended && process_exit.status != 0 ? ending_in(process_exit) : "";
}

std::string shortened(std::string_view line) {
    constexpr std::size_t most_bytes = 300;
    line = line.substr(0, line.find_first_of("\r\n"));
    std::string text;
    while (!line.empty() && text.size() < most_bytes) {
        const std::size_t length = utf8_length(line);
        text +=
            length == 0 || static_cast<unsigned char>(line[0]) < ' ' ? "?" : line.substr(0, length);
        line.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text + (line.empty() ? "" : "...");
}

} // namespace tinct
