#include "cpn/agents/agent_view.hpp"

#include "cpn/ml/runtime/machine.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// "M7, which Agent3 holds", for each resource that the step needs and that is not to be had.
std::vector<std::string> missing_resources(const AgentView& view, ActorId actor,
                                           const ChartStep& step, const Marking& marking) {
    std::vector<std::string> texts;
    for (const std::size_t resource : view.actors()[actor].chart->wanted_by(step)) {
        const std::optional<PlaceId> place = view.place_of_resource(resource);
        if (!place || !marking[*place].empty()) {
            continue;
        }
        std::vector<std::string> holders;
        for (const ActorId holder : view.holders_of(resource, marking)) {
            holders.push_back(view.actors()[holder].name);
        }
        const std::string& name = view.agents().resources[resource].name.text;
        texts.push_back(holders.empty()
                            ? name
                            : fmt::format("{}, which {} hold{}", name, fmt::join(holders, " and "),
                                          holders.size() == 1 ? "s" : ""));
    }
    return texts;
}

std::string wait_text(const AgentView& view, ActorId actor, const ChartStep& step,
                      const Marking& marking) {
    const Chart& chart = *view.actors()[actor].chart;
    std::vector<std::string> needs = missing_resources(view, actor, step, marking);
    if (step.role != ChartStep::Role::Alone) {
        needs.push_back((step.role == ChartStep::Role::Sends ? "to send " : "to receive ") +
                        view.agents().channels[step.channel].name.text);
    }
    for (const StateIndex state : step.from) {
        if (!view.is_in(actor, state, marking)) {
            needs.push_back("to be in " + chart.states[state].name.text + " too");
        }
    }
    const Edge& edge = chart.agent.edges[step.edge];
    std::vector<std::string_view> guards;
    for (const Expression& guard : edge.condition.guards) {
        guards.push_back(as_written(guard.span).text());
    }
    if (step.is_first && (edge.is_else || !guards.empty())) {
        const std::string guard = edge.is_else ? "else" : fmt::to_string(fmt::join(guards, ", "));
        needs.push_back("the guard [" + on_one_line(guard) + "]");
    }
    return fmt::to_string(fmt::join(needs, " and "));
}

} // namespace

AgentView::AgentView(const PreparedNet& net) : net_(&net), is_state_(net.places.size()) {
    for (PlaceId place = 0; place < net.places.size(); ++place) {
        places_[net.places[place].name.text] = place;
    }
    Machine machine(*net.program);
    for (const Chart& chart : agents().charts) {
        std::vector<PlaceId>& places = state_places_.emplace_back();
        for (StateIndex state = 0; state < chart.states.size(); ++state) {
            places.push_back(places_.at(chart.place_of(state)));
            is_state_[places.back()] = true;
        }
        std::size_t rank = 0;
        for (const Value index : net.places[places[0]].colour_set->values(machine)) {
            by_index_[{state_places_.size() - 1, index.bits()}] =
                static_cast<ActorId>(actors_.size());
            const std::string suffix = chart.agent.index ? " " + to_string(index) : "";
            actors_.push_back({chart.agent.name.text + suffix, &chart, index, rank++});
        }
    }
    for (const PreparedTransition& transition : net.transitions) {
        std::vector<Entry>& entries = entries_.emplace_back();
        const auto found = agents().participants.find(transition.name.text);
        if (found == agents().participants.end()) {
            continue;
        }
        for (const auto& [chart, step, index] : found->second) {
            entries.push_back({chart, &agents().charts[chart].steps[step], {}});
            if (!index.empty()) {
                entries.back().index =
                    std::ranges::find(transition.variables, index) - transition.variables.begin();
            }
        }
    }
}

std::vector<Turn> AgentView::turns_in(TransitionId transition,
                                      std::span<const Value> binding) const {
    std::vector<Turn> turns;
    for (const auto& [chart, step, index] : entries_[transition]) {
        const auto actor =
            by_index_.find({chart, (index ? binding[*index] : Value::unit()).bits()});
        if (actor != by_index_.end()) {
            turns.push_back({actor->second, step});
        }
    }
    return turns;
}

