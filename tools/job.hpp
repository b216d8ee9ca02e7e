#pragma once

#include "testgen/generate.hpp"
#include "tools/arguments.hpp"
#include "tools/output/console.hpp"
#include "tools/output/json.hpp"
#include "tools/outputs.hpp"

namespace tinct {

/// What every command needs: its arguments, the net, the threads, the limits, the console and
/// its outputs.
class Job {
public:
    Job(const Arguments& job_arguments, Console& job_console);

    /// Also prints the net's warnings.
    NetPointer prepare(const Net& changed_net, const Selection& selection) const;
    NetPointer prepare(const Selection& selection) const { return prepare(net, selection); }
    NetPointer prepare() const { return prepare(arguments.selection); }

    /// For `Facts`. Refuses a net without agents.
    NetPointer prepare_agents() const;

    /// The limits, with progress on the console. The time limit counts from the job's start.
    /// Work that stores no states counts some other `unit`.
    SearchOptions search_options(std::string unit = {}) const;
    GenerationOptions generation_options(std::string activity) const;

    /// "nets/trolleys.tinct, variant CPN1, Threshold=10"
    std::string title(const Selection& selection) const;
    std::string title() const { return title(arguments.selection); }

    const Arguments& arguments;
    Console& console;
    const std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
    const Net net;
    Workers workers;
    /// They spare the net.
    Outputs outputs;
};

/// Sets `complete`, and `limit` and `growing_places` when one was reached.
void set_completeness(Json& report, Limit limit, const std::vector<Growth>& growth,
                      bool is_complete);

/// Sets `file`, and as far as they are known `element`, `line` and `column`.
void set_location(Json& entry, const Span& where);

/// The lines that mark a result as partial, or nothing.
std::string partial_notice(Limit limit, const std::vector<Growth>& growth,
                           std::string_view consequence);

ExitStatus status_after(Limit limit, bool has_finding = false);

/// From now on the first Ctrl-C stops a search cleanly. A second, or one before any search, ends
/// the program.
void catch_interrupt();
/// From now on Ctrl-C ends the program, as it should at a prompt.
void release_interrupt();

} // namespace tinct
