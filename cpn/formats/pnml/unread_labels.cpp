#include "cpn/formats/pnml/unread_labels.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/source/encoding.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

using Node = pugi::xml_node;
/// In lower case.
using Vocabulary = std::set<std::string_view>;

// clang-format off

/// What identifies, draws or describes.
const Vocabulary inert_labels{
    "id", "name", "source", "target", "ref", "graphics", "description", "comment", "documentation",
    "label",
    // PIPE. It writes the value of a parameter wherever that is used.
    "orientation", "arcpath", "parameter",
    // TAPAAL. Urgency has no effect where time constrains nothing.
    "angle", "positionx", "positiony", "nameoffsetx", "nameoffsety", "markingoffsetx",
    "markingoffsety", "displayname", "transportid", "urgent"};

/// The same on the root, a net or a page, and the declarations that are read where they stand.
const Vocabulary inert_net_labels{
    "version", "schemalocation", "lang", "declaration",
    // PIPE
    "token", "tokenclass", "labels", "definition", "stategroup",
    // TAPAAL
    "active", "constant", "shared-place", "shared-transition", "k-bound", "feature"};

/// What changes which steps can occur or where they end, even in the section of a tool.
const Vocabulary behavioural_labels{
    "guard", "condition", "precondition", "postcondition", "capacity", "priority", "inhibitor",
    "inhibitorarc", "reset", "resetarc", "arctype", "finalmarking", "finalmarkings",
    "externalclass", "emitor", "collector", "tokencasesensitive"};

/// The same, for words that tools also use for other things in their own sections.
const Vocabulary behavioural_object_labels{
    "net", "page", "module", "instance", "place", "transition", "arc", "type", "jointype",
    "splittype", "marking", "token", "tokens", "initialmarking", "initialmarkings",
    "hlinitialmarking", "inscription", "hlinscription", "multiplicity", "expression", "action",
    "code", "uplink", "downlink", "create", "timed", "immediate", "time", "timing", "delay",
    "duration", "interval", "eft", "lft", "invariant", "colorinvariant", "colorinterval",
    "initialmarkingage"};

/// Those that say something just by being there.
const Vocabulary flags{"inhibitor", "inhibitorarc", "reset", "resetarc", "immediate", "token"};

/// How likely or how quick a step is, and data that no guard reads.
const Vocabulary annotations{
    "rate", "weight", "probability", "infiniteserver", "distribution", "firingmode", "tagged",
    "player", "query", "variables", "readvariable", "writevariable"};

/// They stand beside TAPAAL's `distribution`.
const Vocabulary distribution_parameters{"value", "a", "b", "mean", "stddev", "shape", "scale"};

const Vocabulary tool_annotations{"time", "probability", "distributiontype", "weight"};

/// Beyond the labels above, their sections say nothing about behaviour.
const Vocabulary known_tools{
    "prom", "stochasticpetrinet", "woped", "pipe", "tina", "nupn", "org.pnml.tool",
    "org.pnml.tools.epnk.diagraminfo", "de.uni-freiburg.telematik.editor"};

// clang-format on

/// An element or an attribute.
struct UnreadLabel {
    /// In lower case.
    std::string name;
    /// In lower case and without blanks. Nothing if it has more structure than a text.
    std::optional<std::string> value;
    /// How a message names it.
    std::string title;
    /// As it was written.
    std::string text;

    bool says(const Vocabulary& values) const {
        return value && (value->empty() || values.contains(*value));
    }
};

UnreadLabel unread_label(std::string_view name, std::string title, const std::string& text) {
    return {in_lower_case(std::string(name)), in_lower_case(without_blanks(text)), std::move(title),
            on_one_line(text)};
}

UnreadLabel unread_label(pugi::xml_attribute attribute) {
    return unread_label(local_name(attribute.name()),
                        fmt::format("the attribute '{}'", attribute.name()), attribute.value());
}

UnreadLabel unread_label(Node element) {
    if (const pugi::xml_attribute key = element.attribute("key")) {
        return unread_label(key.value(), fmt::format("the property '{}'", key.value()),
                            text_of(element));
    }
    UnreadLabel label =
        unread_label(element.name(), fmt::format("<{}>", element.name()), label_text(element));
    if (!is_plain_label(element)) {
        label.value.reset();
    }
    return label;
}

/// Editors write many labels for every node, with a value that changes nothing.
bool constrains_nothing(const UnreadLabel& label) {
    if (label.name == "guard" || label.name.ends_with("condition")) {
        return label.says({"true"});
    }
    if (flags.contains(label.name)) {
        return label.value == "false" || label.value == "0";
    }
    return label.says({"0", "false", "normal", "and", "<inf"});
}

bool marks_invisible(const UnreadLabel& label) {
    return ((label.name == "invisible" || label.name == "silent") && label.value == "true") ||
           (label.name == "activity" && label.text.ends_with("$invisible$"));
}

class UnreadLabelReporter {
public:
    explicit UnreadLabelReporter(DiagnosticList& diagnostics) : diagnostics_(diagnostics) {}

    template <typename Object>
    void add(const std::vector<Object>& objects) {
        for (const PnmlObject& object : objects) {
            objects_.push_back(&object);
            elements_.insert(object.element);
        }
    }

