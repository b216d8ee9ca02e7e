#include "tools/render/net_output.hpp"

#include "cpn/ml/runtime/machine.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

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

std::string waiting_text(const std::vector<WaitingAgent>& agents) {
    Table table("ll");
    for (const auto& [name, state, needs] : agents) {
        std::string heading = name + " in " + state;
        if (needs.empty()) {
            table.add({heading, "has no transition"});
        }
        for (const std::string& need : needs) {
            table.add({heading, (heading.empty() ? "or " : "needs ") + need});
            heading.clear();
        }
    }
    return table.text("    ");
}

std::string explanation_text(const PreparedNet& net, const Explanation& explanation) {
    return waiting_text(explanation.agents) +
           obstacles_text(net, obstacles_beside_agents(net, explanation));
}

} // namespace tinct
