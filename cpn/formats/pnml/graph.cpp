#include "cpn/formats/pnml/graph.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/source/checkpoint.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Node = pugi::xml_node;
/// Positions in the graph, by id.
using NodeIds = std::map<std::string, std::size_t>;

std::string id_of(Node object) {
    return object.attribute("id").value();
}

/// "ptnet" for "http://www.pnml.org/version-2009/grammar/ptnet" and for "PTNet.pntd".
std::string short_type(const std::string& written) {
    std::string type = in_lower_case(written);
    if (type != pipe_net_type) {
        type.erase(0, type.rfind('/') + 1);
    }
    return type.substr(0, type.find(".pntd"));
}

bool is_supported_type(const std::string& type) {
    static const std::set<std::string_view> supported{
        "ptnet",          "ptnetb",     "pnmlcoremodel",       pipe_net_type,
        "inhibitorptnet", "resetptnet", "resetinhibitorptnet", "epnml-1.1",
        "symmetricnet",   "pt-hlpng",   "highlevelnet"};
    return supported.contains(type);
}

/// TAPAAL saves each component of a model as a net that can be switched off.
bool is_component(Node net) {
    return !net.attribute("active").empty();
}

bool is_arc(std::string_view tag) {
    return tag == "arc" || tag == "inputArc" || tag == "outputArc" || tag == "inhibitorArc";
}

/// WoPeD refines a transition by a net on a page with the same id. Until that net has a transition
/// of its own, the subprocess is a single step.
Node refinement_of(Node transition) {
    const Node woped = transition.find_child_by_attribute("toolspecific", "tool", "WoPeD");
    if (text_of(woped.child("subprocess")) != "true") {
        return {};
    }
    return transition.parent().find_child_by_attribute("page", "id", id_of(transition).c_str());
}

bool has_transitions(Node page) {
    return !page.find_node([](Node node) { return node.name() == std::string_view("transition"); })
                .empty();
}

/// A net, within which ids are unique.
struct IdScope {
    struct Subprocess {
        Node page;
        /// The places that the refined transition has arcs with.
        NodeIds sockets = {};
    };

    std::string component;
    /// The places of the enclosing net that this one repeats.
    NodeIds sockets = {};
    NodeIds places = {};
    NodeIds transitions = {};
    std::map<std::string, Subprocess> subprocesses = {};
    std::map<std::string, std::string> references = {};
    std::vector<PnmlObject> arcs = {};

    std::string resolved(std::string id) const {
        for (std::size_t steps = 0; references.contains(id); ++steps) {
            if (steps == references.size()) {
                throw PnmlFault("its reference nodes refer to each other in a circle");
            }
            id = references.at(id);
        }
        return id;
    }
};

class GraphCollector {
public:
    GraphCollector(Node pnml, std::string file, DiagnosticList& diagnostics)
        : pnml_(pnml), file_(std::move(file)), diagnostics_(diagnostics) {}

    PnmlGraph collect() {
        graph_.structure.push_back({pnml_, whole(file_)});
        const std::vector<Node> nets = active_nets();
        for (const Node net : nets) {
            IdScope scope{nets.size() > 1 ? id_of(net) : ""};
            graph_.type = take_type(net);
            add_net(net, nets.size() > 1 ? fmt::format("net {}, ", id_of(net)) : "", scope);
            note_place_ids(scope);
        }
        return std::move(graph_);
    }

private:
    std::vector<Node> active_nets() {
        const auto children = pnml_.children("net");
        const std::vector<Node> nets(children.begin(), children.end());
        if (nets.size() > 1 && !std::ranges::all_of(nets, is_component)) {
            throw InputError(whole(file_), "the file holds several nets; only one is supported");
        }
        std::vector<Node> active;
        for (const Node net : nets) {
            if (net.attribute("active").as_bool(true)) {
                active.push_back(net);
            } else {
                pnml_.remove_child(net);
            }
        }
        if (active.empty()) {
            throw InputError(whole(file_), "none of the file's nets is active");
        }
        return active;
    }

