#include "tools/render/finding.hpp"

#include "tools/render/net_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Kind = Blockage::Kind;

std::string heading(const Finding& finding, std::size_t number) {
    const std::size_t steps = finding.run.loop.value_or(finding.run.steps.size());
    std::string text =
        fmt::format("{}. A {} after {}", number, kind_text(finding.kind), counted(steps, "step"));
    if (finding.count > 1) {
        text +=
            fmt::format(", and {} more like it after {}{}", grouped(finding.count - 1),
                        finding.most_steps > steps ? "up to " : "", grouped(finding.most_steps));
    }
    return text + ".\n";
}

} // namespace

std::string outcome_text(const PreparedNet& net, const Finding& finding) {
    const bool is_partial = finding.kind == Kind::PartialDeadlock;
    return std::string(kind_text(finding.kind)) +
           (is_partial ? " of " + comma_separated(stuck_names(net, finding)) : "");
}

std::string finding_text(const PreparedNet& net, const Finding& finding, std::size_t number) {
    std::string text = heading(finding, number);
    if (finding.kind == Kind::Livelock) {
        return text + "  From there the net runs for ever, and can reach no final marking.\n" +
               run_text(net, finding.run) + "  going round through\n" +
               marking_text(net, finding.run.last);
    }
    if (!finding.stuck.empty()) {
        text +=
            fmt::format("  {} can never move again.\n", comma_separated(stuck_names(net, finding)));
    }
    const std::string obstacles = explanation_text(net, finding.explanation);
    return text + run_text(net, finding.run) + "  stuck in\n" +
           marking_text(net, finding.run.last) +
           (obstacles.empty() ? "" : "  because\n" + obstacles);
}

} // namespace tinct
