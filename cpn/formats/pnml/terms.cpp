// Writes PNML terms as CPN ML, so that they are checked, compiled and converted like any other.

#include "cpn/formats/pnml/terms.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Node = pugi::xml_node;
using Terms = std::vector<TermText>;
using Kind = Sort::Kind;

TermText compound(std::string text, const Sort& sort, bool is_multiset = false) {
    return {std::move(text), &sort, is_multiset, false};
}

TermText as_multiset(const TermText& term) {
    return term.is_multiset ? term : compound("1`" + term.operand(), *term.sort, true);
}

template <typename Text>
std::string joined(const Terms& terms, std::string_view separator, const Text& text_of) {
    std::vector<std::string> texts;
    std::ranges::transform(terms, std::back_inserter(texts), text_of);
    return fmt::to_string(fmt::join(texts, separator));
}

class Translator {
public:
    explicit Translator(Sorts& sorts) : sorts_(sorts) {}

    TermText translate(Node term) {
        constexpr std::size_t max_terms = 1'000'000;
        constexpr std::size_t max_operator_depth = 20;
        if (++terms_ > max_terms || arguments_.size() > max_operator_depth) {
            throw PnmlFault("this term is too large, or its operators are recursive");
        }
        Terms operands;
        for (const Node subterm : term.children("subterm")) {
            operands.push_back(translate(only_element_in(subterm)));
        }
        for (const auto family : {&Translator::leaf, &Translator::multiset, &Translator::logic,
                                  &Translator::order, &Translator::arithmetic}) {
            if (std::optional<TermText> result = (this->*family)(term, operands)) {
                return std::move(*result);
            }
        }
        throw PnmlFault(fmt::format("the term <{}> with {} operands is not supported", term.name(),
                                    operands.size()));
    }

private:
    using Result = std::optional<TermText>;

    Result leaf(Node term, const Terms& operands) {
        const std::string_view tag = term.name();
        const std::string_view value = term.attribute("value").value();
        if (tag == "useroperator") {
            return user_operator(term.attribute("declaration").value(), operands);
        }
        if (tag == "variable") {
            const std::string id = term.attribute("refvariable").value();
            return !arguments_.empty() && arguments_.back().contains(id) ? arguments_.back().at(id)
                                                                         : sorts_.named(id);
        }
        if (tag == "dotconstant") {
            return TermText{"()", &sorts_.dot()};
        }
        if (tag == "booleanconstant") {
            return TermText{value == "true" || value == "1" ? "true" : "false", &sorts_.boolean()};
        }
        if (tag == "numberconstant" || tag == "finiteintrangeconstant") {
            const Node range = term.child("finiteintrange");
            return TermText{to_string(Value::integer(integer_in(value))),
                            !range ? &sorts_.number() : &sorts_.sort_of(range), false,
                            !value.starts_with('-')};
        }
        return std::nullopt;
    }

    /// A named operator is written out where it is used.
    TermText user_operator(const std::string& id, const Terms& operands) {
        const Node declaration = sorts_.declaration(id);
        if (declaration.name() == std::string_view("partitionelement") &&
            !sorts_.is_used_as_sort(declaration.parent())) {
            return members_of(declaration);
        }
        if (declaration.name() == std::string_view("namedsort") &&
            !declaration.child("dot").empty()) {
            return {"()", &sorts_.dot()}; // As TAPAAL writes it.
        }
        if (declaration.name() != std::string_view("namedoperator")) {
            return sorts_.named(id);
        }
        const std::vector<Node> parameters = elements_in(declaration.child("parameter"));
        if (parameters.size() != operands.size()) {
            throw PnmlFault(
                fmt::format("the operator '{}' takes {} operands", id, parameters.size()));
        }
        std::map<std::string, TermText>& arguments = arguments_.emplace_back();
        for (std::size_t index = 0; index < operands.size(); ++index) {
            arguments[parameters[index].attribute("id").value()] = operands[index];
        }
        TermText result = translate(only_element_in(declaration.child("def")));
        arguments_.pop_back();
        return result;
    }

