#include "testgen/mutation/score.hpp"

#include "statespace/runtime/context.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/conformance/observer.hpp"
#include "testgen/mutation/conformance_check.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// One variant of the original net with its tests. Threads share it.
struct Original {
    explicit Original(const TestModel& model)
        : test_model(model), net(model.graph, model.specification.labels()) {
        net.observe_all(model.graph);
        for (const StateId state : model.graph.states()) {
            if (net.observed(state) == TestedNet::failure) {
                Observer(model.specification.system()).at(state); // Throws the reason.
            }
        }
        std::vector<LabelId> label_by_text;
        for (const Label& label : model.specification.labels()) {
            label_by_text.push_back(net.specification().label_with_text(label.text));
        }
        for (const ScriptedTest& test : model.tests) {
            for (Action& action : scripts.emplace_back(test.script)) {
                action.label = label_by_text[action.label];
            }
        }
    }

    /// A mutant with many more states than the original has probably no end. If it picks values
    /// without end, each of its states is larger than the last, so it gets fewer.
    std::size_t most_states() const {
        const std::size_t spare = test_model.graph.net().picked_sets.empty() ? 10'000 : 100;
        return 3 * test_model.graph.state_count() + spare;
    }

    const TestModel& test_model;
    TestedNet net;
    /// Those of the tests, with the labels of `net`.
    std::vector<Script> scripts;
};

/// One variant of a mutant.
class MutantVariant {
public:
    MutantVariant(NetPointer net, Original& original)
        : net_(std::move(net)), original_(original), tested_(std::in_place, *net_, original.net) {}

    /// Plays the next tests, up to about so many steps, and returns the one that kills it.
    const ScriptedTest* find_killer(std::size_t most_steps) {
        for (std::size_t steps = 0; !is_through() && steps < most_steps; ++next_test_) {
            if (kills(original_.scripts[next_test_], original_.net, *tested_)) {
                return &test_model().tests[next_test_];
            }
            steps += original_.scripts[next_test_].size();
        }
        return nullptr;
    }

    bool is_through() const { return next_test_ == original_.scripts.size(); }

    Distinction find_distinction(const SearchOptions& search, Context& context) {
        try_to_explore(search, context);
        return distinguish(original_.net, *tested_, original_.most_states());
    }

    const TestModel& test_model() const { return original_.test_model; }

    void try_to_explore(SearchOptions search, Context& context) {
        if (std::exchange(has_tried_, true) || !test_model().graph.is_complete()) {
            return;
        }
        search.max_states = original_.most_states();
        if (std::optional<StateGraph> graph = whole_graph(search, context)) {
            tested_.emplace(std::move(*graph), original_.net);
        }
    }

private:
    std::optional<StateGraph> whole_graph(const SearchOptions& search, Context& context) const {
        try {
            StateGraph graph = explore(net_, search, context);
            return graph.is_complete() ? std::optional(std::move(graph)) : std::nullopt;
        } catch (const InputError&) {
            return std::nullopt; // The states that are made on demand show which step fails.
        }
    }

    NetPointer net_;
    std::size_t next_test_ = 0;
    Original& original_;
    bool has_tried_ = false;
    std::optional<TestedNet> tested_;
};

/// In the notation of a script.
std::vector<std::string> steps_for(const Distinction& distinction,
                                   const Specification& specification) {
    std::vector<std::string> steps;
    for (const std::string& label : distinction.labels) {
        const auto known = std::ranges::find(specification.labels(), label, &Label::text);
        const bool is_own = known != specification.labels().end() && known->is_own;
        const bool is_forbidden = distinction.kind != Distinction::Kind::Positive &&
                                  steps.size() + 1 == distinction.labels.size();
        if (is_forbidden && is_own) {
            steps.emplace_back("wait");
        } else {
            steps.emplace_back(is_own ? "wait " : is_forbidden ? "not " : "").append(label);
        }
    }
    return steps;
}

