#include "tools/render/html/agent_data.hpp"

#include <algorithm>

namespace tinct {
namespace {

void write_chart_state(JsonWriter& json, const Chart& chart, StateIndex index) {
    const ChartState& state = chart.states[index];
    json.begin_object();
    json.key("name").string(state.name.text);
    json.key("place").string(chart.place_of(index));
    json.key("carries").boolean(!state.carried.empty());
    if (state.within) {
        json.key("within").number(*state.within);
    }
    json.end();
}

void write_chart_step(JsonWriter& json, const AgentNet& agents, const Chart& chart,
                      const ChartStep& step) {
    json.begin_object();
    json.key("edge").number(step.edge);
    json.key("from").string(chart.names_of(step.from));
    json.key("to").string(chart.names_of(step.to));
    if (step.role != ChartStep::Role::Alone) {
        json.key("verb").string(step.role == ChartStep::Role::Sends ? "sends" : "receives");
        json.key("channel").string(agents.channels[step.channel].name.text);
        json.key("parameters").number(agents.channels[step.channel].parameters.size());
        json.key("hasAddress")
            .boolean(step.role == ChartStep::Role::Sends && agents.channels[step.channel].address);
    }
    json.end();
}

} // namespace

void write_charts(JsonWriter& json, const AgentNet& agents) {
    json.begin_array();
    for (const Chart& chart : agents.charts) {
        json.begin_object();
        json.key("name").string(chart.agent.name.text);
        json.key("isIndexed").boolean(chart.agent.index.has_value());
        json.key("states").begin_array();
        for (StateIndex state = 0; state < chart.states.size(); ++state) {
            write_chart_state(json, chart, state);
        }
        json.end();
        json.key("steps").begin_array();
        for (const ChartStep& step : chart.steps) {
            write_chart_step(json, agents, chart, step);
        }
        json.end().end();
    }
    json.end();
}

void write_turns(JsonWriter& json, const AgentNet& agents, const SuiteStep& step) {
    json.begin_array();
    if (const auto found = agents.participants.find(step.transition);
        found != agents.participants.end()) {
        for (const Participant& participant : found->second) {
            const auto index =
                std::ranges::find(step.binding, participant.index, &BindingText::value_type::first);
            json.begin_array().number(participant.chart).number(participant.step);
            json.string(index != step.binding.end() ? index->second : "").end();
        }
    }
    json.end();
}

} // namespace tinct
