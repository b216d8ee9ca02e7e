#include "testgen/api/commands/deadlocks.hpp"

#include "statespace/check/explicit_engines.hpp"
#include "statespace/graph/within_limits.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/api/common/names.hpp"

#include <nlohmann/json.hpp>

namespace tinct {
namespace {

std::uint64_t count_of(const Blockages& blockages, Blockage::Kind kind) {
    std::uint64_t count = 0;
    for (const Blockage& group : blockages.groups) {
        count += group.kind == kind ? group.count : 0;
    }
    return count;
}

DeadlocksResult result_of(const Blockages& blockages, const StateGraph& graph,
                          const NetPointer& net, const DeadlocksRequest& request) {
    DeadlocksResult result{net, request.method};
    result.states = graph.state_count();
    result.limit = graph.limit();
    result.growth = fastest_growing(graph);
    result.dead_markings = blockages.dead.count();
    result.deadlocks = blockages.dead.deadlocks.size();
    result.partial_deadlocks = count_of(blockages, Blockage::Kind::PartialDeadlock);
    result.livelocks = count_of(blockages, Blockage::Kind::Livelock);
    result.transitions_that_can_die = transition_names(*result.net, blockages.non_live_transitions);
    result.groups = blockages.groups.size();

    result.findings = first_findings(blockages, graph, request.most_findings);
    if (request.pick && *request.pick - 1 < result.groups) {
        const std::size_t position = *request.pick - 1;
        result.picked = position < result.findings.size()
                            ? result.findings[position]
                            : findings_of({&blockages.groups[position], 1}, graph).front();
    }
    return result;
}

/// At a limit, the dead markings of the whole graph tell more than all about its first states.
DeadlocksResult search_all(const DeadlocksRequest& request, const NetPointer& net,
                           Context& context) {
    StateGraph graph = explore(net, request.search, context);
    DeadlocksResult result{net, request.method};
    const auto find_all = [&] {
        context.report(Progress::of_phase("looking for deadlocks"));
        result = result_of(find_blockages(graph, context), graph, net, request);
    };
    const Limit limit = attempt_analysis({&graph}, context, find_all);
    const auto find_dead = [&] {
        result = result_of(find_deadlocks_only(graph, context), graph, net, request);
        result.limit = limit;
        result.has_only_dead_markings = true;
    };
    if (limit != Limit::None && context.attempt(find_dead, 0.6) != Limit::None) {
        analyse_within_limits({&graph}, context, find_dead);
    }
    return result;
}

std::unique_ptr<Engine> engine_for(const DeadlocksRequest& request, const NetPointer& net) {
    if (request.method == DeadlockSearch::First) {
        return std::make_unique<OnTheFlyEngine>(net, request.search);
    }
    if (request.method == DeadlockSearch::Auto) {
        return std::make_unique<PortfolioEngine>(net, request.search,
                                                 PortfolioOptions{request.engine, request.seed});
    }
    const WalkStyle style =
        request.method == DeadlockSearch::Guided ? WalkStyle::Guided : WalkStyle::Random;
    return std::make_unique<WalkEngine>(net, style, request.seed, request.search);
}

void search_for_one(const DeadlocksRequest& request, Context& context, DeadlocksResult& result) {
    const Answers answers = engine_for(request, result.net)->answer({DeadlockQuery()}, context);
    result.states = answers.states;
    result.walks = answers.walks;
    result.walked_steps = answers.walked_steps;
    result.limit = answers.limit;
    result.growth = answers.growth;
    result.decided_by = answers.verdicts[0].method;
    result.invariants = answers.verdicts[0].invariants;
    result.ruled_out = answers.ruled_out;

    const std::optional<Run>& run = answers.verdicts[0].evidence;
    if (!run) {
        return;
    }
    result.deadlocks = 1;
    result.groups = 1;
    Finding finding = deadlock_after(*result.net, *run);
    if (request.pick == 1U) {
        result.picked = finding;
    }
    if (request.most_findings > 0) {
        result.findings.push_back(std::move(finding));
    }
}

Json search_json(const DeadlocksResult& result) {
    switch (result.method) {
    case DeadlockSearch::Exhaustive:
        return {{"states", result.states},
                {"dead_markings", result.dead_markings},
                {"deadlocks", result.deadlocks},
                {"partial_deadlocks", result.partial_deadlocks},
                {"livelocks", result.livelocks},
                {"groups", result.groups},
                {"transitions_that_can_die", result.transitions_that_can_die}};
    case DeadlockSearch::First:
    case DeadlockSearch::Auto:
        return {{"states", result.states}, {"deadlocks", result.deadlocks}};
    default:
        return {{"walks", result.walks},
                {"walked_steps", result.walked_steps},
                {"deadlocks", result.deadlocks}};
    }
}

} // namespace

std::optional<DeadlockSearch> deadlock_search_named(const std::string& name) {
    static const std::map<std::string, DeadlockSearch> searches{
        {"exhaustive", DeadlockSearch::Exhaustive},
        {"first", DeadlockSearch::First},
        {"guided", DeadlockSearch::Guided},
        {"random", DeadlockSearch::Random},
        {"auto", DeadlockSearch::Auto}};
    const auto found = searches.find(name);
    return found == searches.end() ? std::nullopt : std::optional(found->second);
}

DeadlocksResult find_deadlocks(const DeadlocksRequest& request, Context& context) {
    const NetPointer net = request.input.with_warning_of_samples(request.input.prepare());
    if (request.method == DeadlockSearch::Exhaustive) {
        return search_all(request, net, context);
    }
    DeadlocksResult result{net, request.method};
    search_for_one(request, context, result);
    return result;
}

Json json_of(const DeadlocksResult& result) {
    Json report = search_json(result);
    if (result.has_only_dead_markings) {
        report["only_dead_markings"] = true;
    }
    set_completeness(report, result.limit, result.growth, result.is_complete());
    if (result.method == DeadlockSearch::Auto) {
        set_method(report, result.decided_by, result.invariants);
        set_ruled_out(report, result.ruled_out);
    }
    set_clock(report, *result.net);
    Json& findings = report["findings"] = Json::array();
    for (const Finding& finding : result.findings) {
        findings.push_back(finding_json(*result.net, finding));
    }
    return report;
}

} // namespace tinct
