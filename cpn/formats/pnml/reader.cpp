#include "cpn/formats/pnml/reader.hpp"

#include "cpn/formats/names.hpp"
#include "cpn/formats/pnml/terms.hpp"

#include <fmt/core.h>

namespace tinct {
namespace {

using Node = pugi::xml_node;

std::string id_of(Node node) {
    return node.attribute("id").value();
}

/// The standard has <text>; some tools write <value>.
std::string label_text(Node label) {
    return text_of(label.child(!label.child("text") ? "value" : "text"));
}

std::optional<Point> position_of(Node node) {
    const Node position = node.child("graphics").child("position");
    if (!position) {
        return std::nullopt;
    }
    return Point{position.attribute("x").as_double(), -position.attribute("y").as_double()};
}

class PnmlReader {
public:
    PnmlReader(std::string file, Net& net)
        : file_(std::move(file)), net_(net), sorts_(file_, net) {}

    void read(Node root) {
        within(whole(file_, "declarations"), [&] {
            sorts_.index(root);
            sorts_.declare_all();
        });
        diagnostics_.throw_errors();
        collect(root, "");
        for (const auto& [node, page] : nodes_) {
            const std::string_view tag = node.name();
            const Span span = whole(file_, fmt::format("{}{} {}", page, tag, id_of(node)));
            if (tag == "place") {
                within(span, [&, place = node] { read_place(place, span); });
            } else if (tag == "transition") {
                within(span, [&, transition = node] { read_transition(transition, span); });
            }
        }
        for (const auto& [node, page] : nodes_) {
            if (node.name() == std::string_view("arc")) {
                const Span span = whole(file_, fmt::format("{}arc {}", page, id_of(node)));
                within(span, [&, arc = node] { read_arc(arc, span); });
            }
        }
        diagnostics_.throw_errors();
    }

private:
    template <typename Step>
    void within(const Span& span, const Step& step) {
        try {
            diagnostics_.attempt(step);
        } catch (const PnmlFault& fault) {
            diagnostics_.add(InputError(span, fault.what()));
        }
    }

    void collect(Node page, const std::string& where) {
        for (const Node node : elements_in(page)) {
            const std::string_view tag = node.name();
            if (tag == "page") {
                collect(node, fmt::format("page {}, ", id_of(node)));
            } else if (tag == "referencePlace" || tag == "referenceTransition") {
                references_[id_of(node)] = node.attribute("ref").value();
            } else if (tag == "place" || tag == "transition" || tag == "arc") {
                nodes_.emplace_back(node, where);
                ++name_uses_[label_text(node.child("name"))];
            } else if (!node.attribute("source").empty()) {
                throw InputError(whole(file_, fmt::format("{}{} {}", where, tag, id_of(node))),
                                 "this kind of arc is not supported");
            }
        }
    }

    /// A node goes by its name, unless that is missing or shared.
    Name name_of(Node node, const Span& span, UniqueNames& names) {
        if (places_.contains(id_of(node)) || transitions_.contains(id_of(node))) {
            throw PnmlFault("another node has this id");
        }
        const std::string name = label_text(node.child("name"));
        const std::string wanted =
            identifier_from(name.empty() || name_uses_[name] > 1 ? id_of(node) : name);
        return {names.claim(wanted.empty() ? "unnamed" : wanted), span};
    }

    Expression parse(std::string text, const Span& span) const {
        return parse_expression(make_source(file_, std::move(text), span.source->element));
    }

    static Node structure_of(Node label) {
        if (!label.child("structure")) {
            throw PnmlFault(fmt::format("<{}> has no <structure>; its text alone cannot be read",
                                        label.name()));
        }
        return only_element_in(label.child("structure"));
    }

    /// Nothing when the node has neither label.
    std::optional<Expression> tokens_of(Node node, const char* plain, const char* coloured,
                                        const Span& span) {
        if (const Node label = node.child(coloured)) {
            return parse(multiset_text(structure_of(label), sorts_), span);
        }
        if (!node.child(plain)) {
            return std::nullopt;
        }
        const std::int64_t count = integer_in(label_text(node.child(plain)));
        if (count < 0) {
            throw PnmlFault("a number of tokens cannot be negative");
        }
        // Among declared sorts, a bare number could be taken for a colour.
        return parse(std::to_string(count) + (is_coloured_ ? "`()" : ""), span);
    }

