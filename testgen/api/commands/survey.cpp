#include "testgen/api/commands/survey.hpp"

#include "statespace/graph/within_limits.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/api/commands/simulate.hpp"
#include "testgen/api/commands/survey_paths.hpp"
#include "testgen/api/commands/survey_walks.hpp"
#include "testgen/api/common/figures_json.hpp"
#include "testgen/conformance/specification.hpp"
#include "testgen/execute/runner/suite_walks.hpp"
#include "testgen/generate/walks/random_walks.hpp"

#include <nlohmann/json.hpp>

namespace tinct {
namespace {

/// Beyond these the exact strategy takes more than some seconds, and a page cannot hold the tests.
constexpr std::size_t most_arcs_for_minimal = 300'000;
constexpr std::uint64_t usual_report_states = 1'000'000;
/// The portfolio's methods end with its explicit search, and a report must not take for ever.
constexpr std::uint64_t usual_portfolio_states = 5'000'000;
/// Late in a random search nearly every walk finds nothing.
constexpr std::uint64_t most_random_steps = 10'000'000;

/// A survey is of the net that a given suite was made for. Several parts share only their
/// settings.
SuitePlan plan_survey(const SurveyRequest& request, const std::optional<SuiteInput>& given) {
    if (!given) {
        return plan_suite(request.input, request.choices);
    }
    const SuitePart& first = given->suite.parts[0];
    const SuitePart subject = given->suite.parts.size() == 1
                                  ? SuitePart{first.selection, first.criterion, ""}
                                  : SuitePart{{"", first.selection.settings}, "pairs", ""};
    return plan_suite(request.input, request.choices, &subject);
}

std::optional<SuiteInput> given_suite(const SurveyRequest& request) {
    if (!request.suite) {
        return std::nullopt;
    }
    return chosen_tests(*request.suite, {request.input.selection.variant});
}

bool is_limit_on_size(Limit limit) {
    return limit == Limit::States || limit == Limit::Memory;
}

class Surveyor {
public:
    Surveyor(const SurveyRequest& request, Context& context)
        : request_(request), net_(*request.input.net), context_(context),
          given_(given_suite(request)),
          plan_(plan_survey(request, given_)), options_{request.search, plan_.method} {
        options_.search.max_states = request.search.max_states.value_or(usual_report_states);
        if (given_ || (!plans_walks() && !may_turn_to_walks())) {
            refuse_budget();
        }
    }

    SurveyResult run() {
        result_.selection = plan_.selection;
        result_.most_listed = request_.most_listed;
        result_.net = request_.input.prepare(plan_.selection);
        add_measures();
        result_.has_state_space = result_.net->impurities.empty();
        if (!result_.has_state_space) {
            survey_without_state_space();
        } else if (std::optional<StateGraph> graph = graph_for_strategies()) {
            refuse_budget();
            survey_with_strategies(*graph);
            graph.reset();
            decide_deadlock();
        } else {
            survey_beside_walks();
            decide_deadlock();
        }
        return std::move(result_);
    }

private:
    void refuse_budget() const {
        if (request_.choices.max_steps) {
            throw InputError({}, "'report' takes --max-steps only for the tests that it makes with "
                                 "--cover conditions or --strategy walk");
        }
    }

    /// They are those of `simulate --runs`.
    void add_measures() {
        if (result_.net->measures.empty()) {
            return;
        }
        const RunOptions& each = request_.each_run;
        const SimulateRequest run{prepared_input(), request_.choices.seed.value_or(1),
                                  each.most_steps,  {},
                                  each.stop_time,   each.warm_up};
        result_.measured_runs = each;
        result_.measured = estimate(EstimateRequest{run, request_.runs}, context_).estimate;
        result_.note(result_.measured.limit);
    }

    /// Its warnings have been given.
    NetInput prepared_input() const {
        return {request_.input.net, plan_.selection, {}, result_.net};
    }

    SearchOptions portfolio_search() const {
        SearchOptions search = request_.search;
        search.max_states = search.max_states.value_or(usual_portfolio_states);
        return search;
    }

    /// Whether the request leaves it to us how the tests are made where the graph is too large. As
    /// in `generate`, random tests then do without it.
    bool may_turn_to_walks() const {
        const SuiteChoices& choices = request_.choices;
        const bool is_open = !choices.strategy && !choices.has_criteria();
        return !given_ && !request_.search.max_states &&
               (is_open || choices.strategy == Strategy::Random);
    }

    void turn_to_walks() {
        SuiteChoices choices = request_.choices;
        choices.strategy = choices.strategy.value_or(Strategy::Walk);
        plan_ = plan_suite(request_.input, choices);
    }

    bool plans_walks() const {
        return plan_.method.strategy == Strategy::Walk || asks_for_conditions(plan_.criteria, net_);
    }

