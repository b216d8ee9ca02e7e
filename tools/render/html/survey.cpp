#include "tools/render/html/survey.hpp"

#include "statespace/search/explore.hpp"
#include "testgen/generate/walks/random_walks.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/staging.hpp"
#include "tools/cli/test_choice.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Beyond these the exact strategy takes more than some seconds, and a page cannot hold the tests.
constexpr std::size_t most_arcs_for_minimal = 300'000;
constexpr std::uint64_t usual_report_states = 1'000'000;
/// Late in a random search nearly every walk finds nothing.
constexpr std::uint64_t most_random_steps = 10'000'000;

/// The page is about the net that a given suite was made for. Several parts share only their
/// settings.
Request request_for(const Job& job, const std::optional<Suite>& suite) {
    if (!suite) {
        return request_of(job.arguments, job.net);
    }
    const SuitePart& first = suite->parts[0];
    const SuitePart subject = suite->parts.size() == 1
                                  ? SuitePart{first.selection, first.criterion, ""}
                                  : SuitePart{{"", first.selection.settings}, "pairs", ""};
    return request_of(job.arguments, job.net, &subject);
}

std::optional<Suite> given_suite(const Arguments& arguments) {
    return arguments.suite.empty() ? std::nullopt
                                   : std::optional(chosen_tests(arguments.suite, arguments));
}

class ContentGatherer {
public:
    explicit ContentGatherer(Job& job)
        : job_(job), given_(given_suite(job.arguments)), request_(request_for(job, given_)),
          options_(job.generation_options()) {
        options_.method = request_.method;
        options_.search.max_states = options_.search.max_states.value_or(usual_report_states);
    }

    ReportContent run() {
        content_.selection = request_.selection;
        content_.net = job_.prepare(request_.selection);
        content_.has_state_space = content_.net->impurities.empty();
        if (!content_.has_state_space) {
            return std::move(content_);
        }
        const StateGraph graph = explore(content_.net, options_.search, job_.context);
        content_.states = graph.state_count();
        content_.arcs = graph.arc_count();
        note(graph.limit());
        add_findings(graph);
        add_suites(graph);
        if (!content_.net->properties.empty()) {
            Verification verification = verify(content_.net, options_.search, job_.context);
            content_.verdicts = std::move(verification.verdicts);
            note(verification.limit);
        }
        return std::move(content_);
    }

private:
    void note(Limit limit) {
        content_.limit = content_.limit == Limit::None ? limit : content_.limit;
    }

    void add_findings(const StateGraph& graph) {
        const Blockages blockages = find_blockages(graph, job_.context);
        content_.deadlocks = blockages.dead.deadlocks.size();
        content_.groups_of_findings = blockages.groups.size();
        content_.other_groups =
            blockages.groups.size() -
            std::ranges::count(blockages.groups, Blockage::Kind::Deadlock, &Blockage::kind);
        content_.findings = findings_in(blockages, graph, job_.arguments.show);
    }

    void add_suites(const StateGraph& graph) {
        const Target target = find_target(job_.net, request_.selection, content_.net,
                                          request_.criteria, options_.search, job_.context);
        const Condensation condensation(graph, job_.context);
        const Items items = find_items(graph, target.criteria, job_.context);
        content_.criteria = to_string(target.criteria);
        content_.items = items.count;
        GeneratedPart generated = cover(condensation, target, options_, job_.context);
        add_curves(condensation, items, generated.paths);

        const bool shows_levels =
            levels_of(job_.net).size() > 1 && request_.selection.variant.empty();
        const bool has_own_criteria =
            !job_.arguments.criteria.empty() || !job_.arguments.goals.empty();
        if (shows_levels) {
            add_levels(!given_ && !has_own_criteria);
        }
        if (given_) {
            add_given_suite(*given_);
        } else if (content_.parts.empty()) {
            add_part(std::move(generated.part), generated.paths, items);
        }
    }

