#include "cpn/formats/load.hpp"
#include "testgen/api/commands/export_graph.hpp"
#include "testgen/api/commands/export_harness.hpp"
#include "testgen/api/commands/export_suite.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

ExitStatus run_graph_export(const Arguments& arguments, Console& console, Context& context) {
    if (!arguments.tests.empty() || !arguments.filters.empty() || !arguments.shard.empty() ||
        !arguments.other_net.empty()) {
        throw InputError(whole(arguments.net),
                         "--test, --filter, --shard and --net are for a suite, and this is a net");
    }
    const std::string format = chosen_format(arguments, {"dot", "graphml", "aldebaran", "json"});
    const Job job(arguments, console, context);
    const GraphExportResult result = export_graph(
        {job.input, format, arguments.output, job.outputs, job.search_options()}, context);

    const std::string text =
        partial_notice(result.limit, result.growth, "the file holds only a part of the graph") +
        fmt::format("Wrote {} and {} to {}.\n", counted(result.states, "state"),
                    counted(result.arcs, "arc"), result.file);
    console.print(arguments.json ? indented(json_of(result)) : text);
    return status_after(result.limit);
}

ExitStatus run_suite_export(const Arguments& arguments, Console& console, Context& context) {
    const std::string format = chosen_format(arguments, {"markdown", "csv", "itf", "svg", "mermaid",
                                                         "plantuml", "googletest", "pytest"});
    SuiteExportRequest request{read_chosen_tests(arguments.net, arguments),
                               format,
                               arguments.output,
                               outputs_beside(console),
                               arguments.selection,
                               arguments.other_net};
    const SuiteExportResult result = export_suite(std::move(request), context);

    console.print(arguments.json ? indented(json_of(result))
                                 : fmt::format("Wrote {} to {}.\n", counted(result.tests, "test"),
                                               result.file));
    return ExitStatus::Done;
}

std::string harness_text(const HarnessExportResult& result) {
    const std::string advice =
        result.kept.empty() ? "Fill in the adapter" : "Kept your " + comma_separated(result.kept);
    return fmt::format("Wrote {} to {}: {}.\n{}.\n", counted(result.tests, "test"), result.folder,
                       comma_separated(result.written), advice);
}

ExitStatus run_harness_export(const Arguments& arguments, Console& console, Context& context) {
    using Framework = HarnessExportRequest::Framework;
    SuiteInput chosen = read_chosen_tests(arguments.net, arguments);
    const Arguments resolved = with_net_of(chosen, arguments);
    const Job job(resolved, console, context);
    const Framework framework =
        arguments.format == "pytest" ? Framework::Pytest : Framework::GoogleTest;
    const HarnessExportResult result = export_harness(
        {test_setup_of(job, std::move(chosen)), framework, arguments.output, job.outputs}, context);

    console.print(arguments.json ? indented(json_of(result)) : harness_text(result));
    return ExitStatus::Done;
}

} // namespace

ExitStatus run_export(const Arguments& arguments, Console& console, Context& context) {
    const bool is_net = is_net_file(arguments.net);
    if (arguments.format == "googletest" || arguments.format == "pytest") {
        if (is_net) {
            throw InputError(whole(arguments.net),
                             "tests are exported from a suite, and this is a net",
                             {"'tinct generate' writes a suite"});
        }
        return run_harness_export(arguments, console, context);
    }
    if (arguments.negative || !arguments.observations.empty()) {
        throw InputError({}, "--negative and --observe are for --format googletest and pytest");
    }
    return is_net ? run_graph_export(arguments, console, context)
                  : run_suite_export(arguments, console, context);
}

} // namespace tinct
