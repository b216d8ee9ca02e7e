#pragma once

#include "statespace/search/search_options.hpp"
#include "testgen/generate/generate.hpp"
#include "tools/cli/arguments.hpp"
#include "tools/cli/outputs.hpp"
#include "tools/render/console.hpp"
#include "tools/render/json.hpp"

namespace tinct {

/// What every command needs: its arguments, the net, the threads, the limits, the console and
/// its outputs.
class Job {
public:
    Job(const Arguments& job_arguments, Console& job_console, Context& job_context);

    /// Also prints the net's warnings.
    NetPointer prepare(const Net& changed_net, const Selection& selection) const;
    NetPointer prepare(const Selection& selection) const { return prepare(net, selection); }
    NetPointer prepare() const { return prepare(arguments.selection); }

    /// For `AgentStructure`. Refuses a net without agents.
    NetPointer prepare_agents() const;

    SearchOptions search_options() const { return {arguments.max_states}; }
    GenerationOptions generation_options() const;

    /// "nets/trolleys.tinct, variant CPN1, Threshold=10"
    std::string title(const Selection& selection) const;
    std::string title() const { return title(arguments.selection); }

    const Arguments& arguments;
    Console& console;
    Context& context;
    const Net net;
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

/// The threads and the limits of the command line, with progress on the console.
ContextOptions context_options(const Arguments& arguments, Console& console);

/// "stopped at the time limit"
std::string_view cause_of(Limit limit);

/// From now on the first Ctrl-C is a limit like any other. A second ends the program.
void catch_interrupt();
/// From now on Ctrl-C ends the program, as it should at a prompt.
void release_interrupt();

} // namespace tinct
