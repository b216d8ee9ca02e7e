#include "testgen/suite/export/itf.hpp"

#include "cpn/text/json_text.hpp"
#include "testgen/suite/export/itf_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {

ItfWriter::ItfWriter(const PreparedNet& net, const SuitePart& part)
    : net_(net), part_(part), replayer_(net, part) {
    std::vector<std::string> places;
    for (const PreparedPlace& place : net.places) {
        places.push_back(place.name.text);
    }
    for (const std::string& name : itf_names(places, ItfName::Variable)) {
        place_names_.push_back(json_string(name));
    }
    name_picks();
}

void ItfWriter::name_picks() {
    for (const PreparedTransition& transition : net_.transitions) {
        for (std::size_t index = 0; index < transition.variables.size(); ++index) {
            picks_.try_emplace(
                {transition.variables[index], values_.type(*transition.variable_colours[index])});
        }
    }
    std::vector<std::string> names;
    for (const auto& [pick, field] : picks_) {
        names.push_back(pick.first);
    }
    names = itf_names(names, ItfName::Field);
    auto name = names.begin();
    for (auto& [pick, field] : picks_) {
        field = *name++;
    }
}

std::optional<Replayer::Fault> ItfWriter::find_fault(const SuiteTest& test) {
    return replayer_.find_fault(test);
}

void ItfWriter::write(const SuiteTest& test, AtomicFile& file) {
    file.write(heading(test));
    file.write(fmt::format(R"(  {{"#meta":{{"index":0}},{}{}}})", event_members(nullptr),
                           marking_members(net_.initial_marking)));
    const Run run = replayer_.replay(test).run;
    Marking marking = run.first;
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
        for (const Change& change : run.steps[index].change) {
            marking.apply(change);
        }
        file.write(fmt::format(",\n  {{\"#meta\":{{\"index\":{},\"label\":{}}},{}{}}}", index + 1,
                               json_string(part_.steps[test.steps[index]].label),
                               event_members(&run.steps[index].event), marking_members(marking)));
    }
    file.write(test.loop ? fmt::format("\n ],\n \"loop\": {}\n}}\n", *test.loop) : "\n ]\n}\n");
}

std::string ItfWriter::heading(const SuiteTest& test) {
    std::vector<std::string> picks;
    for (const auto& [pick, field] : picks_) {
        picks.push_back(fmt::format("{}: Some({}) | None(Str)", field, pick.second));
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
        declare(place_names_[place], place_type(place) + " -> Int");
    }
    return fmt::format(
        "{{\n \"#meta\": {{\"format\":\"ITF\",\"description\":{},\"varTypes\":{{{}}}}},\n"
        " \"vars\": [{}],\n \"states\": [\n",
        json_string(test.name), fmt::join(types, ","), fmt::join(names, ","));
}

std::string ItfWriter::place_type(PlaceId place) {
    const ColourSet& colour_set = *net_.places[place].colour_set;
    if (!net_.clock || !(colour_set.timed || place == net_.clock)) {
        return values_.type(colour_set);
    }
    const char* time =
        net_.initial_marking[*net_.clock].entries()[0].colour.is_int() ? "Int" : "Str";
    return place == net_.clock ? time : fmt::format("<<{}, {}>>", values_.type(colour_set), time);
}

std::string ItfWriter::marking_members(const Marking& marking) {
    std::string members;
    for (const PlaceId place : IdRange(0, net_.places.size())) {
        std::vector<std::string> counts;
        for (const auto& [colour, count] : marking[place].entries()) {
            counts.push_back(fmt::format(R"([{},{{"#bigint":"{}"}}])",
                                         values_.value(colour, *net_.places[place].colour_set),
                                         count));
        }
        members +=
            fmt::format(R"(,{}:{{"#map":[{}]}})", place_names_[place], fmt::join(counts, ","));
    }
    return members;
}

/// Every state has every variable. The first has no event.
std::string ItfWriter::event_members(const Event* event) {
    std::map<std::string, std::string> bound;
    std::string action = "init";
    if (event != nullptr) {
        const PreparedTransition& transition = net_.transitions[event->transition];
        action = transition.name.text;
        for (std::size_t index = 0; index < transition.variables.size(); ++index) {
            const ColourSet& colour_set = *transition.variable_colours[index];
            const Pick pick{transition.variables[index], values_.type(colour_set)};
            bound[picks_.at(pick)] = values_.value(event->values()[index], colour_set);
        }
    }
    std::vector<std::string> picks;
    for (const auto& [pick, field] : picks_) {
        const bool is_bound = bound.contains(field);
        picks.push_back(fmt::format(R"({}:{{"tag":"{}","value":{}}})", json_string(field),
                                    is_bound ? "Some" : "None",
                                    is_bound ? bound[field] : "\"()\""));
    }
    return fmt::format(R"("mbt::actionTaken":{},"mbt::nondetPicks":{{{}}})", itf_string(action),
                       fmt::join(picks, ","));
}

} // namespace tinct
