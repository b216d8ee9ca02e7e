#include "tools/job.hpp"
#include "tools/usage/command_line.hpp"

#include <unistd.h>

#include <iostream>

int main(int count, char** words) {
    tinct::catch_interrupt();
    tinct::Console console(std::cin, std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
    return tinct::run_command_line({words + 1, words + count}, console);
}