    /// Where a partition is no sort, GreatSPN and the contest write an element for its members.
    TermText members_of(Node element) {
        Terms members;
        for (const Node member : elements_in(element)) {
            members.push_back(translate(member));
        }
        if (members.empty()) {
            throw PnmlFault("an element of a partition is empty");
        }
        TermText all = sum(members);
        const auto classes = element.parent().children("partitionelement");
        all.class_rank =
            std::distance(classes.begin(), std::find(classes.begin(), classes.end(), element));
        return all;
    }

    Result multiset(Node term, const Terms& operands) {
        const std::string_view tag = term.name();
        if (tag == "all" || tag == "empty") {
            const Sort& sort = sorts_.sort_of(only_element_in(term));
            return tag == "all" ? compound(sort.name + ".all ()", sort, true)
                                : TermText{"empty", &sort, true};
        }
        if (tag == "tuple") {
            return tuple(operands);
        }
        if (operands.empty()) {
            return std::nullopt;
        }
        if (tag == "add" || (tag == "numberof" && operands.size() == 1)) {
            return sum(operands);
        }
        if (tag == "numberof" || tag == "scalarproduct") {
            const TermText counted =
                operands.size() == 2 ? operands[1] : sum({operands.begin() + 1, operands.end()});
            if (operands[0].text == "1") {
                return as_multiset(counted);
            }
            return compound(operands[0].operand() + (counted.is_multiset ? " ** " : "`") +
                                counted.operand(),
                            *counted.sort, true);
        }
        return tag == "subtract" ? difference(operands) : Result();
    }

    static TermText sum(const Terms& terms) {
        const auto text_of = [](const TermText& term) {
            return as_multiset(term).text;
        };
        return compound(joined(terms, " ++ ", text_of), *terms[0].sort, true);
    }

    /// Taking away what is not there leaves nothing, where CPN ML's `--` would fail.
    TermText difference(const Terms& terms) {
        if (terms.size() == 1) {
            return as_multiset(terms[0]);
        }
        const std::string& minus = sorts_.function(
            "minus", "(first, second) => foldl (fn (colour, kept) => rm colour kept) first second");
        return compound(fmt::format("{} ({}, {})", minus, as_multiset(terms[0]).text,
                                    sum({terms.begin() + 1, terms.end()}).text),
                        *terms[0].sort, true);
    }

    /// A tuple of multisets is their product.
    TermText tuple(const Terms& components) {
        if (components.size() == 1) {
            return components[0];
        }
        std::vector<const Sort*> sorts;
        std::ranges::transform(components, std::back_inserter(sorts), &TermText::sort);
        const Sort& sort = sorts_.product_of(sorts);
        if (std::ranges::none_of(components, &TermText::is_multiset)) {
            return {"(" + joined(components, ", ", &TermText::text) + ")", &sort};
        }
        const auto text_of = [](const TermText& term) {
            return as_multiset(term).text;
        };
        return compound(fmt::format("{}.mult ({})", sort.name, joined(components, ", ", text_of)),
                        sort, true);
    }

    Result logic(Node term, const Terms& operands) {
        const std::string_view tag = term.name();
        const Sort& boolean = sorts_.boolean();
        if ((tag == "and" || tag == "or") && !operands.empty()) {
            return compound(
                joined(operands, tag == "and" ? " andalso " : " orelse ", &TermText::operand),
                boolean);
        }
        if (tag == "not" && operands.size() == 1) {
            return compound("not " + operands[0].operand(), boolean);
        }
        if (operands.size() != 2) {
            return std::nullopt;
        }
        if (tag == "imply") {
            return compound(
                fmt::format("not {} orelse {}", operands[0].operand(), operands[1].operand()),
                boolean);
        }
        return equality(tag == "eq" ? "equality" : tag == "neq" ? "inequality" : tag, operands);
    }

    Result equality(std::string_view tag, const Terms& operands) {
        const Sort& boolean = sorts_.boolean();
        if (tag != "equality" && tag != "inequality" && tag != "contains") {
            return std::nullopt;
        }
        if (operands[0].is_class() != operands[1].is_class() && tag != "contains") {
            const TermText& members = operands[operands[0].is_class() ? 0 : 1];
            const TermText& colour = operands[operands[0].is_class() ? 1 : 0];
            return compound(fmt::format("cf ({}, {}) {} 0", colour.text, members.text,
                                        tag == "equality" ? '>' : '='),
                            boolean);
        }
        if (tag == "contains" || std::ranges::any_of(operands, &TermText::is_multiset)) {
            const char* symbol = tag == "contains"   ? " >>= "
                                 : tag == "equality" ? " == "
                                                     : " <><> ";
            return compound(as_multiset(operands[0]).operand() + symbol +
                                as_multiset(operands[1]).operand(),
                            boolean);
        }
        return compound(joined(operands, tag == "equality" ? " = " : " <> ", &TermText::operand),
                        boolean);
    }

