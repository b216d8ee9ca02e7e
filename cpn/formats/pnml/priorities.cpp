#include "cpn/formats/pnml/priorities.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// The priority of an immediate transition. A timed one has none, which is less than any.
using Urgency = std::optional<std::int64_t>;

Urgency take_urgency(pugi::xml_node transition) {
    const std::string timed = in_lower_case(take_label(transition, "timed").value_or("false"));
    // TAPAAL's attribute of this name is always 0, and its shared transitions lack it.
    const std::string priority = label_text(transition.child("priority"));
    transition.remove_child("priority");
    if (timed == "true") {
        return std::nullopt;
    }
    if (timed != "false" && !timed.empty()) {
        throw PnmlFault(fmt::format("<timed> must be true or false, not '{}'", timed));
    }
    return priority.empty() ? 1 : integer_in(priority);
}

bool has_pipe_labels(const PnmlGraph& graph) {
    return graph.type == pipe_net_type ||
           std::ranges::any_of(graph.transitions, [](const PnmlNode& transition) {
               return !transition.element.child("timed").empty();
           });
}

} // namespace

std::vector<std::size_t> take_priorities(const PnmlGraph& graph, DiagnosticList& diagnostics) {
    std::vector<Urgency> urgencies(graph.transitions.size());
    if (has_pipe_labels(graph)) {
        for (std::size_t index = 0; index < urgencies.size(); ++index) {
            const PnmlNode& transition = graph.transitions[index];
            within(transition.span, diagnostics,
                   [&] { urgencies[index] = take_urgency(transition.element); });
        }
    }
    const std::set<Urgency> distinct(urgencies.begin(), urgencies.end());
    const std::vector<Urgency> levels(distinct.begin(), distinct.end());
    std::vector<std::size_t> ranks;
    for (const Urgency& urgency : urgencies) {
        const auto level = std::ranges::lower_bound(levels, urgency);
        ranks.push_back(static_cast<std::size_t>(level - levels.begin()));
    }
    return ranks;
}

} // namespace tinct
