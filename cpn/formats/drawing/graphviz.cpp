#include "cpn/formats/drawing/graphviz.hpp"

#include "cpn/source/checkpoint.hpp"
#include "cpn/source/descriptor.hpp"
#include "cpn/source/diagnostic.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>

namespace tinct {
namespace {

/// A file in memory, which spares us feeding one pipe while we drain two others.
Descriptor scratch_file(std::string_view content) {
    Descriptor file(memfd_create("graphviz", MFD_CLOEXEC));
    if (file.number() < 0 ||
        pwrite(file.number(), content.data(), content.size(), 0) != std::ssize(content)) {
        throw std::system_error(errno, std::generic_category(), "cannot run Graphviz");
    }
    return file;
}

std::string content_of(const Descriptor& file) {
    std::string text(static_cast<std::size_t>(lseek(file.number(), 0, SEEK_END)), ' ');
    text.resize(static_cast<std::size_t>(
        std::max<ssize_t>(pread(file.number(), text.data(), text.size(), 0), 0)));
    return text;
}

/// Returns its status. At a limit it is killed.
int wait_for(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        if (const Limit limit = reached_limit(); limit != Limit::None) {
            kill(process, SIGKILL);
            waitpid(process, &status, 0);
            stop_at(limit);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return status;
}

} // namespace

std::string run_graphviz(const std::string& graph, const std::string& options) {
    const std::array<Descriptor, 3> streams{scratch_file(graph), scratch_file(""),
                                            scratch_file("")};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < std::ssize(streams); ++stream) {
        posix_spawn_file_actions_adddup2(&actions, streams.at(stream).number(), stream);
    }
    std::string program = "dot";
    std::string option = options;
    const std::array<char*, 3> words{program.data(), option.data(), nullptr};
    pid_t process = 0;
    const int failure =
        posix_spawnp(&process, program.c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw InputError({}, "drawing needs the program 'dot', which cannot be started",
                         {"it is in the package graphviz"});
    }
    if (wait_for(process) != 0) {
        throw InputError({}, "Graphviz could not draw this", {content_of(streams[2])});
    }
    return content_of(streams[1]);
}

} // namespace tinct
