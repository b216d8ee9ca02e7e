#pragma once

#include "cpn/agents/vocabulary.hpp"

namespace tinct {

/// What all parts of the translation share.
struct Translation {
    const AgentModel& model;
    AgentNet agents;
    Vocabulary vocabulary;

    /// The index of the agent, if it has one, and then the parts.
    Name colours_with_index(const Chart& chart, std::vector<Name> parts);
    /// Those of the parameters that the state carries which are no constants.
    std::vector<CarriedParameter> carried_by(const Chart& chart, StateIndex state) const;
    /// Where a broadcast waits for the instances of one agent.
    std::string inbox_of(const Chart& chart, const Channel& channel) const;
    bool listens(const Chart& chart, std::size_t channel) const;
};

/// The transition of the net for one step, or for a sender's and a receiver's. It fills in the
/// participants' indices.
Fragment transition_for(const std::string& name, std::vector<Participant>& participants,
                        Translation& translation);

/// The transition by which an agent that is not listening misses a broadcast.
Fragment miss_for(const std::string& name, const Chart& chart, const Channel& channel,
                  Translation& translation);

} // namespace tinct
