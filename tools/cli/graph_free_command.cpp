#include "tools/cli/graph_free_command.hpp"

#include "testgen/criteria/built_in.hpp"
#include "tools/cli/shell_line.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

/// Ctrl-C does not say that the state space is too large.
bool has_stopped_a_search(Limit limit) {
    return limit == Limit::States || limit == Limit::Memory || limit == Limit::Time;
}

/// A goal of that name hides the criterion.
bool offers_conditions(const Net& net) {
    return std::ranges::count(names_of(net.goals), "conditions") == 0;
}

/// Whether some criterion counts markings, or needs those of another level.
bool counts_markings(const std::string& criteria) {
    constexpr std::array names{"states", "pairs", "arcs", "deadlocks", "new-labels"};
    return std::ranges::any_of(criterion_names_in(criteria), [&](const std::string& name) {
        return std::ranges::count(names, name) > 0;
    });
}

void add_selection(ShellLine& line, const Selection& selection) {
    line.add_option("--variant", {selection.variant});
    line.add_option("--set", selection.settings);
}

void add_budget(ShellLine& line, const SuitePart& part) {
    const auto add_limit = [&](const char* option, std::uint64_t most) {
        line.add_option(option, {most == Budget::unlimited ? "" : std::to_string(most)});
    };
    add_limit("--max-tests", part.budget.tests);
    add_limit("--max-steps", part.budget.steps);
    add_limit("--max-length", part.budget.length);
    if (part.open_ended) {
        line.add("--open-ended");
    }
}

} // namespace

std::string graph_free_generate(const Job& job, Limit limit, const SuitePart& part,
                                const std::string& output) {
    const bool keeps_criteria = !counts_markings(part.criterion);
    if (!has_stopped_a_search(limit) || is_walked(part) ||
        !(keeps_criteria || offers_conditions(*job.input.net))) {
        return {};
    }
    ShellLine line("generate");
    line.add(job.arguments.net);
    add_selection(line, part.selection);
    if (keeps_criteria) {
        line.add_option("--cover", {part.criterion});
        line.add_option("--goal", part.selection.goals);
        line.add_option("--strategy", {"walk"});
    } else {
        line.add_option("--cover", {"conditions"});
    }
    add_budget(line, part);
    line.add_option("-o", {output});
    return line.text();
}

std::string graph_free_incremental(const Job& job, Limit limit, const SuitePart& part,
                                   const std::string& output) {
    if (!has_stopped_a_search(limit) || is_walked(part) || !offers_conditions(*job.input.net)) {
        return {};
    }
    ShellLine line("generate");
    line.add(job.arguments.net);
    line.add_option("--set", part.selection.settings);
    line.add("--incremental");
    line.add_option("--cover", {"conditions"});
    add_budget(line, part);
    line.add_option("-o", {output});
    return line.text();
}

std::string graph_free_compare(const Job& job, Limit limit) {
    const Arguments& arguments = job.arguments;
    const bool has_walked =
        arguments.strategy == "walk" || std::ranges::count(arguments.criteria, "conditions") > 0;
    if (!has_stopped_a_search(limit) || has_walked || !offers_conditions(*job.input.net)) {
        return {};
    }
    ShellLine line("compare");
    line.add(arguments.net);
    if (!arguments.other_net.empty()) {
        line.add(arguments.other_net);
    }
    line.add_option("--variants", {fmt::to_string(fmt::join(arguments.variants, ","))});
    add_selection(line, arguments.selection);
    if (arguments.incremental && arguments.other_net.empty()) {
        line.add("--incremental");
    }
    line.add_option("--cover", {"conditions"});
    line.add_option("--format", {arguments.format});
    line.add_option("-o", {arguments.output});
    return line.text();
}

std::string offer_command(const std::string& line, Json& report) {
    if (line.empty()) {
        return {};
    }
    report["graph_free_command"] = line;
    return "This command needs no state graph:\n  " + line + "\n";
}

} // namespace tinct
