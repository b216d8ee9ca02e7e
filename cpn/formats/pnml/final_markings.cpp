#include "cpn/formats/pnml/final_markings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

void add_final_tokens(FinalMarking& marking, std::size_t place, const std::string& text) {
    const std::int64_t count = integer_in(text);
    if (count < 0) {
        throw PnmlFault("a number of tokens cannot be negative");
    }
    if (count > 0) {
        marking[place] = count;
    }
}

FinalMarking listed_marking(pugi::xml_node element, const PnmlGraph& graph) {
    if (element.name() != std::string_view("marking")) {
        throw PnmlFault(fmt::format("expected a <marking>, found <{}>", element.name()));
    }
    FinalMarking marking;
    for (const pugi::xml_node entry : elements_in(element)) {
        const std::string id = entry.attribute("idref").value();
        const auto place = graph.place_ids.find(id);
        if (place == graph.place_ids.end()) {
            throw PnmlFault(fmt::format("no place has the id '{}'", id));
        }
        add_final_tokens(marking, place->second, label_text(entry));
    }
    return marking;
}

FinalMarking take_marking_of_places(const PnmlGraph& graph, DiagnosticList& diagnostics) {
    FinalMarking marking;
    for (std::size_t index = 0; index < graph.places.size(); ++index) {
        const PnmlNode& place = graph.places[index];
        within(place.span, diagnostics, [&] {
            add_final_tokens(marking, index,
                             take_label(place.element, "finalMarking").value_or("0"));
        });
    }
    return marking;
}

/// The step into the empty marking must be one that gives no token.
bool can_become_empty(const PnmlGraph& graph) {
    std::set<std::size_t> givers;
    for (const PnmlArc& arc : graph.arcs) {
        if (!arc.leaves_place) {
            givers.insert(arc.transition);
        }
    }
    return std::ranges::any_of(
        graph.arcs, [&](const PnmlArc& arc) { return !givers.contains(arc.transition); });
}

} // namespace

std::set<FinalMarking> take_final_markings(const PnmlGraph& graph, DiagnosticList& diagnostics) {
    std::set<FinalMarking> markings;
    const Span span = whole(graph.structure[0].span.source->file, "finalmarkings");
    for (PnmlObject holder : graph.structure) {
        while (const pugi::xml_node list = holder.element.child("finalmarkings")) {
            for (const pugi::xml_node element : elements_in(list)) {
                within(span, diagnostics, [&] { markings.insert(listed_marking(element, graph)); });
            }
            holder.element.remove_child(list);
        }
    }
    // Editors save an empty marking for a net that was given none.
    if (!can_become_empty(graph) && markings.erase(FinalMarking()) > 0) {
        diagnostics.add(Diagnostic{span,
                                   "the empty final marking is ignored: no step can lead to it",
                                   {},
                                   Severity::Note});
    }
    if (FinalMarking marking = take_marking_of_places(graph, diagnostics); !marking.empty()) {
        markings.insert(std::move(marking));
    }
    return markings;
}

std::string final_condition(const std::set<FinalMarking>& markings,
                            const std::vector<std::string>& places) {
    // Qualified names mean the same whatever the places are called.
    const auto holds = [&](std::size_t place, std::int64_t count) {
        return fmt::format("List.length Place.{} = {}", places[place], count);
    };
    std::vector<std::string> alternatives;
    for (const FinalMarking& marking : markings) {
        // The marked places come first, since they rule out most markings.
        std::vector<std::string> tests;
        for (const auto& [place, count] : marking) {
            tests.push_back(holds(place, count));
        }
        for (std::size_t place = 0; place < places.size(); ++place) {
            if (!marking.contains(place)) {
                tests.push_back(holds(place, 0));
            }
        }
        alternatives.push_back(fmt::to_string(fmt::join(tests, "\nandalso ")));
    }
    return fmt::to_string(fmt::join(alternatives, "\norelse "));
}

} // namespace tinct