    void add_curves(const Condensation& condensation, const Items& items, const TestPaths& chosen) {
        const auto add_curve_of = [&](Strategy strategy) {
            const Method method{strategy, request_.method.seed};
            add_curve(strategy, items,
                      method == request_.method
                          ? chosen
                          : choose_tests(condensation, items, method, job_.context));
        };
        add_curve_of(Strategy::Hotspot);
        if (condensation.graph.arc_count() <= most_arcs_for_minimal) {
            add_curve_of(Strategy::Minimal);
        }
        Method random{Strategy::Random, request_.method.seed};
        random.budget.tests = 2 * content_.curves[0].covered.size();
        add_curve(Strategy::Random, items,
                  random_tests(condensation, items, random, job_.context, most_random_steps));
    }

    void add_curve(Strategy strategy, const Items& items, const TestPaths& tests) {
        CoverageCurve& curve =
            content_.curves.emplace_back(CoverageCurve{strategy, {}, find_gaps(items, tests)});
        CoveredSet covered_set(items);
        for (const TestPath& test : tests) {
            covered_set.add(test.arcs);
            curve.covered.push_back(covered_set.count());
        }
    }

    void add_levels(bool with_incremental_suite) {
        const std::vector<Level> levels = explore_levels(
            prepare_levels(job_.net, request_.selection), options_.search, job_.context);
        content_.levels = compare_levels(levels, ReplayedSuite::AllPairs, options_, job_.context);
        for (const std::size_t index : IdRange(0, levels.size())) {
            const auto& [name, target, graph] = levels[index];
            note(graph.limit());
            if (with_incremental_suite) {
                GeneratedPart& generated = content_.levels->incremental[index];
                add_part(std::move(generated.part), generated.paths,
                         find_items(graph, target.criteria, job_.context));
            }
        }
    }

    void add_given_suite(const Suite& suite) {
        for (const SuitePart& part : suite.parts) {
            std::deque<TestModel> test_models;
            add_test_model(test_models, job_, job_.net, part);
            TestPaths paths;
            for (ArcPath& walk :
                 walks_of(part, test_models[0].model.graph(), job_.arguments.suite)) {
                paths.push_back({std::move(walk)});
            }
            // The player shows what the net does now, and not what the file remembers.
            SuitePart current{test_models[0].target.selection,
                              to_string(test_models[0].target.criteria), part.strategy};
            std::vector<std::string> names;
            std::ranges::transform(part.tests, std::back_inserter(names), &SuiteTest::name);
            add_tests(current, test_models[0].model.graph(), paths, names);
            add_part(std::move(current), paths, test_models[0].items);
        }
    }

    void add_part(SuitePart part, const TestPaths& paths, const Items& items) {
        const StateGraph& graph = *items.graph;
        std::vector<bool> is_taken(graph.arc_count());
        for (const TestPath& path : paths) {
            for (const ArcId arc : path.arcs) {
                is_taken[arc] = true;
            }
        }
        std::vector<Occurrences> counts(graph.net().transitions.size());
        for (const ArcId arc : graph.arcs()) {
            ++counts[graph.event(arc).transition].arcs;
            counts[graph.event(arc).transition].covered += is_taken[arc] ? 1 : 0;
        }
        SuiteFigures figures = figures_of(paths, items);
        ReportedPart& reported =
            content_.parts.emplace_back(ReportedPart{std::move(part), std::move(figures)});
        for (TransitionId transition = 0; transition < counts.size(); ++transition) {
            reported.transitions[graph.net().transitions[transition].name.text] =
                counts[transition];
        }
        note(graph.limit());
    }

    Job& job_;
    const std::optional<Suite> given_;
    const Request request_;
    GenerationOptions options_;
    ReportContent content_;
};

} // namespace

SuiteFigures ReportContent::total() const {
    std::vector<SuiteFigures> figures;
    std::ranges::transform(parts, std::back_inserter(figures), &ReportedPart::figures);
    return sum_of(figures);
}

ReportContent content_of(Job& job) {
    return ContentGatherer(job).run();
}

} // namespace tinct