    std::string take_type(Node net) const {
        const std::string written = net.attribute("type").value();
        if (!written.empty() && !is_supported_type(short_type(written))) {
            throw InputError(whole(file_),
                             fmt::format("nets of the type '{}' are not supported", written));
        }
        net.remove_attribute("type");
        return short_type(written);
    }

    PnmlObject located(Node element, const std::string& where) const {
        const std::string words = fmt::format("{}{} {}", where, element.name(), id_of(element));
        return {element, whole(file_, on_one_line(words))};
    }

    void add_net(Node net, const std::string& where, IdScope& scope) {
        add_page(located(net, ""), where, scope);
        for (const PnmlObject& arc : scope.arcs) {
            checkpoint();
            within(arc.span, diagnostics_, [&] { add_arc(arc, scope); });
        }
        for (const auto& [id, subprocess] : scope.subprocesses) {
            const PnmlObject page = located(subprocess.page, where);
            within(page.span, diagnostics_,
                   [&, &sockets = subprocess.sockets] { add_subprocess(page, sockets); });
        }
    }

    void add_page(const PnmlObject& page, const std::string& where, IdScope& scope) {
        graph_.structure.push_back(page);
        const std::set<Node> refinements = note_subprocesses(page.element, scope);
        for (const Node element : elements_in(page.element)) {
            checkpoint();
            if (!refinements.contains(element)) {
                const PnmlObject object = located(element, where);
                within(object.span, diagnostics_, [&] { add_object(object, scope); });
            }
        }
    }

    /// Returns the pages that refine transitions.
    std::set<Node> note_subprocesses(Node page, IdScope& scope) {
        std::set<Node> refinements;
        for (const Node transition : page.children("transition")) {
            const Node refinement = refinement_of(transition);
            if (has_transitions(refinement)) {
                scope.subprocesses[id_of(transition)] = {refinement};
                refinements.insert(refinement);
            } else {
                page.remove_child(refinement);
            }
        }
        return refinements;
    }

    void add_object(const PnmlObject& object, IdScope& scope) {
        const std::string_view tag = object.element.name();
        const std::string id = id_of(object.element);
        if (tag == "page") {
            add_page(object, fmt::format("page {}, ", id), scope);
        } else if (tag == "referencePlace" || tag == "referenceTransition") {
            scope.references[id] = object.element.attribute("ref").value();
            graph_.structure.push_back(object);
        } else if (tag == "place" || tag == "transition") {
            add_node(object, scope);
        } else if (is_arc(tag)) {
            scope.arcs.push_back(object);
        } else if (tag == "net") {
            throw PnmlFault("a net within a net must refine a subprocess transition");
        } else if (!object.element.attribute("source").empty()) {
            throw PnmlFault("this kind of arc is not supported");
        }
    }

    void add_node(const PnmlObject& object, IdScope& scope) {
        const std::string id = id_of(object.element);
        if (scope.places.contains(id) || scope.transitions.contains(id)) {
            throw PnmlFault("another node has this id");
        }
        const bool is_place = object.element.name() == std::string_view("place");
        if (is_place && scope.sockets.contains(id)) {
            scope.places[id] = scope.sockets.at(id);
            add_port(object, graph_.places[scope.sockets.at(id)]);
        } else if (is_place) {
            scope.places[id] = position_among(graph_.places, object, scope);
        } else if (scope.subprocesses.contains(id)) {
            graph_.structure.push_back(object);
        } else {
            scope.transitions[id] = position_among(graph_.transitions, object, scope);
        }
    }

    /// Adds the node, unless it is a shared one that another component has added.
    std::size_t position_among(std::vector<PnmlNode>& nodes, const PnmlObject& object,
                               const IdScope& scope) {
        const std::string id = id_of(object.element);
        if (!is_component(object.element.parent())) {
            nodes.push_back({object, id, shown_name(object.element)});
            return nodes.size() - 1;
        }
        const std::string name = object.element.attribute("name").as_string(id.c_str());
        const std::string shared_tag = fmt::format("shared-{}", object.element.name());
        const Node shared = pnml_.find_child_by_attribute(shared_tag.c_str(), "name", name.c_str());
        if (!shared) {
            nodes.push_back({object, id, name, scope.component});
            return nodes.size() - 1;
        }
        add_copy_of_shared(object);
        const auto [known, is_new] = shared_nodes_.emplace(shared, nodes.size());
        if (is_new) {
            nodes.push_back({{shared, whole(file_, shared_tag + " " + name)}, id, name});
        }
        return known->second;
    }

