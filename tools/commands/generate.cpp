#include "testgen/suite/suite_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/suite_output.hpp"
#include "tools/output/text.hpp"

#include <fmt/core.h>

namespace tinct {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view partial_consequence = "the suite covers only what it found";

/// Returns the line that tells what was done.
std::string save(const Arguments& arguments, std::vector<SuitePart> parts) {
    if (arguments.output.empty()) {
        return "No file was written; name one with -o.\n";
    }
    const fs::path folder = fs::absolute(arguments.output).parent_path();
    write_suite({fs::proximate(arguments.net, folder).generic_string(), std::move(parts)},
                arguments.output);
    return fmt::format("Wrote {}.\n", arguments.output);
}

Json json_of(const GeneratedPart& generated) {
    return part_json(generated.figures, generated.part.selection.variant, generated.part.criterion,
                     generated.never_occurring)
        .set("states", generated.states)
        .set("state_pairs", generated.state_pairs);
}

ExitStatus generate_one(Job& job) {
    const Arguments& arguments = job.arguments;
    const std::string criterion = arguments.criterion.empty() ? "pairs" : arguments.criterion;
    GeneratedPart generated = generate(job.prepare(), arguments.selection, criterion,
                                       job.generation_options("generating"), job.workers);
    const SuiteFigures& figures = generated.figures;
    const Json report = json_of(generated);
    std::vector<SuitePart> parts;
    parts.push_back(std::move(generated.part));
    const std::string saved = save(arguments, std::move(parts));
    job.console.print(arguments.json
                          ? report.text()
                          : job.title() + "\n" +
                                partial_notice(figures.limit, figures.growth, partial_consequence) +
                                figures_text(figures, criterion) +
                                remarks_text(figures, generated.never_occurring) + saved);
    return status_after(figures.limit);
}

std::string levels_text(const IncrementalSuite& suite) {
    Table table("lrrlrrr");
    table.add({"level", "states", "pairs", "covers", "items", "tests", "steps"});
    std::vector<std::string> never_occurring;
    for (const GeneratedPart& level : suite.levels) {
        const std::string& name = level.part.selection.variant;
        table.add({name, grouped(level.states), grouped(level.state_pairs), level.part.criterion,
                   grouped(level.figures.items), grouped(level.figures.tests),
                   grouped(level.figures.steps)});
        for (const std::string& goal : level.never_occurring) {
            never_occurring.push_back(fmt::format("{} in {}", goal, name));
        }
    }
    const SuiteFigures& total = suite.total;
    table.add(
        {"total", "", "", "", grouped(total.items), grouped(total.tests), grouped(total.steps)});
    const SuiteFigures& all = suite.all_pairs;
    std::string text =
        partial_notice(total.limit, total.growth, partial_consequence) + table.text();
    if (all.steps > 0) {
        text += fmt::format("Covering all pairs of {} instead takes {} with {}.\n"
                            "The incremental suite is {} of that in tests and {} in steps,\n"
                            "and leaves out {} of its {}.\n",
                            suite.levels.back().part.selection.variant, counted(all.tests, "test"),
                            counted(all.steps, "step"), percentage(total.tests, all.tests),
                            percentage(total.steps, all.steps), grouped(suite.pairs_left_out),
                            counted(all.items, "pair"));
    }
    return text + remarks_text(total, never_occurring);
}

Json levels_json(const IncrementalSuite& suite) {
    Json levels = Json::array();
    for (const GeneratedPart& level : suite.levels) {
        levels.add(json_of(level));
    }
    return figures_json(suite.total)
        .set("levels", levels)
        .set("all_pairs", figures_json(suite.all_pairs))
        .set("pairs_left_out", suite.pairs_left_out);
}

ExitStatus generate_levels(Job& job) {
    const Arguments& arguments = job.arguments;
    IncrementalSuite suite = generate_incremental(
        job.net, arguments.selection.settings, job.generation_options("generating"), job.workers);
    const std::string report =
        arguments.json ? levels_json(suite).text() : job.title() + "\n" + levels_text(suite);
    std::vector<SuitePart> parts;
    for (GeneratedPart& level : suite.levels) {
        parts.push_back(std::move(level.part));
    }
    const std::string saved = save(arguments, std::move(parts));
    job.console.print(arguments.json ? report : report + saved);
    return status_after(suite.total.limit);
}

} // namespace

ExitStatus run_generate(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    job.check_output();
    return arguments.incremental ? generate_levels(job) : generate_one(job);
}

} // namespace tinct
