#include "statespace/portfolio/portfolio.hpp"

#include "cpn/text/wording.hpp"
#include "statespace/check/explicit_engines.hpp"
#include "statespace/check/shorten.hpp"
#include "statespace/check/temporal_engines.hpp"
#include "statespace/portfolio/rounds.hpp"
#include "statespace/runtime/process_memory.hpp"

namespace tinct {
namespace {

constexpr std::uint64_t growth_of_quota = 4;
/// Of the time limit. The longer the methods have run, the longer it takes to free what they hold.
constexpr double share_of_methods = 0.95;

/// A net with up to so many states is left to the explicit search. A state with many different
/// tokens can take very long to expand.
std::uint64_t first_quota(const PreparedNet& net) {
    const std::uint64_t colours = std::max<std::uint64_t>(initial_colours(net), 50);
    return std::max<std::uint64_t>(1000, 10'000'000 / colours);
}

/// Of two partial results.
bool is_worse(const Verdict& verdict, const Verdict& other, const Query& query) {
    if (other.bound_so_far) {
        const std::int64_t value = verdict.bound_so_far.value_or(*other.bound_so_far);
        return std::get<BoundQuery>(query).is_upper() ? value <= other.bound_so_far
                                                      : value >= other.bound_so_far;
    }
    return verdict.count && other.count && verdict.count->states < other.count->states;
}

/// Takes its turns among the methods, since an unfolding may be too large to wait for.
class ProblemMaker final : public SearchMethod {
public:
    ProblemMaker(const NetPointer& net, const std::vector<Query>& queries,
                 std::optional<Problem>& problem)
        : SearchMethod({.share = 2}), net_(net), queries_(queries), problem_(problem) {}

    void prepare(Effort& effort) override {
        if (!unfolder_) {
            unfolder_.emplace(net_);
        }
        std::optional<Unfolding> unfolding = unfolder_->advance(effort);
        if (!unfolding) {
            throw Effort::Spent();
        }
        problem_.emplace(std::move(*unfolding), queries_);
    }

    std::optional<Solution> solve(QuestionId /*question*/, Effort& /*effort*/) override {
        throw Inapplicable{};
    }

private:
    const NetPointer& net_;
    const std::vector<Query>& queries_;
    std::optional<Problem>& problem_;
    std::optional<Unfolder> unfolder_;
};

/// Each with its share. An order that takes a second for one net can take hours for the next.
constexpr std::array<std::pair<OrderStyle, double>, 6> order_styles{{
    {{.keeps_flows_close = true, .is_upside_down = true}, 1},
    {{.has_units = false}, 1},
    {{.keeps_flows_close = true}, 0.7},
    {{.is_as_written = true}, 0.3},
    {{.has_units = false, .is_upside_down = true}, 0.4},
    {{}, 0.4},
}};

class PortfolioRun {
public:
    PortfolioRun(const NetPointer& net, const std::vector<Query>& queries,
                 const SearchOptions& search, const PortfolioOptions& options, Context& context)
        : net_(net), queries_(queries), search_(search), options_(options), context_(context),
          limits_(context.limits().with_share_of_time(share_of_methods)),
          answers_{std::vector<Verdict>(queries.size())}, rounds_(queries.size() + 1) {}

    Answers run() {
        if (options_.choice == EngineChoice::Explicit || context_.ranks() != nullptr) {
            search_explicitly(UINT64_MAX);
        } else if (options_.choice == EngineChoice::Auto) {
            take_turns();
        } else {
            use_one_engine();
        }
        if (is_all_decided()) {
            answers_.limit = Limit::None;
            answers_.growth.clear();
        } else {
            const Limit expired = limits_.expired();
            answers_.limit = expired != Limit::None ? expired : answers_.limit;
            std::ranges::copy(rounds_.reasons(), std::back_inserter(answers_.ruled_out));
        }
        return std::move(answers_);
    }

private:
    QuestionId failure_question() const { return queries_.size(); }