    /// TAPAAL repeats the labels of a shared node in each component, and reads the shared ones.
    void add_copy_of_shared(PnmlObject copy) {
        for (const char* label : {"initialMarking", "hlinitialMarking", "type"}) {
            copy.element.remove_attribute(label);
            copy.element.remove_child(label);
        }
        graph_.structure.push_back(std::move(copy));
    }

    void add_port(const PnmlObject& port, const PnmlNode& socket) {
        const std::string tokens = take_label(port.element, "initialMarking").value_or("0");
        if (tokens != "0" && tokens != label_text(socket.element.child("initialMarking"))) {
            diagnostics_.add(Diagnostic{
                port.span,
                "this initial marking is ignored: the place has the one outside the subprocess",
                {},
                Severity::Warning});
        }
        graph_.structure.push_back(port);
    }

    void add_arc(const PnmlObject& arc, IdScope& scope) {
        const std::string source = scope.resolved(arc.element.attribute("source").value());
        const std::string target = scope.resolved(arc.element.attribute("target").value());
        const bool leaves_place = scope.places.contains(source);
        const auto place = scope.places.find(leaves_place ? source : target);
        const std::string& transition = leaves_place ? target : source;
        if (place != scope.places.end() && scope.transitions.contains(transition)) {
            graph_.arcs.push_back(
                {arc, place->second, scope.transitions.at(transition), leaves_place});
        } else if (place != scope.places.end() && scope.subprocesses.contains(transition)) {
            scope.subprocesses.at(transition).sockets.insert(*place);
            add_socket_arc(arc);
        } else {
            throw PnmlFault(
                fmt::format("'{}' and '{}' are not a place and a transition", source, target));
        }
    }

    void add_socket_arc(const PnmlObject& arc) {
        if (take_label(arc.element, "inscription").value_or("1") != "1") {
            throw PnmlFault("a weight on an arc of a subprocess is not supported");
        }
        graph_.structure.push_back(arc);
    }

    void add_subprocess(const PnmlObject& page, const NodeIds& sockets) {
        IdScope inner{"", sockets};
        const std::string where = fmt::format("page {}, ", id_of(page.element));
        if (const Node net = page.element.child("net")) {
            graph_.structure.push_back(page);
            take_type(net);
            add_net(net, where, inner);
        } else {
            add_net(page.element, where, inner);
        }
        for (const auto& [id, socket] : sockets) {
            if (!inner.places.contains(id)) {
                throw PnmlFault(fmt::format(
                    "the subprocess has an arc with the place '{}', which its page lacks", id));
            }
        }
    }

    void note_place_ids(const IdScope& scope) {
        graph_.place_ids.insert(scope.places.begin(), scope.places.end());
        for (const auto& [id, target] : scope.references) {
            within(whole(file_, "reference " + id), diagnostics_, [&, &reference = id] {
                const auto place = scope.places.find(scope.resolved(reference));
                if (place != scope.places.end()) {
                    graph_.place_ids.emplace(reference, place->second);
                }
            });
        }
    }

    Node pnml_;
    std::string file_;
    DiagnosticList& diagnostics_;
    PnmlGraph graph_;
    /// The position of each shared place or transition that is in use.
    std::map<Node, std::size_t> shared_nodes_;
};

} // namespace

PnmlGraph flat_graph(Node pnml, const std::string& file, DiagnosticList& diagnostics) {
    return GraphCollector(pnml, file, diagnostics).collect();
}

std::string shown_name(Node object) {
    const Node name = object.child("name");
    return text_of(name.child(!name.child("text") ? "value" : "text"));
}

} // namespace tinct
