#include "cpn/formats/load.hpp"
#include "cpn/source/atomic_file.hpp"
#include "cpn/text/quoting.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/request.hpp"
#include "tools/render/comparison_report.hpp"
#include "tools/render/file_format.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

Version version_of(const Net& net, const Selection& selection) {
    try {
        return {net.file, selection, prepare(net, selection)};
    } catch (const InputError& error) {
        throw with_notes(error, {"in the net " + net.file});
    }
}

/// The second net adds the goals that only it declares.
std::vector<Version> two_nets(Job& job, const Selection& selection) {
    const Net other = load_net(job.arguments.other_net);
    job.outputs.protect_net(other);
    const Selection without_goals{selection.variant, selection.settings};
    std::vector<Version> versions{version_of(job.net, without_goals), version_of(other, selection)};
    std::vector<std::string> goals = names_of(other.goals);
    for (const Goal& goal : job.net.goals) {
        std::erase(goals, goal.name.text);
    }
    if (!goals.empty()) {
        versions[1].adds = fmt::to_string(fmt::join(goals, ","));
    }
    return versions;
}

/// Those that are named, or else the levels, or else all variants.
std::vector<Version> variants_of(const Job& job, const Selection& common) {
    std::vector<std::string> names = job.arguments.variants;
    if (names.empty() && levels_of(job.net).size() > 1) {
        return prepare_levels(job.net, common);
    }
    names = names.empty() ? names_of(job.net.variants) : names;
    if (names.size() < 2) {
        throw InputError(whole(job.net.file), "there is nothing to compare with",
                         {"declare two levels or variants, or name a second net"});
    }
    std::vector<Version> versions;
    for (const std::string& name : names) {
        versions.push_back(prepare_version(job.net, {name, common.settings, common.goals}));
    }
    return versions;
}

std::vector<Version> versions_of(Job& job, const Request& request) {
    const Arguments& arguments = job.arguments;
    const bool has_one_net = arguments.other_net.empty();
    if (has_one_net && !request.selection.variant.empty()) {
        throw InputError({}, "one variant is nothing to compare",
                         {"name several with --variants A,B"});
    }
    std::vector<Version> versions =
        has_one_net ? variants_of(job, request.selection) : two_nets(job, request.selection);
    if (!arguments.criteria.empty() || !arguments.goals.empty()) {
        for (Version& version : versions) {
            version.adds = request.criteria;
        }
    }
    return versions;
}

std::string notice_for(const Comparison& comparison) {
    const SuiteFigures& total = comparison.saving.incremental;
    return partial_notice(total.limit, total.growth, "all figures are of what it found");
}

std::string report_in(const std::string& format, const Comparison& comparison,
                      const std::string& title) {
    if (format == "json") {
        return comparison_json(comparison).text();
    }
    const std::string notice = notice_for(comparison);
    const std::vector<Sheet> sheets = comparison_sheets(comparison);
    if (format == "csv") {
        return csv_cells(sheets) +
               csv_row({"search", "all", "complete", notice.empty() ? "true" : "false"});
    }
    const bool is_markdown = format == "markdown";
    std::string text = is_markdown ? "# " + markdown_text(title) + "\n" : title + "\n" + notice;
    text += is_markdown && !notice.empty() ? "\n" + markdown_text(notice) + "\n" : "";
    for (const Sheet& sheet : sheets) {
        text += "\n" + (is_markdown ? markdown_table(sheet) : terminal_text(sheet));
    }
    return text;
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

} // namespace

ExitStatus run_compare(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    const std::string format = format_for(arguments);
    const Request request = request_of(arguments, job.net);
    GenerationOptions options = job.generation_options();
    options.method = request.method;

    const std::vector<Version> versions = versions_of(job, request);
    job.outputs.claim(arguments.output);
    const Comparison comparison =
        compare_levels(explore_levels(versions, options.search, job.context),
                       arguments.incremental ? ReplayedSuite::Incremental : ReplayedSuite::AllPairs,
                       options, job.context);
    const std::string title =
        fmt::format("{}{}, strategy {}", job.title(),
                    arguments.other_net.empty() ? "" : " against " + arguments.other_net,
                    to_string(options.method.strategy));
    const std::string report = report_in(format, comparison, title);
    const Limit limit = comparison.saving.incremental.limit;
    if (arguments.output.empty()) {
        console.print(report);
    } else {
        const std::string output = job.outputs.file_for(arguments.output, limit != Limit::None);
        AtomicFile file(output);
        file.write(report);
        file.commit();
        console.print(arguments.json ? comparison_json(comparison).set("file", output).text()
                                     : notice_for(comparison) + fmt::format("Wrote {}.\n", output));
    }
    return status_after(limit);
}

} // namespace tinct
