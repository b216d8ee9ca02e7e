#include "testgen/mutation/score.hpp"

#include "statespace/explore.hpp"
#include "statespace/search/watchdog.hpp"
#include "testgen/mutation/duel.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A stage as mutants meet it. Threads share it.
struct Ring {
    explicit Ring(const Stage& ring_stage)
        : stage(ring_stage), original(stage.model.graph(), stage.model.net()) {
        original.learn_all();
        for (const StateId state : stage.model.graph().states()) {
            if (original.observed(state) == OutsideView::failure) {
                Observer(stage.model.graph()).at(state); // Throws the reason.
            }
        }
        std::vector<Value> labels;
        for (const Label& label : stage.model.labels()) {
            labels.push_back(permanent_string(label.text));
        }
        for (const Trial& trial : stage.trials) {
            std::vector<Challenge>& test = tests.emplace_back();
            for (const Action& action : trial.script) {
                const StateId next =
                    action.is_move() ? stage.model.graph().target(action.arc) : none;
                test.push_back({labels[action.label], original.observed(next)});
            }
        }
    }

    /// A mutant with many more states than the original has probably no end.
    std::size_t most_states() const { return 3 * stage.model.graph().state_count() + 10'000; }

    const Stage& stage;
    OutsideView original;
    std::vector<std::vector<Challenge>> tests;
};

/// One variant of a mutant.
class Contender {
public:
    Contender(NetPointer net, Ring& ring, const Watchdog& watchdog)
        : net_(std::move(net)), ring_(ring),
          view_(std::in_place, *net_, ring.stage.model.net(), watchdog.checkpoint()) {}

    /// Plays the next tests, up to about so many steps, and returns the one that kills it.
    const Trial* find_killer(std::size_t most_steps) {
        for (std::size_t steps = 0; !is_through() && steps < most_steps; ++next_test_) {
            if (kills(ring_.tests[next_test_], ring_.original, *view_)) {
                return &ring_.stage.trials[next_test_];
            }
            steps += ring_.tests[next_test_].size();
        }
        return nullptr;
    }

    bool is_through() const { return next_test_ == ring_.tests.size(); }

    Distinction find_distinction(const SearchOptions& search) {
        try_to_explore(search);
        return distinguish(ring_.original, *view_, ring_.most_states());
    }

    const Stage& stage() const { return ring_.stage; }

    void try_to_explore(SearchOptions search) {
        if (std::exchange(has_tried_, true) || !ring_.stage.model.graph().is_complete()) {
            return;
        }
        search.max_states = ring_.most_states();
        search.on_progress = {};
        Workers one_thread(1);
        try {
            if (StateGraph graph = explore(net_, search, one_thread); graph.is_complete()) {
                OutsideView view(graph_.emplace(std::move(graph)), ring_.stage.model.net());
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
                       const SearchOptions& search) {
    // In the order of `Distinction::Kind`.
    constexpr std::array fates{Fate::Equivalent, Fate::Undecided, Fate::Foreign, Fate::Permissive,
                               Fate::Survived};
    Distinction::Kind best = Distinction::Kind::None;
    for (auto contender = contenders.begin();
         contender != contenders.end() && best != Distinction::Kind::Positive; ++contender) {
        const Distinction distinction = contender->find_distinction(search);
        if (distinction.kind > best) {
            best = distinction.kind;
            mutant.variant = contender->stage().target.selection.variant;
            mutant.steps = steps_for(distinction, contender->stage().model);
        }
    }
    mutant.fate = fates.at(static_cast<std::size_t>(best));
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
NetPointer try_to_prepare(const Net& net, const Stage& stage) {
    constexpr double most_growth = 100;
    try {
        NetPointer prepared = prepare(net, stage.target.selection);
        return most_tried(*prepared) > most_growth * most_tried(stage.model.net()) ? nullptr
                                                                                   : prepared;
    } catch (const InputError&) {
        return nullptr;
    }
}

/// Most mutants die in the first tests of some part. Only the others repay the fast search.
const Trial* find_killer(std::deque<Contender>& contenders, const SearchOptions& search) {
    constexpr std::size_t first_steps = 500;
    for (Contender& contender : contenders) {
        if (const Trial* killer = contender.find_killer(first_steps)) {
            return killer;
        }
    }
    for (Contender& contender : contenders) {
        if (!contender.is_through()) {
            contender.try_to_explore(search);
        }
        if (const Trial* killer = contender.find_killer(SIZE_MAX)) {
            return killer;
        }
    }
    return nullptr;
}

/// `net` has the mutation.
void judge(Mutant& mutant, const Net& net, std::deque<Ring>& rings, const SearchOptions& search,
           const Watchdog& watchdog) {
    std::deque<Contender> contenders;
    for (Ring& ring : rings) {
        const NetPointer prepared = try_to_prepare(net, ring.stage);
        if (!prepared) {
            mutant.fate = Fate::Stillborn;
            return;
        }
        contenders.emplace_back(prepared, ring, watchdog);
    }
    if (const Trial* killer = find_killer(contenders, search)) {
        mutant.fate = Fate::Killed;
        mutant.killer = killer->name;
        return;
    }
    classify_survivor(mutant, contenders, search);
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

std::size_t MutationScore::count(Fate fate) const {
    return std::ranges::count(mutants, fate, &Mutant::fate);
}

std::size_t MutationScore::counted() const {
    return count(Fate::Killed) + count(Fate::Survived) + count(Fate::Permissive) +
           count(Fate::Foreign) + count(Fate::Undecided);
}

MutationScore score_by_mutation(const Net& net, const std::deque<Stage>& stages,
                                const SearchOptions& search, Workers& workers,
                                const std::function<void(std::size_t, std::size_t)>& on_progress) {
    const Net bare = without_requirements(net);
    MutationScore score;
    for (Mutation& mutation : mutations_of(bare)) {
        score.mutants.push_back({std::move(mutation)});
    }
    std::deque<Ring> rings(stages.begin(), stages.end());
    SearchOptions quiet = search;
    quiet.on_progress = {};
    const Watchdog watchdog(quiet);
    std::atomic<std::size_t> done = 0;
    workers.for_each(score.mutants.size(), [&](std::size_t position, unsigned /*worker*/) {
        Mutant& mutant = score.mutants[position];
        try {
            watchdog.checkpoint()();
            judge(mutant, mutated(bare, position), rings, quiet, watchdog);
        } catch (const Watchdog::Stopped&) {
            mutant = {mutant.mutation};
        }
        on_progress(++done, score.mutants.size());
    });
    score.limit = score.count(Fate::NotTried) > 0 ? watchdog.reached() : Limit::None;
    sort_by_source(score.mutants);
    return score;
}

} // namespace tinct
