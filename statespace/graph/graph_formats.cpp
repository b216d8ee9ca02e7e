#include "statespace/graph/graph_formats.hpp"

#include "cpn/firing/evaluator.hpp"
#include "cpn/text/json_writer.hpp"
#include "cpn/text/quoting.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace tinct {
namespace {

constexpr int graph_format_version = 1;

std::string_view kind_of(const LabelledGraph& labelled, StateId state) {
    if (!labelled.graph.is_expanded(state)) {
        return "unexplored";
    }
    if (labelled.is_final[state]) {
        return "final";
    }
    return labelled.graph.is_dead(state) ? "deadlock" : "ordinary";
}

std::string marking_lines(const StateGraph& graph, StateId state) {
    const Marking marking = graph.marking(state);
    std::string lines;
    for (const auto& [place, tokens] : marking.marked()) {
        lines += fmt::format("{}: {}\n", graph.net().places[place].name.text, to_string(tokens));
    }
    return lines;
}

/// Writes what `format(source, event, target)` gives for each arc, with states from 0.
template <typename Format>
void write_arcs(const StateGraph& graph, AtomicFile& file, const Format& format) {
    for (const StateId state : graph.states()) {
        for (const ArcId arc : graph.arcs_of(state)) {
            file.write(format(state, graph.event_id(arc), graph.target(arc)));
        }
    }
}

std::string_view dot_style(std::string_view kind) {
    if (kind == "ordinary" || kind == "final") {
        return kind == "final" ? ", peripheries=2" : "";
    }
    return kind == "deadlock" ? ", color=red" : ", style=dashed";
}

/// A label that is too long for CADP is cut, and numbered to keep it apart from others.
std::vector<std::string> aldebaran_labels(const std::vector<std::string>& labels) {
    constexpr std::size_t longest = 5000;
    std::map<std::string, std::size_t> cut_labels;
    std::vector<std::string> result;
    for (const std::string& text : labels) {
        std::string label = aldebaran_label(text);
        if (label.size() > longest) {
            const std::size_t number =
                cut_labels.try_emplace(label, cut_labels.size()).first->second;
            const std::string ending = fmt::format("...{}", number + 1);
            label = label.substr(0, longest - ending.size()) + ending;
        }
        result.push_back(std::move(label));
    }
    return result;
}

void write_json_events(const LabelledGraph& labelled, JsonWriter& json) {
    const PreparedNet& net = labelled.graph.net();
    json.key("events").begin_array(JsonLayout::lines(2));
    for (const EventId id : IdRange(0, labelled.graph.events().size())) {
        const Event& event = labelled.graph.events()[id];
        json.begin_object();
        json.key("id").number(id + 1);
        json.key("transition").string(net.transitions[event.transition].name.text);
        json.key("binding").begin_object();
        for (const auto& [variable, value] : binding_text(net, event)) {
            json.key(variable).string(value);
        }
        json.end();
        json.key("label").string(labelled.labels[id]);
        json.end();
    }
    json.end();
}

void write_json_states(const LabelledGraph& labelled, JsonWriter& json) {
    const StateGraph& graph = labelled.graph;
    json.key("states").begin_array(JsonLayout::lines(2));
    for (const StateId state : graph.states()) {
        json.begin_object();
        json.key("id").number(state + 1);
        json.key("kind").string(kind_of(labelled, state));
        json.key("marking").begin_object();
        const Marking marking = graph.marking(state);
        for (const auto& [place, tokens] : marking.marked()) {
            json.key(graph.net().places[place].name.text).string(to_string(tokens));
        }
        json.end().end();
    }
    json.end();
}

void write_json_arcs(const StateGraph& graph, JsonWriter& json) {
    json.key("arcs").begin_array(JsonLayout::lines(2));
    for (const StateId state : graph.states()) {
        for (const ArcId arc : graph.arcs_of(state)) {
            json.begin_object();
            json.key("source").number(state + 1);
            json.key("event").number(graph.event_id(arc) + 1);
            json.key("target").number(graph.target(arc) + 1);
            json.end();
        }
    }
    json.end();
}

} // namespace

void write_dot(const LabelledGraph& labelled, AtomicFile& file) {
    const StateGraph& graph = labelled.graph;
    file.write("digraph states {\n  node [shape=box];\n");
    file.write(graph.is_complete() ? ""
                                   : "  label=\"PARTIAL: the dashed states are unexplored\";\n");
    for (const StateId state : graph.states()) {
        const std::string label = fmt::format("{}\n{}", state + 1, marking_lines(graph, state));
        file.write(fmt::format("  {} [label={}{}];\n", state + 1, dot_string(label),
                               dot_style(kind_of(labelled, state))));
    }
    write_arcs(graph, file, [&](StateId source, EventId event, StateId target) {
        return fmt::format("  {} -> {} [label={}];\n", source + 1, target + 1,
                           dot_string(labelled.labels[event]));
    });
    file.write("}\n");
}

void write_graphml(const LabelledGraph& labelled, AtomicFile& file) {
    const StateGraph& graph = labelled.graph;
    file.write(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
 <key id="complete" for="graph" attr.name="complete" attr.type="boolean"/>
 <key id="kind" for="node" attr.name="kind" attr.type="string"/>
 <key id="marking" for="node" attr.name="marking" attr.type="string"/>
 <key id="label" for="edge" attr.name="label" attr.type="string"/>
 <graph id="states" edgedefault="directed">
  <data key="complete">{}</data>
)",
                           graph.is_complete()));
    for (const StateId state : graph.states()) {
        file.write(fmt::format("  <node id=\"{}\"><data key=\"kind\">{}</data>"
                               "<data key=\"marking\">{}</data></node>\n",
                               state + 1, kind_of(labelled, state),
                               xml_text(marking_lines(graph, state))));
    }
    write_arcs(graph, file, [&](StateId source, EventId event, StateId target) {
        return fmt::format(
            "  <edge source=\"{}\" target=\"{}\"><data key=\"label\">{}</data></edge>\n",
            source + 1, target + 1, xml_text(labelled.labels[event]));
    });
    file.write(" </graph>\n</graphml>\n");
}

void write_aldebaran(const LabelledGraph& labelled, AtomicFile& file) {
    const StateGraph& graph = labelled.graph;
    const std::vector<std::string> labels = aldebaran_labels(labelled.labels);
    file.write(fmt::format("des (0,{},{})\n", graph.arc_count(), graph.state_count()));
    write_arcs(graph, file, [&](StateId source, EventId event, StateId target) {
        return fmt::format("({},\"{}\",{})\n", source, labels[event], target);
    });
}

void write_graph_json(const LabelledGraph& labelled, AtomicFile& file) {
    JsonWriter json(file);
    json.begin_object(JsonLayout::lines(1));
    json.key("format").string("tinct-graph");
    json.key("version").number(graph_format_version);
    json.key("complete").boolean(labelled.graph.is_complete());
    write_json_events(labelled, json);
    write_json_states(labelled, json);
    write_json_arcs(labelled.graph, json);
    json.end();
}

} // namespace tinct
