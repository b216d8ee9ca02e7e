// After the fork this is a copy of a process with threads, so it makes system calls and no more.

#include "testgen/execute/adapter/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace tinct {
namespace {

constexpr int control_socket_number = 3;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

void say(const ProcessExit& process_exit) {
    send(control_socket_number, &process_exit, sizeof process_exit, MSG_NOSIGNAL);
}

/// Puts the files at 0 to 3 and closes all others, which may be the pipes of other programs.
void arrange(const SupervisorFiles& files) {
    std::array numbers{files.input, files.output, files.error, files.control_socket};
    for (int& number : numbers) {
        number = fcntl(number, F_DUPFD, control_socket_number + 1);
    }
    for (int target = 0; target <= control_socket_number; ++target) {
        dup2(numbers[target], target);
    }
    closefrom(control_socket_number + 1);
    fcntl(control_socket_number, F_SETFD, FD_CLOEXEC);
}

[[noreturn]] void become_program(char* const* command, char* const* environment) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, nullptr);
    execvpe(command[0], command, environment);
    say({errno});
    _exit(127);
}

/// Returns when the program has ended, with its status, or when the control socket has closed.
int outlast(pid_t program) {
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    std::array<pollfd, 2> awaited{{{control_socket_number, POLLIN, 0},
                                   {signalfd(-1, &child_signal, SFD_NONBLOCK), POLLIN, 0}}};
    int status = 0;
    while (awaited[0].revents == 0 && waitpid(program, &status, WNOHANG) == 0) {
        poll(awaited.data(), awaited.size(), -1);
        signalfd_siginfo delivered;
        while (read(awaited[1].fd, &delivered, sizeof delivered) > 0) {
        }
    }
    return status;
}

/// Tells whether there were any.
bool kill_children() {
    const Descriptor list(open("/proc/thread-self/children", O_RDONLY));
    bool found = false;
    pid_t child = 0;
    for (char digit = 0; read(list.number(), &digit, 1) == 1;) {
        if (digit != ' ') {
            child = child * 10 + (digit - '0');
        } else if (child > 0) {
            found = kill(std::exchange(child, 0), SIGKILL) == 0 || found;
        }
    }
    return found;
}

[[noreturn]] void supervise(char* const* command, char* const* environment,
                            const SupervisorFiles& files) {
    sigset_t all_signals;
    sigfillset(&all_signals);
    sigprocmask(SIG_SETMASK, &all_signals, nullptr);
    signal(SIGCHLD, SIG_DFL);
    setpgid(0, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1); // Orphans become our children.
    arrange(files);

    const pid_t program = _Fork();
    if (program == 0) {
        become_program(command, environment);
    }
    if (program < 0) {
        say({errno});
        _exit(0);
    }
    setpgid(program, program);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    const int status = outlast(program);
    kill(-program, SIGKILL);
    while (kill_children() && wait(nullptr) > 0) {
    }
    say({0, status});
    _exit(0);
}

} // namespace

pid_t start_supervisor(std::vector<std::string> command, std::vector<std::string> environment,
                       const SupervisorFiles& files) {
    const std::vector<char*> words = pointers_to(command);
    const std::vector<char*> variables = pointers_to(environment);
    const pid_t supervisor = fork();
    if (supervisor == 0) {
        supervise(words.data(), variables.data(), files);
    }
    if (supervisor < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    return supervisor;
}

} // namespace tinct
