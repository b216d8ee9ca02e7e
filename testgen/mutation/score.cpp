#include "testgen/mutation/score.hpp"

#include "statespace/runtime/context.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/mutation/conformance_check.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A stage as mutants meet it. Threads share it.
struct Ring {
    explicit Ring(const TestModel& ring_stage)
        : test_model(ring_stage), original(test_model.model.graph(), test_model.model.net()) {
        original.learn_all();
        for (const StateId state : test_model.model.graph().states()) {
            if (original.observed(state) == OutsideView::failure) {
                Observer(test_model.model.graph()).at(state); // Throws the reason.
            }
        }
        std::vector<Value> labels;
        for (const Label& label : test_model.model.labels()) {
            labels.push_back(permanent_string(label.text));
        }
        for (const ScriptedTest& trial : test_model.tests) {
            std::vector<Challenge>& test = tests.emplace_back();
            for (const Action& action : trial.script) {
                const StateId next =
                    action.is_move() ? test_model.model.graph().target(action.arc) : none;
                test.push_back({labels[action.label], original.observed(next)});
            }
        }
    }

    /// A mutant with many more states than the original has probably no end.
    std::size_t most_states() const { return 3 * test_model.model.graph().state_count() + 10'000; }

    const TestModel& test_model;
    OutsideView original;
    std::vector<std::vector<Challenge>> tests;
};

/// One variant of a mutant.
class Contender {
public:
    Contender(NetPointer net, Ring& ring)
        : net_(std::move(net)), ring_(ring),
          view_(std::in_place, *net_, ring.test_model.model.net()) {}

    /// Plays the next tests, up to about so many steps, and returns the one that kills it.
    const ScriptedTest* find_killer(std::size_t most_steps) {
        for (std::size_t steps = 0; !is_through() && steps < most_steps; ++next_test_) {
            if (kills(ring_.tests[next_test_], ring_.original, *view_)) {
                return &ring_.test_model.tests[next_test_];
            }
            steps += ring_.tests[next_test_].size();
        }
        return nullptr;
    }

    bool is_through() const { return next_test_ == ring_.tests.size(); }

    Distinction find_distinction(const SearchOptions& search, Context& context) {
        try_to_explore(search, context);
        return distinguish(ring_.original, *view_, ring_.most_states());
    }

    const TestModel& test_model() const { return ring_.test_model; }

