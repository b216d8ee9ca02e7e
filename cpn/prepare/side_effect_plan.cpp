#include "cpn/prepare/side_effect_plan.hpp"

#include "cpn/firing/binder.hpp"

namespace tinct {
namespace {

using Variables = std::set<VariableId>;

void add_variables(const TokenPattern& pattern, TokenPattern::Kind kind, Variables& variables) {
    if (pattern.kind == kind) {
        variables.insert(pattern.variable);
    }
    for (const TokenPattern& item : pattern.items) {
        add_variables(item, kind, variables);
    }
}

bool reads_any(const BindingStep& step, const Variables& variables) {
    Variables read;
    if (const auto* match = std::get_if<MatchStep>(&step)) {
        read.insert(match->value.reads.begin(), match->value.reads.end());
        add_variables(match->pattern, TokenPattern::Kind::Same, read);
    } else if (const auto* draw = std::get_if<TakeStep>(&step)) {
        add_variables(draw->pattern, TokenPattern::Kind::Same, read);
    } else if (const auto* demand = std::get_if<DemandStep>(&step)) {
        read.insert(demand->term.value.reads.begin(), demand->term.value.reads.end());
    }
    return std::ranges::any_of(read, [&](VariableId one) { return variables.contains(one); });
}

/// Takes the parts of the guard that draw out of the plan, with those that read what they bind. If
/// an input arc reads that, they must stay.
std::vector<MatchStep> take_tests_that_draw(PreparedTransition& transition, PreparedNet& net) {
    std::vector<MatchStep> tests;
    std::vector<BindingStep> rest;
    Variables drawn;
    for (const BindingStep& step : transition.plan) {
        const auto* match = std::get_if<MatchStep>(&step);
        if (match != nullptr && (match->value.draws || reads_any(step, drawn))) {
            tests.push_back(*match);
            add_variables(match->pattern, TokenPattern::Kind::Bind, drawn);
        } else if (reads_any(step, drawn)) {
            net.unrepeatables.push_back(
                {tests.front().value.span,
                 tests.front().value.title +
                     " draws which tokens to take, so no test can repeat a run of the net"});
            return {};
        } else {
            rest.push_back(step);
        }
    }
    transition.plan = std::move(rest);
    return tests;
}

void add_given_draws(const GivenDraws& given, const PreparedTransition& transition,
                     SideEffects& effects) {
    std::vector<std::string> values;
    for (const std::string& name : transition.variables) {
        const auto found = given.binding.find(name);
        values.push_back(found != given.binding.end() ? found->second : "");
    }
    std::string script = std::exchange(values[effects.draws.value()], "");
    std::erase(script, '"');
    Variables results;
    for (const MatchStep& test : effects.tests) {
        add_variables(test.pattern, TokenPattern::Kind::Bind, results);
    }
    if (effects.code) {
        add_variables(effects.code->pattern, TokenPattern::Kind::Bind, results);
    }
    for (VariableId variable = 0; variable < values.size(); ++variable) {
        if (results.contains(variable)) {
            values[variable].clear();
        }
    }
    effects.given_draws.emplace(key_of_draws(values), std::move(script));
}

} // namespace

void add_side_effects(PreparedTransition& transition, const Effects& when_occurring,
                      const Effects& elsewhere, std::optional<VariableId> draws,
                      Preparation& preparation) {
    const bool uses_references = when_occurring.uses_references || elsewhere.uses_references;
    if (!draws && !uses_references) {
        return;
    }
    PreparedNet& net = preparation.result;
    SideEffects effects{.draws = draws, .knows_time = draws && when_occurring.knows_time};
    if (std::exchange(transition.has_code, false)) {
        effects.code = std::get<MatchStep>(transition.plan.back());
        effects.knows_time = when_occurring.knows_time;
        transition.plan.pop_back();
    }
    effects.tests = take_tests_that_draw(transition, net);
    net.guards_read_clock = net.guards_read_clock || effects.knows_time;
    effects.delay = std::exchange(transition.delay, std::nullopt);
    if (!net.clock) {
        effects.delay.reset();
    }
    if (uses_references && net.references) {
        effects.references = static_cast<VariableId>(transition.slots++);
        // As late as can be, since all that follows is done again whenever a reference changes.
        transition.plan.insert(elsewhere.uses_references ? transition.plan.begin()
                                                         : transition.plan.end(),
                               TakeStep{*net.references,
                                        1,
                                        {TokenPattern::Kind::Bind, *effects.references},
                                        transition.name.span});
    }
    for (const GivenDraws& given : preparation.configuration.draws) {
        if (draws && given.transition == transition.name.text) {
            add_given_draws(given, transition, effects);
        }
    }
    transition.side_effects = std::move(effects);
}

} // namespace tinct
