#include "cpn/agents/chart.hpp"

#include "cpn/net/flatten.hpp"
#include "cpn/source/checkpoint.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

/// Finds channels, resources or states by name.
class Directory {
public:
    template <typename Element>
    Directory(std::string what, const std::vector<Element>& elements, DiagnosticList& diagnostics)
        : what_(std::move(what)), names_(names_of(elements)) {
        check_distinct_names(elements, what_, diagnostics);
        for (std::size_t position = 0; position < names_.size(); ++position) {
            positions_.emplace(names_[position], position);
        }
    }

    std::size_t find(const Name& name) const {
        const auto found = positions_.find(name.text);
        if (found == positions_.end()) {
            throw unknown_name(what_, name, names_);
        }
        return found->second;
    }

private:
    std::string what_;
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> positions_;
};

std::set<std::string> names_used_by(std::span<const EdgeAction> actions) {
    std::set<std::string> names;
    for (const EdgeAction& action : actions) {
        if (const auto* assignment = std::get_if<Assignment>(&action)) {
            names.merge(names_in(assignment->value));
            continue;
        }
        const auto& message = std::get<Message>(action);
        for (const Expression& argument : message.arguments) {
            names.merge(names_in(argument));
        }
        if (message.address) {
            names.merge(names_in(*message.address));
        }
    }
    return names;
}

std::set<std::string> names_used_by(const EdgeCondition& condition) {
    std::set<std::string> names;
    if (condition.trigger) {
        names = names_used_by(std::vector<EdgeAction>{*condition.trigger});
    }
    for (const Expression& guard : condition.guards) {
        names.merge(names_in(guard));
    }
    return names;
}

void find_rivals(std::vector<Edge>& edges) {
    const auto sources_of = [](const Edge& edge) {
        std::set<std::string> sources;
        for (const Name& name : edge.from) {
            sources.insert(name.text);
        }
        return sources;
    };
    for (Edge& edge : edges) {
        checkpoint();
        for (const Edge& other : edge.is_else ? std::span(edges) : std::span<Edge>()) {
            if (!other.is_else && other.condition.has_trigger_of(edge.condition) &&
                sources_of(other) == sources_of(edge)) {
                edge.rivals.push_back(other.condition);
            }
        }
    }
}

class ChartBuilder {
public:
    ChartBuilder(const AgentModel& model, DiagnosticList& diagnostics)
        : model_(model), diagnostics_(diagnostics),
          channels_("channel", model.channels, diagnostics),
          resources_("resource", model.resources, diagnostics) {}

    Chart build(const Agent& written) {
        chart_ = {with_machines_written_out(written, model_.machines)};
        Agent& agent = chart_.agent;
        find_rivals(agent.edges);
        check_distinct_names(agent.variables, "variable", diagnostics_);
        const Directory states("state", agent.states, diagnostics_);
        for (const AgentState& state : agent.states) {
            chart_.states.push_back({state.name, state.is_final, {}, state.time});
            diagnostics_.attempt([&] { resolve(state); });
        }
        for (std::size_t edge = 0; edge < agent.edges.size(); ++edge) {
            checkpoint();
            diagnostics_.attempt([&] { cut_into_steps(edge, states); });
        }
        for (std::size_t step = 0; step < chart_.steps.size(); ++step) {
            note_shared_variables(chart_.steps[step]);
            for (const StateIndex state : chart_.steps[step].from) {
                chart_.states[state].steps.push_back(step);
            }
        }
        return std::move(chart_);
    }

private:
    void resolve(const AgentState& written) {
        ChartState& state = chart_.states.back();
        if (written.is_initial) {
            chart_.initial.push_back(static_cast<StateIndex>(chart_.states.size() - 1));
        }
        for (const Name& name : written.uses) {
            if (written.is_initial) {
                throw InputError(name.span, "an initial state cannot use a resource");
            }
            state.uses.push_back(resources_.find(name));
            if (!state.time) {
                state.time = model_.resources[state.uses.back()].time;
            }
        }
    }

