#include "cpn/formats/convert/cpn_writer.hpp"

#include "cpn/formats/convert/declaration_writer.hpp"
#include "cpn/formats/convert/page_layout.hpp"
#include "cpn/formats/tinct_writer.hpp"
#include "cpn/ml/syntax/grouping.hpp"
#include "cpn/source/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

namespace tinct {
namespace {

using Node = pugi::xml_node;
using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

constexpr double node_height = 40;

/// In the order of `Arc::Kind`.
constexpr auto orientations =
    std::to_array<const char*>({"PtoT", "TtoP", "BOTHDIR", "Inhibitor", "Reset"});

Node with(Node element, Attributes attributes) {
    for (const auto& [name, value] : attributes) {
        checkpoint();
        element.append_attribute(name) = value.c_str();
    }
    return element;
}

std::string written_id(Node element) {
    return element.attribute("id").value();
}

std::string number(double value) {
    return fmt::format("{:.6f}", value);
}

double width_of(const Name& name) {
    return std::max(60.0, 8.0 * static_cast<double>(character_count(name.text)) + 20);
}

std::string text_of(const std::optional<Expression>& expression, const std::string& before = "") {
    return expression ? before + std::string(expression->span.text()) : "";
}

/// Every drawn element starts with these.
void append_style(Node element, Point position, int line_width) {
    with(element.append_child("posattr"), {{"x", number(position.x)}, {"y", number(position.y)}});
    with(element.append_child("fillattr"),
         {{"colour", "White"}, {"pattern", line_width == 0 ? "Solid" : ""}, {"filled", "false"}});
    with(element.append_child("lineattr"),
         {{"colour", "Black"}, {"thick", std::to_string(line_width)}, {"type", "Solid"}});
    with(element.append_child("textattr"), {{"colour", "Black"}, {"bold", "false"}});
}

/// What has been written of a page, for the pages that use it.
struct WrittenPage {
    Node element;
    std::map<std::string, Node> places = {};
    /// The substitution transitions, each with the name of its module.
    std::vector<std::pair<Node, std::string>> substitutions = {};
};

class Writer {
public:
    explicit Writer(Net net) : net_(std::move(net)) {}