    bool is_all_decided() const {
        return std::ranges::all_of(answers_.verdicts, &Verdict::is_decided);
    }
    bool is_over() const {
        return is_all_decided() || is_cut_short_ || limits_.expired() != Limit::None;
    }

    void use_one_engine() {
        require_purity(*net_);
        rounds_.enter(std::make_unique<ProblemMaker>(net_, queries_, problem_));
        while (!is_over() && rounds_.has_methods()) {
            play_round(true);
        }
        answers_.limit = is_cut_short_ ? answers_.limit : rounds_.limit();
    }

    /// Tells whether more states might decide more.
    ///
    /// If the first states take long, the first rounds are brought forward. A witness from those
    /// must wait for the explicit search, or the machine's speed would decide which is shown.
    bool begin_with(std::uint64_t quota) {
        const bool may_go_on =
            search_explicitly(quota, Watchdog::Clock::now() + std::chrono::seconds(1));
        const bool is_slow = answers_.limit == Limit::Time && !is_over();
        if (!may_go_on && !is_slow) {
            return false;
        }
        rounds_.enter(walks_for(*net_, queries_, options_.seed));
        rounds_.enter(product_search_for(*net_, queries_));
        rounds_.enter(std::make_unique<ProblemMaker>(net_, queries_, problem_));
        if (!is_slow) {
            return true;
        }
        if (quota >= search_.max_states.value_or(UINT64_MAX)) {
            return search_explicitly(quota);
        }
        while (!is_over() && !rounds_.has_witness() && rounds_.has_methods() &&
               !is_due(growth_of_quota * quota)) {
            play_round(false);
        }
        const bool has_more = !is_over() && search_explicitly(quota);
        adopt_solutions(true);
        return has_more;
    }

    void take_turns() {
        std::uint64_t quota = first_quota(*net_);
        if (!begin_with(quota)) {
            return;
        }
        std::uint64_t memory_of_methods = 0;
        do {
            quota *= growth_of_quota;
            while (!is_over() && rounds_.has_methods() && !is_due(quota)) {
                play_round(true);
            }
            memory_of_methods = resident_memory();
        } while (!is_over() && (rounds_.has_methods() ? search_explicitly(quota, limits_.deadline)
                                                      : search_explicitly(UINT64_MAX)));
        if (answers_.limit == Limit::Memory) {
            go_on_without_explicit_search();
            if (!is_over() && memory_of_methods > context_.limits().max_memory.value() / 4) {
                search_explicitly(UINT64_MAX);
            }
        }
    }

    /// Without a time limit, methods that may never end do not go on alone.
    void go_on_without_explicit_search() {
        const bool has_deadline = context_.limits().deadline.has_value();
        while (!is_over() &&
               (has_deadline ? rounds_.has_methods() : rounds_.has_exhaustive_methods())) {
            play_round(true);
        }
        rounds_.dismiss_all();
        problem_.reset();
    }

    /// The explicit search gets about half of the time, and far less if it is known that it cannot
    /// come to an end within its quota.
    bool is_due(std::uint64_t quota) const {
        constexpr double delay_if_hopeless = 20;
        double cost_of_state = 20;
        if (problem_) {
            const PtNet& net = problem_->unfolding().net;
            cost_of_state += static_cast<double>(net.place_count() + net.transitions.size()) / 20;
        }
        const auto states = static_cast<double>(quota);
        const double delay = rounds_.markings_so_far() > states ? delay_if_hopeless : 1;
        constexpr double least_work = 150 * Effort::per_millisecond;
        return rounds_.work() >=
               std::max(least_work, delay * cost_of_state * states / growth_of_quota);
    }

