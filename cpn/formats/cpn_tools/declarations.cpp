// Most declarations are stored twice: as elements, and as the text in <layout>. CPN Tools goes by
// the elements, and the text may be missing or stale. So we write the elements out as CPN ML.

#include "cpn/formats/cpn_tools/declarations.hpp"

#include "cpn/source/files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> texts_of(pugi::xml_node parent, const char* tag) {
    std::vector<std::string> texts;
    for (const pugi::xml_node child : parent.children(tag)) {
        texts.push_back(text_of(child));
    }
    return texts;
}

std::string joined(const std::vector<std::string>& texts, std::string_view separator) {
    return fmt::to_string(fmt::join(texts, separator));
}

/// " with a..b", and for a string perhaps " and c..d".
std::string range_text(pugi::xml_node with) {
    if (!with) {
        return {};
    }
    std::string text;
    const std::vector<std::string> ends = texts_of(with, "ml");
    for (std::size_t index = 0; index < ends.size(); ++index) {
        text += (index == 0 ? " with " : index % 2 == 1 ? ".." : " and ") + ends[index];
    }
    const std::vector<std::string> lengths = texts_of(with.child("and"), "ml");
    return lengths.empty() ? text : text + " and " + joined(lengths, "..");
}

std::string fields_text(pugi::xml_node form, std::string_view separator) {
    std::vector<std::string> fields;
    for (const pugi::xml_node field : elements_in(form)) {
        std::vector<std::string> names = texts_of(field, "id");
        if (const pugi::xml_node type = field.child("type")) {
            names.push_back(text_of(type.child("id")));
        }
        fields.push_back(joined(names, " : "));
    }
    return joined(fields, separator);
}

/// Nothing for an element that is not a form of colour set.
std::string colour_form_text(pugi::xml_node form) {
    const std::string tag = form.name();
    const std::vector<std::string> names = texts_of(form, "id");
    const std::string first = names.empty() ? "" : names[0];
    const pugi::xml_node with = form.child("with");
    if (tag == "unit" || tag == "bool") {
        const std::string synonyms = joined(texts_of(with, "id"), ", ");
        return !with ? tag : tag + " with " + (tag == "unit" ? synonyms : "(" + synonyms + ")");
    }
    if (tag == "int" || tag == "intinf" || tag == "real" || tag == "string" || tag == "time") {
        return tag + range_text(with);
    }
    if (tag == "subset") {
        return fmt::format("subset {} {} {}", first, !with ? "by" : "with",
                           text_of((!with ? form.child("by") : with).child("ml")));
    }
    const std::map<std::string, std::string> forms{{"enum", "with " + joined(names, " | ")},
                                                   {"index", "index " + first + range_text(form)},
                                                   {"product", "product " + joined(names, " * ")},
                                                   {"record", "record " + fields_text(form, " * ")},
                                                   {"union", "union " + fields_text(form, " + ")},
                                                   {"list", "list " + first + range_text(with)},
                                                   {"alias", first}};
    const auto found = forms.find(tag);
    return found != forms.end() ? found->second : "";
}

std::string colour_set_text(pugi::xml_node colour) {
    for (const pugi::xml_node form : elements_in(colour)) {
        if (const std::string body = colour_form_text(form); !body.empty()) {
            return fmt::format("colset {} = {}{}", text_of(colour.child("id")), body,
                               !colour.child("timed") ? "" : " timed");
        }
    }
    return text_of(colour.child("layout"));
}

/// The names after the words that start declarations.
std::vector<std::string> apparent_names(std::string_view text) {
    const std::set<std::string_view> starters{"val", "fun",     "colset",
                                              "var", "globref", "exception"};
    const std::vector<Lexeme> lexemes = split_into_lexemes(text);
    std::vector<std::string> names;
    int depth = 0;
    for (std::size_t index = 0; index + 1 < lexemes.size(); ++index) {
        const std::string_view word = lexemes[index].text;
        depth += word == "let" || word == "struct" || word == "sig" ? 1 : word == "end" ? -1 : 0;
        if (depth <= 0 && starters.contains(word) &&
            lexemes[index + 1].is_alphanumeric_identifier()) {
            names.emplace_back(lexemes[index + 1].text);
        }
    }
    return names;
}

class DeclarationReader {
public:
    DeclarationReader(std::string file, Net& net) : file_(std::move(file)), net_(net) {}

