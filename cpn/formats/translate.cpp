#include "cpn/formats/translate.hpp"

#include "cpn/agents/step_writer.hpp"
#include "cpn/formats/tinct_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Role = ChartStep::Role;

Fragment place_statement(const std::string& name, const Span& origin, const Name& colour_set,
                         const Fragment& initial = {}) {
    Fragment text = Fragment::anchor(origin) + "place " + quoted_name(name);
    text += colour_set.text == "unit" ? Fragment() : " : " + Fragment::copy_of(colour_set);
    return text + (initial.text().empty() ? initial : " = " + initial) + ";\n";
}

Fragment all_of_set(const Name& colour_set) {
    return "(" + Fragment::copy_of(colour_set) + ".all ())";
}

/// A list with the value for each instance. The value may name the index.
Fragment for_each_instance(const Agent& agent, const Fragment& value) {
    if (!agent.index) {
        return "[" + value + "]";
    }
    return "List.map (fn " + agent.index->name.text + " => " + value + ") " +
           all_of_set(agent.index->colour_set);
}

class Translator {
public:
    Translator(const AgentModel& model, AgentNet agents, const Net& net)
        : translation_{model, std::move(agents), Vocabulary(net)}, agents_(translation_.agents),
          vocabulary_(translation_.vocabulary), cases_(agents_.charts.size()) {}

    void add_to(Net& net, DiagnosticList& diagnostics) {
        add_common_places();
        for (std::size_t position = 0; position < agents_.charts.size(); ++position) {
            add_places(agents_.charts[position]);
            ask_questions(agents_.charts[position]);
            for (std::size_t step = 0; step < agents_.charts[position].steps.size(); ++step) {
                if (agents_.charts[position].steps[step].role == Role::Receives) {
                    receivers_[agents_.charts[position].steps[step].channel].push_back(
                        {position, step});
                }
            }
        }
        check_meetings();
        for (std::size_t position = 0; position < agents_.charts.size(); ++position) {
            for (std::size_t step = 0; step < agents_.charts[position].steps.size(); ++step) {
                diagnostics.attempt([&] { add_transitions({position, step}); });
            }
            add_broadcast_places(agents_.charts[position]);
        }
        diagnostics.throw_errors();
        const Fragment requirements =
            processes() + (net.final_marking ? Fragment() : final_marking());
        add_tinct_text((vocabulary_.declarations() + places_ + transitions_ + requirements)
                           .to_source(net.file),
                       net);
        Net asked;
        asked.fixities = net.fixities;
        add_tinct_text(questions_.to_source(net.file), asked);
        agents_.questions = std::move(asked.declarations);
        net.agents = std::make_shared<const AgentNet>(std::move(agents_));
    }

private:
    /// Each sender and receiver of a rendezvous make a transition, so few agents can make very
    /// many.
    void check_meetings() {
        constexpr std::size_t most_meetings = 100'000;
        std::size_t meetings = 0;
        for (const Chart& chart : agents_.charts) {
            for (const ChartStep& step : chart.steps) {
                if (step.role != Role::Sends ||
                    agents_.channels[step.channel].kind != Channel::Kind::Rendezvous) {
                    continue;
                }
                meetings += receivers_[step.channel].size();
                if (meetings > most_meetings) {
                    throw InputError(
                        chart.agent.edges[step.edge].span,
                        "more than 100,000 pairs of transitions can meet in a rendezvous",
                        {"make one agent with an index of those that are alike"});
                }
            }
        }
    }

    void add_common_places() {
        for (const auto& [name, colour_set, initial] : translation_.model.shared) {
            places_ += place_statement(name.text, name.span, colour_set, "1`" + renamed(initial));
        }
        for (const Resource& resource : agents_.resources) {
            if (!resource.is_preemptible) {
                places_ +=
                    place_statement(resource.name.text, resource.name.span, {"unit", {}},
                                    (resource.count ? renamed(*resource.count) : "1") + "`()");
            }
        }
        for (const Channel& channel : agents_.channels) {
            if (channel.kind != Channel::Kind::Queue) {
                continue;
            }
            const Name queue = vocabulary_.list_of(vocabulary_.product_of(channel.parameters));
            places_ += channel.address
                           ? place_statement(channel.name.text, channel.name.span,
                                             vocabulary_.product_of({*channel.address, queue}),
                                             "List.map (fn each => (each, [])) " +
                                                 all_of_set(*channel.address))
                           : place_statement(channel.name.text, channel.name.span, queue, "1`[]");
        }
    }

