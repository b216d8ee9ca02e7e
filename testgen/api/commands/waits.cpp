#include "testgen/api/commands/waits.hpp"

#include "testgen/api/common/run_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tinct {
namespace {

/// In the order of `WaitCycle::Kind`.
constexpr std::array cycle_kind_keys{"potential_deadlock", "way_out", "logical_error",
                                     "over_involved"};

/// In the order of the verdicts.
std::vector<CandidateCycle> candidate_cycles(const WaitsResult& result) {
    std::vector<CandidateCycle> candidates;
    const auto add = [&](const auto& members) {
        CandidateCycle& candidate = candidates.emplace_back();
        for (const auto& member : members) {
            candidate.emplace_back(member.actor, member.state);
        }
    };
    std::ranges::for_each(result.holds.requirements, add);
    std::ranges::for_each(result.waits.cycles, add, &WaitCycle::waits);
    return candidates;
}

Json verdict_json(const WaitsResult& result, std::size_t position) {
    const CycleVerdict& verdict = result.verdicts[position];
    Json entry{{"number", position + 1},
               {"verdict", result_word(verdict.result)},
               {"reason", verdict.reason}};
    if (verdict.run) {
        set_run(entry, *result.net, *verdict.run);
    }
    return entry;
}

Json actor_json(const AgentView& view, ActorId actor, StateIndex state) {
    const Actor& who = view.actors()[actor];
    return {{"agent", who.name}, {"state", who.chart->states[state].name.text}};
}

Json hold_json(const Hold& hold, const WaitsResult& result) {
    const AgentView& view = result.view;
    Json member = actor_json(view, hold.actor, hold.state);
    member["path"] = result.holds.table.paths[hold.path].name;
    member["holds"] = view.agents().resources[hold.held].name.text;
    member["usage"] = hold.usage;
    member["requests"] = view.agents().resources[hold.requested].name.text;
    member["start"] = hold.start;
    member["deadlocked_after"] = hold.blocked_after;
    return member;
}

void set_holds(Json& report, const WaitsResult& result) {
    const AgentView& view = result.view;
    Json& paths = report["paths"] = Json::array();
    for (const ControlPath& path : result.holds.table.paths) {
        paths.push_back({{"agent", view.actors()[path.actor].name},
                         {"path", path.name},
                         {"resources", resources_on(path, view)}});
    }
    Json& requirements = report["requirements"] = Json::array();
    for (std::size_t position = 0; position < result.holds.requirements.size(); ++position) {
        Json entry = verdict_json(result, position);
        for (const Hold& hold : result.holds.requirements[position]) {
            entry["members"].push_back(hold_json(hold, result));
        }
        requirements.push_back(std::move(entry));
    }
}

Json wait_json(const StateWait& wait, const AgentView& view) {
    Json member = actor_json(view, wait.actor, wait.state);
    member["event"] = view.agents().channels[wait.channel].name.text;
    member["sends"] = wait.is_sending;
    return member;
}

void set_state_waits(Json& report, const WaitsResult& result) {
    const AgentView& view = result.view;
    Json& events = report["events"] = Json::array();
    for (const auto& [channel, producers, consumers] : result.waits.events) {
        events.push_back({{"event", view.agents().channels[channel].name.text},
                          {"producers", actor_names(producers, view)},
                          {"consumers", actor_names(consumers, view)}});
    }
    Json& cycles = report["cycles"] = Json::array();
    std::size_t position = result.holds.requirements.size();
    for (const WaitCycle& cycle : result.waits.cycles) {
        Json entry = verdict_json(result, position++);
        entry["kind"] = cycle_kind_keys.at(static_cast<std::size_t>(cycle.kind));
        for (const StateWait& wait : cycle.waits) {
            entry["members"].push_back(wait_json(wait, view));
        }
        cycles.push_back(std::move(entry));
    }
}

} // namespace

std::size_t WaitsResult::count(CycleVerdict::Result result) const {
    return std::ranges::count(verdicts, result, &CycleVerdict::result);
}

std::vector<ProcessId> WaitsResult::processes_in(std::size_t position) const {
    const CandidateCycle candidate = candidate_cycles(*this)[position];
    std::set<ProcessId> processes;
    for (const auto& [actor, state] : candidate) {
        if (const std::optional<ProcessId> process = view.process_of(actor)) {
            processes.insert(*process);
        }
    }
    return {processes.begin(), processes.end()};
}

WaitsResult analyse_waits(const WaitsRequest& request, Context& context) {
    const NetPointer net = request.input.prepare_agents();
    const AgentView view(*net);
    const AgentStructure structure(view);
    WaitsResult result{net, view, analyse_holds(structure, request.most_cycles),
                       analyse_state_waits(structure, request.most_cycles)};
    const std::vector<CandidateCycle> candidates = candidate_cycles(result);
    result.verdicts = request.static_only
                          ? std::vector<CycleVerdict>(candidates.size())
                          : examine(candidates, net, structure, request.search, context);
    return result;
}

std::string_view result_word(CycleVerdict::Result result) {
    constexpr std::array words{"unchecked", "confirmed", "refuted", "undecided"};
    return words.at(static_cast<std::size_t>(result));
}

std::vector<std::string> resources_on(const ControlPath& path, const AgentView& view) {
    std::vector<std::string> names;
    for (const Stay& stay : path.stays) {
        for (const std::size_t resource : stay.acquired) {
            names.push_back(view.agents().resources[resource].name.text);
        }
    }
    return names;
}

std::vector<std::string> actor_names(const std::set<ActorId>& actors, const AgentView& view) {
    std::vector<std::string> names;
    for (const ActorId actor : actors) {
        names.push_back(view.actors()[actor].name);
    }
    return names;
}

Json json_of(const WaitsResult& result) {
    Json report{{"complete", result.is_complete()}};
    for (const CycleVerdict::Result verdict : cycle_results) {
        report[std::string(result_word(verdict))] = result.count(verdict);
    }
    set_holds(report, result);
    set_state_waits(report, result);
    return report;
}

} // namespace tinct
