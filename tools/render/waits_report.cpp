#include "tools/render/waits_report.hpp"

#include "tools/render/net_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tinct {
namespace {

/// Tables about the model are cut short at this many rows, unless --show asks for more.
constexpr std::size_t usual_rows = 20;

// In the order of `WaitCycle::Kind`.
constexpr std::array kind_words{"potential deadlock", "cycle with a way out", "logical error",
                                "cycle with an over-involved agent"};

std::string few_names(const std::set<ActorId>& actors, const AgentView& view) {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> names = actor_names(actors, view);
    if (names.size() > most_named) {
        names.resize(most_named - 1);
        names.push_back(grouped(actors.size() - names.size()) + " more");
    }
    return names.empty() ? "no agent" : comma_separated(names);
}

class WaitsWriter {
public:
    WaitsWriter(const WaitsResult& report, std::size_t most_shown)
        : report_(report), view_(report.view), most_shown_(most_shown),
          most_rows_(std::max(most_shown, usual_rows)) {}

    std::string holds_text() const {
        const auto& [table, requirements, is_complete] = report_.holds;
        if (table.paths.empty()) {
            return {};
        }
        Table rows("lll");
        rows.add({"agent", "path", "resources"});
        // Paths that differ only in states without resources would fill the table.
        std::set<std::pair<ActorId, std::vector<std::string>>> seen;
        for (const ControlPath& path : table.paths) {
            const std::vector<std::string> resources = resources_on(path, view_);
            if (!resources.empty() && seen.emplace(path.actor, resources).second &&
                seen.size() <= most_rows_) {
                rows.add({view_.actors()[path.actor].name, path.name, comma_separated(resources)});
            }
        }
        return "\nHold and wait\n" + rows.text() + rest_text(seen.size(), most_rows_) +
               fmt::format("{}{}.\n", is_complete ? "" : "At least ",
                           counted(requirements.size(), "circular wait")) +
               findings_text(0, requirements.size());
    }

    std::string state_waits_text() const {
        const StateWaits& waits = report_.waits;
        if (waits.events.empty()) {
            return {};
        }
        Table rows("lll");
        rows.add({"event", "produced by", "consumed by"});
        for (const EventParties& event :
             std::span(waits.events).first(std::min(waits.events.size(), most_rows_))) {
            const Channel& channel = view_.agents().channels[event.channel];
            const bool is_external = channel.kind == Channel::Kind::External;
            rows.add({channel.name.text,
                      is_external ? "the environment" : few_names(event.producers, view_),
                      few_names(event.consumers, view_)});
        }
        Table kinds("rl");
        for (std::size_t kind = 0; kind < kind_words.size(); ++kind) {
            if (const auto count =
                    std::ranges::count(waits.cycles, WaitCycle::Kind(kind), &WaitCycle::kind)) {
                kinds.add({grouped(count), kind_words.at(kind)});
            }
        }
        return "\nState waits\n" + rows.text() + rest_text(waits.events.size(), most_rows_) +
               fmt::format("The state-wait graph has {} with {}, and {}{}.\n",
                           counted(waits.vertices, "state"), counted(waits.edges, "edge"),
                           waits.is_complete && waits.are_others_complete ? "" : "at least ",
                           counted(waits.cycles.size(), "cycle")) +
               kinds.text() +
               findings_text(report_.holds.requirements.size(), report_.verdicts.size());
    }

private:
    /// The confirmed come first, and the refuted last.
    std::string findings_text(std::size_t first, std::size_t last) const {
        std::string text;
        std::size_t shown = 0;
        for (const CycleVerdict::Result result :
             {CycleVerdict::Result::Confirmed, CycleVerdict::Result::Undecided,
              CycleVerdict::Result::Unchecked, CycleVerdict::Result::Refuted}) {
            for (std::size_t position = first; position < last; ++position) {
                if (report_.verdicts[position].result == result && shown++ < most_shown_) {
                    text += "\n" + finding_text(position);
                }
            }
        }
        return text + rest_text(last - first, most_shown_);
    }

    std::string finding_text(std::size_t position) const {
        const std::vector<TestRequirement>& requirements = report_.holds.requirements;
        std::string kind = "circular wait";
        std::string table;
        if (position < requirements.size()) {
            table = requirement_text(requirements[position], report_.holds.table, view_);
        } else {
            const WaitCycle& cycle = report_.waits.cycles[position - requirements.size()];
            kind = kind_words.at(static_cast<std::size_t>(cycle.kind));
            table = cycle_text(cycle);
        }
        const auto& [result, reason, run] = report_.verdicts[position];
        if (!run) {
            return fmt::format("{}. A {}, {}{}.\n{}", position + 1, kind, result_word(result),
                               reason.empty() ? "" : ": " + reason, table);
        }
        return fmt::format("{}. A {}, CONFIRMED after {}.\n{}{}{}", position + 1, kind,
                           counted(run->steps.size(), "step"), table,
                           run->steps.empty() ? "" : "  reached by\n" + run_text(view_.net(), *run),
                           "  where\n" +
                               waiting_text(waiting_agents(view_.net(), run->last,
                                                           report_.processes_in(position))));
    }

    std::string cycle_text(const WaitCycle& cycle) const {
        Table rows("ll");
        for (std::size_t index = 0; index < cycle.waits.size(); ++index) {
            const auto& [actor, state, channel, is_sending] = cycle.waits[index];
            const Actor& waiter = view_.actors()[actor];
            const Actor& next = view_.actors()[cycle.waits[(index + 1) % cycle.waits.size()].actor];
            rows.add(
                {waiter.name + " in " + waiter.chart->states[state].name.text,
                 fmt::format("waits for {} to {} {}", next.name, is_sending ? "receive" : "send",
                             view_.agents().channels[channel].name.text)});
        }
        return rows.text("    ");
    }

    const WaitsResult& report_;
    const AgentView& view_;
    std::size_t most_shown_;
    std::size_t most_rows_;
};

} // namespace

std::string seconds_text(double seconds) {
    return fmt::format("{:.9g} s", seconds);
}

std::string requirement_text(const TestRequirement& requirement, const RequirementTable& table,
                             const AgentView& view) {
    Table rows("lllrlrr");
    rows.add({"agent", "path", "holds", "for", "requests", "starts at", "deadlocked after"});
    for (const Hold& hold : requirement) {
        rows.add({view.actors()[hold.actor].name, table.paths[hold.path].name,
                  view.agents().resources[hold.held].name.text, seconds_text(hold.usage),
                  view.agents().resources[hold.requested].name.text, seconds_text(hold.start),
                  seconds_text(hold.blocked_after)});
    }
    return rows.text("    ");
}

std::string waits_text(const WaitsResult& report, std::size_t most_shown) {
    const WaitsWriter writer(report, most_shown);
    std::vector<std::string> counts;
    for (const CycleVerdict::Result result : cycle_results) {
        if (const std::size_t count = report.count(result)) {
            counts.push_back(fmt::format("{} {}", grouped(count), result_word(result)));
        }
    }
    std::string text = writer.holds_text() + writer.state_waits_text() + "\n";
    if (!report.is_complete()) {
        text +=
            "PARTIAL: the shortest cycles are listed, and there may be more; see --max-cycles.\n";
    }
    text += counts.empty() ? "No cycle was found.\n" : "In all: " + comma_separated(counts) + ".\n";
    if (report.count(CycleVerdict::Result::Confirmed) == 0) {
        text += "Agents can also block without such a cycle. Only 'tinct deadlocks' can rule that "
                "out.\n";
    }
    return text;
}

} // namespace tinct