    /// Tells whether more states might decide more.
    bool search_explicitly(std::uint64_t quota,
                           std::optional<Watchdog::Clock::time_point> deadline = {}) {
        SearchOptions options = search_;
        options.deadline = deadline;
        const bool is_last = quota >= search_.max_states.value_or(UINT64_MAX);
        options.max_states = is_last ? search_.max_states : quota;
        const OnTheFlyEngine on_the_fly(net_, options);
        const CountingEngine counting(net_, options);
        const ProductEngine product(net_, leaving_time_for_others(options));
        const GraphEngine on_the_graph(net_, options);
        const std::vector<Verdict> before = answers_.verdicts;
        if (is_last) {
            // Otherwise the product is searched in the rounds, and a graph that fits is quicker.
            answers_ = answer_in_turn({&product}, queries_, context_, std::move(answers_));
        }
        answers_ = answer_in_turn({&on_the_fly, &counting, &on_the_graph}, queries_, context_,
                                  std::move(answers_));
        for (QuestionId question = 0; question < queries_.size(); ++question) {
            Verdict& verdict = answers_.verdicts[question];
            if (verdict.is_decided() && !before[question].is_decided()) {
                rounds_.close(question);
            } else if (!verdict.is_decided() &&
                       is_worse(verdict, before[question], queries_[question])) {
                verdict = before[question]; // A limit has cut this search shorter than the last.
            }
        }
        context_.reclaim_memory();
        return answers_.limit == Limit::States && !is_last;
    }

    /// For the product search, which goes first.
    SearchOptions leaving_time_for_others(SearchOptions options) const {
        const auto is_ltl = [](const Query& query) {
            return std::holds_alternative<LtlQuery>(query);
        };
        options.share_of_time /= std::ranges::all_of(queries_, is_ltl) ? 1 : 2;
        return options;
    }

    void play_round(bool with_witnesses) {
        context_.report(Progress::of_phase(problem_ ? "analysing the unfolded net" : "unfolding"));
        const bool had_problem = problem_.has_value();
        rounds_.play(context_, limits_);
        if (problem_ && !had_problem) {
            enter_methods(*problem_);
        }
        adopt_solutions(with_witnesses);
    }

    void adopt_solutions(bool with_witnesses) {
        const std::optional<Solution>& failure = rounds_.solution(failure_question());
        if (failure && failure->witness && with_witnesses && !is_all_decided()) {
            passes_at_end(replay(*net_, failure->witness->events), {});
            throw std::logic_error("an inscription fails in the unfolding, and not in the net");
        }
        const bool cannot_fail =
            (failure && !failure->witness) || (problem_ && problem_->unfolding().failures.empty());
        for (QuestionId question = 0; question < queries_.size(); ++question) {
            const std::optional<Solution>& solution = rounds_.solution(question);
            if (solution && !answers_.verdicts[question].is_decided() &&
                (with_witnesses || !solution->may_have_run()) &&
                (cannot_fail || is_self_evident(*solution, queries_[question]))) {
                adopt(*solution, question);
            }
        }
    }

    /// Whether it stands even if an inscription fails in some reachable marking.
    static bool is_self_evident(const Solution& solution, const Query& query) {
        const bool run_decides = seeks_a_marking(query) || std::holds_alternative<LtlQuery>(query);
        return (solution.witness && run_decides) || solution.needs_no_unfolding;
    }

    void enter_methods(const Problem& problem) {
        const auto wants = [&](EngineChoice choice) {
            return options_.choice == EngineChoice::Auto || options_.choice == choice;
        };
        if (problem.unfolding().failures.empty()) {
            rounds_.close(failure_question());
        }
        for (QuestionId question = 0; question < queries_.size(); ++question) {
            rounds_.add_reason(problem.obstacle_to(question));
        }
        if (wants(EngineChoice::Structural)) {
            rounds_.enter(state_equation_for(problem, false));
            if (problem.has_targets() && problem.reduction().net.transitions.size() <
                                             problem.unfolding().net.transitions.size()) {
                rounds_.enter(state_equation_for(problem, true));
            }
        }
        if (wants(EngineChoice::Stubborn)) {
            rounds_.enter(stubborn_search_for(problem));
        }
        if (!wants(EngineChoice::Symbolic)) {
            return;
        }
        for (const auto& [style, share] : order_styles) {
            if (problem.fusion() != nullptr) {
                rounds_.enter(symbolic_count_for(problem, style, share, options_.wants_bounds));
            }
            if (problem.has_targets()) {
                rounds_.enter(symbolic_search_for(problem, style, share));
            }
            if (problem.exact_reduction() != nullptr) {
                rounds_.enter(symbolic_checker_for(problem, style, share));
            }
        }
    }

