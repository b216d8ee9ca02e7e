#include "cpn/formats/pnml/inscriptions.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/formats/pnml/terms.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

using Node = pugi::xml_node;

Node structure_of(Node label) {
    if (!label.child("structure")) {
        throw PnmlFault(
            fmt::format("<{}> has no <structure>; its text alone cannot be read", label.name()));
    }
    return only_element_in(label.child("structure"));
}

/// Nothing for an arc that only moves tokens. The standard has no other, but editors agree on a few
/// more, in several spellings.
std::optional<Arc::Kind> special_kind(const std::string& type) {
    static const std::map<std::string_view, std::optional<Arc::Kind>> kinds{
        {"", std::nullopt},
        {"normal", std::nullopt},
        {"regular", std::nullopt},
        {"timed", std::nullopt},
        {"transport", std::nullopt},
        {"inhibitor", Arc::Kind::Inhibitor},
        {"tapninhibitor", Arc::Kind::Inhibitor},
        {"reset", Arc::Kind::Reset},
        {"read", Arc::Kind::Read},
        {"test", Arc::Kind::Read},
        {"biflow", Arc::Kind::Read}};
    const auto kind = kinds.find(in_lower_case(type));
    if (kind == kinds.end()) {
        throw PnmlFault(fmt::format("arcs of the type '{}' are not supported", type));
    }
    return kind->second;
}

/// An editor may say the same again in its own section, for itself.
void remove_from_sections(Node arc, const std::string& type) {
    for (Node section : arc.children("toolspecific")) {
        for (const Node label : elements_in(section)) {
            if (label.name() == type || label_text(label) == type) {
                section.remove_child(label);
            }
        }
    }
}

Arc::Kind take_kind(const PnmlArc& arc) {
    std::set<Arc::Kind> kinds;
    if (arc.element.name() == std::string_view("inhibitorArc")) {
        kinds.insert(Arc::Kind::Inhibitor);
    }
    for (const char* label : {"type", "arctype", "arcType"}) {
        while (const std::optional<std::string> type = take_label(arc.element, label)) {
            if (const std::optional<Arc::Kind> kind = special_kind(*type)) {
                kinds.insert(*kind);
                remove_from_sections(arc.element, *type);
            }
        }
    }
    if (kinds.size() > 1) {
        throw PnmlFault("this arc has two types");
    }
    if (kinds.empty()) {
        return arc.leaves_place ? Arc::Kind::Input : Arc::Kind::Output;
    }
    return *kinds.begin();
}

/// TAPAAL's inscription is the ages that tokens may have, and on a transport arc a number after it.
std::string without_interval(const std::string& inscription) {
    if (!inscription.starts_with('[') && !inscription.starts_with('(')) {
        return inscription;
    }
    if (!without_blanks(inscription).starts_with("[0,inf)")) {
        throw PnmlFault(fmt::format("the time interval {} is not supported; only [0,inf) is",
                                    inscription.substr(0, inscription.find(':'))));
    }
    return "";
}

std::string take_weight(Node arc) {
    const std::string inscription = without_interval(take_label(arc, "inscription").value_or(""));
    std::string weight = take_label(arc, "weight").value_or("");
    if (weight.empty() || weight == "1") {
        return inscription.empty() ? "1" : inscription;
    }
    if (!inscription.empty() && inscription != "1" && inscription != weight) {
        throw PnmlFault(fmt::format("this arc has two weights, {} and {}", inscription, weight));
    }
    return weight;
}

/// TAPAAL writes the dot as an operator with the id of its sort.
bool is_dot(Node term) {
    const std::string_view tag = term.name();
    return tag == "dotconstant" ||
           (tag == "useroperator" &&
            term.attribute("declaration").value() == std::string_view("dot"));
}

bool is_all(Node term) {
    return term.name() == std::string_view("all");
}

/// How many times the term holds the unit, if it holds nothing else and says so with a number.
std::optional<std::int64_t> multiple_of(bool (*is_unit)(Node), Node term) {
    if (is_unit(term)) {
        return 1;
    }
    std::vector<Node> operands;
    for (const Node subterm : term.children("subterm")) {
        operands.push_back(only_element_in(subterm));
    }
    const std::string_view tag = term.name();
    if (tag == "add" && operands.size() == 1) {
        return multiple_of(is_unit, operands[0]);
    }
    if (tag == "numberof" && operands.size() == 2 &&
        operands[0].name() == std::string_view("numberconstant") && is_unit(operands[1])) {
        return integer_in(operands[0].attribute("value").value());
    }
    return std::nullopt;
}

/// GreatSPN compares each colour with the inscription, and TAPAAL the number of all tokens. They
/// agree where colours play no part, and on one token of each colour.
std::int64_t inhibitor_weight_in(Node term) {
    if (const std::optional<std::int64_t> dots = multiple_of(is_dot, term)) {
        return *dots;
    }
    if (multiple_of(is_all, term) != 1) {
        throw PnmlFault("an inhibitor arc that tests for some colours is not supported; its "
                        "inscription must be a number of dots, or <all>");
    }
    return 1;
}

} // namespace

