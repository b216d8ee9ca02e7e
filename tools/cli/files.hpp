#pragma once

// Writing suites and traces, in the format that a file's extension names.

#include "testgen/api/common/file_format.hpp"
#include "testgen/suite/suite.hpp"
#include "tools/cli/job.hpp"

namespace tinct {

/// `--format`, or else the format of the output's extension. It must be one of those offered.
std::string chosen_format(const Arguments& arguments, const std::vector<std::string>& offered);

/// Returns the file that it went to, which for a partial result may lie beside the output.
std::string save_text(const Job& job, std::string_view text, const std::string& output,
                      bool is_partial);

/// As Markdown or CSV, and else as JSON. The suite will point to the job's net.
/// Returns the file that it went to, which for a partial suite may lie beside the output.
std::string save_suite(const Job& job, std::vector<SuitePart> parts, const std::string& output,
                       bool is_partial);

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
void claim_trace_files(Job& job);

/// As a diagram or a suite of one test. Returns the line that tells what was done.
std::string save_trace(const Job& job, const NamedRun& trace, const std::string& file,
                       bool is_partial = false);
/// The same for the files of `-o`. `is_partial` tells whether the search for it was cut short.
std::string save_trace(const Job& job, const std::optional<NamedRun>& trace,
                       bool is_partial = false);

} // namespace tinct
