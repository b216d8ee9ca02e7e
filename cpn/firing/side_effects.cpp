// Transitions that draw or use references. The references are a token that such a transition takes
// and puts back, and the script of its draws is one of its variables. So what a binding does is as
// fixed as in any other transition, and the firing rules need not know of either.

#include "cpn/firing/binder.hpp"
#include "cpn/ml/values/model_time.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tinct {
namespace {

constexpr std::size_t sampled_outcomes = 3;
/// A guard may turn most draws down.
constexpr std::size_t most_tries = 200;

/// Guards and predicates draw at random, whatever an occurrence has done before them.
class ChanceScope {
public:
    explicit ChanceScope(Chance& chance) : chance_(chance) {}
    ChanceScope(const ChanceScope&) = delete;
    ChanceScope& operator=(const ChanceScope&) = delete;
    ~ChanceScope() { chance_.draw_at_random(); }

private:
    Chance& chance_;
};

/// Draws from a seed while it lives, and leaves the run's own generator as it was.
class SeededDraws {
public:
    SeededDraws(std::mt19937_64& random, std::uint64_t seed)
        : random_(random), outer_(std::exchange(random, std::mt19937_64(seed))) {}
    SeededDraws(const SeededDraws&) = delete;
    SeededDraws& operator=(const SeededDraws&) = delete;
    ~SeededDraws() { random_ = outer_; }

private:
    std::mt19937_64& random_;
    std::mt19937_64 outer_;
};

InputError too_many_outcomes(const Name& transition) {
    return {
        transition.span,
        fmt::format("the draws of {} have more than 1,000 outcomes, so the net has no state space",
                    transition.text),
        {"'generate --strategy walk' and 'simulate' need none"}};
}

} // namespace

std::string key_of_draws(const std::vector<std::string>& values) {
    return fmt::to_string(fmt::join(values, "\n"));
}

void Binder::load_references(const Candidate& candidate) {
    const std::optional<SideEffects>& effects =
        net_->transitions[candidate.transition].side_effects;
    evaluator_.load_references(
        effects && effects->references ? candidate.values[*effects->references] : Value());
}

void Binder::note_draws(Candidate& candidate) {
    const SideEffects& effects = net_->transitions[candidate.transition].side_effects.value();
    if (effects.draws) {
        bindings_.clear();
        candidate.values[*effects.draws] =
            intern(bindings_.string(evaluator_.world().chance.script()));
    }
}

/// Binds the outputs of the code, and returns the tokens that are produced. Nothing if the guard
/// has drawn otherwise than it needs.
std::optional<std::vector<Tokens>> Binder::occur(Candidate& candidate) {
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    const SideEffects& effects = transition.side_effects.value();
    load_references(candidate);
    std::vector<Tokens> tokens;
    tokens.reserve(transition.outputs.size() + 1);
    try {
        for (const MatchStep& test : effects.tests) {
            if (!matches(test.pattern, evaluator_.value(test.value, candidate.values), candidate)) {
                return std::nullopt;
            }
            load_references(candidate); // A guard may not write.
        }
        if (effects.code) {
            matches(effects.code->pattern, evaluator_.value(effects.code->value, candidate.values),
                    candidate);
        }
        for (const Term& term : transition.outputs) {
            evaluator_.produce(term, candidate.values, tokens);
        }
        if (effects.delay) {
            const Value delay = evaluator_.value(*effects.delay, candidate.values);
            for (Tokens& made : tokens) {
                made.stamp = later_by(
                    made.stamp.is_defined() ? made.stamp : evaluator_.world().clock, delay);
            }
        }
        if (effects.references) {
            tokens.push_back({net_->references.value(), evaluator_.references_token(), 1});
        }
    } catch (const InputError& error) {
        throw with_binding(error, transition, candidate.values);
    } catch (const LimitExceeded& limit) {
        throw with_binding({transition.name.span, limit.what()}, transition, candidate.values);
    }
    return tokens;
}

/// With the draws that chance now gives. If it fails, `outputs` will fail in the same way.
std::optional<Candidate> Binder::outcome_of(Candidate candidate) {
    try {
        if (!occur(candidate)) {
            return std::nullopt;
        }
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): it may never be enabled.
    }
    note_draws(candidate);
    return candidate;
}

std::vector<Candidate> Binder::outcomes_of(const Candidate& candidate) {
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    Chance& chance = evaluator_.world().chance;
    const ChanceScope scope(chance);
    std::vector<Candidate> outcomes;
    const auto add_outcome = [&] {
        if (std::optional<Candidate> outcome = outcome_of(candidate)) {
            outcomes.push_back(std::move(*outcome));
        }
    };
    if (defers_code_) {
        chance.draw_at_random(true);
        add_outcome();
        return outcomes;
    }
    try {
        chance.list();
        do {
            add_outcome();
        } while (chance.next_outcome());
        return outcomes;
    } catch (const Chance::Unlistable&) {
        if (!insists_on_all_outcomes_) {
            return some_outcomes_of(candidate);
        }
    }
    Candidate failed = candidate;
    failed.failure = std::make_shared<const InputError>(too_many_outcomes(transition.name));
    return {failed};
}

/// A few that depend on the binding alone, so that all rules agree, and those of the suite at hand.
std::vector<Candidate> Binder::some_outcomes_of(const Candidate& candidate) {
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    const SideEffects& effects = transition.side_effects.value();
    std::vector<std::string> texts;
    for (const Value value : std::span(candidate.values).first(transition.variables.size())) {
        texts.push_back(value.is_defined() ? to_string(value) : "");
    }
    const std::string key = key_of_draws(texts);
    Chance& chance = evaluator_.world().chance;
    std::map<std::string, Candidate> by_script;
    const SeededDraws seeded(evaluator_.world().random,
                             XXH64(key.data(), key.size(), transition.written_position));
    for (std::size_t tries = 0; tries < most_tries && by_script.size() < sampled_outcomes;
         ++tries) {
        chance.draw_at_random(true);
        if (std::optional<Candidate> outcome = outcome_of(candidate)) {
            by_script.emplace(chance.script(), std::move(*outcome));
        }
    }
    const auto [first, last] = effects.given_draws.equal_range(key);
    for (auto given = first; given != last; ++given) {
        try {
            chance.follow(given->second);
            std::optional<Candidate> outcome = outcome_of(candidate);
            if (outcome && chance.has_followed_all()) {
                by_script.emplace(chance.script(), std::move(*outcome));
            }
        } catch (const Chance::ScriptMismatch&) {
            continue; // It belongs to another time or to other references, or the suite is wrong.
        }
    }
    std::vector<Candidate> outcomes;
    for (auto& [script, outcome] : by_script) {
        outcomes.push_back(std::move(outcome));
    }
    return outcomes;
}

std::vector<Tokens> Binder::outputs_by_script(Candidate candidate) {
    const std::optional<VariableId> draws =
        net_->transitions[candidate.transition].side_effects.value().draws;
    Chance& chance = evaluator_.world().chance;
    const ChanceScope scope(chance);
    chance.follow(draws ? candidate.values[*draws].as_string() : "");
    try {
        return occur(candidate).value();
    } catch (const Chance::ScriptMismatch&) {
        throw std::logic_error("an occurrence draws otherwise than when it was listed");
    }
}

} // namespace tinct
