#include "statespace/check/explicit_engines.hpp"
#include "statespace/search/explore.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/render/finding.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

using Kind = Blockage::Kind;

/// What one of the three searches has to say.
struct Outcome {
    std::string summary;
    Json figures = Json::object();
    /// Enough for `--show` and `--pick`.
    std::vector<Finding> findings = {};
    std::size_t groups = 0;
    Limit limit = Limit::None;
};

std::string dead_markings_text(const StateGraph& graph, const DeadMarkings& dead) {
    const std::string states = counted(graph.state_count(), "state");
    if (dead.count() == 0) {
        return fmt::format("No dead marking in {}.\n", states);
    }
    const std::string deadlocks =
        dead.deadlocks.empty() ? "No deadlock" : counted(dead.deadlocks.size(), "deadlock");
    if (!graph.net().final_marking) {
        return fmt::format("{} in {}. The net has no 'final', so every dead marking counts.\n",
                           deadlocks, states);
    }
    return fmt::format("{} in {}. Of {}, {} {} final.\n", deadlocks, states,
                       counted(dead.count(), "dead marking"), grouped(dead.final.size()),
                       dead.final.size() == 1 ? "is" : "are");
}

std::uint64_t count_of(const Blockages& blockages, Kind kind) {
    std::uint64_t count = 0;
    for (const Blockage& group : blockages.groups) {
        count += group.kind == kind ? group.count : 0;
    }
    return count;
}

std::vector<std::string> mortal_names(const PreparedNet& net, const Blockages& blockages) {
    std::vector<std::string> names;
    for (const TransitionId transition : blockages.mortal_transitions) {
        names.push_back(net.transitions[transition].name.text);
    }
    return names;
}

std::string summary_of(const StateGraph& graph, const Blockages& blockages) {
    const PreparedNet& net = graph.net();
    const auto some = [&](Kind kind) {
        const std::uint64_t count = count_of(blockages, kind);
        if (count == 0) {
            return fmt::format("No {}.\n", kind_text(kind));
        }
        return kind == Kind::Livelock
                   ? counted(count, "livelock") + ".\n"
                   : fmt::format("Partly deadlocked in {}.\n", counted(count, "marking"));
    };
    std::string text = dead_markings_text(graph, blockages.dead);
    text += net.processes.empty() ? "" : some(Kind::PartialDeadlock);
    text += net.final_marking ? some(Kind::Livelock) : "";
    if (!blockages.mortal_transitions.empty()) {
        text += fmt::format("Note: these can die while the net runs on: {}.\n"
                            "Declare processes to learn whether that is a partial deadlock.\n",
                            comma_separated(mortal_names(net, blockages)));
    }
    if (!graph.is_complete() && blockages.groups.empty()) {
        text += "--search guided can find a deadlock beyond any limit on states.\n";
    }
    return text;
}

Outcome search_all(Job& job, const NetPointer& net) {
    const StateGraph graph = explore(net, job.search_options(), job.context);
    job.console.show_progress("looking for deadlocks");
    const Blockages blockages = find_blockages(graph, job.context);
    const std::vector<Growth> growth = fastest_growing(graph);
    Outcome outcome{
        partial_notice(graph.limit(), growth, "there may be deadlocks that it did not see") +
        summary_of(graph, blockages)};
    outcome.figures.set("states", graph.state_count())
        .set("dead_markings", blockages.dead.count())
        .set("deadlocks", blockages.dead.deadlocks.size())
        .set("partial_deadlocks", count_of(blockages, Kind::PartialDeadlock))
        .set("livelocks", count_of(blockages, Kind::Livelock))
        .set("groups", blockages.groups.size())
        .set("transitions_that_can_die", Json::array_of(mortal_names(*net, blockages)));
    set_completeness(outcome.figures, graph.limit(), growth, graph.is_complete());

    outcome.findings =
        findings_in(blockages, graph, std::max(job.arguments.show, job.arguments.pick.value_or(1)));
    outcome.groups = blockages.groups.size();
    outcome.limit = graph.limit();
    return outcome;
}

