#include "testgen/api/common/test_files.hpp"

#include "cpn/source/atomic_file.hpp"
#include "cpn/text/wording.hpp"
#include "testgen/suite/export/step_lists.hpp"
#include "testgen/suite/partial_files.hpp"
#include "testgen/suite/suite_file.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// The default of Mermaid's `maxTextSize`.
constexpr std::size_t most_mermaid_characters = 50'000;

/// As JavaScript counts, where a character of four bytes takes two units.
std::size_t utf16_length(std::string_view text) {
    std::size_t length = character_count(text);
    for (const char byte : text) {
        length += static_cast<unsigned char>(byte) >= 0xF0 ? 1 : 0;
    }
    return length;
}

void warn_if_too_long_for_mermaid(std::string_view text, const std::string& output,
                                  const Outputs& outputs) {
    if (const std::size_t length = utf16_length(text); length > most_mermaid_characters) {
        outputs.warn(output,
                     fmt::format("the diagram has {} characters, and Mermaid draws at most {}",
                                 grouped(length), grouped(most_mermaid_characters)),
                     {"raise Mermaid's maxTextSize, or write .svg or .puml"});
    }
}

/// Its text, and the mark for a partial result.
std::pair<std::string, std::string_view> diagram_in(const std::string& format,
                                                    const SequenceDiagram& diagram) {
    if (format == "svg") {
        return {svg_text(diagram), partial_mark::xml};
    }
    if (format == "mermaid") {
        return {mermaid_text(diagram), partial_mark::mermaid};
    }
    return {plantuml_text(diagram), partial_mark::plantuml};
}

} // namespace

void save_step_list(const Suite& suite, const std::string& format, const std::string& output) {
    AtomicFile file(output);
    (format == "csv" ? write_csv : write_markdown)(suite, file);
    file.commit();
}

void write_suite_as(const Suite& suite, const std::string& format, const std::string& file) {
    if (format == "markdown" || format == "csv") {
        save_step_list(suite, format, file);
    } else {
        write_suite(suite, file);
    }
}

bool is_diagram_format(const std::string& format) {
    return format == "mermaid" || format == "plantuml" || format == "svg";
}

void save_diagram(const SequenceDiagram& diagram, const std::string& format,
                  const std::string& output, bool is_partial, const Outputs& outputs) {
    auto [text, mark] = diagram_in(format, diagram);
    if (is_partial) {
        text += fmt::format("{}\n", mark);
    }
    AtomicFile file(output);
    file.write(text);
    file.commit();
    if (format == "mermaid") {
        warn_if_too_long_for_mermaid(text, output, outputs);
    }
}

} // namespace tinct