    void read_place(Node node, const Span& span) {
        Place& place =
            net_.places.emplace_back(Place{name_of(node, span, place_names_), {"unit", span}});
        places_[id_of(node)] = place.name.text;
        place.position = position_of(node);
        if (const Node type = node.child("type")) {
            is_coloured_ = true;
            place.colour_set.text = sorts_.sort_of(structure_of(type)).name;
        }
        place.initial_marking = tokens_of(node, "initialMarking", "hlinitialMarking", span);
        if (const std::string capacity = label_text(node.child("capacity"));
            !capacity.empty() && capacity != "0") {
            throw PnmlFault("capacities are not supported");
        }
    }

    void read_transition(Node node, const Span& span) {
        Transition& transition =
            net_.transitions.emplace_back(Transition{name_of(node, span, transition_names_)});
        transitions_[id_of(node)] = net_.transitions.size() - 1;
        transition.position = position_of(node);
        if (const Node condition = node.child("condition")) {
            transition.guard = parse(condition_text(structure_of(condition), sorts_), span);
        }
        for (const char* extension : {"priority", "delay", "rate", "time", "timing", "interval"}) {
            if (!node.child(extension).empty()) {
                throw PnmlFault(
                    fmt::format("<{}> is not part of the PNML that is supported", extension));
            }
        }
    }

    std::string end_of(Node arc, const char* attribute) const {
        std::string id = arc.attribute(attribute).value();
        for (std::size_t steps = 0; references_.contains(id); ++steps) {
            if (steps == references_.size()) {
                throw PnmlFault("its reference nodes refer to each other in a circle");
            }
            id = references_.at(id);
        }
        return id;
    }

    /// The standard has only plain arcs, but tools agree on a few more, in several spellings.
    static Arc::Kind kind_of(Node arc, bool leaves_place) {
        const Node label = arc.child(!arc.child("type") ? "arctype" : "type");
        const std::string type =
            label.attribute("value").as_string(arc.attribute("type").value()) + label_text(label);
        if (type.empty() || type == "normal") {
            return leaves_place ? Arc::Kind::Input : Arc::Kind::Output;
        }
        if (type == "inhibitor" || type == "reset") {
            return type == "reset" ? Arc::Kind::Reset : Arc::Kind::Inhibitor;
        }
        if (type == "read" || type == "test") {
            return Arc::Kind::Read;
        }
        throw PnmlFault(fmt::format("arcs of the type '{}' are not supported", type));
    }

    void read_arc(Node node, const Span& span) {
        const std::string source = end_of(node, "source");
        const std::string target = end_of(node, "target");
        const bool leaves_place = places_.contains(source);
        const auto place = places_.find(leaves_place ? source : target);
        const auto transition = transitions_.find(leaves_place ? target : source);
        if (place == places_.end() || transition == transitions_.end()) {
            throw PnmlFault(
                fmt::format("'{}' and '{}' are not a place and a transition", source, target));
        }
        Arc arc{kind_of(node, leaves_place),
                {place->second, span},
                tokens_of(node, "inscription", "hlinscription", span)};
        if (arc.inscription && arc.inscription->constant == Value::integer(1)) {
            arc.inscription.reset();
        }
        if (arc.inscription && (arc.kind == Arc::Kind::Inhibitor || arc.kind == Arc::Kind::Reset)) {
            throw PnmlFault("inhibitor and reset arcs with a weight are not supported");
        }
        net_.transitions[transition->second].arcs.push_back(std::move(arc));
    }

    std::string file_;
    Net& net_;
    Sorts sorts_;
    bool is_coloured_ = false;
    DiagnosticList diagnostics_;
    /// Each with the words that name its page.
    std::vector<std::pair<Node, std::string>> nodes_;
    std::map<std::string, std::string> references_;
    std::map<std::string, std::size_t> name_uses_;
    UniqueNames place_names_;
    UniqueNames transition_names_;
    /// By id: a place's name, and a transition's position.
    std::map<std::string, std::string> places_;
    std::map<std::string, std::size_t> transitions_;
};

} // namespace

void add_pnml_net(const SourcePointer& source, Net& net) {
    const pugi::xml_document xml = parse_xml(source);
    const Node root = xml.child("pnml").child("net");
    if (!root) {
        throw InputError(whole(source->file),
                         "this is not a PNML file: it has no <pnml> with a <net>");
    }
    if (!root.next_sibling("net").empty()) {
        throw InputError(whole(source->file), "the file holds several nets; only one is supported");
    }
    const std::string type = root.attribute("type").value();
    const std::set<std::string> supported{"ptnet",    "symmetricnet",  "highlevelnet",
                                          "pt-hlpng", "pnmlcoremodel", "ptNetb"};
    if (!supported.contains(type.substr(type.rfind('/') + 1))) {
        throw InputError(whole(source->file),
                         fmt::format("nets of the type '{}' are not supported", type));
    }
    PnmlReader(source->file, net).read(root);
}

} // namespace tinct
