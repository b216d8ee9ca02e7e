#include "cpn/formats/pnml/sorts.hpp"
#include "cpn/formats/common/names.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>

namespace tinct {
namespace {

using Node = pugi::xml_node;
using Kind = Sort::Kind;

/// Names that the generated text relies on, or that the parser reads specially.
constexpr auto kept_names = std::to_array<const char*>(
    {"true", "false", "nil",     "not",    "empty", "size",   "cf",     "rm",      "foldl",  "div",
     "mod",  "o",     "before",  "unit",   "bool",  "int",    "intinf", "real",    "string", "time",
     "list", "index", "product", "record", "union", "subset", "timed",  "declare", "UNIT",   "BOOL",
     "INT",  "List",  "Int",     "colour", "kept",  "first",  "second", "P_NORMAL"});

std::string integer_text(Node node, const char* attribute) {
    return to_string(Value::integer(integer_in(node.attribute(attribute).value())));
}

} // namespace

Sorts::Sorts(std::string file, Net& net)
    : file_(std::move(file)),
      net_(&net), sorts_{{Kind::Dot, "UNIT"}, {Kind::Bool, "BOOL"}, {Kind::Number, "INT"}} {
    for (const char* name : kept_names) {
        names_.claim(name);
    }
}

void Sorts::note(Node declaration) {
    const std::string id = declaration.attribute("id").value();
    if (!declarations_.emplace(id, declaration).second) {
        throw PnmlFault(fmt::format("two declarations have the id '{}'", id));
    }
    in_order_.push_back(declaration);
}

void Sorts::index(Node net) {
    static const std::set<std::string_view> declaring{
        "namedsort",        "variabledecl",  "feconstant",        "namedoperator", "partition",
        "partitionelement", "arbitrarysort", "arbitraryoperator", "unparsed"};
    for (const Node child : elements_in(net)) {
        if (declaring.contains(child.name())) {
            note(child);
        }
        for (const char* reference : {"declaration", "refpartition"}) {
            used_ids_.insert(child.attribute(reference).value());
        }
        if (child.name() != std::string_view("toolspecific")) {
            index(child);
        }
    }
}

void Sorts::declare_all() {
    for (const Node node : in_order_) {
        const std::string_view tag = node.name();
        if (tag == "namedsort" || (tag == "partition" && is_used_as_sort(node))) {
            declared_sort(node);
        } else if (tag == "variabledecl" && node.parent().name() != std::string_view("parameter")) {
            named(node.attribute("id").value());
        }
    }
}

Node Sorts::declaration(const std::string& id) const {
    const auto found = declarations_.find(id);
    if (found == declarations_.end()) {
        throw PnmlFault(fmt::format("nothing is declared with the id '{}'", id));
    }
    const std::string_view tag = found->second.name();
    if (tag.starts_with("arbitrary") || tag == "unparsed") {
        throw PnmlFault(
            fmt::format("'{}' is an <{}>, which is not supported: the file does not define it",
                        found->second.attribute("name").as_string(id.c_str()), tag));
    }
    return found->second;
}

/// `prefix` goes before a name that does not start with a letter.
std::string Sorts::claim(Node declaration, const std::string& prefix) {
    std::string name = identifier_from(
        declaration.attribute("name").as_string(declaration.attribute("id").value()));
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0) {
        name = prefix + name;
    }
    return names_.claim(is_reserved_word(name) ? name + "_" : name);
}

void Sorts::declare(const std::string& text) {
    Cursor cursor(make_source(file_, text, "declarations"));
    Parser parser(cursor, net_->fixities);
    if (cursor.at("colset")) {
        net_->declarations.push_back({parser.colour_set()});
    } else if (cursor.at("var")) {
        net_->declarations.push_back({parser.variables()});
    } else {
        net_->declarations.push_back({parser.declaration()});
    }
}

const Sort& Sorts::add(Sort sort, const std::string& body) {
    declare(fmt::format("colset {} = {}", sort.name, body));
    sorts_by_body_.emplace(body, &sorts_.emplace_back(std::move(sort)));
    return sorts_.back();
}

