// Each formula is written out as a query and read back, so that results and errors can show it.

#include "cpn/formats/contest/formulas.hpp"

#include "cpn/formats/common/xml.hpp"
#include "cpn/formats/tinct_writer.hpp"
#include "cpn/net/flatten.hpp"
#include "cpn/net/language/requirement_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace tinct {
namespace {

using Node = pugi::xml_node;

bool is(Node node, std::string_view name) {
    return node.name() == name;
}

bool is_quantifier(Node node) {
    return is(node, "all-paths") || is(node, "exists-path");
}

bool is_path_operator(Node node) {
    return is(node, "next") || is(node, "finally") || is(node, "globally") || is(node, "until");
}

/// In CTL a quantifier and an operator on paths always come together.
bool is_ctl(Node formula) {
    const auto is_unpaired = [](Node node) {
        return is_path_operator(node) != is_quantifier(node.parent());
    };
    return formula.find_node(is_unpaired).empty();
}

bool is_ltl(Node formula) {
    const Node top = formula.child("all-paths");
    return !top.empty() && top.find_node(is_quantifier).empty();
}

/// A chain of many additions would nest deeper than the parser allows.
std::string sum_text(std::span<const std::string> terms) {
    constexpr std::size_t longest_chain = 32;
    if (terms.size() <= longest_chain) {
        return fmt::format("{}", fmt::join(terms, " + "));
    }
    const std::size_t half = terms.size() / 2;
    return fmt::format("({}) + ({})", sum_text(terms.first(half)), sum_text(terms.subspan(half)));
}

class QueryWriter {
public:
    QueryWriter(SourcePointer source, const Net& net)
        : source_(std::move(source)), net_(net), flat_(flatten(net)) {}

    /// Where a formula is in both logics they differ, since only LTL goes on after a dead marking.
    std::string query(Node formula, bool prefers_ltl) {
        const Node top = operand_of(formula);
        is_linear_ = is_ltl(formula) && (prefers_ltl || !is_ctl(formula));
        if (is(top, "place-bound")) {
            return "sup: " + tokens_text(top);
        }
        if (is_linear_) {
            return "ltl: " + text(operand_of(top));
        }
        if (!is_ctl(formula)) {
            refuse(top, "this formula is neither CTL nor LTL, and CTL* is not supported");
        }
        return text(top);
    }

    Span span_of(Node node) const {
        const auto begin =
            static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
        return {source_, begin, begin};
    }

    [[noreturn]] void refuse(Node node, std::string message) const {
        throw InputError(span_of(node), std::move(message));
    }

    /// The only child of that name.
    Node part_of(Node parent, const char* name) const {
        const Node part = parent.child(name);
        if (part.empty() || !part.next_sibling(name).empty()) {
            refuse(parent, fmt::format("<{}> must hold one <{}>", parent.name(), name));
        }
        return part;
    }

private:
    std::vector<Node> operands_of(Node node, std::size_t count) const {
        std::vector<Node> operands = elements_in(node);
        if (operands.size() != count) {
            refuse(node, fmt::format("<{}> must hold {}, and holds {}", node.name(),
                                     count == 1 ? "one element" : "two elements", operands.size()));
        }
        return operands;
    }

    Node operand_of(Node node) const { return operands_of(node, 1).front(); }

    std::string text(Node node) const {
        if (is(node, "true") || is(node, "false") || is(node, "deadlock")) {
            return is(node, "deadlock") ? dead_text() : node.name();
        }
        if (is(node, "negation")) {
            return "not " + inner_text(operand_of(node));
        }
        if (is(node, "conjunction") || is(node, "disjunction")) {
            return junction_text(node);
        }
        if (is(node, "is-fireable")) {
            return enabled_text(node);
        }
        if (is(node, "integer-le")) {
            const std::vector<Node> sides = operands_of(node, 2);
            const std::string left = number_text(sides[0]);
            return left + " <= " + number_text(sides[1]);
        }
        if (is_quantifier(node)) {
            return path_text(operand_of(node), is(node, "all-paths") ? "A" : "E");
        }
        if (is_path_operator(node)) {
            return path_text(node, "");
        }
        refuse(node, fmt::format("<{}> is not supported in a formula", node.name()));
    }

    std::string inner_text(Node node) const { return "(" + text(node) + ")"; }

    /// The contest knows no final markings.
    std::string dead_text() const {
        return net_.final_marking ? "not enabled (where true)" : "deadlock";
    }

    std::string junction_text(Node node) const {
        std::vector<std::string> operands;
        for (const Node operand : elements_in(node)) {
            operands.push_back(inner_text(operand));
        }
        if (operands.empty()) {
            refuse(node, fmt::format("<{}> holds no formula", node.name()));
        }
        return fmt::format("{}", fmt::join(operands, is(node, "conjunction") ? " and " : " or "));
    }