Inscriptions::Inscriptions(Node pnml, Sorts& sorts, DiagnosticList& diagnostics)
    : sorts_(sorts), counts_(pnml, sorts), diagnostics_(diagnostics) {
    if (const pugi::xml_attribute is_coloured = pnml.child("feature").attribute("isColored")) {
        form_ = is_coloured.as_bool() ? Form::Coloured : Form::Plain;
    }
}

std::string Inscriptions::take_colour_set(Node place) {
    const Node type = coloured_label(place, "type");
    if (!type) {
        return counts_.colour_set();
    }
    std::string name = sorts_.sort_of(structure_of(type)).name;
    place.remove_child(type);
    return name;
}

TokenText Inscriptions::take_initial_marking(Node place, const std::string& colour_set) {
    const std::string plain = take_label(place, "initialMarking").value_or("");
    if (std::optional<TokenText> tokens = take_term(place, "hlinitialMarking")) {
        check_agreement(*tokens, plain, "0");
        return std::move(*tokens);
    }
    return plain_tokens(plain.empty() ? "0" : plain, colour_set);
}

std::optional<std::int64_t> Inscriptions::take_capacity(Node place) const {
    const std::string text = take_label(place, "capacity").value_or("");
    const bool is_unbounded = text.empty() || text == "0" || text == "-1";
    return is_unbounded ? std::nullopt : std::optional(counts_.number_in(text));
}

std::optional<std::string> Inscriptions::take_guard(Node transition) {
    const Node condition = transition.child("condition");
    if (!condition.child("structure")) {
        return std::nullopt;
    }
    std::string guard = condition_text(structure_of(condition), sorts_);
    transition.remove_child(condition);
    return guard;
}

ArcText Inscriptions::take_arc(const PnmlArc& arc, const std::string& colour_set) {
    const Arc::Kind kind = take_kind(arc);
    const std::string weight = take_weight(arc.element);
    if (kind == Arc::Kind::Inhibitor) {
        const std::int64_t count = take_inhibitor_weight(arc, weight);
        if (count < 1) {
            throw PnmlFault("the weight of an inhibitor arc must be at least 1");
        }
        return {kind, {std::to_string(count), count}};
    }
    std::optional<TokenText> tokens = take_term(arc.element, "hlinscription");
    if (tokens) {
        check_agreement(*tokens, weight, "1");
    } else {
        const bool is_bare = weight == "1" && colour_set != counts_.colour_set();
        tokens = is_bare ? TokenText{"1", 1} : plain_tokens(weight, colour_set);
    }
    if (kind != Arc::Kind::Reset) {
        return {kind, std::move(*tokens)};
    }
    if (tokens->count != 1) {
        throw PnmlFault("a reset arc with a weight is not supported");
    }
    return {kind, {"1", 1}};
}

TokenText Inscriptions::plain_tokens(const std::string& text, const std::string& colour_set) const {
    if (colour_set == counts_.colour_set()) {
        return counts_.tokens_in(text);
    }
    // On a place with a sort, a bare number could be taken for a colour.
    const std::int64_t count = counts_.number_in(text);
    return {fmt::format("{}`()", count), count};
}

Node Inscriptions::coloured_label(Node object, const char* name) const {
    if (form_ == Form::Plain) {
        object.remove_child(name);
    }
    return object.child(name);
}

/// Where an object has both forms and the file does not say which counts, they must agree.
void Inscriptions::check_agreement(const TokenText& term, const std::string& plain,
                                   std::string_view by_default) const {
    if (form_ == Form::Unstated && term.count && !plain.empty() && plain != by_default &&
        counts_.number_in(plain) != term.count) {
        throw PnmlFault(fmt::format("the number {} contradicts the term {}", plain, term.text));
    }
}

std::optional<TokenText> Inscriptions::take_term(Node object, const char* name) {
    const Node label = coloured_label(object, name);
    if (!label) {
        return std::nullopt;
    }
    const Node term = structure_of(label);
    TokenText tokens{multiset_text(term, sorts_), multiple_of(is_dot, term)};
    object.remove_child(label);
    return tokens;
}

std::int64_t Inscriptions::take_inhibitor_weight(const PnmlArc& arc, const std::string& weight) {
    Node element = arc.element;
    if (const Node label = coloured_label(element, "hlinscription")) {
        const std::int64_t count = inhibitor_weight_in(structure_of(label));
        element.remove_child(label);
        return weight == "1" ? count : counts_.number_in(weight);
    }
    if (!TokenCounts::names_classes(weight)) {
        return counts_.number_in(weight);
    }
    if (counts_.tokens_in(weight).count > 1) {
        diagnostics_.add(Diagnostic{arc.span,
                                    fmt::format("the weight '{}' is ignored: in the versions of "
                                                "PIPE that have token classes, any token inhibits",
                                                weight),
                                    {},
                                    Severity::Warning});
    }
    return 1;
}

} // namespace tinct
