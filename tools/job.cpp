#include "tools/job.hpp"

#include "cpn/agents/facts.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/source/atomic_file.hpp"
#include "tools/output/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

namespace tinct {
namespace {

std::atomic<bool> interrupted = false;

void note_interrupt(int /*signal*/) {
    interrupted = true;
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

} // namespace

Job::Job(const Arguments& job_arguments, Console& job_console)
    : arguments(job_arguments), console(job_console), net(load_net(arguments.net)),
      workers(arguments.threads) {}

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

SearchOptions Job::search_options(std::string unit) const {
    SearchOptions options{arguments.max_states, arguments.max_memory, {}, &interrupted};
    if (arguments.time_limit) {
        options.deadline = started + std::chrono::duration_cast<std::chrono::nanoseconds>(
                                         std::chrono::duration<double>(*arguments.time_limit));
    }
    options.on_progress = [this, unit = std::move(unit)](const Progress& progress) {
        if (console.wants_progress()) {
            console.show_progress(unit.empty() ? fmt::format("exploring: {} states, {} arcs",
                                                             grouped(progress.states),
                                                             grouped(progress.arcs))
                                               : "simulating: " + counted(progress.states, unit));
        }
    };
    return options;
}

GenerationOptions Job::generation_options(std::string activity) const {
    GenerationOptions options{search_options()};
    options.most_listed = arguments.show;
    options.drops_redundant = arguments.drop_redundant;
    options.progress.on_phase = [this](std::string_view phase) {
        console.show_progress(phase);
    };
    options.progress.on_covered = [this, activity = std::move(activity)](std::size_t covered,
                                                                         std::size_t items) {
        if (console.wants_progress()) {
            console.show_progress(fmt::format("{}: {} of {} items covered", activity,
                                              grouped(covered), grouped(items)));
        }
    };
    return options;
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

void check_output(const std::string& output, const std::vector<std::string>& inputs,
                  std::string_view what) {
    std::error_code absent;
    const auto is_output = [&](const std::string& file) {
        return std::filesystem::equivalent(file, output, absent);
    };
    if (std::ranges::any_of(inputs, is_output)) {
        throw InputError(whole(output), fmt::format("the output would overwrite the {}", what));
    }
    if (!output.empty() && !std::filesystem::is_other(output, absent)) {
        const AtomicFile trial(output);
    }
}

std::vector<std::string> files_of(const Net& net) {
    std::vector<std::string> files = net.included_files;
    files.push_back(net.file);
    return files;
}

void Job::check_output() const {
    tinct::check_output(arguments.output, files_of(net), "net");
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
