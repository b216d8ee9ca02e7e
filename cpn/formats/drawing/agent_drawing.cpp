#include "cpn/formats/drawing/agent_drawing.hpp"

#include "cpn/text/quoting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace tinct {
namespace {

constexpr std::string_view start_style = "shape=point, width=0.16";
constexpr std::string_view bar_style =
    R"(shape=box, style=filled, fillcolor=black, label="", height=0.06, width=0.9)";

/// Quoted, and broken into lines that suit an arrow or a box.
std::string caption(const std::string& text) {
    constexpr std::size_t width = 30;
    std::string lines;
    std::istringstream paragraphs(text);
    for (std::string paragraph; std::getline(paragraphs, paragraph); lines += '\n') {
        std::istringstream words(paragraph);
        std::size_t length = 0;
        for (std::string word; words >> word; length += word.size() + 1) {
            const bool breaks = length > 0 && (length + word.size() > width || word == "/");
            lines += length == 0 ? "" : breaks ? "\n" : " ";
            lines += word;
            length = breaks ? 0 : length;
        }
    }
    return dot_string(std::ranges::count(lines, '\n') == 1 ? lines.substr(0, lines.size() - 1)
                                                           : lines);
}

std::string written_text(const Expression& expression) {
    return on_one_line(as_written(expression.span).text());
}

std::string listed(const std::vector<Expression>& expressions) {
    std::vector<std::string> texts;
    std::ranges::transform(expressions, std::back_inserter(texts), written_text);
    return fmt::to_string(fmt::join(texts, ", "));
}

std::string message_caption(const Message& message) {
    return message.channel.text +
           (message.arguments.empty() ? "" : "(" + listed(message.arguments) + ")") +
           (message.address ? " to " + written_text(*message.address) : "");
}

class AgentDrawer {
public:
    AgentDrawer(const AgentNet& agents, bool shows_activities)
        : agents_(agents), shows_activities_(shows_activities) {}

    std::string draw() {
        text_ = "digraph agents {\n  graph [fontname=Verdana, labeljust=l, newrank=true, "
                "ranksep=0.35, nodesep=0.45];\n"
                "  node [fontname=Verdana, fontsize=11, height=0.35];\n"
                "  edge [fontname=Verdana, fontsize=10, arrowhead=vee, arrowsize=0.7];\n";
        for (const Chart& chart : agents_.charts) {
            draw_agent(chart);
        }
        for (const auto& [channel, sender] : senders_) {
            for (auto [receiver, last] = receivers_.equal_range(channel); receiver != last;
                 ++receiver) {
                text_ += fmt::format(
                    "  n{} -> n{} [style=dashed, color=\"#3b6fb6\", constraint=false];\n", sender,
                    receiver->second);
            }
        }
        return text_ + "}\n";
    }

private:
    std::size_t add_node(std::string_view style, const std::string& label = {}) {
        text_ += fmt::format("    n{} [{}{}];\n", nodes_, style,
                             label.empty() ? "" : ", label=" + caption(label));
        return nodes_++;
    }

    void add_arrow(std::size_t from, std::size_t to, const std::string& label = {}) {
        text_ += fmt::format("    n{} -> n{}{};\n", from, to,
                             label.empty() ? "" : " [label=" + caption(label) + "]");
    }

    /// Graphviz would draw the loops of one state through each other's labels, but not through
    /// nodes.
    void add_transition(std::size_t from, std::size_t to, const Edge& edge, const std::string& id) {
        if (from != to || edge.text.empty()) {
            text_ += fmt::format("    n{} -> n{} [id=\"{}\", label={}];\n", from, to, id,
                                 caption(edge.text));
            return;
        }
        const std::size_t label = add_node(
            fmt::format(R"(shape=plain, fontsize=10, class=loop, id="{}-label")", id), edge.text);
        text_ += fmt::format("    n{0} -> n{1} [id=\"{2}-start\", dir=none];\n"
                             "    n{0} -> n{1} [id=\"{2}\", dir=back, arrowtail=vee];\n",
                             from, label, id);
    }