    void add_places(const Chart& chart) {
        const Agent& agent = chart.agent;
        for (StateIndex state = 0; state < chart.states.size(); ++state) {
            std::vector<Name> parts;
            for (const CarriedParameter& parameter : translation_.carried_by(chart, state)) {
                parts.push_back(parameter.colour_set);
            }
            Fragment initial;
            if (std::ranges::count(chart.initial, state) > 0) {
                initial = agent.index ? all_of_set(agent.index->colour_set) : "1`()";
            }
            places_ += place_statement(chart.place_of(state), chart.states[state].name.span,
                                       translation_.colours_with_index(chart, parts), initial);
        }
        for (const auto& [name, colour_set, initial] : agent.variables) {
            places_ += place_statement(
                agent.name.text + "." + name.text, name.span,
                translation_.colours_with_index(chart, {colour_set}),
                agent.index
                    ? for_each_instance(agent, tuple_of({agent.index->name.text, renamed(initial)}))
                    : "1`" + renamed(initial));
        }
    }

    void add_broadcast_places(const Chart& chart) {
        for (std::size_t position = 0; position < agents_.channels.size(); ++position) {
            const Channel& channel = agents_.channels[position];
            if (channel.kind == Channel::Kind::Broadcast && translation_.listens(chart, position)) {
                places_ +=
                    place_statement(translation_.inbox_of(chart, channel), channel.name.span,
                                    translation_.colours_with_index(chart, channel.parameters));
                const std::string name = chart.agent.name.text + " misses " + channel.name.text;
                transitions_ += miss_for(name, chart, channel, translation_);
                agents_.participants[name] = {};
            }
        }
    }

    void add_transitions(const Participant& actor) {
        const Chart& chart = agents_.charts[actor.chart];
        const ChartStep& step = chart.steps[actor.step];
        if (step.role == Role::Alone ||
            agents_.channels[step.channel].kind != Channel::Kind::Rendezvous) {
            return add_transition(name_of(chart, step), {actor});
        }
        for (const Participant& receiver : receivers_[step.channel]) {
            const Chart& other = agents_.charts[receiver.chart];
            if (step.role == Role::Sends && (&other != &chart || chart.agent.index)) {
                add_transition(fmt::format("{} from {} to {}",
                                           agents_.channels[step.channel].name.text,
                                           chart.place_of(step.from[0]),
                                           other.place_of(other.steps[receiver.step].from[0])),
                               {actor, receiver});
            }
        }
    }

    std::string name_of(const Chart& chart, const ChartStep& step) const {
        std::string name = chart.agent.name.text + ": " + chart.move_in(step);
        if (step.role != Role::Alone) {
            name += (step.role == Role::Sends ? " sending " : " on ") +
                    agents_.channels[step.channel].name.text;
        } else if (chart.agent.edges[step.edge].condition.timer != EdgeCondition::Timer::None) {
            name += " on timeout";
        }
        return name;
    }

    void add_transition(const std::string& stem, std::vector<Participant> participants) {
        const int uses = ++uses_of_names_[stem];
        const std::string name = uses == 1 ? stem : fmt::format("{} #{}", stem, uses);
        transitions_ += transition_for(name, participants, translation_);
        for (const Participant& participant : participants) {
            const Agent& agent = agents_.charts[participant.chart].agent;
            cases_[participant.chart].emplace_back(
                quoted_name(name) +
                (agent.index ? " where " + participant.index + " = " + self_of(agent) : ""));
        }
        agents_.participants[name] = std::move(participants);
    }

    std::string self_of(const Agent& agent) {
        return vocabulary_.variable("this", agent.name.text, agent.index->colour_set);
    }

    Fragment processes() {
        Fragment text;
        for (std::size_t position = 0; position < agents_.charts.size(); ++position) {
            const Chart& chart = agents_.charts[position];
            const Agent& agent = chart.agent;
            if (cases_[position].empty()) {
                continue;
            }
            const std::string self = agent.index ? self_of(agent) : "";
            text += Fragment::anchor(agent.name.span) + "\nprocess " + agent.name.text + " " +
                    self + " =\n  " + joined_by(",\n  ", cases_[position]) + "\n  until " +
                    joined_by(" andalso ", absences(chart, self)) + ";\n";
        }
        return text;
    }

