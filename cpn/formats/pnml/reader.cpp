#include "cpn/formats/pnml/reader.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/formats/pnml/final_markings.hpp"
#include "cpn/formats/pnml/inscriptions.hpp"
#include "cpn/formats/pnml/node_names.hpp"
#include "cpn/formats/pnml/priorities.hpp"
#include "cpn/formats/pnml/unread_labels.hpp"
#include "cpn/source/checkpoint.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

using Node = pugi::xml_node;

std::optional<Point> position_of(Node node) {
    if (const Node position = node.child("graphics").child("position")) {
        return Point{position.attribute("x").as_double(), -position.attribute("y").as_double()};
    }
    if (const pugi::xml_attribute x = node.attribute("positionX")) {
        return Point{x.as_double(), -node.attribute("positionY").as_double()};
    }
    return std::nullopt;
}

Expression parsed_at(std::string text, const Span& span) {
    return parse_expression(make_source(span.source->file, std::move(text), span.source->element));
}

/// What all the arcs between one transition and one place do to the number of its tokens.
struct TokenFlow {
    std::int64_t taken = 0;
    std::int64_t given = 0;
    /// False where a term of a high-level net hides the number.
    bool is_counted = true;
    bool has_output = false;
    bool resets = false;

    void add(const ArcText& arc) {
        if (arc.kind == Arc::Kind::Input || arc.kind == Arc::Kind::Output) {
            (arc.kind == Arc::Kind::Input ? taken : given) += arc.tokens.count.value_or(0);
            is_counted = is_counted && arc.tokens.count.has_value();
        }
        has_output = has_output || (arc.kind == Arc::Kind::Output && arc.tokens.count != 0);
        resets = resets || arc.kind == Arc::Kind::Reset;
    }
};

class PnmlReader {
public:
    PnmlReader(const PnmlGraph& graph, Inscriptions& inscriptions, DiagnosticList& diagnostics)
        : graph_(graph), inscriptions_(inscriptions), diagnostics_(diagnostics) {}

    Page read(const NodeNames& names) {
        for (const PnmlNode& node : graph_.places) {
            within(node.span, diagnostics_, [&] { add_place(node, names); });
        }
        const std::vector<std::size_t> ranks = take_priorities(graph_, diagnostics_);
        for (const PnmlNode& node : graph_.transitions) {
            within(node.span, diagnostics_, [&] { add_transition(node, names, ranks); });
        }
        for (const PnmlArc& arc : graph_.arcs) {
            checkpoint();
            within(arc.span, diagnostics_, [&] { add_arc(arc); });
        }
        for (const auto& entry : flows_) {
            Transition& transition = page_.transitions[entry.first.first];
            within(transition.name.span, diagnostics_,
                   [&] { constrain(transition, entry.first.second, entry.second); });
        }
        return std::move(page_);
    }

private:
    void add_place(const PnmlNode& node, const NodeNames& names) {
        const std::size_t index = page_.places.size();
        Place& place =
            page_.places.emplace_back(Place{{names.places[index], node.span}, {"unit", node.span}});
        place.position = position_of(node.element);
        place.colour_set.text = inscriptions_.take_colour_set(node.element);
        const TokenText tokens =
            inscriptions_.take_initial_marking(node.element, place.colour_set.text);
        if (tokens.count != 0) {
            place.initial_marking = parsed_at(tokens.text, node.span);
        }
        if (const auto capacity = inscriptions_.take_capacity(node.element)) {
            if (!tokens.count) {
                throw PnmlFault("a capacity on a place of a high-level net is not supported");
            }
            if (tokens.count > capacity) {
                throw PnmlFault("the initial marking exceeds the capacity");
            }
            capacities_[index] = *capacity;
        }
    }

    void add_transition(const PnmlNode& node, const NodeNames& names,
                        const std::vector<std::size_t>& ranks) {
        const std::size_t index = page_.transitions.size();
        Transition& transition =
            page_.transitions.emplace_back(Transition{{names.transitions[index], node.span}});
        transition.position = position_of(node.element);
        if (ranks[index] > 0) {
            transition.priority = parsed_at(fmt::format("P_NORMAL - {}", ranks[index]), node.span);
        }
        if (std::optional<std::string> guard = inscriptions_.take_guard(node.element)) {
            transition.guard = parsed_at(std::move(*guard), node.span);
        }
    }