    std::string write() {
        Node root = start_document();
        write_declarations(net_, root.append_child("globbox"), ids_);
        const std::vector<std::string> top_pages = settle_top_pages();
        for (Module& module : net_.modules) {
            lay_out(module);
            write_places(module, root);
        }
        for (const Module& module : net_.modules) {
            write_transitions(module);
        }
        write_fusion_sets(root);
        Node instances = root.append_child("instances");
        for (const std::string& name : top_pages) {
            write_instances(with(ids_.append(instances, "instance"),
                                 {{"page", written_id(pages_.at(name).element)}}),
                            name);
        }
        Node option =
            with(root.append_child("options").append_child("option"), {{"name", "realtimestamp"}});
        append_text(option.append_child("value"), "boolean", net_.real_time ? "true" : "false");
        write_binder(root.append_child("binders"), instances.first_child());
        with(root.append_child("monitorblock"), {{"name", "Monitors"}});
        std::ostringstream text;
        document_.save(text, "  ", pugi::format_default, pugi::encoding_utf8);
        return text.str();
    }

private:
    Node start_document() {
        with(document_.append_child(pugi::node_declaration),
             {{"version", "1.0"}, {"encoding", "UTF-8"}});
        document_.append_child(pugi::node_doctype)
            .set_value(
                R"(workspaceElements PUBLIC "-//CPN//DTD CPNXML 1.0//EN" "http://cpntools.org/DTD/6/cpn.dtd")");
        Node workspace = document_.append_child("workspaceElements");
        // Editors choose how to read a file by this element, so it names the format's owner.
        with(workspace.append_child("generator"),
             {{"tool", "CPN Tools"}, {"version", "4.0.1"}, {"format", "6"}});
        return workspace.append_child("cpnet");
    }

    /// Makes the top of the net a page, unless it only lists top pages. Drops unused modules.
    std::vector<std::string> settle_top_pages() {
        std::vector<std::string> top_pages;
        for (const Instance& instance : net_.instances) {
            top_pages.push_back(instance.module.text);
        }
        std::multiset<std::string> used;
        note_used(net_, used);
        std::erase_if(net_.modules,
                      [&](const Module& module) { return !used.contains(module.name.text); });
        const auto is_used_once = [&](const std::string& name) {
            return used.count(name) == 1;
        };
        if (net_.places.empty() && net_.transitions.empty() && !top_pages.empty() &&
            std::ranges::all_of(top_pages, is_used_once)) {
            return top_pages;
        }
        UniqueNames names;
        for (const Module& module : net_.modules) {
            names.claim(module.name.text);
        }
        net_.modules.insert(net_.modules.begin(),
                            {static_cast<const Page&>(net_), {names.claim("Top"), {}}});
        return {net_.modules[0].name.text};
    }

    const Module& module_named(const std::string& name) const {
        return *std::ranges::find(net_.modules, name,
                                  [](const Module& module) { return module.name.text; });
    }

    void note_used(const Page& page, std::multiset<std::string>& used) const {
        for (const Instance& instance : page.instances) {
            used.insert(instance.module.text);
            note_used(module_named(instance.module.text), used);
        }
    }

    Node append_label(Node owner, const char* tag, Point position, std::string_view text) {
        const Node label = ids_.append(owner, tag);
        append_style(label, position, 0);
        with(append_text(label, "text", text), {{"tool", "CPN Tools"}, {"version", "4.0.1"}});
        return label;
    }

    Node append_tag(Node owner, const char* tag, Point centre, Attributes attributes) {
        const Node label = with(ids_.append(owner, tag), attributes);
        append_style(label, {centre.x - 30, centre.y - node_height / 2}, 0);
        return label;
    }

    Node append_shape(Node page, const char* tag, const char* shape, const Name& name,
                      Point centre) {
        Node element = ids_.append(page, tag);
        append_style(element, centre, 1);
        append_text(element, "text", name.text);
        with(element.append_child(shape),
             {{"w", number(width_of(name))}, {"h", number(node_height)}});
        return element;
    }

    void write_places(const Module& module, Node root) {
        WrittenPage& page = pages_[module.name.text] = {ids_.append(root, "page")};
        with(page.element.append_child("pageattr"), {{"name", module.name.text}});
        for (const Place& place : module.places) {
            const Point centre = place.position.value();
            const double right = centre.x + width_of(place.name) / 2 + 20;
            Node element = append_shape(page.element, "place", "ellipse", place.name, centre);
            with(element.append_child("token"), {{"x", number(-10)}, {"y", number(0)}});
            with(element.append_child("marking"),
                 {{"x", number(0)}, {"y", number(0)}, {"hidden", "false"}});
            append_label(element, "type", {right, centre.y - 26},
                         standard_name(net_, place.colour_set.text));
            append_label(element, "initmark", {right, centre.y + 30},
                         text_of(place.initial_marking));
            if (place.is_port) {
                append_tag(element, "port", centre, {{"type", "I/O"}});
            }
            if (place.fusion_set) {
                append_tag(element, "fusioninfo", centre, {{"name", place.fusion_set->text}});
                fusion_sets_[place.fusion_set->text].push_back(element);
            }
            page.places[place.name.text] = element;
        }
    }

    /// CPN Tools wants the variables that the action reads listed.
    std::set<std::string> variables_in(const Expression& action) const {
        std::set<std::string> mentioned;
        visit_all(action, [&](const Expression& part) { mentioned.insert(part.name); });
        std::set<std::string> variables;
        for (const NetDeclaration& declaration : net_.declarations) {
            if (const auto* declared = std::get_if<VariableDeclaration>(&declaration.content)) {
                for (const Name& name : declared->names) {
                    variables.insert(name.text);
                }
            }
        }
        std::erase_if(variables,
                      [&](const std::string& name) { return !mentioned.contains(name); });
        return variables;
    }

    /// CPN Tools checks it as the right side of `@+`, which binds as tightly as `*`.
    std::string delay_text(const std::optional<Expression>& delay) const {
        const char* symbol = net_.real_time ? "@++ " : "@+ ";
        const bool is_operand = !delay || delay->kind == Expression::Kind::Constant ||
                                delay->kind == Expression::Kind::Name ||
                                (delay->kind == Expression::Kind::Apply && !is_bare_infix(*delay));
        return is_operand ? text_of(delay, symbol)
                          : fmt::format("{}({})", symbol, delay->span.text());
    }

    std::string code_text(const std::optional<CodeSegment>& code) const {
        if (!code) {
            return {};
        }
        std::set<std::string> inputs = variables_in(code->action);
        std::vector<std::string> outputs;
        for (const Name& output : code->outputs) {
            outputs.push_back(output.text);
            inputs.erase(output.text);
        }
        return fmt::format("input ({});\noutput ({});\naction\n({});", fmt::join(inputs, ", "),
                           fmt::join(outputs, ", "), code->action.span.text());
    }

    void write_transitions(const Module& module) {
        WrittenPage& page = pages_.at(module.name.text);
        std::vector<std::pair<Node, std::vector<Arc>>> arcs;
        for (const Transition& transition : module.transitions) {
            const auto [x, y] = transition.position.value();
            const double side = width_of(transition.name) / 2 + 20;
            Node element = append_transition(page, transition.name, {x, y});
            append_label(element, "cond", {x - side, y + 32},
                         transition.guard ? guard_text(*transition.guard) : "");
            append_label(element, "time", {x + side, y + 32}, delay_text(transition.delay));
            append_label(element, "code", {x + side + 40, y - 60}, code_text(transition.code));
            append_label(element, "priority", {x - side, y - 32}, text_of(transition.priority));
            arcs.emplace_back(element, transition.arcs);
        }
        for (const Instance& instance : module.instances) {
            arcs.emplace_back(write_substitution(page, instance), std::vector<Arc>());
            for (const Instance::Connection& connection : instance.connections) {
                arcs.back().second.push_back({Arc::Kind::Read, connection.socket});
            }
        }
        for (const auto& [transition, its_arcs] : arcs) {
            for (const Arc& arc : its_arcs) {
                write_arc(page, transition, arc, its_arcs);
            }
        }
        page.element.append_child("constraints");
    }

    Node append_transition(const WrittenPage& page, const Name& name, Point centre) {
        Node element =
            with(append_shape(page.element, "trans", "box", name, centre), {{"explicit", "false"}});
        with(element.append_child("binding"), {{"x", number(7.2)}, {"y", number(-3)}});
        return element;
    }

    Node write_substitution(WrittenPage& page, const Instance& instance) {
        const WrittenPage& subpage = pages_.at(instance.module.text);
        std::string assignments;
        for (const auto& [port, socket] : instance.connections) {
            assignments += fmt::format("({},{})", written_id(subpage.places.at(port.text)),
                                       written_id(page.places.at(socket.text)));
        }
        Node element = append_transition(page, instance.name, instance.position.value());
        const Node substitution =
            with(element.insert_child_after("subst", element.child("box")),
                 {{"subpage", written_id(subpage.element)}, {"portsock", assignments}});
        append_tag(substitution, "subpageinfo", *instance.position,
                   {{"name", instance.module.text}});
        page.substitutions.emplace_back(element, instance.module.text);
        return element;
    }

    static Point centre_of(Node element) {
        const Node position = element.child("posattr");
        return {position.attribute("x").as_double(), position.attribute("y").as_double()};
    }

    /// Where an arc bends and has its label. Arcs between the same two nodes bend apart, and
    /// successive arcs take turns along their length, so that labels seldom meet.
    Point middle_of(Point from, Point to, const Arc& arc, const std::vector<Arc>& all) {
        const auto is_parallel = [&](const Arc& other) {
            return other.place.text == arc.place.text;
        };
        const auto earlier = static_cast<double>(std::count_if(all.data(), &arc, is_parallel));
        const auto count = static_cast<double>(std::ranges::count_if(all, is_parallel));
        const double length = std::max(1.0, std::hypot(to.x - from.x, to.y - from.y));
        const double aside = (earlier - (count - 1) / 2) * 60 / length;
        const double along = 0.3 + 0.1 * static_cast<double>(2 * arcs_written_++ % 5);
        const Point span{to.x - from.x, to.y - from.y};
        return {from.x + along * span.x - aside * span.y, from.y + along * span.y + aside * span.x};
    }

    static std::string inscription_text(const Arc& arc) {
        if (arc.kind != Arc::Kind::Inhibitor && arc.kind != Arc::Kind::Reset) {
            return arc.inscription ? text_of(arc.inscription) : "()";
        }
        if (arc.inscription && arc.inscription->constant != Value::integer(1)) {
            throw InputError(arc.inscription->span,
                             "CPN Tools has no inhibitor arcs with a weight, and no capacities",
                             {"the net can be converted to a .tinct file"});
        }
        return {};
    }

    void write_arc(const WrittenPage& page, Node transition, const Arc& arc,
                   const std::vector<Arc>& all) {
        const Node place = page.places.at(arc.place.text);
        Node element = with(
            ids_.append(page.element, "arc"),
            {{"orientation", orientations[static_cast<std::size_t>(arc.kind)]}, {"order", "1"}});
        append_style(element, {}, 1);
        with(element.append_child("arrowattr"),
             {{"headsize", number(1.2)}, {"currentcyckle", "2"}});
        with(element.append_child("transend"), {{"idref", written_id(transition)}});
        with(element.append_child("placeend"), {{"idref", written_id(place)}});
        const Point middle = middle_of(centre_of(place), centre_of(transition), arc, all);
        append_label(element, "annot", {middle.x, middle.y + 12},
                     !transition.child("subst") ? inscription_text(arc) : "");
        append_style(with(ids_.append(element, "bendpoint"), {{"serial", "1"}}), middle, 0);
    }

    void write_fusion_sets(Node root) {
        for (const auto& [name, members] : fusion_sets_) {
            Node fusion = with(ids_.append(root, "fusion"), {{"name", name}});
            for (const Node member : members) {
                with(fusion.append_child("fusion_elm"), {{"idref", written_id(member)}});
            }
        }
    }

    void write_instances(Node parent, const std::string& module) {
        for (const auto& [transition, subpage] : pages_.at(module).substitutions) {
            write_instances(
                with(ids_.append(parent, "instance"), {{"trans", written_id(transition)}}),
                subpage);
        }
    }

    /// A window that shows the first top page.
    void write_binder(Node binders, Node instance) {
        Node binder = with(ids_.append(binders, "cpnbinder"),
                           {{"x", "240"}, {"y", "40"}, {"width", "1000"}, {"height", "700"}});
        const Node sheet = with(ids_.append(binder.append_child("sheets"), "cpnsheet"),
                                {{"panx", number(0)},
                                 {"pany", number(0)},
                                 {"zoom", number(1)},
                                 {"instance", written_id(instance)}});
        for (Node owner : {sheet, binder}) {
            with(owner.append_child("zorder").append_child("position"), {{"value", "0"}});
        }
    }

    Net net_;
    pugi::xml_document document_;
    ElementIds ids_;
    std::size_t arcs_written_ = 0;
    std::map<std::string, WrittenPage> pages_;
    std::map<std::string, std::vector<Node>> fusion_sets_;
};

} // namespace

std::string cpn_tools_text(Net net) {
    return Writer(std::move(net)).write();
}

} // namespace tinct
