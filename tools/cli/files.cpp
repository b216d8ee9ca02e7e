#include "tools/cli/files.hpp"

#include "cpn/source/atomic_file.hpp"
#include "cpn/source/suggestion.hpp"
#include "testgen/api/common/test_files.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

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
    write_suite_as(suite, format_of(output), file);
    return file;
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
                     is_partial, job.outputs);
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
