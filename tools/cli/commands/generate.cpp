#include "cpn/source/atomic_file.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/test_choice.hpp"
#include "tools/render/file_format.hpp"
#include "tools/render/generation_report.hpp"

#include <fmt/format.h>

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

/// Takes the tests out of the parts, and returns the line that tells what was done.
std::string save(const Job& job, std::span<GeneratedPart> generated, bool is_partial,
                 Json& report) {
    if (job.arguments.output.empty()) {
        return "No file was written; name one with -o.\n";
    }
    std::vector<SuitePart> parts;
    for (GeneratedPart& one : generated) {
        parts.push_back(std::move(one.part));
    }
    const std::string file = save_suite(job, std::move(parts), job.arguments.output, is_partial);
    report.set("file", file);
    return fmt::format("Wrote {}.\n", file);
}

/// An update from a partial search would lose the tests that go beyond it, so none is written.
template <typename Generated>
ExitStatus conclude(const Job& job, const Selection& selection, const Generated& generated,
                    const SuiteFigures& figures, std::span<GeneratedPart> parts) {
    const Arguments& arguments = job.arguments;
    Json report = generation_json(generated);
    std::string text = job.title(selection) + "\n";
    if (!arguments.suite.empty() && figures.limit != Limit::None) {
        text += partial_notice(figures.limit, figures.growth, "the older tests cannot be judged") +
                "No file was written.\n";
    } else {
        text += generation_text(generated);
        text += save(job, parts, figures.limit != Limit::None, report);
    }
    job.console.print(arguments.json ? report.text() : text);
    return status_after(figures.limit);
}

ExitStatus generate_one(Job& job, const SuitePart* older) {
    const Request request = request_of(job.arguments, job.net, older);
    GenerationOptions options = job.generation_options();
    options.method = request.method;
    const Target target = find_target(job.net, request.selection, job.prepare(request.selection),
                                      request.criteria, options.search, job.context);
    GeneratedPart generated = generate(target, options, job.context, older);
    return conclude(job, request.selection, generated, generated.figures, {&generated, 1});
}

ExitStatus generate_levels(Job& job, const Suite* older) {
    Request request =
        request_of(job.arguments, job.net, older != nullptr ? older->parts.data() : nullptr);
    request.selection.variant.clear();
    GenerationOptions options = job.generation_options();
    options.method = request.method;
    IncrementalSuite suite =
        generate_incremental(job.net, request.selection, options, job.context, older);
    return conclude(job, request.selection, suite, suite.saving.incremental, suite.levels);
}

/// The older suite may be replaced, but only by all that it becomes, and in its own format.
void claim_update(Job& job, const Suite& older, bool leaves_out_levels) {
    const Arguments& arguments = job.arguments;
    const std::string format = format_of(arguments.output);
    if (leaves_out_levels) {
        job.outputs.protect(arguments.suite, "suite's other levels");
    } else if (format == "markdown" || format == "csv" || descriptor_named_by(arguments.output)) {
        job.outputs.protect(arguments.suite, "suite");
    }
    job.outputs.protect_net_of(older, arguments.suite);
    job.outputs.claim(arguments.output);
}

ExitStatus update(Job& job) {
    const Arguments& arguments = job.arguments;
    Suite older = read_suite(arguments.suite);
    const bool has_levels = older.parts.size() > 1;
    const bool updates_levels =
        arguments.incremental || (has_levels && arguments.selection.variant.empty());
    claim_update(job, older, has_levels && !updates_levels);
    if (updates_levels) {
        if (!arguments.criteria.empty()) {
            throw InputError(whole(arguments.suite),
                             "each level of this suite has its own criterion",
                             {"name one level with --variant to use --cover"});
        }
        return generate_levels(job, &older);
    }
    keep_chosen_parts(older, arguments.selection.variant);
    if (older.parts.size() > 1) {
        throw InputError(
            whole(arguments.suite),
            fmt::format("the suite has no single part for '{}'", arguments.selection.variant));
    }
    return generate_one(job, older.parts.data());
}

} // namespace

ExitStatus run_generate(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    check_format(arguments.output);
    if (!arguments.suite.empty()) {
        return update(job);
    }
    job.outputs.claim(arguments.output);
    return arguments.incremental ? generate_levels(job, nullptr) : generate_one(job, nullptr);
}

} // namespace tinct
