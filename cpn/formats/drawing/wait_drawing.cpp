#include "cpn/formats/drawing/wait_drawing.hpp"

#include "cpn/source/encoding.hpp"
#include "cpn/text/quoting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace tinct {
namespace {

/// Quoted and centred.
std::string label_of_lines(const std::vector<std::string>& lines) {
    std::vector<std::string> quoted;
    for (const std::string& line : lines) {
        if (!line.empty()) {
            quoted.push_back(dot_string(" " + abridged(line, 40) + " "));
        }
    }
    return quoted.empty() ? R"("")" : fmt::to_string(fmt::join(quoted, R"( + "\n" + )"));
}

} // namespace

std::string wait_diagram(const WaitForGraph& graph) {
    std::string text = "digraph waits {\n"
                       "  graph [bgcolor=transparent, ranksep=0.25, nodesep=0.2];\n"
                       "  node [fontname=Verdana, fontsize=10, shape=box, height=0.3, "
                       "style=\"rounded,filled\", fillcolor=white];\n"
                       "  edge [fontname=Verdana, fontsize=9, arrowsize=0.7];\n";
    std::map<std::string, std::size_t> nodes;
    const auto node_of = [&](const std::string& name, const std::string& state, const char* kind) {
        const auto [entry, is_new] = nodes.try_emplace(name, nodes.size());
        if (is_new) {
            text += fmt::format("  n{} [label={}, tooltip=\" \", class={}];\n", entry->second,
                                label_of_lines({name, state}), kind);
        }
        return entry->second;
    };
    for (const auto& [name, state] : graph.stuck) {
        node_of(name, state.empty() ? "" : "in " + state, "stuck");
    }
    for (const auto& [waiter, awaited, reasons, is_for_message] : graph.arrows) {
        const std::size_t from = node_of(waiter, "", "stuck");
        const std::size_t to = node_of(awaited, "", "other");
        text +=
            fmt::format("  n{} -> n{} [label={}, class={}];\n", from, to, label_of_lines(reasons),
                        is_for_message ? "message, style=dashed" : "held");
    }
    return text + "}\n";
}

} // namespace tinct