    void note_shared_variables(ChartStep& step) const {
        const Edge& edge = chart_.agent.edges[step.edge];
        std::set<std::string> names = names_used_by(edge.actions);
        names.merge(names_used_by(edge.condition));
        for (const EdgeCondition& rival : edge.rivals) {
            names.merge(names_used_by(rival));
        }
        for (const AgentVariable& variable : model_.shared) {
            step.reads_shared = step.reads_shared || names.contains(variable.name.text);
            for (const EdgeAction& action : step.actions) {
                const auto* assignment = std::get_if<Assignment>(&action);
                step.writes_shared =
                    step.writes_shared ||
                    (assignment != nullptr && assignment->variable.text == variable.name.text);
            }
        }
    }

    std::size_t channel_of(const Message& message, ChartStep::Role role) const {
        const std::size_t position = channels_.find(message.channel);
        const Channel& channel = model_.channels[position];
        const auto refuse = [&](const std::string& cause) {
            throw InputError(message.channel.span, channel.name.text + cause,
                             {"it is declared at " + describe_location(channel.name.span)});
        };
        if (message.arguments.size() != channel.parameters.size()) {
            refuse(fmt::format(" has {} parameter{}, and here are {}", channel.parameters.size(),
                               channel.parameters.size() == 1 ? "" : "s",
                               message.arguments.size()));
        }
        if (role == ChartStep::Role::Sends &&
            message.address.has_value() != channel.address.has_value()) {
            refuse(channel.address ? " needs a 'to' that says who gets it" : " takes no 'to'");
        }
        const std::optional<Agent::Index>& index = chart_.agent.index;
        if (role == ChartStep::Role::Receives && channel.address &&
            (!index || index->colour_set.text != channel.address->text)) {
            refuse(" goes to an agent whose index is of colour set " + channel.address->text);
        }
        return position;
    }

    void cut_into_steps(std::size_t position, const Directory& states) {
        const Edge& edge = chart_.agent.edges[position];
        const auto indices_of = [&](const std::vector<Name>& names) {
            std::vector<StateIndex> indices;
            for (const Name& name : names) {
                indices.push_back(static_cast<StateIndex>(states.find(name)));
            }
            return indices;
        };
        ChartStep step{position, true, indices_of(edge.from)};
        const std::vector<StateIndex> targets = indices_of(edge.to);
        if (edge.condition.trigger) {
            step.role = ChartStep::Role::Receives;
            step.channel = channel_of(*edge.condition.trigger, step.role);
        }
        // A timer runs out whether or not the message after it can go.
        bool is_full = !edge.condition.has_trigger_of({});
        for (auto action = edge.actions.begin(); action != edge.actions.end(); ++action) {
            const auto* message = std::get_if<Message>(&*action);
            const std::size_t channel =
                message != nullptr ? channel_of(*message, ChartStep::Role::Sends) : 0;
            if (message != nullptr && model_.channels[channel].kind != Channel::Kind::External) {
                if (std::exchange(is_full, true)) {
                    step.to = {add_inner_state(step, {action, edge.actions.end()})};
                    chart_.steps.push_back(step);
                    step = {position, false, step.to};
                }
                step.role = ChartStep::Role::Sends;
                step.channel = channel;
            } else if (message != nullptr) {
                continue;
            }
            step.actions.push_back(*action);
        }
        step.to = targets;
        chart_.steps.push_back(std::move(step));
    }

