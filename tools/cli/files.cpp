#include "tools/cli/files.hpp"

#include "cpn/source/suggestion.hpp"
#include "testgen/suite/export/step_lists.hpp"
#include "testgen/suite/partial_files.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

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
                                  Console& console) {
    if (const std::size_t length = utf16_length(text); length > most_mermaid_characters) {
        console.print_error(
            render({whole(output),
                    fmt::format("the diagram has {} characters, and Mermaid draws at most {}",
                                grouped(length), grouped(most_mermaid_characters)),
                    {"raise Mermaid's maxTextSize, or write .svg or .puml"},
                    Severity::Warning}));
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

/// A descriptor has no extension, and gets a suite.
void check_trace_format(const std::string& file) {
    const std::string format = format_of(file);
    const bool is_suite = format == "json" || format == "markdown" || format == "csv";
    if (!is_suite && !is_diagram_format(format) && !(format.empty() && descriptor_named_by(file))) {
        throw InputError(whole(file), "a trace is written as a suite (.json, .md, .csv) or as a "
                                      "sequence diagram (.svg, .mmd, .puml)");
    }
}

} // namespace

std::string chosen_format(const Arguments& arguments, const std::vector<std::string>& offered) {
    const bool is_named = !arguments.format.empty();
    std::string format = is_named ? arguments.format : format_of(arguments.output);
    if (std::ranges::count(offered, format) > 0) {
        return format;
    }
    const std::string note = "--format can be " + comma_separated(offered);
    if (format.empty()) {
        throw InputError(whole(arguments.output), "the file's extension names no format", {note});
    }
    throw InputError(
        whole(arguments.net),
        fmt::format("this cannot be written as '{}'{}", format, suggestion(format, offered)),
        {note});
}

std::string save_text(const Job& job, std::string_view text, const std::string& output,
                      bool is_partial) {
    std::string name = job.outputs.file_for(output, is_partial);
    AtomicFile file(name);
    file.write(text);
    file.commit();
    return name;
}

std::string save_suite(const Job& job, std::vector<SuitePart> parts, const std::string& output,
                       bool is_partial) {
    std::string file = job.outputs.file_for(output, is_partial);
    const Suite suite{net_as_seen_from(file, job.arguments.net), std::move(parts), is_partial};
    save_suite(suite, format_of(output), file);
    return file;
}

void save_suite(const Suite& suite, const std::string& format, const std::string& file) {
    if (format == "markdown" || format == "csv") {
        save_step_list(suite, format, file);
    } else {
        write_suite(suite, file);
    }
}

void save_step_list(const Suite& suite, const std::string& format, const std::string& output) {
    AtomicFile file(output);
    (format == "csv" ? write_csv : write_markdown)(suite, file);
    file.commit();
}

bool is_diagram_format(const std::string& format) {
    return format == "mermaid" || format == "plantuml" || format == "svg";
}

void save_diagram(const SequenceDiagram& diagram, const std::string& format,
                  const std::string& output, bool is_partial, Console& console) {
    auto [text, mark] = diagram_in(format, diagram);
    if (is_partial) {
        text += fmt::format("{}\n", mark);
    }
    AtomicFile file(output);
    file.write(text);
    file.commit();
    if (format == "mermaid") {
        warn_if_too_long_for_mermaid(text, output, console);
    }
}

void check_trace_file(const Job& job, const std::string& file) {
    check_trace_format(file);
    job.outputs.check(file);
}

void claim_trace_files(Job& job) {
    job.outputs.protect_suite(job.arguments.suite);
    for (const std::string& file : job.arguments.trace_files) {
        check_trace_format(file);
        job.outputs.claim(file);
    }
}

std::string save_trace(const Job& job, const NamedRun& trace, const std::string& file,
                       bool is_partial) {
    std::string written;
    if (const std::string format = format_of(file); is_diagram_format(format)) {
        written = job.outputs.file_for(file, is_partial);
        save_diagram(diagram_of(trace.net, trace.run, trace.outcome, trace.stuck), format, written,
                     is_partial, job.console);
    } else {
        written =
            save_suite(job, {part_of(trace.net, trace.selection, trace.run)}, file, is_partial);
    }
    return fmt::format("Wrote {}.\n", written);
}

std::string save_trace(const Job& job, const std::optional<NamedRun>& trace, bool is_partial) {
    std::string text;
    for (const std::string& file : job.arguments.trace_files) {
        text += trace ? save_trace(job, *trace, file, is_partial)
                      : fmt::format("{} was not written, as there is no such trace.\n", file);
    }
    return text;
}

} // namespace tinct
