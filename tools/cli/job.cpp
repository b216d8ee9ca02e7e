#include "tools/cli/job.hpp"

#include "cpn/agents/agent_structure.hpp"
#include "cpn/formats/load.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace tinct {
namespace {

std::atomic<bool> interrupted = false;

void note_interrupt(int /*signal*/) {
    interrupted = true;
    constexpr std::string_view advice = "\nStopping. Another Ctrl-C ends it without a result.\n";
    const int outer_errno = errno;
    std::ignore = write(STDERR_FILENO, advice.data(), advice.size());
    errno = outer_errno;
}

std::string progress_text(const Progress& progress) {
    using Activity = Progress::Activity;
    const std::string share =
        fmt::format("{} of {}", grouped(progress.done), grouped(progress.all));
    switch (progress.activity) {
    case Activity::Exploring:
        return fmt::format("exploring: {} states, {} arcs", grouped(progress.done),
                           grouped(progress.other));
    case Activity::Walking:
        return "simulating: " + counted(progress.done, "step");
    case Activity::Sampling:
        return "simulating: " + counted(progress.done, "run");
    case Activity::Generating:
        return fmt::format("generating: {} items covered", share);
    case Activity::Replaying:
        return fmt::format("replaying: {} items covered", share);
    case Activity::Mutating:
        return "mutating: " + share;
    case Activity::Testing:
        return fmt::format("running: {} tests, {} not passed", share, grouped(progress.other));
    default:
        return std::string(progress.phase);
    }
}

} // namespace

Job::Job(const Arguments& job_arguments, Console& job_console, Context& job_context)
    : arguments(job_arguments), console(job_console), context(job_context),
      net(load_net(arguments.net)), outputs(console) {
    outputs.protect_net(net);
}

NetPointer Job::prepare(const Net& changed_net, const Selection& selection) const {
    NetPointer prepared = tinct::prepare(changed_net, selection);
    for (const Diagnostic& warning : prepared->warnings) {
        console.print_error(render(warning));
    }
    return prepared;
}

NetPointer Job::prepare_agents() const {
    if (!net.agents || net.agents->charts.empty()) {
        throw InputError(whole(net.file), "this command is for agents, and the net has none",
                         {"'tinct deadlocks' and 'tinct simulate' work on any net"});
    }
    return prepare(with_questions(net), arguments.selection);
}

std::string_view cause_of(Limit limit) {
    switch (limit) {
    case Limit::States:
        return "stopped at the limit on states";
    case Limit::Memory:
        return "stopped at the limit on memory";
    case Limit::Time:
        return "stopped at the time limit";
    default:
        return "was interrupted";
    }
}

ContextOptions context_options(const Arguments& arguments, Console& console) {
    ContextOptions options{arguments.threads, {arguments.max_memory, {}, &interrupted}};
    if (arguments.time_limit) {
        const std::chrono::duration<double> time(*arguments.time_limit);
        options.limits.deadline = std::chrono::steady_clock::now() +
                                  std::chrono::duration_cast<std::chrono::nanoseconds>(time);
    }
    options.on_progress = [&console](const Progress& progress) {
        if (progress.activity == Progress::Activity::Phase || console.wants_progress()) {
            console.show_progress(progress_text(progress));
        }
    };
    return options;
}

GenerationOptions Job::generation_options() const {
    return {search_options(), {}, arguments.show, arguments.drop_redundant};
}

std::string Job::title(const Selection& selection) const {
    std::vector<std::string> words{arguments.net};
    if (!selection.variant.empty()) {
        words.push_back("variant " + selection.variant);
    }
    words.insert(words.end(), selection.settings.begin(), selection.settings.end());
    return comma_separated(words);
}

void set_completeness(Json& report, Limit limit, const std::vector<Growth>& growth,
                      bool is_complete) {
    report.set("complete", is_complete);
    if (limit == Limit::None) {
        return;
    }
    Json places = Json::array();
    for (const auto& [place, tokens, colours] : growth) {
        places.add(
            Json::object().set("place", place).set("tokens", tokens).set("colours", colours));
    }
    report.set("limit", to_string(limit)).set("growing_places", places);
}

void set_location(Json& entry, const Span& where) {
    const Span span = as_written(where);
    if (!span.source) {
        return;
    }
    entry.set("file", span.source->file);
    if (!span.source->element.empty()) {
        entry.set("element", span.source->element);
    }
    if (!span.source->text.empty()) {
        entry.set("line", span.position().line).set("column", span.position().column);
    }
}

std::string partial_notice(Limit limit, const std::vector<Growth>& growth,
                           std::string_view consequence) {
    if (limit == Limit::None) {
        return {};
    }
    std::vector<std::string> places;
    for (const auto& [place, tokens, colours] : growth) {
        places.push_back(
            fmt::format("{} ({}{})", place, counted(tokens, "token"),
                        colours > 1 ? "; " + counted(colours, "colour") + " so far" : ""));
    }
    return fmt::format("PARTIAL: the search {}, so {}.\n", cause_of(limit), consequence) +
           (places.empty() ? "" : "Growing fastest: " + comma_separated(places) + ".\n");
}

ExitStatus status_after(Limit limit, bool has_finding) {
    if (has_finding) {
        return ExitStatus::Finding;
    }
    return limit == Limit::None ? ExitStatus::Done : ExitStatus::Partial;
}

void catch_interrupt() {
    struct sigaction action {};
    action.sa_handler = note_interrupt;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
}

void release_interrupt() {
    std::signal(SIGINT, SIG_DFL);
}

} // namespace tinct
