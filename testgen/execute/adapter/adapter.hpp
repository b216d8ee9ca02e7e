#pragma once

#include "cpn/prepare/prepare.hpp"
#include "testgen/execute/adapter/messages.hpp"
#include "testgen/execute/adapter/process.hpp"

#include <atomic>
#include <functional>
#include <unordered_map>

namespace tinct {

/// The version of the protocol in docs/reference/adapters.md.
constexpr int protocol_version = 1;

/// An adapter in this process. It gives the line that answers a request about the net, or throws an
/// `AdapterError`. Nothing can end a call, so no timeout applies.
using AdapterFunction = std::function<std::string(const std::string& request, const NetPointer&)>;

struct AdapterOptions {
    std::vector<std::string> command;
    /// For each answer.
    Seconds timeout{10};
    /// For that to a reset, if it is another.
    std::optional<Seconds> reset_timeout = {};
    /// How long the system may take to make an event of its own.
    Seconds patience{1};
    /// If set, it is told each line that passes.
    std::function<void(const std::string&)> log_line = {};
    /// If set, it stands in place of the command.
    AdapterFunction function = {};
};

/// Thrown in place of a request beyond the most that the run may make.
struct RequestsSpent {};

/// Of all the adapters of a run. Thread-safe.
class RequestCount {
public:
    explicit RequestCount(std::uint64_t most) : most_(most) {}

    /// Or throws `RequestsSpent`.
    void add();
    std::uint64_t total() const { return total_; }
    bool is_spent() const { return total_ == most_; }

private:
    std::uint64_t most_;
    std::atomic<std::uint64_t> total_ = 0;
};

/// The user's adapter. It is started when needed, and anew after an `AdapterError`.
class Adapter {
public:
    Adapter(const AdapterOptions& options, unsigned job, RequestCount& requests)
        : options_(options), job_(job), requests_(requests) {}

    Reply reset(const std::string& test, const Selection& selection, const NetPointer& net);
    /// The label is JSON. Only a timed net has a time.
    Reply perform(TransitionId transition, const std::string& label, Value time);
    Reply wait(Seconds time);
    Seconds patience() const { return options_.patience; }

    /// Whether a limit has cut short a request that had taken much longer than any before.
    bool seems_to_hang() const { return seems_to_hang_; }

    /// An answer too many puts all later ones out of step, and so looks like a failure. This throws
    /// if one is waiting. It listens a little longer the first time that it is given a cause.
    void check_for_stray_output(const std::string& cause);

    /// Lets it end. Tells how, with its last words, if it ends badly.
    std::string finish();

    /// The end of what it has written to standard error since the last call.
    std::string take_error_output();

private:
    Reply ask(const std::string& request, Seconds timeout, Seconds wait = {});
    std::string exchange(const std::string& request, Seconds timeout);
    const Reply& understand(const std::string& line);
    [[noreturn]] void refuse(const std::string& cause, const std::string& detail = {});
    void discard_process();

    const AdapterOptions& options_;
    unsigned job_;
    RequestCount& requests_;
    NetPointer net_;
    std::optional<LineProcess> process_;
    Seconds slowest_answer_{0};
    bool seems_to_hang_ = false;
    std::string last_words_;
    std::unordered_map<std::string, Reply> known_replies_;
    std::size_t known_bytes_ = 0;
    std::set<std::string> checked_causes_;
};

} // namespace tinct
