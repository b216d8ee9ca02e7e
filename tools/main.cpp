#include "tools/job.hpp"
#include "tools/usage/command_line.hpp"

#include <unistd.h>

#include <csignal>
#include <iostream>

int main(int count, char** words) {
    tinct::catch_interrupt();
    std::signal(SIGXFSZ,
                SIG_IGN); // A write beyond the limit on file size then fails like any other.
    tinct::Console console(std::cin, std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
    return tinct::run_command_line({words + 1, words + count}, console);
}
