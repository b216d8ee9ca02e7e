#include "testgen/api/common/run_json.hpp"

#include "cpn/firing/evaluator.hpp"

#include <nlohmann/json.hpp>

namespace tinct {
namespace {

Json changes_json(const PreparedNet& net, const std::vector<Change>& changes) {
    Json entries = Json::array();
    for (const auto& [place, colour, count] : changes) {
        entries.push_back({{"place", net.places[place].name.text},
                           {"colour", to_string(colour)},
                           {"count", count}});
    }
    return entries;
}

Json marking_json(const PreparedNet& net, const Marking& marking) {
    Json places = Json::object();
    for (PlaceId place = 0; place < net.places.size(); ++place) {
        append_member(places, net.places[place].name.text, to_string(marking[place]));
    }
    return places;
}

} // namespace

Json binding_json(const PreparedTransition& transition, std::span<const Value> values) {
    Json binding = Json::object();
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index].is_defined()) {
            append_member(binding, transition.variables[index], to_string(values[index]));
        }
    }
    return binding;
}

void set_run(Json& report, const PreparedNet& net, const Run& run) {
    Evaluator evaluator(net);
    Json trace = Json::array();
    for (const auto& [event, change, is_refused] : run.steps) {
        checkpoint();
        const PreparedTransition& transition = net.transitions[event.transition];
        trace.push_back({{"transition", transition.name.text},
                         {"binding", binding_json(transition, event.values())},
                         {"label", evaluator.label(event)},
                         {"change", changes_json(net, change)}});
        if (is_refused) {
            trace.back()["refused"] = true;
        }
    }
    report["steps"] = run.steps.size();
    report["trace"] = std::move(trace);
    report["marking"] = marking_json(net, run.last);
    if (run.loop) {
        report["loop"] = *run.loop;
    }
}

} // namespace tinct
