#include "testgen/generate/levels/compare.hpp"

#include "testgen/generate/levels/identities.hpp"
#include "testgen/generate/update/label_follower.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// The identities of a graph's things, each sorted and without repeats.
struct Contents {
    std::vector<std::uint64_t> events;
    std::vector<std::uint64_t> states;
    std::vector<std::uint64_t> pairs;
};

Contents contents_of(const StateGraph& graph, Identities& identities) {
    Contents contents;
    for (const EventId event : IdRange(0, graph.events().size())) {
        contents.events.push_back(identities.of_event(graph, event));
    }
    for (const StateId state : graph.states()) {
        contents.states.push_back(identities.of_state(graph, state));
    }
    for (const StateId state : graph.states()) {
        for (const ArcId arc : graph.arcs_of(state)) {
            contents.pairs.push_back((contents.states[state] << 32U) |
                                     contents.states[graph.target(arc)]);
        }
    }
    for (std::vector<std::uint64_t>* ids : {&contents.events, &contents.states, &contents.pairs}) {
        std::ranges::sort(*ids, [](std::uint64_t left, std::uint64_t right) {
            checkpoint();
            return left < right;
        });
        ids->erase(std::unique(ids->begin(), ids->end()), ids->end());
    }
    return contents;
}

std::uint64_t count_common(const std::vector<std::uint64_t>& left,
                           const std::vector<std::uint64_t>& right) {
    std::vector<std::uint64_t> common;
    std::ranges::set_intersection(left, right, std::back_inserter(common));
    return common.size();
}

void add_shared(const std::vector<Level>& levels, std::vector<ComparedLevel>& compared) {
    Identities identities;
    std::vector<Contents> contents;
    for (const Level& level : levels) {
        contents.push_back(contents_of(level.graph, identities));
    }
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const Contents& own = contents[index];
        for (const Contents& other : contents) {
            compared[index].shared.push_back({count_common(own.events, other.events),
                                              count_common(own.states, other.states),
                                              count_common(own.pairs, other.pairs)});
        }
    }
}

CrossReplay replay_on(const SuitePart& part, const Items& pairs, const Items& goal) {
    const LabelFollower follower(*pairs.graph, part);
    CoveredSet covered_pairs(pairs);
    CoveredSet covered_goal(goal);
    if (!part.tests.empty()) {
        covered_goal.add({});
    }
    const auto cover_step = [&](std::size_t /*position*/, const IncomingArc& step) {
        pairs.visit_step(step.arc, [&](ItemId item) { covered_pairs.cover(item); });
        goal.visit_step(step.arc, [&](ItemId item) { covered_goal.cover(item); });
    };
    CrossReplay replay{part.tests.size()};
    std::map<std::string, CrossReplay::Divergence> by_label;
    for (const SuiteTest& test : part.tests) {
        const std::size_t followed = follower.follow(initial_state, test.steps, cover_step);
        if (followed == test.steps.size()) {
            ++replay.run_to_end;
            continue;
        }
        const std::string& label = part.steps[test.steps[followed]].label;
        CrossReplay::Divergence& divergence = by_label[label];
        divergence = {label, divergence.tests + 1,
                      std::min<std::uint64_t>(divergence.earliest_step, followed + 1)};
    }
    for (const auto& [label, divergence] : by_label) {
        replay.divergences.push_back(divergence);
    }
    std::ranges::stable_sort(replay.divergences, std::greater(), &CrossReplay::Divergence::tests);
    replay.pairs = covered_pairs.count();
    replay.goal_items = covered_goal.count();
    return replay;
}

void add_replays(const std::vector<Level>& levels, const std::vector<GeneratedPart>& suites,
                 std::vector<ComparedLevel>& compared, Context& context) {
    for (const Level& host : levels) {
        const Items pairs = find_items(host.graph, only_pairs(), context);
        const Items goal = find_items(
            host.graph, &host == levels.data() ? Criteria() : host.target.criteria, context);
        for (std::size_t index = 0; index < levels.size(); ++index) {
            compared[index].replays.push_back(replay_on(suites[index].part, pairs, goal));
        }
    }
}

} // namespace

Comparison compare_levels(const std::vector<Level>& levels, ReplayedSuite replayed,
                          const GenerationOptions& options, Context& context) {
    Comparison comparison;
    std::vector<GeneratedPart> all_pairs;
    std::vector<GeneratedPart>& incremental = comparison.incremental;
    GenerationOptions later_level = options;
    for (const auto& [name, target, graph] : levels) {
        const Condensation condensation(graph, context);
        all_pairs.push_back(
            cover(condensation, {target.selection, target.net, only_pairs()}, options, context));
        ComparedLevel level{
            name,
            target.net->transitions.size(),
            {graph.events().size(), graph.state_count(), all_pairs.back().state_pairs},
            all_pairs.back().figures};
        if (incremental.empty()) {
            incremental.push_back(all_pairs.back());
        } else {
            incremental.push_back(cover(condensation, target, later_level, context));
            level.goal = to_string(target.criteria);
            level.goal_suite = incremental.back().figures;
        }
        later_level.elsewhere.add(incremental.back().part);
        comparison.levels.push_back(std::move(level));
    }
    context.report(Progress::of_phase("comparing"));
    comparison.saving = saving_of(incremental, levels, all_pairs.back().figures, context);
    add_shared(levels, comparison.levels);
    add_replays(levels, replayed == ReplayedSuite::AllPairs ? all_pairs : incremental,
                comparison.levels, context);
    return comparison;
}

} // namespace tinct