    /// That the instance, or else any, is in no state but final ones.
    std::vector<Fragment> absences(const Chart& chart, const std::string& instance) {
        std::vector<Fragment> tests;
        for (StateIndex state = 0; state < chart.states.size(); ++state) {
            const std::string place = chart.place_of(state);
            if (chart.states[state].is_final) {
                continue;
            }
            const char* index =
                translation_.carried_by(chart, state).empty() ? "token" : "#1 token";
            tests.emplace_back(instance.empty() ? "List.null " + place
                                                : fmt::format("List.all (fn token => {} <> {}) {}",
                                                              index, instance, place));
        }
        return tests.empty() ? std::vector<Fragment>{"true"} : tests;
    }

    Fragment final_marking() {
        std::vector<Fragment> tests;
        for (const Chart& chart : agents_.charts) {
            if (std::ranges::none_of(chart.states, &ChartState::is_final)) {
                return {};
            }
            tests.push_back(Fragment::anchor(chart.agent.name.span) +
                            joined_by(" andalso ", absences(chart, {})));
        }
        return tests.empty() ? Fragment() : "\nfinal " + joined_by("\n  andalso ", tests) + ";\n";
    }

    /// What the analyses want to know, which only a prepared net can tell.
    void ask_questions(Chart& chart) {
        for (ChartState& state : chart.states) {
            if (state.time) {
                state.time_question = ask(chart, renamed(*state.time), state.time->span);
            }
        }
        for (ChartStep& step : chart.steps) {
            const Edge& edge = chart.agent.edges[step.edge];
            std::vector<const Expression*> conjuncts;
            for (const Expression& guard : step.is_first ? edge.condition.guards : nothing_) {
                std::ranges::copy(conjuncts_of(guard), std::back_inserter(conjuncts));
            }
            std::vector<Fragment> fixed;
            for (const Expression* conjunct : conjuncts) {
                if (is_fixed(*conjunct, chart, edge)) {
                    fixed.push_back(renamed(*conjunct));
                }
            }
            if (!fixed.empty()) {
                step.guard_question = ask(
                    chart, "(" + joined_by(" andalso ", fixed) + " handle _ => true)", edge.span);
            }
            for (const EdgeAction& action : step.actions) {
                const auto* message = std::get_if<Message>(&action);
                if (message != nullptr && message->address &&
                    is_fixed(*message->address, chart, edge)) {
                    step.address_question = ask(
                        chart, "([" + renamed(*message->address) + "] handle _ => [])", edge.span);
                }
            }
        }
    }

    /// Whether the instance alone decides the value.
    bool is_fixed(const Expression& expression, const Chart& chart, const Edge& edge) const {
        std::vector<std::string> varying = names_of(chart.agent.variables);
        std::ranges::move(names_of(translation_.model.shared), std::back_inserter(varying));
        for (const Expression& argument :
             edge.condition.trigger ? edge.condition.trigger->arguments : nothing_) {
            const bool is_index =
                chart.agent.index && chart.agent.index->name.text == argument.name;
            if (!is_index && !vocabulary_.is_constant(argument.name)) {
                varying.push_back(argument.name);
            }
        }
        const std::set<std::string> names = names_in(expression);
        return std::ranges::none_of(varying,
                                    [&](const std::string& name) { return names.contains(name); });
    }

    std::size_t ask(const Chart& chart, const Fragment& value, const Span& origin) {
        const Fragment answers = for_each_instance(chart.agent, value);
        const auto [entry, is_new] = asked_.try_emplace(answers.text(), asked_.size());
        if (is_new) {
            questions_ += Fragment::anchor(origin) +
                          fmt::format("param answer'{} = ", entry->second) + answers + ";\n";
        }
        return entry->second;
    }

    Translation translation_;
    AgentNet& agents_;
    Vocabulary& vocabulary_;
    const std::vector<Expression> nothing_;
    std::map<std::size_t, std::vector<Participant>> receivers_;
    std::map<std::string, int> uses_of_names_;
    std::map<std::string, std::size_t> asked_;
    /// For each agent, the events of its process.
    std::vector<std::vector<Fragment>> cases_;
    Fragment places_;
    Fragment transitions_;
    Fragment questions_;
};

} // namespace

void add_agents(const AgentModel& model, Net& net) {
    DiagnosticList diagnostics;
    AgentNet agents = charts_of(model, diagnostics);
    diagnostics.throw_errors();
    Translator(model, std::move(agents), net).add_to(net, diagnostics);
    std::ranges::move(diagnostics.warnings(), std::back_inserter(net.warnings));
}

} // namespace tinct
