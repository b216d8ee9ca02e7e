#include "cpn/formats/convert/declaration_writer.hpp"

#include "cpn/formats/tinct_reader.hpp"
#include "cpn/formats/tinct_writer.hpp"

#include <algorithm>
#include <array>

namespace tinct {
namespace {

using Node = pugi::xml_node;
using Kind = ColourSetDeclaration::Kind;

constexpr auto built_in_sets =
    std::to_array<std::string_view>({"unit", "bool", "int", "real", "string", "time"});

std::string standard_declarations(const Net& net) {
    std::string text = "val P_HIGH = 100; val P_NORMAL = 1000; val P_LOW = 10000;";
    for (const std::string_view set : built_in_sets) {
        text += "colset " + standard_name(net, std::string(set)) + " = " + std::string(set) + ";";
    }
    return text;
}

/// In the order of `ColourSetDeclaration::Kind`.
constexpr auto form_tags =
    std::to_array<const char*>({"unit", "bool", "int", "real", "time", "string", "enum", "index",
                                "product", "record", "list", "union", "subset", "subset", "alias"});

void append_member(const Net& net, Node form, Kind kind,
                   const ColourSetDeclaration::Member& member) {
    if (kind == Kind::Record || kind == Kind::Union) {
        form = form.append_child(kind == Kind::Record ? "recordfield" : "unionfield");
    }
    if (!member.label.text.empty()) {
        append_text(form, "id", member.label.text);
    }
    if (member.colour_set) {
        append_text(kind == Kind::Union ? form.append_child("type") : form, "id",
                    standard_name(net, member.colour_set->text));
    }
}

void append_form(const Net& net, Node element, const ColourSetDeclaration& declaration) {
    const Kind kind = declaration.kind;
    Node form = element.append_child(form_tags[static_cast<std::size_t>(kind)]);
    const bool has_synonyms =
        (kind == Kind::Unit || kind == Kind::Bool) && !declaration.members.empty();
    const Node members = has_synonyms ? form.append_child("with") : form;
    for (const ColourSetDeclaration::Member& member : declaration.members) {
        append_member(net, members, kind, member);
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
std::string with_standard_names(const Net& net, const Span& whole_span,
                                const std::vector<Name>& mentions) {
    std::string text(whole_span.text());
    for (auto name = mentions.rbegin(); name != mentions.rend(); ++name) {
        text.replace(name->span.begin - whole_span.begin, name->text.size(),
                     standard_name(net, name->text));
    }
    return text + ";";
}

void write_colour_set(const Net& net, Node element, const ColourSetDeclaration& declaration) {
    append_text(element, "id", declaration.name.text);
    if (declaration.timed) {
        element.append_child("timed");
    }
    append_form(net, element, declaration);
    std::vector<Name> mentions;
    for (const ColourSetDeclaration::Member& member : declaration.members) {
        if (member.colour_set) {
            mentions.push_back(*member.colour_set);
        }
    }
    append_text(element, "layout", with_standard_names(net, declaration.span, mentions));
}

void write_variables(const Net& net, Node element, const VariableDeclaration& declaration) {
    append_text(element.append_child("type"), "id",
                standard_name(net, declaration.colour_set.text));
    for (const Name& name : declaration.names) {
        append_text(element, "id", name.text);
    }
    append_text(element, "layout",
                with_standard_names(net, declaration.span, {declaration.colour_set}));
}

void write_block(const Net& net, const std::vector<NetDeclaration>& declarations, const char* title,
                 Node box, ElementIds& ids) {
    const Node block = ids.append(box, "block");
    append_text(block, "id", title);
    for (const NetDeclaration& declaration : declarations) {
        if (const auto* colour_set = std::get_if<ColourSetDeclaration>(&declaration.content)) {
            write_colour_set(net, ids.append(block, "color"), *colour_set);
        } else if (const auto* variables = std::get_if<VariableDeclaration>(&declaration.content)) {
            write_variables(net, ids.append(block, "var"), *variables);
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

std::string standard_name(const Net& net, const std::string& colour_set) {
    if (std::ranges::find(built_in_sets, colour_set) == built_in_sets.end()) {
        return colour_set;
    }
    std::string name = colour_set;
    std::ranges::transform(name, name.begin(), [](char letter) { return letter - 'a' + 'A'; });
    const auto redefines_it = [&](const NetDeclaration& entry) {
        const auto* own = std::get_if<ColourSetDeclaration>(&entry.content);
        return own != nullptr && own->name.text == name &&
               own->span.text() != "colset " + name + " = " + colour_set;
    };
    while (std::ranges::any_of(net.declarations, redefines_it)) {
        name += '\'';
    }
    return name;
}

void write_declarations(const Net& net, Node box, ElementIds& ids) {
    std::set<std::string> own;
    for (const NetDeclaration& declaration : net.declarations) {
        own.emplace(declaration_text(declaration));
    }
    Net standard = read_tinct(make_source("the library", standard_declarations(net)));
    std::erase_if(standard.declarations, [&](const NetDeclaration& declaration) {
        return own.contains(std::string(declaration_text(declaration)));
    });
    write_block(net, standard.declarations, "Standard declarations", box, ids);
    write_block(net, net.declarations, "Declarations", box, ids);
}

} // namespace tinct
