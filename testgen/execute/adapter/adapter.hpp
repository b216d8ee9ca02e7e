#pragma once

#include "cpn/prepare/configuration.hpp"
#include "testgen/execute/adapter/messages.hpp"
#include "testgen/execute/adapter/process.hpp"

#include <functional>
#include <unordered_map>

namespace tinct {

/// The version of the protocol in docs/adapters.md.
constexpr int protocol_version = 1;

struct AdapterOptions {
    std::vector<std::string> command;
    /// For each answer.
    Seconds timeout{10};
    /// How long the system may take to make an event of its own.
    Seconds patience{1};
    /// If set, it is told each line that passes.
    std::function<void(const std::string&)> on_line = {};
};

/// The user's adapter. It is started when needed, and anew after an `AdapterError`.
class Adapter {
public:
    Adapter(const AdapterOptions& options, unsigned job) : options_(options), job_(job) {}

    /// The net must last until the next reset.
    Reply reset(const std::string& test, const Selection& selection, const PreparedNet& net);
    /// The label is JSON. Only a timed net has a time.
    Reply perform(TransitionId transition, const std::string& label, Value time);
    Reply wait();

    /// An answer too many puts all later ones out of step, and so looks like a failure. This throws
    /// if one is waiting. It listens a little longer the first time that it is given a cause.
    void check_for_stray_output(const std::string& cause);

    /// Lets it end. Tells how, with its last words, if it ends badly.
    std::string finish();

    /// The end of what it has written to standard error since the last call.
    std::string take_error_output();

private:
    Reply ask(const std::string& request, Seconds timeout);
    const Reply& understand(const std::string& line);
    [[noreturn]] void refuse(const std::string& cause, const std::string& detail = {});
    void discard_process();

    const AdapterOptions& options_;
    unsigned job_;
    const PreparedNet* net_ = nullptr;
    std::optional<LineProcess> process_;
    std::string last_words_;
    std::unordered_map<std::string, Reply> known_replies_;
    std::size_t known_bytes_ = 0;
    std::set<std::string> checked_causes_;
};

} // namespace tinct
