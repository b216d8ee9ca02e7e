#pragma once

// Writing suites and traces, in the format that a file's extension names.

#include "testgen/export/sequence_diagram.hpp"
#include "testgen/suite/suite.hpp"
#include "tools/job.hpp"

namespace tinct {

/// As Markdown or CSV, and else as JSON. The suite will point to `net_file`.
void save_suite(std::vector<SuitePart> parts, const std::string& net_file,
                const std::string& output);

/// As "markdown" or "csv".
void save_step_list(const Suite& suite, const std::string& format, const std::string& output);

bool is_diagram_format(const std::string& format);
void save_diagram(const SequenceDiagram& diagram, const std::string& format,
                  const std::string& output);

/// A run that a command has found or made.
struct NamedRun {
    const PreparedNet& net;
    const Selection& selection;
    const Run& run;
    /// What it has come to, for a diagram.
    std::string outcome;
    std::vector<ProcessId> stuck = {};
};

/// Refuses a file that a trace cannot be written to.
void check_trace_file(const Job& job, const std::string& file);
/// The same for those of `-o`, before any long work.
void check_trace_files(const Job& job);

/// As a diagram or a suite of one test. Returns the line that tells what was done.
std::string save_trace(const Job& job, const NamedRun& trace, const std::string& file);
/// The same for the files of `-o`.
std::string save_trace(const Job& job, const std::optional<NamedRun>& trace);

} // namespace tinct
