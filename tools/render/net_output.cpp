#include "tools/render/net_output.hpp"

#include "cpn/agents/agent_view.hpp"
#include "cpn/ml/runtime/machine.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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

/// "with held = 4, next = 7, and 2 more bindings"
std::string binding_line(const PreparedTransition& transition, const Obstacle& obstacle) {
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < obstacle.values.size(); ++index) {
        if (obstacle.values[index].is_defined()) {
            parts.push_back(transition.variables[index] + " = " + excerpt(obstacle.values[index]));
        }
    }
    if (!parts.empty() && obstacle.bindings > 1) {
        parts.push_back("and " + counted(obstacle.bindings - 1, "more binding"));
    }
    return parts.empty() ? "" : "  with " + comma_separated(parts);
}

} // namespace

std::string marking_text(const PreparedNet& net, const Marking& marking) {
    constexpr std::size_t line_length = 76;
    Table table("ll");
    for (const auto& [place, tokens] : marking.marked()) {
        std::string heading = net.places[place].name.text;
        std::string line;
        for (const Multiset::Entry& entry : tokens.entries()) {
            const std::string term = to_string(Multiset({entry}));
            if (!line.empty() && line.size() + term.size() > line_length) {
                table.add({std::exchange(heading, ""), std::exchange(line, "") + " ++"});
            }
            line += (line.empty() ? "" : " ++ ") + term;
        }
        table.add({heading, line});
    }
    const std::string text = table.text("    ");
    return text.empty() ? "    (no tokens)\n" : text;
}

Json marking_json(const PreparedNet& net, const Marking& marking) {
    Json places = Json::object();
    for (PlaceId place = 0; place < net.places.size(); ++place) {
        places.set(net.places[place].name.text, to_string(marking[place]));
    }
    return places;
}

std::string obstacles_text(const PreparedNet& net, const std::vector<Obstacle>& obstacles) {
    constexpr std::ptrdiff_t most_shown = 5;
    Table table("ll");
    for (auto first = obstacles.begin(); first != obstacles.end();) {
        const PreparedTransition& transition = net.transitions[first->transition];
        const auto last = std::find_if(first, obstacles.end(), [&](const Obstacle& other) {
            return other.transition != first->transition;
        });
        for (auto obstacle = first; obstacle != first + std::min(last - first, most_shown);
             ++obstacle) {
            table.add({obstacle == first ? transition.name.text : "", cause_of(net, *obstacle)});
            if (const std::string binding = binding_line(transition, *obstacle); !binding.empty()) {
                table.add({"", binding});
            }
        }
        if (last - first > most_shown) {
            table.add({"", "and " + counted(static_cast<std::size_t>(last - first - most_shown),
                                            "more reason")});
        }
        first = last;
    }
    return table.text("    ");
}

std::string standstill_text(const PreparedNet& net, const Marking& marking,
                            const std::vector<ProcessId>& processes) {
    const AgentView view(net);
    Table table("ll");
    for (const auto& [actor, state, waits] : standstills(view, marking, processes)) {
        std::string heading = view.actors()[actor].name + " in " + state;
        if (waits.empty()) {
            table.add({heading, "has no transition"});
        }
        for (const std::string& wait : waits) {
            table.add({heading, (heading.empty() ? "or " : "needs ") + wait});
            heading.clear();
        }
    }
    return table.text("    ");
}

std::string why_stuck_text(const PreparedNet& net, const Marking& marking,
                           std::vector<Obstacle> obstacles,
                           const std::vector<ProcessId>& processes) {
    if (!net.agents) {
        return obstacles_text(net, obstacles);
    }
    std::erase_if(obstacles, [&](const Obstacle& obstacle) {
        return net.agents->participants.contains(net.transitions[obstacle.transition].name.text);
    });
    return standstill_text(net, marking, processes) + obstacles_text(net, obstacles);
}

Json obstacles_json(const PreparedNet& net, const std::vector<Obstacle>& obstacles) {
    Json entries = Json::array();
    for (const Obstacle& obstacle : obstacles) {
        const PreparedTransition& transition = net.transitions[obstacle.transition];
        Json entry = Json::object()
                         .set("transition", transition.name.text)
                         .set("kind", kind_key(obstacle.kind));
        if (obstacle.place) {
            entry.set("place", net.places[*obstacle.place].name.text);
        }
        entries.add(entry.set("subject", obstacle.subject)
                        .set("cause", cause_of(net, obstacle))
                        .set("binding", binding_json(transition, obstacle.values))
                        .set("bindings", obstacle.bindings));
    }
    return entries;
}

Json binding_json(const PreparedTransition& transition, std::span<const Value> values) {
    Json binding = Json::object();
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index].is_defined()) {
            binding.set(transition.variables[index], to_string(values[index]));
        }
    }
    return binding;
}

} // namespace tinct