const Sort& Sorts::declared_sort(Node declaration) {
    const auto [known, is_new] = declared_sorts_.emplace(declaration, nullptr);
    if (is_new) {
        const std::string name = claim(declaration, "Sort");
        const auto elements = declaration.children("partitionelement");
        known->second = declaration.name() == std::string_view("partition")
                            ? &enumeration(name, {elements.begin(), elements.end()})
                            : &define(name, only_element_in(declaration));
    }
    if (known->second == nullptr) {
        throw PnmlFault(
            fmt::format("the sort '{}' contains itself", declaration.attribute("id").value()));
    }
    return *known->second;
}

const Sort& Sorts::enumeration(const std::string& name, const std::vector<Node>& constants) {
    if (constants.empty()) {
        throw PnmlFault(fmt::format("the enumeration {} is empty", name));
    }
    std::vector<std::string> names;
    for (const Node constant : constants) {
        names.push_back(claim(constant, name + "_"));
    }
    const Sort& sort =
        add({Kind::Enumeration, name}, fmt::format("with {}", fmt::join(names, " | ")));
    for (std::size_t index = 0; index < names.size(); ++index) {
        named_[constants[index].attribute("id").value()] = {names[index], &sort};
    }
    return sort;
}

const Sort& Sorts::token_classes(const std::vector<Node>& classes) {
    for (const Node token_class : classes) {
        note(token_class);
    }
    return enumeration(names_.claim("Token"), classes);
}

/// Without a name, a sort with the same body serves, if there is one.
const Sort& Sorts::define(const std::string& name, Node form) {
    const std::string_view tag = form.name();
    if (tag == "cyclicenumeration" || tag == "finiteenumeration") {
        return enumeration(name.empty() ? names_.claim("Enumeration") : name, elements_in(form));
    }
    if (tag == "finiteintrange") {
        return with_body(
            {Kind::Number, name},
            fmt::format("int with {}..{}", integer_text(form, "start"), integer_text(form, "end")));
    }
    if (tag == "natural" || tag == "positive") {
        return with_body({Kind::Number, name},
                         fmt::format("int with {}..{}", tag == "natural" ? 0 : 1, Value::max_int));
    }
    if (tag == "productsort") {
        std::vector<const Sort*> components;
        for (const Node component : elements_in(form)) {
            components.push_back(&sort_of(component));
        }
        return product_of(components, name);
    }
    if (tag == "usersort") {
        return declared_sort(declaration(form.attribute("declaration").value()));
    }
    if (tag == "dot" || tag == "bool" || tag == "integer") {
        return tag == "dot" ? dot() : tag == "bool" ? boolean() : number();
    }
    throw PnmlFault(fmt::format("the sort <{}> is not supported", tag));
}

const Sort& Sorts::with_body(Sort sort, const std::string& body) {
    if (sort.name.empty()) {
        if (const auto known = sorts_by_body_.find(body); known != sorts_by_body_.end()) {
            return *known->second;
        }
        sort.name = names_.claim(sort.kind == Kind::Product ? "Product" : "Range");
    }
    return add(std::move(sort), body);
}

const Sort& Sorts::sort_of(Node sort) {
    return define("", sort);
}

const Sort& Sorts::product_of(const std::vector<const Sort*>& components, const std::string& name) {
    if (components.size() < 2) {
        return components.empty() ? dot() : *components[0];
    }
    std::vector<std::string> names;
    for (const Sort* component : components) {
        names.push_back(component->name);
    }
    return with_body({Kind::Product, name, components},
                     fmt::format("product {}", fmt::join(names, " * ")));
}

const TermText& Sorts::named(const std::string& id) {
    const Node node = declaration(id);
    if (!named_.contains(id) && node.name() == std::string_view("variabledecl")) {
        const Sort& sort = sort_of(only_element_in(node));
        named_[id] = {claim(node, "v"), &sort};
        declare(fmt::format("var {} : {}", named_[id].text, sort.name));
    }
    if (!named_.contains(id)) {
        throw PnmlFault(fmt::format("'{}' is not a variable or a constant", id));
    }
    return named_.at(id);
}

const std::string& Sorts::function(const std::string& name, const std::string& clauses) {
    const auto [known, is_new] = functions_.try_emplace(name);
    if (is_new) {
        known->second = names_.claim(name);
        declare(fmt::format("val {} = fn {}", known->second, clauses));
    }
    return known->second;
}

} // namespace tinct
