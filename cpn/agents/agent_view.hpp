#pragma once

#include "cpn/agents/chart.hpp"
#include "cpn/net/prepared_net.hpp"

namespace tinct {

using ActorId = std::uint32_t;

/// One instance of an agent.
struct Actor {
    /// Such as "Bidder 2".
    std::string name;
    const Chart* chart;
    /// Unit if the agent has no index.
    Value index;
    /// Its position among the instances of its agent.
    std::size_t rank;
};

/// An actor's part in an event.
struct Turn {
    ActorId actor;
    const ChartStep* step;
};

/// Reads the markings and events of a net in terms of the agents that it was made from.
class AgentView {
public:
    explicit AgentView(const PreparedNet& net);

    const AgentNet& agents() const { return *net_->agents; }
    const PreparedNet& net() const { return *net_; }
    const std::vector<Actor>& actors() const { return actors_; }

    /// The sender first. Empty for a transition that is no agent's.
    std::vector<Turn> turns_in(TransitionId transition, std::span<const Value> binding) const;

    bool is_state(PlaceId place) const { return is_state_[place]; }
    bool is_in(ActorId actor, StateIndex state, const Marking& marking) const;
    std::vector<StateIndex> states_of(ActorId actor, const Marking& marking) const;
    /// Nothing for one that can be pre-empted.
    std::optional<PlaceId> place_of_resource(std::size_t resource) const;
    std::vector<ActorId> holders_of(std::size_t resource, const Marking& marking) const;
    /// An actor without transitions has none.
    std::optional<ProcessId> process_of(ActorId actor) const;

private:
    struct Entry {
        std::size_t chart;
        const ChartStep* step;
        std::optional<VariableId> index;
    };

    std::size_t chart_of(ActorId actor) const {
        return actors_[actor].chart - agents().charts.data();
    }

    const PreparedNet* net_;
    std::vector<Actor> actors_;
    std::map<std::pair<std::size_t, std::uint64_t>, ActorId> by_index_;
    std::map<std::string, PlaceId> places_;
    /// By chart and state.
    std::vector<std::vector<PlaceId>> state_places_;
    std::vector<bool> is_state_;
    /// By transition.
    std::vector<std::vector<Entry>> entries_;
};

/// An actor in a state that is not final.
struct Standstill {
    ActorId actor;
    std::string state;
    /// One for each transition that leaves the state.
    std::vector<std::string> waits;
};

/// If processes are given, only of the actors that they stand for.
std::vector<Standstill> standstills(const AgentView& view, const Marking& marking,
                                    const std::vector<ProcessId>& processes = {});

struct SentMessage {
    /// Such as "Order(1, Both)".
    std::string text;
    /// Unit if the channel has no addresses.
    Value address;
};

/// For an event that sends or receives, from its turns and the value of its label.
SentMessage message_of(const AgentView& view, const std::vector<Turn>& turns, Value label);

} // namespace tinct