    void draw_agent(const Chart& chart) {
        const Agent& agent = chart.agent;
        const std::string index = agent.index ? fmt::format(" ({} : {})", agent.index->name.text,
                                                            agent.index->colour_set.text)
                                              : "";
        text_ +=
            fmt::format("  subgraph cluster{} {{\n    label={}; style=rounded; color=gray50;\n",
                        nodes_, dot_string(agent.name.text + index));
        const auto number = &chart - agents_.charts.data();
        std::map<std::string, std::size_t> states;
        for (const AgentState& state : agent.states) {
            states[state.name.text] =
                draw_state(state, fmt::format("a{}-s{}", number, &state - agent.states.data()));
        }
        for (const Edge& edge : agent.edges) {
            const std::size_t first = gather(edge.from, states, false);
            const std::size_t last = gather(edge.to, states, true);
            if (shows_activities_) {
                draw_activities(edge, first, last);
            } else {
                add_transition(first, last, edge,
                               fmt::format("a{}-e{}", number, &edge - agent.edges.data()));
            }
        }
        text_ += "  }\n";
    }

    std::size_t draw_state(const AgentState& state, const std::string& id) {
        std::string label = state.name.text;
        for (const Name& resource : state.uses) {
            label += (&resource == state.uses.data() ? "\nuses " : ", ") + resource.text;
        }
        label += state.time ? "\nfor " + written_text(*state.time) : "";
        const std::size_t node = add_node(
            fmt::format(
                R"(shape=box, style="rounded,filled", fillcolor="#f3f0e4", peripheries={}, )"
                R"(id="{}")",
                state.is_final ? 2 : 1, id),
            label);
        if (state.is_initial) {
            add_arrow(add_node(start_style), node);
        }
        return node;
    }

    /// The one state, or a bar that stands for them all.
    std::size_t gather(const std::vector<Name>& names,
                       const std::map<std::string, std::size_t>& states, bool is_fork) {
        if (names.size() == 1) {
            return states.at(names[0].text);
        }
        const std::size_t bar = add_node(bar_style);
        for (const Name& name : names) {
            add_arrow(is_fork ? bar : states.at(name.text), is_fork ? states.at(name.text) : bar);
        }
        return bar;
    }

    void draw_activities(const Edge& edge, std::size_t first, std::size_t last) {
        const EdgeCondition& condition = edge.condition;
        std::string guard = edge.is_else ? "[else]" : "";
        guard += condition.guards.empty() ? "" : "[" + listed(condition.guards) + "]";
        std::size_t current = first;
        const auto go_to = [&](std::size_t node) {
            add_arrow(std::exchange(current, node), node, std::exchange(guard, {}));
        };
        if (condition.trigger) {
            const std::size_t node = add_node(R"(shape=box, style=filled, fillcolor="#dce8f8")",
                                              "receive " + message_caption(*condition.trigger));
            receivers_.emplace(condition.trigger->channel.text, node);
            add_arrow(std::exchange(current, node), node);
        } else if (condition.timer != EdgeCondition::Timer::None) {
            const std::size_t node = add_node("shape=ellipse", "timeout");
            add_arrow(std::exchange(current, node), node);
        }
        for (const EdgeAction& action : edge.actions) {
            if (const auto* assignment = std::get_if<Assignment>(&action)) {
                go_to(add_node("shape=box, style=rounded", assignment->variable.text + " := " +
                                                               written_text(assignment->value)));
            } else {
                const auto& message = std::get<Message>(action);
                go_to(add_node(R"(shape=cds, style=filled, fillcolor="#dce8f8", margin="0.16,0.1")",
                               "send " + message_caption(message)));
                senders_.emplace(message.channel.text, current);
            }
        }
        go_to(last);
    }

    const AgentNet& agents_;
    bool shows_activities_;
    std::string text_;
    std::size_t nodes_ = 0;
    /// By channel.
    std::multimap<std::string, std::size_t> senders_;
    std::multimap<std::string, std::size_t> receivers_;
};

} // namespace

std::string state_diagram(const AgentNet& agents) {
    return AgentDrawer(agents, false).draw();
}

std::string activity_diagram(const AgentNet& agents) {
    return AgentDrawer(agents, true).draw();
}

} // namespace tinct