    void try_to_explore(SearchOptions search, Context& context) {
        if (std::exchange(has_tried_, true) || !ring_.test_model.model.graph().is_complete()) {
            return;
        }
        search.max_states = ring_.most_states();
        try {
            if (StateGraph graph = explore(net_, search, context); graph.is_complete()) {
                OutsideView view(graph_.emplace(std::move(graph)), ring_.test_model.model.net());
                view_.emplace(std::move(view));
            }
        } catch (const InputError&) {
            graph_.reset(); // The plain rule finds out which step fails.
        }
    }

private:
    NetPointer net_;
    std::size_t next_test_ = 0;
    Ring& ring_;
    bool has_tried_ = false;
    std::optional<StateGraph> graph_;
    std::optional<OutsideView> view_;
};

/// In the notation of a script.
std::vector<std::string> steps_for(const Distinction& distinction, const Model& model) {
    std::vector<std::string> steps;
    for (const Value label : distinction.labels) {
        const auto known = std::ranges::find(model.labels(), label.as_string(), &Label::text);
        const bool is_own = known != model.labels().end() && known->is_own;
        const bool is_forbidden = distinction.kind != Distinction::Kind::Positive &&
                                  steps.size() + 1 == distinction.labels.size();
        if (is_forbidden && is_own) {
            steps.emplace_back("wait");
        } else {
            steps.emplace_back(is_own         ? "wait "
                               : is_forbidden ? "not "
                                              : "")
                .append(label.as_string());
        }
    }
    return steps;
}

void classify_survivor(Mutant& mutant, std::deque<Contender>& contenders,
                       const SearchOptions& search, Context& context) {
    // In the order of `Distinction::Kind`.
    constexpr std::array statuses{MutantStatus::Equivalent, MutantStatus::Undecided,
                                  MutantStatus::Foreign, MutantStatus::Permissive,
                                  MutantStatus::Survived};
    Distinction::Kind best = Distinction::Kind::None;
    for (auto contender = contenders.begin();
         contender != contenders.end() && best != Distinction::Kind::Positive; ++contender) {
        const Distinction distinction = contender->find_distinction(search, context);
        if (distinction.kind > best) {
            best = distinction.kind;
            mutant.variant = contender->test_model().target.selection.variant;
            mutant.steps = steps_for(distinction, contender->test_model().model);
        }
    }
    mutant.status = statuses.at(static_cast<std::size_t>(best));
}

/// The most combinations of values that a transition tries, for variables that nothing binds.
double most_tried(const PreparedNet& net) {
    double most = 1;
    for (const PreparedTransition& transition : net.transitions) {
        double combinations = 1;
        for (const BindingStep& step : transition.plan) {
            if (const auto* enumeration = std::get_if<EnumerateStep>(&step)) {
                combinations *= static_cast<double>(enumeration->values->size());
            }
        }
        most = std::max(most, combinations);
    }
    return most;
}

/// Null if it does not load, or leaves a variable of a large colour set unbound.
NetPointer try_to_prepare(const Net& net, const TestModel& test_model) {
    constexpr double most_growth = 100;
    try {
        NetPointer prepared = prepare(net, test_model.target.selection);
        return most_tried(*prepared) > most_growth * most_tried(test_model.model.net()) ? nullptr
                                                                                        : prepared;
    } catch (const InputError&) {
        return nullptr;
    }
}

/// Most mutants die in the first tests of some part. Only the others repay the fast search.
const ScriptedTest* find_killer(std::deque<Contender>& contenders, const SearchOptions& search,
                                Context& context) {
    constexpr std::size_t first_steps = 500;
    for (Contender& contender : contenders) {
        if (const ScriptedTest* killer = contender.find_killer(first_steps)) {
            return killer;
        }
    }
    for (Contender& contender : contenders) {
        if (!contender.is_through()) {
            contender.try_to_explore(search, context);
        }
        if (const ScriptedTest* killer = contender.find_killer(SIZE_MAX)) {
            return killer;
        }
    }
    return nullptr;
}

/// `net` has the mutation.
void judge(Mutant& mutant, const Net& net, std::deque<Ring>& rings, const SearchOptions& search,
           Context& context) {
    std::deque<Contender> contenders;
    for (Ring& ring : rings) {
        const NetPointer prepared = try_to_prepare(net, ring.test_model);
        if (!prepared) {
            mutant.status = MutantStatus::Stillborn;
            return;
        }
        contenders.emplace_back(prepared, ring);
    }
    if (const ScriptedTest* killer = find_killer(contenders, search, context)) {
        mutant.status = MutantStatus::Killed;
        mutant.killer = killer->name;
        return;
    }
    classify_survivor(mutant, contenders, search, context);
}

/// What only reports on a net must not keep its mutant from loading.
Net without_requirements(Net net) {
    net.processes.clear();
    net.properties.clear();
    net.observations.clear();
    net.system_events.clear();
    for (Goal& goal : net.goals) {
        goal.cases.clear();
    }
    return net;
}

void sort_by_source(std::vector<Mutant>& mutants) {
    const auto place_of = [](const Mutant& mutant) {
        const Span& span = mutant.mutation.span;
        return span.source ? std::tuple(span.source->file, span.source->element, span.begin)
                           : std::tuple<std::string, std::string, std::uint32_t>();
    };
    std::ranges::stable_sort(mutants, {}, place_of);
}

} // namespace

std::size_t MutationScore::count(MutantStatus status) const {
    return std::ranges::count(mutants, status, &Mutant::status);
}

std::size_t MutationScore::counted() const {
    return count(MutantStatus::Killed) + count(MutantStatus::Survived) +
           count(MutantStatus::Permissive) + count(MutantStatus::Foreign) +
           count(MutantStatus::Undecided);
}

MutationScore score_by_mutation(const Net& net, const std::deque<TestModel>& test_models,
                                const SearchOptions& search, Context& context) {
    const Net bare = without_requirements(net);
    MutationScore score;
    for (Mutation& mutation : mutations_of(bare)) {
        score.mutants.push_back({std::move(mutation)});
    }
    std::deque<Ring> rings(test_models.begin(), test_models.end());
    SearchOptions quiet = search;
    quiet.reports_progress = false;
    Watchdog watchdog(context.limits());
    std::atomic<std::size_t> done = 0;
    context.workers().for_each(
        score.mutants.size(), [&](std::size_t position, unsigned /*worker*/) {
            Mutant& mutant = score.mutants[position];
            try {
                const Watching watching(&watchdog.signal());
                checkpoint();
                judge(mutant, mutated(bare, position), rings, quiet, context);
            } catch (const Stopped&) {
                mutant = {mutant.mutation};
            }
            context.report({Progress::Activity::Mutating, ++done, score.mutants.size()});
        });
    score.limit = score.count(MutantStatus::NotTried) > 0 ? watchdog.reached() : Limit::None;
    sort_by_source(score.mutants);
    return score;
}

} // namespace tinct