    void add_arc(const PnmlArc& arc) {
        const Place& place = page_.places[arc.place];
        const ArcText text = inscriptions_.take_arc(arc, place.colour_set.text);
        flows_[{arc.transition, arc.place}].add(text);
        page_.transitions[arc.transition].arcs.push_back(
            arc_with(text.kind, {place.name.text, arc.span}, text.tokens.text));
    }

    static Arc arc_with(Arc::Kind kind, const Name& place, const std::string& inscription) {
        if (inscription == "1") {
            return {kind, place};
        }
        return {kind, place, parsed_at(inscription, place.span)};
    }

    /// A capacity bounds the marking after a step, so it inhibits each transition that adds tokens.
    void constrain(Transition& transition, std::size_t index, const TokenFlow& flow) const {
        const Name& place = page_.places[index].name;
        if (flow.resets && flow.has_output) {
            // Editors empty the place first; our reset arcs come last.
            throw PnmlFault(fmt::format(
                "a reset arc and an output arc to the same place, {}, are not supported",
                place.text));
        }
        if (!capacities_.contains(index) || !flow.has_output) {
            return;
        }
        if (!flow.is_counted) {
            throw PnmlFault(fmt::format("the capacity of {} is not supported with the "
                                        "inscriptions of a high-level net",
                                        place.text));
        }
        if (const std::int64_t gain = flow.given - flow.taken; gain > 0) {
            const std::int64_t weight = std::max<std::int64_t>(capacities_.at(index) - gain + 1, 0);
            transition.arcs.push_back(
                arc_with(Arc::Kind::Inhibitor, place, std::to_string(weight)));
        }
    }

    const PnmlGraph& graph_;
    Inscriptions& inscriptions_;
    DiagnosticList& diagnostics_;
    Page page_;
    std::map<std::size_t, std::int64_t> capacities_;
    /// By transition and place.
    std::map<std::pair<std::size_t, std::size_t>, TokenFlow> flows_;
};

/// The importing file's own `final` stays. Of several imported nets, all must have finished.
void add_final_condition(std::string condition, const std::string& file, Net& net) {
    if (net.final_marking) {
        const Span& earlier = net.final_marking->span;
        if (earlier.source->element.empty()) {
            return;
        }
        condition = fmt::format("({})\nandalso ({})", earlier.text(), condition);
    }
    net.final_marking = parsed_at(std::move(condition), whole(file, "finalmarkings"));
}

} // namespace

void add_pnml_net(const SourcePointer& source, Net& net) {
    const std::string& file = source->file;
    const pugi::xml_document xml = parse_xml(source);
    const Node pnml = xml.child("pnml");
    if (!pnml.child("net")) {
        throw InputError(whole(file), "this is not a PNML file: it has no <pnml> with a <net>");
    }
    DiagnosticList diagnostics;
    const PnmlGraph graph = flat_graph(pnml, file, diagnostics);
    Sorts sorts(file, net);
    std::optional<Inscriptions> inscriptions;
    within(whole(file, "declarations"), diagnostics, [&] {
        sorts.index(pnml);
        sorts.declare_all();
        inscriptions.emplace(pnml, sorts, diagnostics);
    });
    diagnostics.throw_errors();

    const std::set<FinalMarking> finals = take_final_markings(graph, diagnostics);
    const NodeNames names = name_nodes(graph);
    Page page = PnmlReader(graph, *inscriptions, diagnostics).read(names);
    diagnostics.throw_errors(); // An object with a fault still has labels that would be read.
    report_unread_labels(graph, diagnostics);
    diagnostics.throw_errors();

    std::ranges::move(page.places, std::back_inserter(net.places));
    std::ranges::move(page.transitions, std::back_inserter(net.transitions));
    for (std::size_t index = 0; index < graph.places.size(); ++index) {
        net.pnml_places.emplace(graph.places[index].id, names.places[index]);
    }
    for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
        net.pnml_transitions.emplace(graph.transitions[index].id, names.transitions[index]);
    }
    std::ranges::copy(diagnostics.warnings(), std::back_inserter(net.warnings));
    if (!finals.empty()) {
        add_final_condition(final_condition(finals, names.places), file, net);
    }
}

} // namespace tinct
