#include "cpn/prepare/binding_plan.hpp"
#include "cpn/prepare/preparation.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tinct {
namespace {

using Kind = Expression::Kind;

constexpr std::int64_t normal_priority = 1000;

/// Splits at `andalso`, so that each condition is tested as soon as its own variables are bound.
void add_conditions(Expression condition, std::vector<Expression>& conditions) {
    if (condition.kind != Kind::AndAlso) {
        conditions.push_back(std::move(condition));
        return;
    }
    for (Expression& operand : condition.operands) {
        add_conditions(std::move(operand), conditions);
    }
}

class TransitionPreparer {
public:
    TransitionPreparer(const Transition& transition, Preparation& preparation)
        : written_(transition), preparation_(preparation),
          environment_(preparation.environment), prepared_{transition.name} {}

    /// Adds nothing when the transition has errors.
    void add_to_net() {
        check_guard();
        for (const Arc& arc : written_.arcs) {
            attempt([&] { check_arc(arc); });
        }
        attempt([&] { evaluate_priority(); });
        std::optional<Expression> label = written_.label;
        if (label) {
            attempt([&] { environment_.checker().check_inscription(*label); });
        }
        const std::vector<std::uint32_t> variables = collect_variables();
        if (sound_) {
            attempt([&] { compile(InscriptionCompiler(environment_, variables), label); });
        }
        if (sound_) {
            preparation_.result.transitions.push_back(std::move(prepared_));
            preparation_.transition_inputs.push_back(variables);
        }
    }

private:
    template <typename Step>
    void attempt(const Step& step) {
        sound_ = preparation_.diagnostics.attempt(step) && sound_;
    }

    void check_guard() {
        if (!written_.guard) {
            return;
        }
        const Expression& guard = *written_.guard;
        for (const Expression& item :
             guard.kind == Kind::List ? std::span(guard.operands) : std::span(&guard, 1)) {
            attempt([&] { check_condition(item); });
        }
    }

    void check_condition(Expression condition) {
        Checker& checker = environment_.checker();
        Type* type = checker.check_inscription(condition);
        checker.require(condition.span, "this guard", type, environment_.types().boolean);
        add_conditions(std::move(condition), conditions_);
    }

    PlaceId place_of(const Arc& arc) const {
        const auto found = preparation_.place_ids.find(arc.place.text);
        if (found == preparation_.place_ids.end()) {
            throw unknown_name("place", arc.place, names_of(preparation_.net.places));
        }
        if (const auto& failure = preparation_.place_colours[found->second].failure) {
            throw InputError(*failure);
        }
        return found->second;
    }

    void check_arc(const Arc& arc) {
        const PlaceId place = place_of(arc);
        const DeclaredColourSet& colour_set = preparation_.place_colours[place];
        const bool is_output = arc.kind == Arc::Kind::Output;
        const std::string title =
            fmt::format("the arc from {} to {}", is_output ? written_.name.text : arc.place.text,
                        is_output ? arc.place.text : written_.name.text);
        if (!arc.inscription && resolve(colour_set.type) != environment_.types().unit) {
            throw InputError(arc.place.span,
                             fmt::format("{} needs an inscription, because the place holds {}",
                                         title, colour_set.values->name));
        }
        const Expression one_token{Kind::Constant, arc.place.span, {}, {}, Value::unit()};
        for (const Summand& summand :
             check_multiset(arc.inscription.value_or(one_token), colour_set, title, environment_)) {
            if (arc.kind != Arc::Kind::Output) {
                inputs_.push_back({place, summand, title});
            }
            if (arc.kind != Arc::Kind::Input) {
                outputs_.push_back({place, summand, title});
            }
        }
    }

    void evaluate_priority() {
        prepared_.priority = normal_priority;
        if (written_.priority) {
            Type* integer = environment_.types().integer;
            prepared_.priority =
                environment_.evaluate_as(*written_.priority, integer, "the priority").as_int();
        }
    }

    std::vector<std::uint32_t> collect_variables() {
        std::map<std::string, std::uint32_t> by_name;
        const auto collect = [&](const Expression& expression) {
            for (const auto& [input, mention] : inputs_of(expression)) {
                by_name.emplace(mention->name, input);
            }
        };
        std::ranges::for_each(conditions_, collect);
        for (const auto* arcs : {&inputs_, &outputs_}) {
            for (const ArcSummand& arc : *arcs) {
                collect(arc.summand.value);
            }
        }
        std::vector<std::uint32_t> variables;
        for (const auto& [name, input] : by_name) {
            prepared_.variables.push_back(name);
            variables.push_back(input);
        }
        return variables;
    }

    void compile(const InscriptionCompiler& compiler, const std::optional<Expression>& label) {
        for (const auto& [place, summand, title] : outputs_) {
            prepared_.outputs.push_back(compiler.compile(summand, place, title));
        }
        if (label) {
            prepared_.label = compiler.compile(*label, "the label of " + written_.name.text);
        }
        try {
            plan_bindings(prepared_, inputs_, conditions_, compiler,
                          preparation_.result.initial_marking);
        } catch (const EvaluationError& error) { // From the test of a subset that is enumerated.
            throw InputError(error.span(), error.what());
        }
    }

    const Transition& written_;
    Preparation& preparation_;
    Environment& environment_;
    PreparedTransition prepared_;
    std::vector<Expression> conditions_;
    std::vector<ArcSummand> inputs_;
    std::vector<ArcSummand> outputs_;
    bool sound_ = true;
};

} // namespace

void prepare_transitions(Preparation& preparation) {
    for (const Transition& transition : preparation.net.transitions) {
        if (!preparation.configuration.removed_transitions.contains(transition.name.text)) {
            TransitionPreparer(transition, preparation).add_to_net();
        }
    }
}

} // namespace tinct
