#pragma once

#include "cpn/formats/pnml/graph.hpp"

namespace tinct {

/// For each transition, how many levels of urgency lie below its own. As in a generalised
/// stochastic Petri net, immediate transitions go before timed ones, and among the immediate ones
/// the highest priority goes first. Only PIPE's labels are read, since tools disagree on the
/// direction of a bare <priority>.
std::vector<std::size_t> take_priorities(const PnmlGraph& graph, DiagnosticList& diagnostics);

} // namespace tinct
