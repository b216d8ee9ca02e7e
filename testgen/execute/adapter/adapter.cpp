#include "testgen/execute/adapter/adapter.hpp"

#include "cpn/source/checkpoint.hpp"
#include "cpn/text/json_writer.hpp"
#include "testgen/conformance/value_json.hpp"

#include <fmt/format.h>

namespace tinct {

void RequestCount::add() {
    std::uint64_t made = total_;
    do {
        if (made == most_) {
            throw RequestsSpent();
        }
    } while (!total_.compare_exchange_weak(made, made + 1));
}

void Adapter::check_for_stray_output(const std::string& cause) {
    if (!process_) {
        return;
    }
    const std::string output =
        process_->listen(Seconds(checked_causes_.insert(cause).second ? 0.1 : 0));
    if (!output.empty()) {
        refuse("the adapter wrote more than one line for a request",
               "it wrote: " + shortened(output));
    }
}

std::string Adapter::finish() {
    const std::string ending = process_ ? process_->let_finish(Seconds(5)) : "";
    return ending.empty() ? "" : "at the end " + ending + "\n" + take_error_output();
}

Reply Adapter::reset(const std::string& test, const Selection& selection, const NetPointer& net) {
    if (std::exchange(net_, net) != net) {
        known_replies_.clear();
    }
    Reply reply =
        ask(fmt::format(R"({{"do":"reset","protocol":{},"test":{},"variant":{},"parameters":{}}})",
                        protocol_version, json_string(test), json_string(selection.variant),
                        parameters_json(*net)),
            options_.reset_timeout.value_or(options_.timeout));
    if (reply.kind != Reply::Kind::Done) {
        refuse("the adapter answered with a refusal or an event", reply.reason);
    }
    return reply;
}

Reply Adapter::perform(TransitionId transition, const std::string& label, Value time) {
    return ask(fmt::format(R"({{"do":"perform","transition":{},"label":{}{}}})",
                           json_string(net_->transitions[transition].name.text), label,
                           time.is_defined() ? R"(,"time":)" + json_of(time) : ""),
               options_.timeout);
}

Reply Adapter::wait(Seconds time) {
    Reply reply =
        ask(fmt::format(R"({{"do":"wait","seconds":{}}})", time.count()), options_.timeout, time);
    if (reply.kind == Reply::Kind::Refused) {
        refuse("the adapter answered with a refusal", reply.reason);
    }
    return reply;
}

std::string Adapter::take_error_output() {
    return std::exchange(last_words_, {}) + (process_ ? process_->take_error_output() : "");
}

Reply Adapter::ask(const std::string& request, Seconds timeout, Seconds wait) {
    seems_to_hang_ = false;
    checkpoint();
    requests_.add();
    if (!process_ && !options_.function) {
        process_.emplace(options_.command, job_);
    }
    const auto taken = [&, asked = std::chrono::steady_clock::now()] {
        return Seconds(std::chrono::steady_clock::now() - asked) - wait;
    };
    try {
        if (options_.log_line) {
            options_.log_line("> " + request);
        }
        const std::string line = exchange(request, timeout + wait);
        slowest_answer_ = std::max(slowest_answer_, taken());
        if (options_.log_line) {
            options_.log_line("< " + line);
        }
        return understand(line);
    } catch (...) {
        seems_to_hang_ = taken() > std::max(Seconds(1), 3 * slowest_answer_);
        discard_process();
        throw;
    }
}

std::string Adapter::exchange(const std::string& request, Seconds timeout) {
    return process_ ? process_->exchange(request, timeout) : options_.function(request, net_);
}

/// Tests pass through the same states again and again, and parsing is most of our work.
const Reply& Adapter::understand(const std::string& line) {
    constexpr std::size_t most_bytes = std::size_t{32} << 20U;
    if (const auto known = known_replies_.find(line); known != known_replies_.end()) {
        return known->second;
    }
    known_bytes_ += line.size();
    if (known_bytes_ > most_bytes) {
        known_replies_.clear();
        known_bytes_ = 0;
    }
    return known_replies_.emplace(line, read_reply(line, *net_)).first->second;
}

void Adapter::refuse(const std::string& cause, const std::string& detail) {
    discard_process();
    throw AdapterError(AdapterError::Kind::Nonsense, cause, detail);
}

void Adapter::discard_process() {
    last_words_ = take_error_output();
    process_.reset();
}

} // namespace tinct
