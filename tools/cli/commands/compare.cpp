#include "testgen/api/commands/compare.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/source/atomic_file.hpp"
#include "cpn/text/quoting.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/graph_free_command.hpp"
#include "tools/render/comparison_report.hpp"
#include "tools/render/conditions_comparison.hpp"
#include "tools/render/limit_output.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

std::string report_in(const std::string& format, const CompareResult& result,
                      const std::string& title, const Arguments& arguments) {
    if (format == "json") {
        return indented(json_of(result));
    }
    const std::string notice = comparison_notice(result.comparison);
    const ComparisonTables tables = comparison_tables(result, arguments.show);
    if (format == "csv") {
        const bool is_complete = result.comparison.saving.incremental.knows_all_items();
        return comparison_csv(tables) +
               csv_row({"search", "all", "complete", is_complete ? "true" : "false"});
    }
    const Details details = arguments.details ? Details::Shown : Details::Folded;
    if (format == "markdown") {
        return "# " + markdown_text(title) + "\n" +
               (notice.empty() ? "" : "\n" + markdown_text(notice) + "\n") +
               comparison_markdown(tables, details);
    }
    return title + "\n" + notice + comparison_text(tables, details);
}

std::string format_for(const Arguments& arguments) {
    const bool has_no_extension =
        arguments.output.empty() ||
        (descriptor_named_by(arguments.output) && format_of(arguments.output).empty());
    if (has_no_extension && arguments.format.empty()) {
        return arguments.json ? "json" : "text";
    }
    std::string format = chosen_format(arguments, {"text", "markdown", "csv", "json"});
    if (arguments.json && arguments.output.empty() && format != "json") {
        throw InputError({}, "--json and --format ask for two formats on standard output");
    }
    return format;
}

CompareRequest compare_request(Job& job) {
    const Arguments& arguments = job.arguments;
    CompareRequest request{job.input, job.search_options(), job.suite_choices()};
    if (!arguments.other_net.empty()) {
        request.later_net = std::make_shared<const Net>(load_net(arguments.other_net));
        job.outputs.protect_net(*request.later_net);
    }
    request.variants = arguments.variants;
    request.replayed = arguments.incremental ? ReplayedSuite::Incremental : ReplayedSuite::AllPairs;
    return request;
}

} // namespace

ExitStatus run_compare(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    const std::string format = format_for(arguments);
    const CompareRequest request = compare_request(job);
    job.outputs.claim(arguments.output);
    const CompareResult result = compare(request, context);

    const std::string title =
        fmt::format("{}{}, strategy {}", job.title(),
                    arguments.other_net.empty() ? "" : " against " + arguments.other_net,
                    to_string(result.strategy));
    const std::string text = report_in(format, result, title, arguments);
    Json report = json_of(result);
    const std::string offer = offer_command(graph_free_compare(job, result.limit()), report);
    if (!arguments.output.empty()) {
        const std::string file =
            save_text(job, text, arguments.output, result.limit() != Limit::None);
        report["file"] = file;
        console.print(arguments.json ? indented(report)
                                     : comparison_notice(result.comparison) +
                                           fmt::format("Wrote {}.\n", file) + offer);
    } else if (format == "json") {
        console.print(indented(report));
    } else {
        console.print(format == "text" ? text + offer : text);
    }
    return status_after(result.limit());
}

} // namespace tinct