    static std::string rank_of(const TermText& term) {
        if (term.class_rank) {
            return std::to_string(*term.class_rank);
        }
        return term.sort->kind == Kind::Number ? term.operand()
                                               : term.sort->name + ".ord " + term.operand();
    }

    Result order(Node term, const Terms& operands) {
        static const std::map<std::string_view, std::string_view> relations{
            {"lessthan", " < "},    {"lessthanorequal", " <= "},
            {"greaterthan", " > "}, {"greaterthanorequal", " >= "},
            {"lt", " < "},          {"leq", " <= "},
            {"gt", " > "},          {"geq", " >= "},
            {"ltp", " < "},         {"gtp", " > "}};
        const std::string_view tag = term.name();
        if (relations.contains(tag) && operands.size() == 2) {
            if (operands[0].is_class() != operands[1].is_class()) {
                throw PnmlFault(fmt::format(
                    "<{}> between a colour and an element of a partition is not supported", tag));
            }
            return compound(joined(operands, relations.at(tag), rank_of), sorts_.boolean());
        }
        if (operands.size() != 1) {
            return std::nullopt;
        }
        if (tag == "successor" || tag == "predecessor") {
            const std::string& sort = operands[0].sort->name;
            const std::string& function = sorts_.function(
                (tag == "successor" ? "next" : "previous") + sort,
                fmt::format("colour => {0}.col (({0}.ord colour {1} 1) mod {0}.size ())", sort,
                            tag == "successor" ? '+' : '-'));
            return compound(function + " " + operands[0].operand(), *operands[0].sort);
        }
        return tag == "partitionelementof"
                   ? class_of(term.attribute("refpartition").value(), operands[0])
                   : Result();
    }

    TermText class_of(const std::string& partition, const TermText& member) {
        std::vector<std::string> clauses;
        const Sort* sort = nullptr;
        for (const Node element : sorts_.declaration(partition).children("partitionelement")) {
            const TermText& name = sorts_.named(element.attribute("id").value());
            sort = name.sort;
            for (const Node constant : elements_in(element)) {
                clauses.push_back(translate(constant).text + " => " + name.text);
            }
        }
        if (sort == nullptr || clauses.empty()) {
            throw PnmlFault(fmt::format("'{}' is not a partition", partition));
        }
        return compound(
            sorts_.function("classIn" + sort->name, fmt::to_string(fmt::join(clauses, " | "))) +
                " " + member.operand(),
            *sort);
    }

    Result arithmetic(Node term, const Terms& operands) {
        static const std::map<std::string_view, std::string_view> symbols{{"addition", " + "},
                                                                          {"subtraction", " - "},
                                                                          {"mult", " * "},
                                                                          {"div", " div "},
                                                                          {"mod", " mod "}};
        const std::string_view tag = term.name();
        if (symbols.contains(tag) && operands.size() >= 2) {
            return compound(joined(operands, symbols.at(tag), &TermText::operand), sorts_.number());
        }
        if (tag == "cardinality" && operands.size() == 1) {
            return compound("size " + as_multiset(operands[0]).operand(), sorts_.number());
        }
        if (tag == "cardinalityof" && operands.size() == 2) {
            return compound(
                fmt::format("cf ({}, {})", operands[1].text, as_multiset(operands[0]).text),
                sorts_.number());
        }
        return std::nullopt;
    }

    Sorts& sorts_;
    /// For each named operator that is being written out, its parameters by id.
    std::deque<std::map<std::string, TermText>> arguments_;
    std::size_t terms_ = 0;
};

} // namespace

std::string condition_text(Node term, Sorts& sorts) {
    return Translator(sorts).translate(term).text;
}

std::string multiset_text(Node term, Sorts& sorts) {
    return as_multiset(Translator(sorts).translate(term)).text;
}

} // namespace tinct
