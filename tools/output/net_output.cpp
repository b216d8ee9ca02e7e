#include "tools/output/net_output.hpp"

#include "statespace/analysis/predicates.hpp"
#include "testgen/suite/suite.hpp"
#include "tools/output/text.hpp"

#include <utility>

namespace tinct {

std::string marking_text(const PreparedNet& net, const Marking& marking) {
    constexpr std::size_t line_length = 76;
    Table table("ll");
    for (PlaceId place = 0; place < marking.size(); ++place) {
        std::string heading = net.places[place].name.text;
        std::string line;
        for (const Multiset::Entry& entry : marking[place].entries()) {
            const std::string term = to_string(Multiset({entry}));
            if (!line.empty() && line.size() + term.size() > line_length) {
                table.add({std::exchange(heading, ""), std::exchange(line, "") + " ++"});
            }
            line += (line.empty() ? "" : " ++ ") + term;
        }
        if (!line.empty()) {
            table.add({heading, line});
        }
    }
    const std::string text = table.text("    ");
    return text.empty() ? "    (no tokens)\n" : text;
}

Json marking_json(const PreparedNet& net, const Marking& marking) {
    Json places = Json::object();
    for (PlaceId place = 0; place < marking.size(); ++place) {
        places.set(net.places[place].name.text, to_string(marking[place]));
    }
    return places;
}

std::string trace_text(const StateGraph& graph, const Trace& trace) {
    Evaluator evaluator(graph.net());
    Table table("rl");
    for (std::size_t step = 0; step < trace.size(); ++step) {
        table.add({std::to_string(step + 1) + ".", label_of(graph, trace[step], evaluator)});
    }
    return table.text("    ");
}

Json trace_json(const StateGraph& graph, const Trace& trace) {
    Evaluator evaluator(graph.net());
    Json steps = Json::array();
    for (const ArcId arc : trace) {
        Json binding = Json::object();
        for (const auto& [variable, value] : binding_text(graph.net(), graph.event(arc))) {
            binding.set(variable, value);
        }
        steps.add(
            Json::object()
                .set("transition", graph.net().transitions[graph.event(arc).transition].name.text)
                .set("binding", binding)
                .set("label", label_of(graph, arc, evaluator)));
    }
    return steps;
}

} // namespace tinct
