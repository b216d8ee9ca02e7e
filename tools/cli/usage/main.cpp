#include "tools/cli/job.hpp"
#include "tools/cli/usage/command_line.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

// A watchdog looks at the memory only now and then, and one large array could be far past the limit
// by then. So the program, unlike the library, asks first.
void* operator new(std::size_t bytes) {
    constexpr std::size_t large = std::size_t{1} << 20U;
    void* block = bytes < large || tinct::may_allocate(bytes) ? std::malloc(bytes) : nullptr;
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    std::free(block);
}

int main(int count, char** words) {
    tinct::catch_interrupt();
    std::signal(SIGXFSZ,
                SIG_IGN); // A write beyond the limit on file size then fails like any other.
    tinct::Console console(std::cin, std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
    return tinct::run_command_line({words + 1, words + count}, console);
}