    void report() {
        for (const PnmlObject* object : objects_) {
            object_ = object;
            visit_object(object->element);
        }
        if (!diagnostics_.has_errors()) {
            for (const Diagnostic& remark : remarks_) {
                diagnostics_.add(remark);
            }
        }
    }

private:
    void visit_object(Node object) {
        for (const pugi::xml_attribute attribute : object.attributes()) {
            if (!std::string_view(attribute.name()).starts_with("xmlns")) {
                judge_on_object(unread_label(attribute));
            }
        }
        for (const Node element : elements_in(object)) {
            if (element.name() == std::string_view("toolspecific")) {
                visit_section(element);
            } else if (!elements_.contains(element)) {
                judge_on_object(unread_label(element));
            }
        }
    }

    bool is_inert(const UnreadLabel& label) const {
        const std::string_view tag = object_->element.name();
        if (tag == "pnml" || tag == "net" || tag == "page") {
            return inert_labels.contains(label.name) || inert_net_labels.contains(label.name);
        }
        return inert_labels.contains(label.name) ||
               (distribution_parameters.contains(label.name) &&
                !object_->element.attribute("distribution").empty());
    }

    /// Whatever the label is called, such a value makes an arc another kind of arc.
    bool is_kind_of_arc(const UnreadLabel& label) const {
        return (label.value == "inhibitor" || label.value == "reset") &&
               !object_->element.attribute("source").empty();
    }

    void judge_on_object(const UnreadLabel& label) {
        if (is_inert(label)) {
            return;
        }
        if (behavioural_labels.contains(label.name) ||
            behavioural_object_labels.contains(label.name) || is_kind_of_arc(label)) {
            refuse(label);
        } else if (annotations.contains(label.name)) {
            note_annotation(label);
        } else if (label.name == "invisible" || label.name == "silent") {
            note_if_invisible(label);
        } else {
            say_once(label.title + " is not known, and is ignored wherever it stands",
                     Severity::Warning);
        }
    }

    void visit_section(Node section) {
        const std::string tool = section.attribute("tool").value();
        if (!known_tools.contains(in_lower_case(tool))) {
            say_once(fmt::format("the <toolspecific> sections of '{}' are not known, and are "
                                 "ignored",
                                 tool),
                     Severity::Warning);
        }
        visit_in_section(section, in_lower_case(tool));
    }

    void visit_in_section(Node parent, const std::string& tool) {
        for (const pugi::xml_attribute attribute : parent.attributes()) {
            judge_in_section(unread_label(attribute), tool);
        }
        for (const Node element : elements_in(parent)) {
            judge_in_section(unread_label(element), tool);
            visit_in_section(element, tool);
        }
    }

    void judge_in_section(const UnreadLabel& label, const std::string& tool) {
        if (tool == "stochasticpetrinet" && label.name == "priority") {
            warn_of_stochastic_priority(label);
        } else if (behavioural_labels.contains(label.name) || is_kind_of_arc(label)) {
            refuse(label);
        } else if (tool_annotations.contains(label.name)) {
            note_annotation(label);
        } else {
            note_if_invisible(label);
        }
    }

    /// pm4py derives these from the distributions that it has fitted, and fires without them.
    void warn_of_stochastic_priority(const UnreadLabel& label) {
        if (!constrains_nothing(label)) {
            say_once("the priorities of 'StochasticPetriNet' are ignored, as in pm4py; ProM's "
                     "stochastic simulation would apply them",
                     Severity::Warning);
        }
    }

    void refuse(const UnreadLabel& label) {
        constexpr std::size_t most_quoted = 60;
        if (!constrains_nothing(label)) {
            const std::string quote =
                label.text.empty() ? "" : fmt::format(" ({})", abridged(label.text, most_quoted));
            diagnostics_.add(InputError(
                object_->span,
                fmt::format("{}{} changes the net's behaviour, and is not supported here",
                            label.title, quote)));
        }
    }

    void note_annotation(const UnreadLabel& label) {
        if (!label.says({"0", "0.0", "1", "1.0", "false", "constant", "random"})) {
            say_once(label.title + " does not decide which steps can occur, and is ignored "
                                   "wherever it stands",
                     Severity::Note);
        }
    }

    void note_if_invisible(const UnreadLabel& label) {
        if (marks_invisible(label)) {
            say_once("invisible transitions, such as this, are steps like any other",
                     Severity::Note);
        }
    }

    void say_once(const std::string& message, Severity severity) {
        if (said_.insert(message).second) {
            remarks_.push_back({object_->span, message, {}, severity});
        }
    }

    DiagnosticList& diagnostics_;
    std::vector<const PnmlObject*> objects_;
    std::set<Node> elements_;
    /// The one that is being visited.
    const PnmlObject* object_ = nullptr;
    /// They hold only if the net is read.
    std::vector<Diagnostic> remarks_;
    std::set<std::string> said_;
};

} // namespace

void report_unread_labels(const PnmlGraph& graph, DiagnosticList& diagnostics) {
    UnreadLabelReporter reporter(diagnostics);
    reporter.add(graph.structure);
    reporter.add(graph.places);
    reporter.add(graph.transitions);
    reporter.add(graph.arcs);
    reporter.report();
}

} // namespace tinct
