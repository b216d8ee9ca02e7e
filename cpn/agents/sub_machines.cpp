// A sub-machine is a macro, as in Lind, "Specifying Agent Interaction Protocols with UML Activity
// Diagrams": its states become the agent's, and it works on the agent's variables.

#include "cpn/agents/chart.hpp"
#include "cpn/source/checkpoint.hpp"
#include "cpn/source/suggestion.hpp"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

constexpr std::size_t most_states_of_an_agent = 10'000;

void choose_initial_state(Agent& agent) {
    if (agent.states.empty()) {
        throw InputError(agent.name.span, agent.name.text + " has no state");
    }
    if (std::ranges::none_of(agent.states, &AgentState::is_initial)) {
        agent.states.front().is_initial = true;
    }
}

/// One use of a sub-machine, by the names that its states get.
struct Call {
    Name state;
    std::vector<Name> initial = {};
    std::vector<Name> final = {};
    std::vector<Name> all = {};
};

class MachineWriter {
public:
    explicit MachineWriter(const std::vector<Agent>& machines) : machines_(machines) {}

    Agent written_out(Agent agent) {
        choose_initial_state(agent);
        std::vector<Edge> inner_edges;
        for (const AgentState& state : std::exchange(agent.states, {})) {
            if (state.machine) {
                redirect(agent.edges, add_machine(state, agent, inner_edges));
            } else {
                agent.states.push_back(state);
            }
            if (agent.states.size() > most_states_of_an_agent) {
                throw InputError(agent.name.span, "this has more than 10,000 states");
            }
        }
        std::ranges::move(inner_edges, std::back_inserter(agent.edges));
        return agent;
    }

private:
    Agent machine_named(const Name& name) {
        const auto found = std::ranges::find_if(
            machines_, [&](const Agent& machine) { return machine.name.text == name.text; });
        if (found == machines_.end()) {
            throw unknown_name("machine", name, names_of(machines_));
        }
        constexpr std::size_t deepest = 100;
        if (!open_.insert(name.text).second || open_.size() > deepest) {
            throw InputError(name.span, "this machine contains itself, or lies more than 100 deep");
        }
        Agent machine = written_out(*found);
        open_.erase(name.text);
        return machine;
    }

    Call add_machine(const AgentState& caller, Agent& agent, std::vector<Edge>& edges) {
        Agent machine = machine_named(*caller.machine);
        const std::string prefix = caller.name.text + ".";
        Call call{caller.name};
        for (AgentState& state : machine.states) {
            checkpoint();
            state.name.text.insert(0, prefix);
            call.all.push_back(state.name);
            if (state.is_initial) {
                call.initial.push_back(state.name);
            }
            if (state.is_final) {
                call.final.push_back(state.name);
            }
            state.is_initial = state.is_initial && caller.is_initial;
            state.is_final = state.is_final && caller.is_final;
            std::ranges::copy(caller.uses, std::back_inserter(state.uses));
            agent.states.push_back(std::move(state));
        }
        const auto is_fork = [](const Edge& edge) {
            return edge.to.size() > 1;
        };
        if (call.initial.size() > 1 || std::ranges::any_of(machine.edges, is_fork)) {
            call.all.clear();
        }
        for (Edge& edge : machine.edges) {
            for (std::vector<Name>* ends : {&edge.from, &edge.to}) {
                for (Name& end : *ends) {
                    end.text.insert(0, prefix);
                }
            }
            edges.push_back(std::move(edge));
        }
        return call;
    }

    /// Without a trigger a transition leaves from a final state, and with one from any.
    static void redirect(std::vector<Edge>& edges, const Call& call) {
        for (Edge& edge : std::exchange(edges, {})) {
            const auto is_call = [&](const Name& name) {
                return name.text == call.state.text;
            };
            if (std::erase_if(edge.to, is_call) > 0) {
                std::ranges::copy(call.initial, std::back_inserter(edge.to));
            }
            if (std::erase_if(edge.from, is_call) == 0) {
                edges.push_back(std::move(edge));
                continue;
            }
            const bool interrupts = !edge.condition.has_trigger_of({});
            const std::vector<Name>& exits = interrupts ? call.all : call.final;
            if (exits.empty()) {
                throw InputError(edge.span, interrupts
                                                ? "a machine that forks cannot be interrupted"
                                                : "the machine has no final state to leave from");
            }
            for (const Name& exit : exits) {
                edges.emplace_back(edge).from.push_back(exit);
            }
        }
    }

    const std::vector<Agent>& machines_;
    std::set<std::string> open_;
};

} // namespace

Agent with_machines_written_out(Agent agent, const std::vector<Agent>& machines) {
    return MachineWriter(machines).written_out(std::move(agent));
}

} // namespace tinct