    std::string path_text(Node node, std::string_view quantifier) const {
        if (!is(node, "until")) {
            const char letter = is(node, "next") ? 'X' : (is(node, "finally") ? 'F' : 'G');
            return fmt::format("{}{} {}", quantifier, letter, inner_text(operand_of(node)));
        }
        operands_of(node, 2);
        const std::string before = inner_text(operand_of(part_of(node, "before")));
        const std::string until = before + " U " + inner_text(operand_of(part_of(node, "reach")));
        return is_linear_ ? until : fmt::format("{}[{}]", quantifier, until);
    }

    std::string number_text(Node node) const {
        if (is(node, "tokens-count")) {
            return tokens_text(node);
        }
        if (!is(node, "integer-constant")) {
            refuse(node, fmt::format("<{}> is not supported as a number", node.name()));
        }
        const std::string digits = text_of(node);
        const char* end = digits.data() + digits.size();
        std::int64_t number = 0;
        const auto [stop, error] = std::from_chars(digits.data(), end, number);
        if (error != std::errc() || stop != end) {
            refuse(node, "<integer-constant> must hold a whole number");
        }
        return number < 0 ? "~" + digits.substr(1) : std::to_string(number);
    }

    /// A place may be called `size`, and none can hide `List.length`.
    std::string tokens_text(Node node) const {
        std::vector<std::string> terms;
        for (const Name& place : nodes_in(node, "place", net_.pnml_places)) {
            flat_.place_names.the_one(place);
            std::string spelling = "Place." + place.text;
            std::ranges::replace(spelling, ' ', '_'); // As in "Page'Name 1".
            if (split_into_lexemes(spelling).front().text != spelling) {
                throw InputError(place.span, "a formula cannot spell the name of this place");
            }
            terms.push_back("List.length " + spelling);
        }
        return sum_text(terms);
    }

    std::string enabled_text(Node node) const {
        std::vector<std::string> names;
        for (const Name& transition : nodes_in(node, "transition", net_.pnml_transitions)) {
            flat_.transition_names.all(transition);
            names.push_back(name_text(transition));
        }
        return fmt::format("enabled ({})", fmt::join(names, ", "));
    }

    /// By their names in the net.
    std::vector<Name> nodes_in(Node list, std::string_view kind,
                               const std::map<std::string, std::string>& names_by_id) const {
        std::vector<Name> names;
        for (const Node node : elements_in(list)) {
            if (!is(node, kind)) {
                refuse(node, fmt::format("expected <{}> in <{}>", kind, list.name()));
            }
            const std::string id = text_of(node);
            const auto found = names_by_id.find(id);
            names.push_back({found != names_by_id.end() ? found->second : id, span_of(node)});
        }
        if (names.empty()) {
            refuse(list, fmt::format("<{}> names no {}", list.name(), kind));
        }
        return names;
    }

    SourcePointer source_;
    const Net& net_;
    FlatNet flat_;
    bool is_linear_ = false;
};

bool has_formula_only_of_ltl(Node set) {
    return std::ranges::any_of(elements_in(set), [](Node property) {
        return is_ltl(property.child("formula")) && !is_ctl(property.child("formula"));
    });
}

} // namespace

std::vector<Property> read_contest_formulas(const SourcePointer& source, const Net& net) {
    const pugi::xml_document xml = parse_xml(source);
    const Node set = xml.child("property-set");
    if (set.child("property").empty()) {
        throw InputError(whole(source->file),
                         "this is no file of formulas: it has no <property-set> with a <property>");
    }
    const bool is_ltl_file = has_formula_only_of_ltl(set);
    QueryWriter writer(source, net);
    std::vector<Property> properties;
    DiagnosticList diagnostics;
    const auto add = [&](Node property) {
        if (!is(property, "property")) {
            writer.refuse(property, "expected <property> in <property-set>");
        }
        const Node id = writer.part_of(property, "id");
        const Name name{text_of(id), writer.span_of(id)};
        const bool prefers_ltl = name.text.find("LTL") != std::string::npos ||
                                 (is_ltl_file && name.text.find("CTL") == std::string::npos);
        std::string query = writer.query(writer.part_of(property, "formula"), prefers_ltl);
        Property read = read_query(
            make_source(source->file, std::move(query), "property " + name.text), net.fixities);
        properties.push_back({name, std::move(read.formula)});
    };
    for (const Node property : elements_in(set)) {
        diagnostics.attempt([&] { add(property); });
    }
    diagnostics.throw_errors();
    return properties;
}

} // namespace tinct
