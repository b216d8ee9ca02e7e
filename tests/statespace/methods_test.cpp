// Each method beyond enumeration, alone, against the reference explorer.

#include "support/property.hpp"
#include "support/random_net.hpp"
#include "support/support.hpp"

#include "statespace/check/bounds.hpp"
#include "statespace/check/explicit_engines.hpp"
#include "statespace/graph/predicates.hpp"
#include "statespace/portfolio/method.hpp"
#include "statespace/search/reference_explorer.hpp"
#include "statespace/structure/flows.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

/// A net with `final` and the property `Sought`, and its whole graph.
struct Sample {
    NetPointer net;
    StateGraph graph;
    std::vector<Query> queries;
    Problem problem;
};

std::string random_comparison(const PreparedNet& net) {
    const auto place = [&] {
        return net.places[pick(0, static_cast<int>(net.places.size()) - 1)].name.text;
    };
    const std::string relation = pick({"<", "<=", "=", "<>", ">=", ">"});
    return pick(
        {fmt::format("size {} {} {}", place(), relation, pick(0, 3)),
         fmt::format("2 * size {} - 1 {} size {} + size {}", place(), relation, place(), place()),
         fmt::format("null {}", place()),
         fmt::format("size (remdupl {}) = {}", place(), pick(0, 2))});
}

std::string random_condition(const PreparedNet& net) {
    const std::string first = random_comparison(net);
    return pick(
        {first, first, fmt::format("not ({})", first),
         fmt::format("({} {} {})", first, pick({"andalso", "orelse"}), random_comparison(net))});
}

std::string with_random_questions(const std::string& text) {
    const NetPointer net = prepared(text);
    const std::string enabled = fmt::format("enabled {}", net->transitions.front().name.text);
    const std::string atom = pick({"deadlock", "final", enabled, random_condition(*net)});
    const std::string formula =
        pick({atom, random_condition(*net),
              fmt::format("{}{} {} {}", pick({"", "not "}), atom, pick({"and", "or", "implies"}),
                          random_condition(*net))});
    return fmt::format("{}{}property Sought = {};\n", text,
                       pick({"", "final " + random_condition(*net) + ";\n"}), formula);
}

/// Nets that are too large or that fail are discarded.
Sample random_sample() {
    const int kind = pick(0, 6);
    const std::string text = with_random_questions(kind == 0   ? with_patterns(random_net())
                                                   : kind == 1 ? random_concurrent_net()
                                                   : kind == 2 ? random_acyclic_net()
                                                               : random_pt_net());
    RC_LOG() << text;
    const NetPointer net = prepared(text);
    std::optional<StateGraph> graph;
    RC_PRE(error_of([&] { graph = explore_plainly(net, 700); }).empty());
    RC_PRE(graph->is_complete());
    const std::vector<Query> queries{
        DeadlockQuery(), ReachabilityQuery{&net->properties[0].formula, pick(0, 1) == 0},
        CountQuery()};
    return {net, std::move(*graph), queries, {unfold(net), queries}};
}

constexpr QuestionId count_question = 2;

/// Nothing if it gives up. The turns are short at first, so that it pauses at all sorts of points.
std::optional<Solution> solution_by(SearchMethod& method, QuestionId question) {
    const bool uses_wall_time = method.traits().uses_wall_time;
    for (std::int64_t length = uses_wall_time ? 1000 * Effort::per_millisecond : pick(1, 60);;
         length += 1 + length / 4) {
        try {
            Effort effort(length);
            method.prepare(effort);
            if (std::optional<Solution> solution = method.solve(question, effort);
                solution || uses_wall_time) {
                return solution;
            }
        } catch (const Effort::Spent&) {
            continue;
        } catch (const Inapplicable&) {
            return std::nullopt;
        }
    }
}

bool passes(const MarkingTest& test, const PreparedNet& net, const Marking& marking) {
    FiringRule rule(net);
    std::vector<Event> enabled;
    std::ranges::transform(rule.occurrences(marking), std::back_inserter(enabled),
                           &Occurrence::event);
    Situation situation(enabled, [&] { return marking; });
    return test.passes(situation, rule.binder().evaluator());
}

void check_verdicts(SearchMethod& method, const Sample& sample, bool must_decide) {
    Context context{on_threads(1)};
    for (QuestionId question = 0; question < count_question; ++question) {
        const std::optional<Solution> solution = solution_by(method, question);
        RC_ASSERT(solution.has_value() || !must_decide);
        if (!solution) {
            continue;
        }
        const MarkingTest test = test_for(sample.queries[question], *sample.net);
        const std::vector<bool> states = states_where(sample.graph, test.passes, context);
        RC_ASSERT(solution->witness.has_value() ==
                  (std::count(states.begin(), states.end(), true) > 0));
        if (solution->witness) {
            RC_ASSERT(
                passes(test, *sample.net, replay(*sample.net, solution->witness->events).last));
        }
        RC_TAG(solution->witness ? "found" : "refuted");
    }
}

OrderStyle random_style() {
    return {pick(0, 1) == 0, pick(0, 1) == 0, pick(0, 2) == 0, pick(0, 1) == 0};
}

RC_GTEST_PROP(Methods, SaturationDecidesRandomNets, ()) {
    const Sample sample = random_sample();
    check_verdicts(*symbolic_search_for(sample.problem, random_style(), 1), sample,
                   !sample.problem.unfolding().coloured->has_priorities());
}

RC_GTEST_PROP(Methods, StubbornSetsDecideRandomNets, ()) {
    const Sample sample = random_sample();
    check_verdicts(*stubborn_search_for(sample.problem), sample,
                   !sample.problem.unfolding().coloured->has_priorities());
}

RC_GTEST_PROP(Methods, TheStateEquationRefutesOnlyWhatRandomNetsCannotReach, ()) {
    const Sample sample = random_sample();
    check_verdicts(*state_equation_for(sample.problem, pick(0, 1) == 0), sample, false);
}

RC_GTEST_PROP(Methods, SaturationCountsRandomNets, ()) {
    const Sample sample = random_sample();
    RC_PRE(!sample.problem.unfolding().coloured->has_priorities());
    const ExactCount count =
        solution_by(*symbolic_count_for(sample.problem, random_style(), 1, true), count_question)
            .value()
            .count.value();
    Context context{on_threads(1)};
    RC_ASSERT(count.states == std::to_string(sample.graph.state_count()));
    RC_ASSERT(count.arcs == std::to_string(sample.graph.arc_count()));
    RC_ASSERT(count.dead_markings ==
              std::to_string(find_dead_markings(sample.graph, context).count()));
    const std::vector<PlaceBounds> bounds = find_bounds(sample.graph, context);
    for (PlaceId place = 0; place < bounds.size(); ++place) {
        const auto& [most, fewest, upper, lower] = bounds[place];
        RC_ASSERT(count.bounds[place].greatest == most);
        RC_ASSERT(count.bounds[place].least == fewest);
    }
}

RC_GTEST_PROP(Methods, NoTransitionOfRandomNetsChangesAFlow, ()) {
    const PtNet net = unfold(prepared(random_pt_net())).net;
    for (const PtSum& flow : find_flows(net)) {
        for (const PtTransition& transition : net.transitions) {
            PtMarking marking(net.place_count(), 9);
            const std::int64_t before = value_of(flow, marking);
            fire(transition, marking);
            RC_ASSERT(value_of(flow, marking) == before);
        }
    }
}

} // namespace
} // namespace tinct::test