    /// A witness that has not been replayed decides nothing.
    void adopt(const Solution& solution, QuestionId question) {
        const Limit limit = context_.attempt(
            [&] { answers_.verdicts[question] = verdict_of(solution, queries_[question]); });
        if (limit != Limit::None) {
            answers_.limit = limit;
            is_cut_short_ = true;
            answers_.ruled_out.push_back("it could not replay the run of " +
                                         counted(solution.witness.value().events.size(), "step") +
                                         " that it has found");
        }
    }

    Verdict verdict_of(const Solution& solution, const Query& query) {
        Verdict verdict{.idle_premises = solution.idle_premises,
                        .exact_count = solution.count,
                        .method = solution.method,
                        .invariants = solution.invariants,
                        .bound = solution.bound,
                        .lacks_evidence = solution.lacks_evidence};
        if (!solution.count && !solution.bound) {
            verdict.holds = solution.answer();
        }
        if (solution.witness) {
            verdict.evidence = evidence_of(solution, query);
        }
        return verdict;
    }

    Run evidence_of(const Solution& solution, const Query& query) {
        const Lasso& lasso = solution.witness.value();
        if (const auto* ltl = std::get_if<LtlQuery>(&query)) {
            return shorten_counterexample(*net_, *ltl->formula, lasso, context_.limits());
        }
        if (std::holds_alternative<CtlQuery>(query)) {
            return replay(*net_, lasso.events, lasso.loop);
        }
        const SituationTest test =
            solution.bound ? test_for(std::get<BoundQuery>(query), *solution.bound, *net_).passes
                           : test_for(query, *net_).passes;
        Run run = shorten(*net_, lasso.events, test, context_.limits());
        if (!passes_at_end(run, test)) {
            throw std::logic_error("the run that was found does not end where it should");
        }
        return run;
    }

    /// Whether the end of the run passes the test, by the plain rule. Throws what fails there.
    bool passes_at_end(const Run& run, const SituationTest& test) const {
        try {
            FiringRule rule = exhaustive_rule(*net_);
            std::vector<Event> enabled;
            for (const Candidate& candidate : rule.enabled(run.last).candidates) {
                rule.binder().outputs(candidate);
                enabled.push_back(rule.binder().event_of(candidate));
            }
            Situation situation(enabled, [&] { return run.last; });
            return test && test(situation, rule.binder().evaluator());
        } catch (const InputError& error) {
            std::vector<Event> events;
            std::ranges::transform(run.steps, std::back_inserter(events), &Run::Step::event);
            throw with_trace(error, *net_, events);
        }
    }

    const NetPointer& net_;
    const std::vector<Query>& queries_;
    const SearchOptions& search_;
    const PortfolioOptions& options_;
    Context& context_;
    Limits limits_;
    Answers answers_;
    std::optional<Problem> problem_;
    Rounds rounds_;
    bool is_cut_short_ = false;
};

} // namespace

std::optional<EngineChoice> engine_named(std::string_view name) {
    static const std::map<std::string_view, EngineChoice> engines{
        {"", EngineChoice::Auto},
        {"auto", EngineChoice::Auto},
        {"explicit", EngineChoice::Explicit},
        {"symbolic", EngineChoice::Symbolic},
        {"stubborn", EngineChoice::Stubborn},
        {"structural", EngineChoice::Structural}};
    const auto found = engines.find(name);
    return found != engines.end() ? std::optional(found->second) : std::nullopt;
}

Answers PortfolioEngine::search(const std::vector<Query>& queries, Context& context) const {
    return PortfolioRun(net_, queries, search_, options_, context).run();
}

} // namespace tinct
