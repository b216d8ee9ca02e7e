#include "cpn/firing/binder.hpp"

#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

constexpr std::size_t max_tried_bindings = 10'000'000;
constexpr std::size_t max_kept_bindings = 2'000'000;

InputError too_many_bindings(const Name& transition, std::string_view excess) {
    return {transition.span,
            fmt::format("{} has more than {} in one marking", transition.text, excess),
            {"give it fewer variables, or let patterns on input arcs and equations in the guard "
             "bind them"}};
}

/// After a failure, the variables that it would have bound stay undefined.
bool can_run(const Computation& computation, const Candidate& candidate) {
    return !candidate.failure || std::ranges::all_of(computation.reads, [&](VariableId variable) {
        return candidate.values[variable].is_defined();
    });
}

void note_failure(Candidate& candidate, const InputError& error) {
    if (!candidate.failure) {
        candidate.failure = std::make_shared<const InputError>(error);
    }
}

} // namespace

void Binder::start(TransitionId transition, std::vector<Candidate>& found) {
    start({transition, 0, std::vector<Value>(net_->transitions[transition].slots)}, found);
}

void Binder::start(Candidate given, std::vector<Candidate>& found) {
    renew();
    advance(given, found);
}

std::optional<PlaceId> Binder::awaited_place(const Candidate& candidate) const {
    const std::vector<BindingStep>& plan = net_->transitions[candidate.transition].plan;
    if (candidate.step == plan_length(candidate)) {
        return std::nullopt;
    }
    return std::get<TakeStep>(plan[candidate.step]).place;
}

void Binder::offer(const Candidate& candidate, Value colour, std::vector<Candidate>& found) {
    const auto& draw =
        std::get<TakeStep>(net_->transitions[candidate.transition].plan[candidate.step]);
    note_tries(candidate, 1);
    Candidate& next = offered_ = candidate;
    if (matches(draw.pattern, colour, next)) {
        next.demand.push_back({draw.place, colour, draw.count});
        ++next.step;
        advance(next, found);
    }
}

std::size_t Binder::plan_length(const Candidate& candidate) const {
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    return transition.plan.size() - (transition.has_code && defers_code_of(transition) ? 1 : 0);
}

void Binder::run_code(Candidate& candidate) {
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    if (candidate.step < transition.plan.size()) {
        passes(transition.plan[candidate.step++], candidate);
    } else if (transition.side_effects && defers_code_of(transition) && !candidate.failure) {
        evaluator_.world().chance.draw_at_random(keeps_draws_);
        drawn_outputs_ = occur(candidate);
        if (keeps_draws_) {
            note_draws(candidate);
        }
        evaluator_.world().chance.draw_at_random();
    }
}

void Binder::note_tries(const Candidate& candidate, std::size_t tries) {
    tried_ += tries;
    if (tried_ > max_tried_bindings) {
        throw too_many_bindings(net_->transitions[candidate.transition].name,
                                "10,000,000 combinations of values to try");
    }
}

/// If the candidate is kept, it is moved from.
void Binder::advance(Candidate& candidate, std::vector<Candidate>& found) {
    const std::vector<BindingStep>& plan = net_->transitions[candidate.transition].plan;
    while (candidate.step < plan_length(candidate) &&
           !std::holds_alternative<TakeStep>(plan[candidate.step])) {
        const BindingStep& step = plan[candidate.step++];
        if (const auto* enumeration = std::get_if<EnumerateStep>(&step)) {
            return enumerate(*enumeration, candidate, found);
        }
        if (!passes(step, candidate)) {
            if (on_rejection) {
                on_rejection(candidate, std::get<MatchStep>(step));
            }
            return;
        }
    }
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    if (!transition.side_effects || candidate.step < plan.size() || candidate.failure ||
        defers_code_of(transition)) {
        return keep(candidate, found);
    }
    for (Candidate& outcome : outcomes_of(candidate)) {
        keep(outcome, found);
    }
}

void Binder::keep(Candidate& candidate, std::vector<Candidate>& found) {
    if (++kept_ > max_kept_bindings) {
        throw too_many_bindings(net_->transitions[candidate.transition].name, "2,000,000 bindings");
    }
    found.push_back(std::move(candidate));
}

