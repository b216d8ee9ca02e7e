#pragma once

#include <sys/types.h>

#include <string>
#include <utility>
#include <vector>

namespace tinct {

/// An open file, which it closes.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    int number() const { return number_; }
    void close();

private:
    int number_ = -1;
};

/// What a keeper says through its lifeline, when the program could not start or has ended.
struct Obituary {
    /// Why it could not start, or zero.
    int start_error = 0;
    /// As from `waitpid`.
    int status = 0;
};

/// The ends of the pipes and of the socket that a keeper gets.
struct KeeperFiles {
    int input;
    int output;
    int error;
    int lifeline;
};

/// Starts a program under a small process of our own, and returns that keeper's id.
///
/// When the program ends, or the other end of the lifeline closes, the keeper kills all that the
/// program has started, daemons too. So nothing stays behind even if we are killed.
pid_t start_keeper(std::vector<std::string> command, std::vector<std::string> environment,
                   const KeeperFiles& files);

} // namespace tinct