    /// As in `check_coverage`.
    bool is_counted_by_walks(const SuitePart& part) const {
        return request_.choices.has_criteria()
                   ? asks_for_conditions(plan_.criteria, net_)
                   : is_walked(part) || asks_for_conditions(part.criterion, net_);
    }

    bool has_given_walks() const {
        return given_ && std::ranges::any_of(given_->suite.parts, [&](const SuitePart& part) {
                   return is_counted_by_walks(part);
               });
    }

    /// Nothing if the suite is to do without a state graph.
    std::optional<StateGraph> graph_for_strategies() {
        if (plans_walks() || has_given_walks() ||
            (given_ && std::ranges::any_of(given_->suite.parts, is_walked))) {
            return std::nullopt;
        }
        std::optional<StateGraph> graph = explore(result_.net, options_.search, context_);
        if (is_limit_on_size(graph->limit()) && may_turn_to_walks()) {
            turn_to_walks();
            graph.reset();
            context_.reclaim_memory();
        }
        return graph;
    }

    void survey_with_strategies(StateGraph& graph) {
        const Target target = find_target(net_, plan_.selection, result_.net, plan_.criteria,
                                          options_.search, context_);
        std::vector<Level> levels = shown_levels();
        add_properties();
        add_given_parts();
        analyse(graph, levels, [&] { add_suites(graph, target, levels); });
        result_.note(result_.graph_limit);
    }

    void survey_without_state_space() {
        if (has_given_walks()) {
            survey_given_walks(request_, result_, context_);
        } else if (!given_ && (!request_.choices.strategy || !needs_graph(plan_.method.strategy))) {
            turn_to_walks();
            survey_new_walks(request_, plan_, result_, context_);
        }
    }

    /// The walks come first, as the search may take all the time that there is.
    void survey_beside_walks() {
        if (!given_) {
            survey_new_walks(request_, plan_, result_, context_);
        } else if (has_given_walks()) {
            survey_given_walks(request_, result_, context_);
        } else {
            add_given_parts();
        }
        options_.search.max_states = request_.search.max_states.value_or(states_worth_trying);
        options_.method = {};
        StateGraph graph = explore(result_.net, options_.search, context_);
        const bool compares_graphs = graph.is_complete() && result_.walked_levels.empty();
        std::vector<Level> levels = compares_graphs ? shown_levels() : std::vector<Level>();
        add_properties();
        analyse(graph, levels, [&] {
            if (!levels.empty()) {
                add_levels(levels, false);
            }
        });
        // Where the graph has stopped of its own accord, the portfolio makes up for it.
        if (request_.search.max_states || !is_limit_on_size(result_.graph_limit)) {
            result_.note(result_.graph_limit);
        }
    }

    /// For a graph that is too large, and has no deadlock so far.
    void decide_deadlock() {
        if (!is_limit_on_size(result_.graph_limit) || result_.deadlocks > 0) {
            return;
        }
        context_.reclaim_memory();
        DeadlocksResult decided =
            find_deadlocks({prepared_input(), portfolio_search(), DeadlockSearch::Auto,
                            plan_.method.seed, request_.most_listed},
                           context_);
        result_.deadlocks = decided.deadlocks;
        result_.groups_of_findings += decided.groups;
        result_.findings.insert(result_.findings.begin(), decided.findings.begin(),
                                decided.findings.end());
        if (decided.deadlocks == 0 && decided.is_partial()) {
            result_.note(decided.limit);
            result_.note(result_.graph_limit);
        }
        result_.beyond_graph = std::move(decided);
    }

    /// Adds the findings and what `add_more` does. At a limit both begin anew on smaller graphs.
    void analyse(StateGraph& graph, std::vector<Level>& levels,
                 const std::function<void()>& add_more) {
        std::vector<StateGraph*> graphs = graphs_of(levels);
        graphs.push_back(&graph);
        const SurveyResult searched = std::move(result_);
        analyse_within_limits(graphs, context_, [&] {
            result_ = searched;
            add_findings(graph);
            add_more();
        });
    }

    std::vector<Level> shown_levels() {
        if (levels_of(net_).size() < 2 || !plan_.selection.variant.empty()) {
            return {};
        }
        return explore_levels(prepare_levels(net_, plan_.selection), options_.search, context_);
    }

    void add_findings(const StateGraph& graph) {
        result_.states = graph.state_count();
        result_.arcs = graph.arc_count();
        result_.graph_limit = graph.limit();
        const Blockages blockages = find_blockages(graph, context_);
        result_.deadlocks = blockages.dead.deadlocks.size();
        result_.groups_of_findings = blockages.groups.size();
        result_.other_groups =
            blockages.groups.size() -
            std::ranges::count(blockages.groups, Blockage::Kind::Deadlock, &Blockage::kind);
        result_.findings = first_findings(blockages, graph, request_.most_listed);
    }

    void add_properties() {
        if (result_.net->properties.empty()) {
            return;
        }
        VerifyResult verified =
            verify(VerifyRequest{prepared_input(), portfolio_search()}, context_);
        result_.properties = std::move(verified.properties);
        result_.note(verified.limit);
    }

