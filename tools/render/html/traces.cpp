#include "tools/render/html/traces.hpp"

#include "testgen/suite/export/sequence_diagram.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

constexpr std::size_t most_unfolded_steps = 12;
/// A longer run is left to the player.
constexpr std::size_t most_diagram_steps = 200;

} // namespace

std::string Traces::add(Trace trace, const PreparedNet& net, const Run& run) {
    trace.part = part_of(net, {}, run);
    trace.part.tests[0].name = trace.name;
    trace.part.tests[0].loop = run.loop;
    traces_.push_back(std::move(trace));
    return fmt::format("<p><button class=\"primary\" data-collection=\"{}\">{}</button></p>\n",
                       parts_ + traces_.size() - 1,
                       run.steps.empty() ? "Show the initial marking"
                                         : "Play " + counted(run.steps.size(), "step"));
}

std::string sequence_html(const PreparedNet& net, const Run& run, const std::string& outcome,
                          const std::vector<ProcessId>& stuck) {
    if (run.steps.empty() || run.steps.size() > most_diagram_steps) {
        return {};
    }
    const std::string svg = svg_text(diagram_of(net, run, outcome, stuck));
    return details_html("Sequence diagram",
                        R"(<div class="scroll figure" tabindex="0">)" + svg + "</div>\n",
                        run.steps.size() <= most_unfolded_steps);
}

} // namespace tinct
