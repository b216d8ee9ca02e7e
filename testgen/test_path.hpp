#pragma once

#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/graph/traces.hpp"

namespace tinct {

/// Where a test stops.
enum class Ending {
    Final,
    Deadlock,
    /// No final or dead marking can be reached from there, as far as the search knows.
    Open,
};

/// A test as a walk in the state graph.
struct TestPath {
    Trace arcs;
    Ending ending = Ending::Open;
};

/// Runs tests on to their end: by a shortest way to a final marking, or else to a deadlock.
class Endings {
public:
    Endings(const StateGraph& graph, const IncomingArcs& incoming, const std::vector<bool>& final);

    TestPath finish(Trace arcs) const;

private:
    void spread(const IncomingArcs& incoming, std::vector<StateId> ends, Ending ending);

    const StateGraph* graph_;
    std::vector<Ending> ending_;
    std::vector<ArcId> next_arc_;
};

} // namespace tinct
