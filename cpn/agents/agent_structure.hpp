#pragma once

#include "cpn/agents/agent_view.hpp"

namespace tinct {

/// The net with the parameters that `AgentStructure` reads.
Net with_questions(Net net);

/// What is known of each actor without running the net, which must be one `with_questions`.
class AgentStructure {
public:
    explicit AgentStructure(const AgentView& view);

    const AgentView& view() const { return view_; }
    const Chart& chart(ActorId actor) const { return *view_.actors()[actor].chart; }

    /// Those that its guards do not rule out and that it can come to, in the order of the chart.
    const std::vector<const ChartStep*>& steps(ActorId actor) const { return steps_[actor]; }
    std::vector<const ChartStep*> steps_from(ActorId actor, StateIndex state) const;
    /// All that it can come to from these states.
    std::vector<const ChartStep*> steps_after(ActorId actor, std::vector<StateIndex> states) const;

    /// False only if the message is known to go to another.
    bool may_reach(ActorId sender, const ChartStep& step, ActorId receiver) const;
    /// How long it stays in the state.
    double time(ActorId actor, StateIndex state) const;
    std::uint64_t capacity(std::size_t resource) const;

private:
    Value answer(ActorId actor, std::size_t question) const;

    const AgentView& view_;
    std::vector<std::vector<Value>> answers_;
    std::vector<std::vector<const ChartStep*>> steps_;
};

} // namespace tinct
