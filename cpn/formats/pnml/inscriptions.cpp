#include "cpn/formats/pnml/inscriptions.hpp"

#include "cpn/formats/names.hpp"
#include "cpn/formats/pnml/terms.hpp"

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

Arc::Kind take_kind(const PnmlArc& arc) {
    std::set<Arc::Kind> kinds;
    if (arc.element.name() == std::string_view("inhibitorArc")) {
        kinds.insert(Arc::Kind::Inhibitor);
    }
    for (const char* label : {"type", "arctype", "arcType"}) {
        while (const std::optional<std::string> type = take_label(arc.element, label)) {
            if (const std::optional<Arc::Kind> kind = special_kind(*type)) {
                kinds.insert(*kind);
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

/// The number of tokens, if the term is made of numbers and of `unit_tag`, which counts as one.
std::optional<std::int64_t> plain_count(Node term, std::string_view unit_tag) {
    const std::string_view tag = term.name();
    if (tag == unit_tag) {
        return 1;
    }
    const Node first = term.child("subterm");
    const Node second = first.next_sibling("subterm");
    const Node number = first.child("numberconstant");
    if (tag != "numberof" || !number || !second || !second.next_sibling("subterm").empty() ||
        only_element_in(second).name() != unit_tag) {
        return std::nullopt;
    }
    return integer_in(number.attribute("value").value());
}

/// GreatSPN compares each colour with the inscription, and TAPAAL the number of all tokens. They
/// agree where colours play no part, and on one token of each colour.
std::int64_t inhibitor_weight_in(Node term) {
    if (const std::optional<std::int64_t> dots = plain_count(term, "dotconstant")) {
        return *dots;
    }
    if (plain_count(term, "all") != 1) {
        throw PnmlFault("an inhibitor arc that tests for some colours is not supported; its "
                        "inscription must be a number of dots, or <all>");
    }
    return 1;
}

} // namespace

std::string Inscriptions::take_colour_set(Node place) {
    const Node type = place.child("type");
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
    if (!tokens) {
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

std::optional<TokenText> Inscriptions::take_term(Node object, const char* name) {
    const Node label = object.child(name);
    if (!label) {
        return std::nullopt;
    }
    const Node term = structure_of(label);
    TokenText tokens{multiset_text(term, sorts_), plain_count(term, "dotconstant")};
    object.remove_child(label);
    return tokens;
}

std::int64_t Inscriptions::take_inhibitor_weight(const PnmlArc& arc, const std::string& weight) {
    Node element = arc.element;
    if (const Node label = element.child("hlinscription")) {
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
