#include "cpn/formats/cpn_tools/declaration_writer.hpp"

#include "cpn/formats/tinct_reader.hpp"
#include "cpn/formats/tinct_writer.hpp"

#include <array>

namespace tinct {
namespace {

using Node = pugi::xml_node;
using Kind = ColourSetDeclaration::Kind;

constexpr std::string_view standard_declarations =
    "val P_HIGH = 100; val P_NORMAL = 1000; val P_LOW = 10000;"
    "colset UNIT = unit; colset BOOL = bool; colset INT = int; colset REAL = real;"
    "colset STRING = string; colset TIME = time;";

/// In the order of `ColourSetDeclaration::Kind`.
constexpr auto form_tags =
    std::to_array<const char*>({"unit", "bool", "int", "real", "time", "string", "enum", "index",
                                "product", "record", "list", "union", "subset", "subset", "alias"});

void append_member(Node form, Kind kind, const ColourSetDeclaration::Member& member) {
    if (kind == Kind::Record || kind == Kind::Union) {
        form = form.append_child(kind == Kind::Record ? "recordfield" : "unionfield");
    }
    if (!member.label.text.empty()) {
        append_text(form, "id", member.label.text);
    }
    if (member.colour_set) {
        append_text(kind == Kind::Union ? form.append_child("type") : form, "id",
                    standard_name(member.colour_set->text));
    }
}

void append_form(Node element, const ColourSetDeclaration& declaration) {
    const Kind kind = declaration.kind;
    Node form = element.append_child(form_tags[static_cast<std::size_t>(kind)]);
    const bool has_synonyms =
        (kind == Kind::Unit || kind == Kind::Bool) && !declaration.members.empty();
    const Node members = has_synonyms ? form.append_child("with") : form;
    for (const ColourSetDeclaration::Member& member : declaration.members) {
        append_member(members, kind, member);
    }
    if (kind != Kind::Index && !declaration.arguments.empty()) {
        form = form.append_child(kind == Kind::SubsetBy ? "by" : "with");
    }
    for (std::size_t index = 0; index < declaration.arguments.size(); ++index) {
        form = index == 2 ? form.append_child("and") : form;
        append_text(form, "ml", declaration.arguments[index].span.text());
    }
    if (kind == Kind::Index) { // Its name comes after its range.
        form.append_move(form.first_child());
    }
}

/// The text with the standard names put in for the colour sets that it mentions.
std::string with_standard_names(const Span& whole_span, const std::vector<Name>& mentions) {
    std::string text(whole_span.text());
    for (auto name = mentions.rbegin(); name != mentions.rend(); ++name) {
        text.replace(name->span.begin - whole_span.begin, name->text.size(),
                     standard_name(name->text));
    }
    return text + ";";
}

void write_colour_set(Node element, const ColourSetDeclaration& declaration) {
    append_text(element, "id", declaration.name.text);
    if (declaration.timed) {
        element.append_child("timed");
    }
    append_form(element, declaration);
    std::vector<Name> mentions;
    for (const ColourSetDeclaration::Member& member : declaration.members) {
        if (member.colour_set) {
            mentions.push_back(*member.colour_set);
        }
    }
    append_text(element, "layout", with_standard_names(declaration.span, mentions));
}

void write_variables(Node element, const VariableDeclaration& declaration) {
    append_text(element.append_child("type"), "id", standard_name(declaration.colour_set.text));
    for (const Name& name : declaration.names) {
        append_text(element, "id", name.text);
    }
    append_text(element, "layout", with_standard_names(declaration.span, {declaration.colour_set}));
}

void write_block(const std::vector<NetDeclaration>& declarations, const char* title, Node box,
                 ElementIds& ids) {
    const Node block = ids.append(box, "block");
    append_text(block, "id", title);
    for (const NetDeclaration& declaration : declarations) {
        if (const auto* colour_set = std::get_if<ColourSetDeclaration>(&declaration.content)) {
            write_colour_set(ids.append(block, "color"), *colour_set);
        } else if (const auto* variables = std::get_if<VariableDeclaration>(&declaration.content)) {
            write_variables(ids.append(block, "var"), *variables);
        } else {
            std::string text = std::string(declaration_text(declaration)) + ";";
            if (std::holds_alternative<Parameter>(declaration.content)) {
                text.replace(0, std::string_view("param").size(), "val");
            }
            Node element = ids.append(block, "ml");
            element.text() = text.c_str();
            append_text(element, "layout", text);
        }
    }
}

} // namespace

Node append_text(Node parent, const char* tag, std::string_view text) {
    Node element = parent.append_child(tag);
    element.text() = std::string(text).c_str();
    return element;
}

std::string standard_name(const std::string& colour_set) {
    static const std::map<std::string, std::string> names{{"unit", "UNIT"},     {"bool", "BOOL"},
                                                          {"int", "INT"},       {"real", "REAL"},
                                                          {"string", "STRING"}, {"time", "TIME"}};
    const auto found = names.find(colour_set);
    return found != names.end() ? found->second : colour_set;
}

void write_declarations(const Net& net, Node box, ElementIds& ids) {
    std::set<std::string> own;
    for (const NetDeclaration& declaration : net.declarations) {
        own.emplace(declaration_text(declaration));
    }
    Net standard = read_tinct(make_source("the library", std::string(standard_declarations)));
    std::erase_if(standard.declarations, [&](const NetDeclaration& declaration) {
        return own.contains(std::string(declaration_text(declaration)));
    });
    write_block(standard.declarations, "Standard declarations", box, ids);
    write_block(net.declarations, "Declarations", box, ids);
}

} // namespace tinct