    void add_suites(const StateGraph& graph, const Target& target,
                    const std::vector<Level>& levels) {
        const Condensation condensation(graph, context_);
        const Items items = find_items(graph, target.criteria, context_);
        result_.criteria = to_string(target.criteria);
        result_.items = items.count;
        GeneratedPart generated = cover(condensation, target, options_, context_);
        add_curves(condensation, items, generated.paths);

        if (!levels.empty()) {
            add_levels(levels, !given_ && !request_.choices.has_criteria());
        }
        if (!given_ && result_.parts.empty()) {
            survey_part(std::move(generated.part), generated.paths, items, result_);
        }
    }

    void add_curves(const Condensation& condensation, const Items& items, const TestPaths& chosen) {
        const auto add_curve_of = [&](Strategy strategy) {
            const Method method{strategy, plan_.method.seed};
            add_curve(strategy, items,
                      method == plan_.method ? chosen
                                             : choose_tests(condensation, items, method, context_));
        };
        add_curve_of(Strategy::Hotspot);
        if (condensation.graph.arc_count() <= most_arcs_for_minimal) {
            add_curve_of(Strategy::Minimal);
        }
        Method random{Strategy::Random, plan_.method.seed};
        random.budget.tests = 2 * result_.curves[0].covered.size();
        add_curve(Strategy::Random, items,
                  random_tests(condensation, items, random, context_, most_random_steps));
    }

    void add_curve(Strategy strategy, const Items& items, const TestPaths& tests) {
        CoverageCurve& curve =
            result_.curves.emplace_back(CoverageCurve{strategy, {}, find_gaps(items, tests)});
        CoveredSet covered_set(items);
        for (const TestPath& test : tests) {
            covered_set.add(test.arcs);
            curve.covered.push_back(covered_set.count());
        }
    }

    void add_levels(const std::vector<Level>& levels, bool with_incremental_suite) {
        result_.levels = compare_levels(levels, ReplayedSuite::AllPairs, options_, context_);
        result_.shows_incremental_suite = with_incremental_suite;
        for (const std::size_t index : IdRange(0, levels.size())) {
            const auto& [name, target, graph] = levels[index];
            result_.note(graph.limit());
            if (with_incremental_suite) {
                GeneratedPart& generated = result_.levels->incremental[index];
                survey_part(std::move(generated.part), generated.paths,
                            find_items(graph, target.criteria, context_), result_);
            }
        }
    }

    /// One that a limit cuts short is left out.
    void add_given_parts() {
        if (!given_) {
            return;
        }
        for (const SuitePart& part : given_->suite.parts) {
            result_.note(context_.attempt([&] { add_given_part(part); }));
        }
    }

    void add_given_part(const SuitePart& part) {
        const SuitePlan plan = plan_suite(request_.input, request_.choices, &part);
        const Target target =
            find_target(net_, plan.selection, request_.input.prepare(plan.selection), plan.criteria,
                        request_.search, context_);
        const StateGraph graph = graph_for(target.net, part, request_.search, context_);
        const TestPaths paths = paths_of(part, graph, given_->file);
        // The player shows what the net does now, and not what the file remembers.
        SuitePart current{target.selection, to_string(target.criteria), part.strategy};
        std::vector<std::string> names;
        std::ranges::transform(part.tests, std::back_inserter(names), &SuiteTest::name);
        add_tests(current, graph, paths, names);
        survey_part(std::move(current), paths, find_items(graph, target.criteria, context_),
                    result_);
    }

    const SurveyRequest& request_;
    const Net& net_;
    Context& context_;
    const std::optional<SuiteInput> given_;
    SuitePlan plan_;
    GenerationOptions options_;
    SurveyResult result_;
};

} // namespace

SuiteFigures SurveyResult::total() const {
    std::vector<SuiteFigures> figures;
    std::ranges::transform(parts, std::back_inserter(figures), &ReportedPart::figures);
    return sum_of(figures);
}

bool SurveyResult::has_finished_walks() const {
    const auto is_finished = [](const ReportedPart& reported) {
        return reported.figures.walks && reported.figures.limit == Limit::None;
    };
    return lines && std::ranges::all_of(parts, is_finished);
}

bool SurveyResult::is_free_of_deadlock() const {
    const bool is_decided =
        graph_limit == Limit::None || (beyond_graph && beyond_graph->is_complete());
    return has_state_space && is_decided && deadlocks == 0;
}

SurveyResult survey(const SurveyRequest& request, Context& context) {
    return Surveyor(request, context).run();
}

Json json_of(const SurveyResult& result) {
    Json report = Json::object();
    const SuiteFigures total = result.total();
    set_gaps(report, total);
    set_completeness(report, result.limit, {},
                     result.has_state_space && result.limit == Limit::None && !total.walks);
    return report;
}

} // namespace tinct
