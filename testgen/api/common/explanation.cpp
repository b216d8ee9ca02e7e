#include "testgen/api/common/explanation.hpp"

#include "cpn/agents/agent_view.hpp"
#include "testgen/api/common/run_json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

std::string_view kind_key(Obstacle::Kind kind) {
    switch (kind) {
    case Obstacle::Kind::EmptyPlace:
        return "empty_place";
    case Obstacle::Kind::NoMatch:
        return "no_match";
    case Obstacle::Kind::MissingTokens:
        return "missing_tokens";
    case Obstacle::Kind::Guard:
        return "guard";
    case Obstacle::Kind::Inhibitor:
        return "inhibitor";
    default:
        return "preceded";
    }
}

} // namespace

std::vector<WaitingAgent> waiting_agents(const PreparedNet& net, const Marking& marking,
                                         const std::vector<ProcessId>& processes) {
    if (!net.agents) {
        return {};
    }
    const AgentView view(net);
    std::vector<WaitingAgent> agents;
    for (const auto& [actor, state, waits] : standstills(view, marking, processes)) {
        agents.push_back({view.actors()[actor].name, state, waits});
    }
    return agents;
}

std::vector<Obstacle> obstacles_beside_agents(const PreparedNet& net,
                                              const Explanation& explanation) {
    std::vector<Obstacle> obstacles = explanation.obstacles;
    if (net.agents) {
        std::erase_if(obstacles, [&](const Obstacle& obstacle) {
            return net.agents->participants.contains(
                net.transitions[obstacle.transition].name.text);
        });
    }
    return obstacles;
}

std::string cause_of(const PreparedNet& net, const Obstacle& obstacle) {
    const std::string place = obstacle.place ? net.places[*obstacle.place].name.text : "";
    switch (obstacle.kind) {
    case Obstacle::Kind::EmptyPlace:
        return place + " is empty";
    case Obstacle::Kind::NoMatch:
        return obstacle.place
                   ? fmt::format("{} has no token that matches {}", place, obstacle.subject)
                   : fmt::format("the value of {} does not match", obstacle.subject);
    case Obstacle::Kind::MissingTokens:
        return obstacle.held == 0
                   ? fmt::format("{} lacks {}", place, obstacle.subject)
                   : fmt::format("{} has only {} of {}", place, obstacle.held, obstacle.subject);
    case Obstacle::Kind::Guard:
        return fmt::format("the guard {} is false", obstacle.subject);
    case Obstacle::Kind::Inhibitor:
        return obstacle.subject.empty()
                   ? place + " is not empty"
                   : fmt::format("{} has {} or more tokens", place, obstacle.subject);
    default:
        return net.clock ? "other events come first, by time or by priority"
                         : "events of a higher priority come first";
    }
}

Json obstacles_json(const PreparedNet& net, const std::vector<Obstacle>& obstacles) {
    Json entries = Json::array();
    for (const Obstacle& obstacle : obstacles) {
        const PreparedTransition& transition = net.transitions[obstacle.transition];
        Json entry{{"transition", transition.name.text}, {"kind", kind_key(obstacle.kind)}};
        if (obstacle.place) {
            entry["place"] = net.places[*obstacle.place].name.text;
        }
        entry["subject"] = obstacle.subject;
        entry["cause"] = cause_of(net, obstacle);
        entry["binding"] = binding_json(transition, obstacle.values);
        entry["bindings"] = obstacle.bindings;
        entries.push_back(std::move(entry));
    }
    return entries;
}

} // namespace tinct
