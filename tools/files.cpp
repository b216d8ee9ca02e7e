#include "tools/files.hpp"

#include "testgen/export/step_lists.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/output/file_format.hpp"
#include "tools/output_checks.hpp"

#include <fmt/core.h>

namespace tinct {

void save_suite(std::vector<SuitePart> parts, const std::string& net_file,
                const std::string& output) {
    const Suite suite{net_as_seen_from(output, net_file), std::move(parts)};
    const std::string format = format_of(output);
    if (format != "markdown" && format != "csv") {
        return write_suite(suite, output);
    }
    save_step_list(suite, format, output);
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
                  const std::string& output) {
    AtomicFile file(output);
    if (format == "svg") {
        file.write(svg_text(diagram));
    } else {
        file.write(format == "mermaid" ? mermaid_text(diagram) : plantuml_text(diagram));
    }
    file.commit();
}

void check_trace_file(const Job& job, const std::string& file) {
    const std::string format = format_of(file);
    if (!is_diagram_format(format) && format != "json" && format != "markdown" && format != "csv") {
        throw InputError(whole(file), "a trace is written as a suite (.json, .md, .csv) or as a "
                                      "sequence diagram (.svg, .mmd, .puml)");
    }
    check_output(file, {job.arguments.suite}, "suite");
    check_output(file, job.net);
}

void check_trace_files(const Job& job) {
    for (const std::string& file : job.arguments.trace_files) {
        check_trace_file(job, file);
    }
}

std::string save_trace(const Job& job, const NamedRun& trace, const std::string& file) {
    if (const std::string format = format_of(file); is_diagram_format(format)) {
        save_diagram(diagram_of(trace.net, trace.run, trace.outcome, trace.stuck), format, file);
    } else {
        save_suite({part_of(trace.net, trace.selection, trace.run)}, job.arguments.net, file);
    }
    return fmt::format("Wrote {}.\n", file);
}

std::string save_trace(const Job& job, const std::optional<NamedRun>& trace) {
    std::string text;
    for (const std::string& file : job.arguments.trace_files) {
        text += trace ? save_trace(job, *trace, file)
                      : fmt::format("{} was not written, as there is no such trace.\n", file);
    }
    return text;
}

} // namespace tinct