/// Such a search stops at one deadlock, so it is complete only when it shows that there is none.
void add_deadlock(Outcome& outcome, const PreparedNet& net, const std::optional<Run>& run,
                  const std::vector<Growth>& growth) {
    if (run) {
        outcome.findings.push_back({Kind::Deadlock, *run, unfinished_processes(net, run->last)});
    }
    outcome.groups = outcome.findings.size();
    outcome.figures.set("deadlocks", outcome.groups);
    set_completeness(outcome.figures, outcome.limit, growth, !run && outcome.limit == Limit::None);
}

Outcome search_first(Job& job, const NetPointer& net) {
    const Answers reached =
        OnTheFlyEngine(net, job.search_options()).answer({DeadlockQuery()}, job.context);
    const std::optional<Run>& run = reached.verdicts[0].evidence;
    const std::string states = counted(reached.states, "state");
    Outcome outcome{
        partial_notice(reached.limit, reached.growth, "there may be a deadlock beyond it")};
    outcome.summary +=
        run ? fmt::format("Stopped at the nearest deadlock, after {}.\n", states)
            : fmt::format(
                  "No deadlock in {}. --first does not look for livelocks or partial deadlocks.\n",
                  states);
    outcome.limit = reached.limit;
    outcome.figures.set("states", reached.states);
    add_deadlock(outcome, *net, run, reached.growth);
    return outcome;
}

Outcome search_at_random(Job& job, const NetPointer& net) {
    const WalkStyle style =
        job.arguments.search == "guided" ? WalkStyle::Guided : WalkStyle::Random;
    const WalkEngine engine(net, style, job.arguments.seed.value_or(1), job.search_options());
    const Answers search = engine.answer({DeadlockQuery()}, job.context);
    const std::optional<Run>& run = search.verdicts[0].evidence;
    const std::string effort = fmt::format("{} with {}", counted(search.walks, "walk"),
                                           counted(search.walked_steps, "step"));
    Outcome outcome{
        run ? fmt::format(
                  "{} found a deadlock. Its trace is shortened, but may not be the shortest.\n",
                  effort)
            : fmt::format(
                  "PARTIAL: {} found no deadlock, which does not show that there is none.\n",
                  effort)};
    outcome.limit = search.limit;
    outcome.figures.set("walks", search.walks).set("walked_steps", search.walked_steps);
    add_deadlock(outcome, *net, run, {});
    return outcome;
}

Outcome search(Job& job, const NetPointer& net) {
    if (!job.arguments.search.empty()) {
        return search_at_random(job, net);
    }
    return job.arguments.first ? search_first(job, net) : search_all(job, net);
}

} // namespace

ExitStatus run_deadlocks(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    claim_trace_files(job);
    const NetPointer net = job.prepare();
    Outcome outcome = search(job, net);

    std::string text = job.title() + "\n" + outcome.summary;
    Json findings = Json::array();
    const std::size_t shown = std::min(arguments.show, outcome.findings.size());
    for (std::size_t index = 0; index < shown; ++index) {
        if (arguments.json) {
            findings.add(finding_json(*net, outcome.findings[index]));
        } else {
            text += "\n" + finding_text(*net, outcome.findings[index], index + 1);
        }
    }
    if (shown < outcome.groups) {
        text +=
            fmt::format("\n{}; --show N lists N.\n", counted(outcome.groups - shown, "more group"));
    }
    std::optional<NamedRun> picked;
    if (const std::size_t pick = arguments.pick.value_or(1); pick <= outcome.findings.size()) {
        const Finding& finding = outcome.findings[pick - 1];
        picked.emplace(NamedRun{*net, arguments.selection, finding.run, outcome_text(*net, finding),
                                finding.stuck});
    }
    text += save_trace(job, picked, outcome.limit != Limit::None);
    console.print(arguments.json ? outcome.figures.set("findings", findings).text() : text);
    return status_after(outcome.limit, outcome.groups > 0);
}

} // namespace tinct
