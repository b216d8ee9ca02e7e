#include "cpn/source/atomic_file.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/render/generation_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

void check_format(const std::string& output) {
    const std::string format = format_of(output);
    for (const char* exported :
         {"itf", "dot", "graphml", "aldebaran", "svg", "mermaid", "plantuml"}) {
        if (format == exported) {
            throw InputError(
                whole(output), "'generate' writes .json, .md and .csv",
                {"'tinct export' writes tests as ITF or as diagrams, and state graphs"});
        }
    }
}

/// The older suite may be replaced, but only by all that it becomes, and in its own format.
void protect_older_suite(Job& job, const GenerateRequest& request) {
    const auto& [suite, file] = *request.older;
    const std::string format = format_of(job.arguments.output);
    if (request.leaves_out_levels()) {
        job.outputs.protect(file, "suite's other levels");
    } else if (format == "markdown" || format == "csv" ||
               descriptor_named_by(job.arguments.output)) {
        job.outputs.protect(file, "suite");
    }
    job.outputs.protect_net_of(suite, file);
}

} // namespace

ExitStatus run_generate(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    check_format(arguments.output);
    GenerateRequest request{job.input, job.search_options(), job.suite_choices(),
                            arguments.incremental};
    request.drops_redundant = arguments.drop_redundant;
    request.most_listed = arguments.show;
    if (!arguments.suite.empty()) {
        request.older = read_suite_input(arguments.suite);
        protect_older_suite(job, request);
    }
    job.outputs.claim(arguments.output);
    GenerateResult result = generate(request, context);

    const Limit limit = result.figures().limit;
    Json report = json_of(result);
    std::string text = job.title(result.selection) + "\n" + generation_text(result);
    if (!result.has_suite()) {
        text += "No file was written.\n";
    } else if (arguments.output.empty()) {
        text += "No file was written; name one with -o.\n";
    } else {
        const std::string file =
            save_suite(job, result.take_parts(), arguments.output, limit != Limit::None);
        report["file"] = file;
        text += fmt::format("Wrote {}.\n", file);
    }
    console.print(arguments.json ? indented(report) : text);
    return status_after(limit);
}

} // namespace tinct