bool AgentView::is_in(ActorId actor, StateIndex state, const Marking& marking) const {
    const Multiset& tokens = marking[state_places_[chart_of(actor)][state]];
    const Actor& who = actors_[actor];
    if (!who.chart->agent.index) {
        return !tokens.empty();
    }
    const PlaceId first = state_places_[chart_of(actor)][0];
    const bool carries = net_->places[state_places_[chart_of(actor)][state]].colour_set !=
                         net_->places[first].colour_set;
    return std::ranges::any_of(tokens.entries(), [&](const Multiset::Entry& entry) {
        const Value token = colour_of(entry.colour);
        return (carries ? token[0] : token) == who.index;
    });
}

std::vector<StateIndex> AgentView::states_of(ActorId actor, const Marking& marking) const {
    std::vector<StateIndex> states;
    for (StateIndex state = 0; state < actors_[actor].chart->states.size(); ++state) {
        if (is_in(actor, state, marking)) {
            states.push_back(state);
        }
    }
    return states;
}

std::optional<PlaceId> AgentView::place_of_resource(std::size_t resource) const {
    const Resource& written = agents().resources[resource];
    return written.is_preemptible ? std::nullopt : std::optional(places_.at(written.name.text));
}

std::vector<ActorId> AgentView::holders_of(std::size_t resource, const Marking& marking) const {
    std::vector<ActorId> holders;
    for (ActorId actor = 0; actor < actors_.size(); ++actor) {
        const std::vector<ChartState>& states = actors_[actor].chart->states;
        for (StateIndex state = 0; state < states.size(); ++state) {
            if (std::ranges::count(states[state].uses, resource) > 0 &&
                is_in(actor, state, marking)) {
                holders.push_back(actor);
                break;
            }
        }
    }
    return holders;
}

std::optional<ProcessId> AgentView::process_of(ActorId actor) const {
    const auto found =
        std::ranges::find(net_->processes, actors_[actor].name, &PreparedProcess::name);
    return found != net_->processes.end()
               ? std::optional<ProcessId>(found - net_->processes.begin())
               : std::nullopt;
}

std::vector<Standstill> standstills(const AgentView& view, const Marking& marking,
                                    const std::vector<ProcessId>& processes) {
    std::vector<Standstill> found;
    for (ActorId actor = 0; actor < view.actors().size(); ++actor) {
        if (!processes.empty() && std::ranges::count(processes, view.process_of(actor)) == 0) {
            continue;
        }
        const Chart& chart = *view.actors()[actor].chart;
        for (const StateIndex state : view.states_of(actor, marking)) {
            if (chart.states[state].is_final) {
                continue;
            }
            std::vector<std::string>& waits =
                found.emplace_back(Standstill{actor, chart.states[state].name.text, {}}).waits;
            for (const std::size_t step : chart.states[state].steps) {
                std::string wait = wait_text(view, actor, chart.steps[step], marking);
                if (std::ranges::count(waits, wait) == 0) {
                    waits.push_back(std::move(wait));
                }
            }
        }
    }
    return found;
}

SentMessage message_of(const AgentView& view, const std::vector<Turn>& turns, Value label) {
    const auto& [actor, step] = turns.back();
    const Channel& channel = view.agents().channels[step->channel];
    const bool sends = step->role == ChartStep::Role::Sends;
    // A label holds the indices, the address of a message that is being sent, and its arguments.
    std::size_t count = channel.parameters.size() + (sends && channel.address ? 1 : 0);
    for (const Turn& turn : turns) {
        count += view.actors()[turn.actor].chart->agent.index ? 1 : 0;
    }
    const std::span<const Value> parts =
        count > 1 ? label.items() : std::span<const Value>(&label, count);
    std::vector<std::string> arguments;
    for (const Value argument : parts.last(channel.parameters.size())) {
        arguments.push_back(excerpt(argument));
    }
    SentMessage message{channel.name.text, Value::unit()};
    message.text += arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ", "));
    if (channel.address) {
        message.address = sends ? parts[count - arguments.size() - 1] : view.actors()[actor].index;
    }
    return message;
}

} // namespace tinct