void Binder::enumerate(const EnumerateStep& step, const Candidate& candidate,
                       std::vector<Candidate>& found) {
    note_tries(candidate, step.values->size());
    Candidate next;
    for (const Value value : *step.values) {
        next = candidate;
        next.values[step.variable] = value;
        advance(next, found);
    }
}

bool Binder::passes(const BindingStep& step, Candidate& candidate) {
    checkpoint();
    try {
        if (const auto* match = std::get_if<MatchStep>(&step)) {
            if (match->value.has_side_effects) {
                load_references(candidate);
            }
            return !can_run(match->value, candidate) ||
                   matches(match->pattern, value_of(match->value, candidate), candidate);
        }
        const Term& term = std::get<DemandStep>(step).term;
        if (term.value.has_side_effects) {
            load_references(candidate);
        }
        if (can_run(term.value, candidate)) {
            evaluator_.demand(term, candidate.values, candidate.demand);
        }
    } catch (const InputError& error) {
        note_failure(candidate, error);
    }
    return true;
}

template <typename Work>
Value Binder::recall(const void* test, Value input, const Work& work) {
    const std::size_t hash = std::hash<Value>()(input) + std::bit_cast<std::uintptr_t>(test) / 16;
    Remembered& known = remembered_[hash % remembered_count];
    if (known.test != test || known.input != input) {
        known = {test, input, work()};
    }
    return known.answer;
}

Value Binder::value_of(const Computation& computation, const Candidate& candidate) {
    const auto evaluate = [&] {
        return evaluator_.value(computation, candidate.values);
    };
    if (remembered_.empty() || computation.has_side_effects || computation.reads.size() != 1 ||
        candidate.demand.size() < 2) {
        return evaluate();
    }
    return recall(&computation, candidate.values[computation.reads[0]], evaluate);
}

bool Binder::is_legal(Value value, const ColourSet& colour_set) {
    const auto check = [&] {
        return Value::boolean(evaluator_.is_legal(value, colour_set));
    };
    return (remembered_.empty() ? check() : recall(&colour_set, value, check)).as_bool();
}

bool Binder::matches(const TokenPattern& pattern, Value value, Candidate& candidate) {
    switch (pattern.kind) {
    case TokenPattern::Kind::Constant:
        return value == pattern.constant;
    case TokenPattern::Kind::Same: {
        const Value bound = candidate.values[pattern.variable];
        return bound == value || !bound.is_defined();
    }
    case TokenPattern::Kind::Bind:
        candidate.values[pattern.variable] = value;
        try {
            return pattern.colour_set == nullptr || is_legal(value, *pattern.colour_set);
        } catch (const InputError& error) {
            note_failure(candidate, error);
            return true;
        }
    default:
        return value.is_object() && std::ranges::equal(pattern.items, value.items(),
                                                       [&](const TokenPattern& part, Value item) {
                                                           return matches(part, item, candidate);
                                                       });
    }
}

std::vector<Tokens> Binder::outputs(const Candidate& candidate) {
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    if (candidate.failure) {
        throw with_binding(*candidate.failure, transition, candidate.values);
    }
    if (transition.side_effects) {
        return drawn_outputs_ ? *std::exchange(drawn_outputs_, std::nullopt)
                              : outputs_by_script(candidate);
    }
    std::vector<Tokens> tokens;
    tokens.reserve(transition.outputs.size());
    try {
        for (const Term& term : transition.outputs) {
            evaluator_.produce(term, candidate.values, tokens);
        }
    } catch (const InputError& error) {
        throw with_binding(error, transition, candidate.values);
    }
    return tokens;
}

Event Binder::event_of(const Candidate& candidate) {
    const std::size_t named = net_->transitions[candidate.transition].variables.size();
    bindings_.clear();
    return {candidate.transition,
            intern(bindings_.tuple(std::span(candidate.values).first(named)))};
}

Value Binder::time_of(const Computation& computation, const Candidate& candidate) {
    try {
        return evaluator_.value(computation, candidate.values);
    } catch (const InputError& error) {
        throw with_binding(error, net_->transitions[candidate.transition], candidate.values);
    }
}

} // namespace tinct
