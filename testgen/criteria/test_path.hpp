#pragma once

#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/graph/traces.hpp"

namespace tinct {

/// Where a test stops, from the best to the worst.
enum class Ending {
    Final,
    Deadlock,
    /// Neither. Unless tests are open-ended, the search knows no way from there to either.
    Open,
};

/// A test as a walk in the state graph.
struct TestPath {
    ArcPath arcs;
    Ending ending = Ending::Open;
    /// For a test that comes from an older suite, its position there.
    std::uint32_t origin = none;
};

using TestPaths = std::vector<TestPath>;

std::uint64_t count_steps(const TestPaths& tests);

/// Runs tests on to their end: by a shortest way to a final marking, or else to a deadlock.
class Endings {
public:
    /// Open-ended tests do not run on.
    Endings(const StateGraph& graph, const IncomingArcs& incoming, const std::vector<bool>& final,
            bool open_ended);

    TestPath finish(ArcPath arcs) const;
    /// The steps that `finish` adds to a walk that has come to this state.
    std::uint32_t distance(StateId state) const { return distances_[state]; }
    /// Lower for the states from which tests end better.
    int rank(StateId state) const { return open_ended_ ? 0 : static_cast<int>(ending_[state]); }

private:
    void spread(const IncomingArcs& incoming, std::vector<StateId> ends, Ending ending);

    const StateGraph* graph_;
    bool open_ended_;
    std::vector<Ending> ending_;
    std::vector<ArcId> next_arc_;
    std::vector<std::uint32_t> distances_;
};

} // namespace tinct