    void read_block(pugi::xml_node block) {
        for (const pugi::xml_node element : elements_in(block)) {
            const std::string tag = element.name();
            const std::string name = text_of(element.child("id"));
            if (tag == "block") {
                read_block(element);
            } else if (tag == "color") {
                read_text(colour_set_text(element));
            } else if (tag == "var") {
                read_text(fmt::format("var {} : {}", joined(texts_of(element, "id"), ", "),
                                      text_of(element.child("type").child("id"))));
            } else if (tag == "globref") {
                read_text(fmt::format("globref {} = {}", name, text_of(element.child("ml"))));
            } else if (tag == "use") {
                read_text("use " + text_of(element.child("ml")));
            } else if (tag == "ml" || tag == "errordecl") {
                read_text(text_of(element).empty() ? text_of(element.child("layout"))
                                                   : text_of(element));
            }
        }
    }

private:
    void read_text(const std::string& text) {
        read_source_text(make_source(file_, text, fmt::format("declaration {}", ++count_)));
    }

    void read_source_text(const SourcePointer& source) {
        Cursor cursor(source);
        Parser parser(cursor, net_.fixities, Dialect::CpnTools);
        while (!cursor.at_end()) {
            const std::uint32_t start = cursor.peek().begin;
            try {
                read_declaration(cursor, parser);
            } catch (const InputError& error) {
                skip_declaration(cursor, start);
                const auto text =
                    std::string_view(source->text).substr(start, cursor.peek().begin - start);
                net_.declarations.push_back(
                    {UnreadableDeclaration{apparent_names(text), error}, true});
            }
        }
    }

    /// Moves on to the next declaration that starts a line after a semicolon.
    static void skip_declaration(Cursor& cursor, std::uint32_t start) {
        bool after_semicolon = false;
        while (!cursor.at_end() &&
               !(after_semicolon && cursor.peek().begin > start && cursor.at_line_start() &&
                 (cursor.at("fun") || cursor.at("val")))) {
            after_semicolon = cursor.advance().text == ";";
        }
    }

    void read_declaration(Cursor& cursor, Parser& parser) {
        if (cursor.accept(";")) {
            return;
        }
        if (cursor.at("colset") || (cursor.at("color") && cursor.at("=", 2))) {
            add(cursor, parser, parser.colour_set());
        } else if (cursor.at("var")) {
            add(cursor, parser, parser.variables());
        } else if (parser.at_declaration()) {
            add(cursor, parser, parser.declaration());
        } else if (cursor.accept("use")) {
            use(parser.expression());
        } else if (cursor.accept("globref")) {
            const Name name = cursor.expect_name("the name of the reference");
            cursor.expect("=");
            add_value(name.text, "ref (", parser.expression(), ")");
        } else {
            add_value("it", "", parser.expression(), "");
        }
    }

    /// What stands directly after a declaration and starts no other may have been meant as a part.
    template <typename Content>
    void add(const Cursor& cursor, const Parser& parser, Content content) {
        if (!cursor.at_end() && !cursor.at(";") && !parser.at_declaration()) {
            cursor.fail("the end of the declaration");
        }
        net_.declarations.push_back({std::move(content), true});
    }

    void add_value(const std::string& name, std::string_view before, const Expression& value,
                   std::string_view after) {
        const Source& origin = *value.span.source;
        read_source_text(make_source(
            origin.file, fmt::format("val {} = {}{}{}", name, before, value.span.text(), after),
            describe_element(value.span)));
    }

    static std::string describe_element(const Span& span) {
        return span.source->element.empty() ? fmt::format("line {}", span.position().line)
                                            : span.source->element;
    }

    /// A net is data from a stranger, so it may read only source files under its own folder.
    void use(const Expression& name) {
        if (name.constant.kind() != ValueKind::String) {
            throw InputError(name.span, "'use' needs a file name in quotes");
        }
        std::string written(name.constant.as_string());
        std::ranges::replace(written, '\\', '/');
        const fs::path folder = fs::path(file_).parent_path();
        const fs::path path = (folder / written).lexically_normal();
        std::error_code failure;
        const fs::path inside = fs::relative(path, folder.empty() ? "." : folder, failure);
        const std::set<std::string> source_extensions{".sml", ".ml", ".sig", ".fun"};
        if (inside.empty() || *inside.begin() == ".." ||
            !source_extensions.contains(extension_of(inside))) {
            throw InputError(name.span,
                             "'use' reads only ML source files under the net's own folder");
        }
        if (std::ranges::find(open_files_, inside) != open_files_.end() || ++uses_ > max_uses) {
            throw InputError(name.span, "these files use each other without end");
        }
        const SourcePointer source = read_source(path, name.span);
        net_.included_files.push_back(source->file);
        open_files_.push_back(inside);
        read_source_text(source);
        open_files_.pop_back();
    }

    static constexpr std::size_t max_uses = 500;

    std::string file_;
    Net& net_;
    std::size_t count_ = 0;
    std::size_t uses_ = 0;
    std::vector<fs::path> open_files_;
};

} // namespace

void add_cpn_tools_declarations(pugi::xml_node box, const std::string& file, Net& net) {
    DeclarationReader(file, net).read_block(box);
}

} // namespace tinct
