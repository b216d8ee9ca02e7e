#pragma once

// Markings and traces, as text and as JSON.

#include "statespace/graph/traces.hpp"
#include "tools/output/json.hpp"

namespace tinct {

/// The places that hold tokens, with one line for each colour where they do not fit on one.
std::string marking_text(const PreparedNet& net, const Marking& marking);
Json marking_json(const PreparedNet& net, const Marking& marking);

/// The numbered labels of the steps.
std::string trace_text(const StateGraph& graph, const Trace& trace);
Json trace_json(const StateGraph& graph, const Trace& trace);

} // namespace tinct
