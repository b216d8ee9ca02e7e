#include "testgen/export/itf.hpp"

#include "testgen/export/itf_values.hpp"
#include "testgen/suite/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {

ItfWriter::ItfWriter(const PreparedNet& net, const SuitePart& part)
    : net_(net), part_(part), replayer_(net, part) {
    for (const PreparedTransition& transition : net.transitions) {
        for (std::size_t index = 0; index < transition.variables.size(); ++index) {
            variables_[transition.variables[index]] = transition.variable_colours[index];
        }
    }
}

std::optional<Replayer::Fault> ItfWriter::find_fault(const SuiteTest& test) {
    return replayer_.replay(test).fault;
}

void ItfWriter::write(const SuiteTest& test, AtomicFile& file) {
    file.write(heading(test));
    file.write(fmt::format(R"(  {{"#meta":{{"index":0}},{}{}}})", event_members(nullptr),
                           marking_members(net_.initial_marking)));
    const Replayer::Run run = replayer_.replay(test);
    for (std::size_t index = 0; index < run.moves.size(); ++index) {
        const Replayer::Move& move = replayer_.moves()[run.moves[index]];
        file.write(fmt::format(",\n  {{\"#meta\":{{\"index\":{},\"label\":{}}},{}{}}}", index + 1,
                               json_string(part_.steps[test.steps[index]].label),
                               event_members(&move.event),
                               marking_members(replayer_.marking(move.to))));
    }
    file.write("\n ]\n}\n");
}

std::string ItfWriter::heading(const SuiteTest& test) const {
    std::vector<std::string> picks;
    for (const auto& [name, colour_set] : variables_) {
        picks.push_back(
            fmt::format("{}: Some({}) | None(Str)", itf_field(name), itf_type(*colour_set)));
    }
    std::vector<std::string> names;
    std::vector<std::string> types;
    const auto declare = [&](const std::string& name, const std::string& type) {
        names.push_back(name);
        types.push_back(name + ":" + json_string(type));
    };
    declare(R"("mbt::actionTaken")", "Str");
    declare(R"("mbt::nondetPicks")", fmt::format("{{ {} }}", fmt::join(picks, ", ")));
    for (const PlaceId place : IdRange(0, net_.places.size())) {
        declare(itf_name(net_.places[place].name.text), place_type(place) + " -> Int");
    }
    return fmt::format(
        "{{\n \"#meta\": {{\"format\":\"ITF\",\"description\":{},\"varTypes\":{{{}}}}},\n"
        " \"vars\": [{}],\n \"states\": [\n",
        json_string(test.name), fmt::join(types, ","), fmt::join(names, ","));
}

std::string ItfWriter::place_type(PlaceId place) const {
    const ColourSet& colour_set = *net_.places[place].colour_set;
    if (!net_.clock || !(colour_set.timed || place == net_.clock)) {
        return itf_type(colour_set);
    }
    const char* time =
        net_.initial_marking[*net_.clock].entries()[0].colour.is_int() ? "Int" : "Str";
    return place == net_.clock ? time : fmt::format("<<{}, {}>>", itf_type(colour_set), time);
}

std::string ItfWriter::marking_members(const Marking& marking) const {
    std::string members;
    for (const PlaceId place : IdRange(0, net_.places.size())) {
        std::vector<std::string> counts;
        for (const auto& [colour, count] : marking[place].entries()) {
            counts.push_back(fmt::format(R"([{},{{"#bigint":"{}"}}])",
                                         itf_value(colour, *net_.places[place].colour_set), count));
        }
        members += fmt::format(R"(,{}:{{"#map":[{}]}})", itf_name(net_.places[place].name.text),
                               fmt::join(counts, ","));
    }
    return members;
}

/// Every state has every variable. The first has no event.
std::string ItfWriter::event_members(const Event* event) const {
    std::map<std::string, std::string> bound;
    std::string action = "init";
    if (event != nullptr) {
        const PreparedTransition& transition = net_.transitions[event->transition];
        action = transition.name.text;
        for (std::size_t index = 0; index < transition.variables.size(); ++index) {
            bound[transition.variables[index]] =
                itf_value(event->values()[index], *transition.variable_colours[index]);
        }
    }
    std::vector<std::string> picks;
    for (const auto& [name, colour_set] : variables_) {
        const bool is_bound = bound.contains(name);
        picks.push_back(fmt::format(R"({}:{{"tag":"{}","value":{}}})", json_string(itf_field(name)),
                                    is_bound ? "Some" : "None", is_bound ? bound[name] : "\"()\""));
    }
    return fmt::format(R"("mbt::actionTaken":{},"mbt::nondetPicks":{{{}}})", json_string(action),
                       fmt::join(picks, ","));
}

} // namespace tinct