void classify_survivor(Mutant& mutant, std::deque<MutantVariant>& variants,
                       const SearchOptions& search, Context& context) {
    // In the order of `Distinction::Kind`.
    constexpr std::array statuses{MutantStatus::Equivalent, MutantStatus::Undecided,
                                  MutantStatus::Foreign, MutantStatus::Permissive,
                                  MutantStatus::Survived};
    Distinction::Kind best = Distinction::Kind::None;
    bool is_explored = true;
    for (auto variant = variants.begin();
         variant != variants.end() && best != Distinction::Kind::Positive; ++variant) {
        const Distinction distinction = variant->find_distinction(search, context);
        is_explored = is_explored && variant->test_model().graph.is_complete();
        if (distinction.kind > best) {
            best = distinction.kind;
            mutant.variant = variant->test_model().target.selection.variant;
            mutant.steps = steps_for(distinction, variant->test_model().specification);
        }
    }
    // A part of the state space shows a test, but not that a mutant only allows more.
    const bool has_test = best > Distinction::Kind::Unknown;
    mutant.status = has_test && !is_explored ? MutantStatus::Survived
                                             : statuses.at(static_cast<std::size_t>(best));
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
        return most_tried(*prepared) > most_growth * most_tried(test_model.graph.net()) ? nullptr
                                                                                        : prepared;
    } catch (const InputError&) {
        return nullptr;
    }
}

/// Most mutants die in the first tests of some part. Only the others repay the fast search.
const ScriptedTest* find_killer(std::deque<MutantVariant>& variants, const SearchOptions& search,
                                Context& context) {
    constexpr std::size_t first_steps = 500;
    for (MutantVariant& variant : variants) {
        if (const ScriptedTest* killer = variant.find_killer(first_steps)) {
            return killer;
        }
    }
    for (MutantVariant& variant : variants) {
        if (!variant.is_through()) {
            variant.try_to_explore(search, context);
        }
        if (const ScriptedTest* killer = variant.find_killer(SIZE_MAX)) {
            return killer;
        }
    }
    return nullptr;
}

/// `net` has the mutation.
void classify(Mutant& mutant, const Net& net, std::deque<Original>& originals,
              const SearchOptions& search, Context& context) {
    std::deque<MutantVariant> variants;
    for (Original& original : originals) {
        const NetPointer prepared = try_to_prepare(net, original.test_model);
        if (!prepared) {
            mutant.status = MutantStatus::Stillborn;
            return;
        }
        variants.emplace_back(prepared, original);
    }
    if (const ScriptedTest* killer = find_killer(variants, search, context)) {
        mutant.status = MutantStatus::Killed;
        mutant.killer = killer->name;
        return;
    }
    classify_survivor(mutant, variants, search, context);
}

/// What only reports on a net must not keep its mutant from loading.
Net without_requirements(Net net) {
    net.processes.clear();
    net.properties.clear();
    net.fairness.clear();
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
    std::deque<Original> originals(test_models.begin(), test_models.end());
    SearchOptions quiet = search;
    quiet.reports_progress = false;
    Watchdog watchdog(context.limits());
    std::atomic<std::size_t> done = 0;
    context.workers().for_each(
        score.mutants.size(), [&](std::size_t position, unsigned /*worker*/) {
            Mutant& mutant = score.mutants[position];
            const bool is_judged = watchdog.attempt([&] {
                checkpoint();
                classify(mutant, mutated(bare, position), originals, quiet, context);
                checkpoint(); // A search that has met a limit must not pass for one without end.
            });
            if (!is_judged) {
                mutant = {mutant.mutation};
            }
            context.report({Progress::Activity::Mutating, ++done, score.mutants.size()});
        });
    score.limit = score.count(MutantStatus::NotTried) > 0 ? watchdog.reached() : Limit::None;
    sort_by_source(score.mutants);
    return score;
}

} // namespace tinct