    /// Where the agent waits after `step` to send the message with which `rest` begins.
    StateIndex add_inner_state(const ChartStep& step, std::span<const EdgeAction> rest) {
        const Edge& edge = chart_.agent.edges[step.edge];
        const Name& channel = std::get<Message>(rest[0]).channel;
        const std::string stem = edge.from[0].text + "_sending_" + channel.text;
        const int uses = ++inner_names_[chart_.agent.name.text + "." + stem];
        ChartState state{{uses == 1 ? stem : fmt::format("{}_{}", stem, uses), channel.span}};
        state.within = step.edge;
        for (const StateIndex source : step.from) {
            std::ranges::copy(chart_.states[source].uses, std::back_inserter(state.uses));
        }
        if (const std::optional<Message>& trigger = edge.condition.trigger) {
            const std::set<std::string> needed = names_used_by(rest);
            const Channel& received = model_.channels[channels_.find(trigger->channel)];
            for (std::size_t index = 0; index < trigger->arguments.size(); ++index) {
                const Expression& argument = trigger->arguments[index];
                if (argument.kind == Expression::Kind::Name && needed.contains(argument.name)) {
                    state.carried.push_back({argument.name, received.parameters[index]});
                }
            }
        }
        chart_.states.push_back(std::move(state));
        return static_cast<StateIndex>(chart_.states.size() - 1);
    }

    const AgentModel& model_;
    DiagnosticList& diagnostics_;
    const Directory channels_;
    const Directory resources_;
    std::map<std::string, int> inner_names_;
    Chart chart_;
};

void warn_of_open_ends(const AgentNet& agents, DiagnosticList& diagnostics) {
    std::set<std::pair<std::size_t, ChartStep::Role>> ends;
    for (const Chart& chart : agents.charts) {
        for (const ChartStep& step : chart.steps) {
            ends.emplace(step.channel, step.role);
        }
    }
    for (std::size_t position = 0; position < agents.channels.size(); ++position) {
        const Channel& channel = agents.channels[position];
        const bool is_sent = ends.contains({position, ChartStep::Role::Sends});
        if (channel.kind != Channel::Kind::External &&
            is_sent != ends.contains({position, ChartStep::Role::Receives})) {
            diagnostics.add(Diagnostic{
                channel.name.span,
                fmt::format("no agent {} {}", is_sent ? "receives" : "sends", channel.name.text),
                {"if the environment does, declare it 'external'"},
                Severity::Warning});
        }
    }
}

} // namespace

bool Chart::has_threads() const {
    return initial.size() > 1 ||
           std::ranges::any_of(steps, [](const ChartStep& step) { return step.to.size() > 1; });
}

std::string Chart::names_of(const std::vector<StateIndex>& some) const {
    std::string text;
    for (const StateIndex state : some) {
        text += (text.empty() ? "" : ", ") + states[state].name.text;
    }
    return text;
}

std::vector<std::size_t> Chart::wanted_by(const ChartStep& step) const {
    std::vector<std::size_t> wanted;
    for (const StateIndex state : step.to) {
        std::ranges::copy(states[state].uses, std::back_inserter(wanted));
    }
    for (const StateIndex state : step.from) {
        for (const std::size_t held : states[state].uses) {
            if (const auto kept = std::ranges::find(wanted, held); kept != wanted.end()) {
                wanted.erase(kept);
            }
        }
    }
    return wanted;
}

std::set<std::string> names_in(const Expression& expression) {
    std::set<std::string> names;
    visit_all(expression, [&](const Expression& part) {
        if (part.kind == Expression::Kind::Name) {
            names.insert(part.name);
        }
    });
    return names;
}

AgentNet charts_of(const AgentModel& model, DiagnosticList& diagnostics) {
    check_distinct_names(model.agents, "agent", diagnostics);
    check_distinct_names(model.machines, "machine", diagnostics);
    check_distinct_names(model.shared, "shared variable", diagnostics);
    AgentNet agents{model.channels, model.resources, {}};
    ChartBuilder builder(model, diagnostics);
    for (const Agent& agent : model.agents) {
        diagnostics.attempt([&] { agents.charts.push_back(builder.build(agent)); });
    }
    if (!diagnostics.has_errors()) {
        warn_of_open_ends(agents, diagnostics);
    }
    return agents;
}

} // namespace tinct
