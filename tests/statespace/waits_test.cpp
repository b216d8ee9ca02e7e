#include "statespace/agents/cycles.hpp"
#include "statespace/agents/directed_search.hpp"
#include "statespace/agents/hold_and_wait.hpp"
#include "support/property.hpp"
#include "support/support.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

/// For each agent, its paths, each a list of machines.
using TaskTable = std::vector<std::vector<std::vector<int>>>;

TaskTable random_task_table() {
    const int machines = pick(2, 5);
    TaskTable table(pick(2, 4));
    for (auto& paths : table) {
        paths.resize(pick(1, 2));
        for (std::vector<int>& path : paths) {
            path.resize(pick(2, 3));
            std::ranges::generate(path, [&] { return pick(0, machines - 1); });
        }
    }
    return table;
}

std::string tasks_text(const TaskTable& table) {
    std::string text = "resource M0, M1, M2, M3, M4;\n";
    for (std::size_t agent = 0; agent < table.size(); ++agent) {
        text += fmt::format("agent A{}", agent);
        for (std::size_t path = 0; path < table[agent].size(); ++path) {
            text += fmt::format(" task P{} = M{};", path, fmt::join(table[agent][path], ", M"));
        }
        text += " end;\n";
    }
    return text;
}

/// The circular waits in a marking, found by following who holds what each actor wants next.
std::set<CandidateCycle> circles_in(const Marking& marking, const AgentView& view) {
    std::set<CandidateCycle> circles;
    for (ActorId first = 0; first < view.actors().size(); ++first) {
        CandidateCycle circle;
        for (std::vector<ActorId> next{first};
             !next.empty() && circle.size() < view.actors().size();) {
            const Chart& chart = *view.actors()[next[0]].chart;
            const StateIndex state = view.states_of(next[0], marking)[0];
            circle.emplace_back(next[0], state);
            const std::vector<std::size_t>& steps = chart.states[state].steps;
            const auto wanted = steps.empty() ? steps : chart.wanted_by(chart.steps[steps[0]]);
            next = wanted.empty() ? std::vector<ActorId>() : view.holders_of(wanted[0], marking);
            if (next == std::vector{first}) {
                std::ranges::sort(circle);
                circles.insert(circle);
                break;
            }
        }
    }
    return circles;
}

RC_GTEST_PROP(RandomTaskTables, EveryCircularWaitIsACandidateAndOnlyThoseAreConfirmed, ()) {
    const std::string text = tasks_text(random_task_table());
    RC_LOG(text);
    const NetPointer net = prepare(with_questions(parsed(text)));
    const AgentView view(*net);
    const AgentStructure structure(view);
    const StateGraph graph = explored(net);
    std::set<CandidateCycle> real;
    for (const StateId state : graph.states()) {
        real.merge(circles_in(graph.marking(state), view));
    }
    std::vector<CandidateCycle> candidates;
    for (const TestRequirement& requirement : analyse_holds(structure, 100'000).requirements) {
        CandidateCycle& candidate_cycle = candidates.emplace_back();
        for (const Hold& hold : requirement) {
            candidate_cycle.emplace_back(hold.actor, hold.state);
        }
        std::ranges::sort(candidate_cycle);
    }
    Context context{on_threads(1)};
    const std::vector<CycleVerdict> verdicts = examine(candidates, net, structure, {}, context);
    std::set<CandidateCycle> confirmed;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const bool is_confirmed = verdicts[index].result == CycleVerdict::Result::Confirmed;
        RC_ASSERT(search_toward(candidates[index], structure).has_value() == is_confirmed);
        if (is_confirmed) {
            confirmed.insert(candidates[index]);
        }
    }
    RC_ASSERT(confirmed == real);
}

void add_cycles_from(Cycle& path, const CycleQuery& query, std::set<Cycle>& cycles) {
    for (const std::uint32_t next : query.successors[path.back()]) {
        if (next == path[0]) {
            cycles.insert(path);
        } else if (next > path[0] && std::ranges::count(path, next) == 0) {
            path.push_back(next);
            add_cycles_from(path, query, cycles);
            path.pop_back();
        }
    }
}

RC_GTEST_PROP(RandomGraphs, CyclesComeOnceEachAndTheShortestFirst, ()) {
    CycleQuery query{std::vector<std::vector<std::uint32_t>>(pick(1, 7)), [](auto, auto) {
                         return true;
                     }};
    for (std::vector<std::uint32_t>& successors : query.successors) {
        for (std::uint32_t target = 0; target < query.successors.size(); ++target) {
            successors.insert(successors.end(), pick(0, 2) / 2, target);
        }
    }
    std::set<Cycle> expected;
    for (std::uint32_t start = 0; start < query.successors.size(); ++start) {
        Cycle path{start};
        add_cycles_from(path, query, expected);
    }
    const CycleList all = shortest_cycles(query, expected.size());
    RC_ASSERT(all.is_complete);
    RC_ASSERT(std::set(all.cycles.begin(), all.cycles.end()) == expected);
    RC_ASSERT(std::ranges::is_sorted(all.cycles, {}, &Cycle::size));
    RC_ASSERT(shortest_cycles(query, 2).is_complete == (expected.size() <= 2));
}

} // namespace
} // namespace tinct::test
