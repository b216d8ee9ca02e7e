#include "testgen/api/commands/compare.hpp"

#include "statespace/graph/within_limits.hpp"
#include "testgen/api/common/figures_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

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
std::vector<Version> two_nets(const Net& net, const Net& other, const Selection& selection) {
    const Selection without_goals{selection.variant, selection.settings};
    std::vector<Version> versions{version_of(net, without_goals), version_of(other, selection)};
    std::vector<std::string> goals = names_of(other.goals);
    for (const Goal& goal : net.goals) {
        std::erase(goals, goal.name.text);
    }
    if (!goals.empty()) {
        versions[1].adds = fmt::to_string(fmt::join(goals, ","));
    }
    return versions;
}

/// Those that are named, or else the levels, or else all variants.
std::vector<Version> variants_of(const Net& net, std::vector<std::string> names,
                                 const Selection& common) {
    if (names.empty() && levels_of(net).size() > 1) {
        return prepare_levels(net, common);
    }
    names = names.empty() ? names_of(net.variants) : names;
    if (names.size() < 2) {
        throw InputError(whole(net.file), "there is nothing to compare with",
                         {"declare two levels or variants, or name a second net"});
    }
    std::vector<Version> versions;
    for (const std::string& name : names) {
        versions.push_back(prepare_version(net, {name, common.settings, common.goals}));
    }
    return versions;
}

std::vector<Version> versions_of(const CompareRequest& request, const SuitePlan& plan) {
    const Net& net = *request.input.net;
    if (!request.later_net && !plan.selection.variant.empty()) {
        throw InputError({}, "one variant is nothing to compare",
                         {"name several with --variants A,B"});
    }
    std::vector<Version> versions = request.later_net
                                        ? two_nets(net, *request.later_net, plan.selection)
                                        : variants_of(net, request.variants, plan.selection);
    if (request.choices.has_criteria()) {
        for (Version& version : versions) {
            version.adds = plan.criteria;
        }
    }
    return versions;
}

void set_inventory(Json& report, const Inventory& inventory) {
    report["events"] = inventory.events;
    report["states"] = inventory.states;
    report["state_pairs"] = inventory.pairs;
}

Json cross_replay_json(const CrossReplay& replay, const std::string& host) {
    Json divergences = Json::array();
    for (const auto& [label, tests, earliest_step] : replay.divergences) {
        divergences.push_back(
            {{"label", label}, {"tests", tests}, {"earliest_step", earliest_step}});
    }
    return {{"on", host},
            {"tests", replay.tests},
            {"run_to_end", replay.run_to_end},
            {"pairs_covered", replay.pairs},
            {"goal_pairs_covered", replay.goal_items},
            {"divergences", std::move(divergences)}};
}

Json level_json(const ComparedLevel& level, const std::vector<ComparedLevel>& levels) {
    Json report{{"name", level.name}, {"transitions", level.transitions}};
    set_inventory(report, level.inventory);
    report["all_pairs"] = figures_json(level.all_pairs);
    if (level.goal_suite) {
        report["goal"] = level.goal;
        report["goal_pairs"] = level.goal_suite->items;
        report["goal_suite"] = figures_json(*level.goal_suite);
    }
    Json shared = Json::array();
    Json replays = Json::array();
    for (std::size_t other = 0; other < levels.size(); ++other) {
        shared.push_back(Json{{"with", levels[other].name}});
        set_inventory(shared.back(), level.shared[other]);
        replays.push_back(cross_replay_json(level.replays[other], levels[other].name));
    }
    report["shared"] = std::move(shared);
    report["replays"] = std::move(replays);
    return report;
}

} // namespace

CompareResult compare(const CompareRequest& request, Context& context) {
    const SuitePlan plan = plan_suite(request.input, request.choices);
    std::vector<Level> levels = explore_levels(versions_of(request, plan), request.search, context);
    const auto compare_all = [&] {
        return compare_levels(levels, request.replayed, {request.search, plan.method}, context);
    };
    return {within_limits(graphs_of(levels), context, compare_all), plan.method.strategy};
}

Json json_of(const CompareResult& result) {
    const Saving& saving = result.comparison.saving;
    Json report = Json::object();
    set_completeness(report, result.limit(), saving.incremental.growth);
    Json& levels = report["levels"] = Json::array();
    for (const ComparedLevel& level : result.comparison.levels) {
        levels.push_back(level_json(level, result.comparison.levels));
    }
    report["incremental"] = figures_json(saving.incremental);
    report["all_pairs"] = figures_json(saving.all_pairs);
    report["pairs_left_out"] = saving.pairs_left_out;
    return report;
}

} // namespace tinct
