#pragma once

#include "cpn/formats/pnml/graph.hpp"

namespace tinct {

/// The number of tokens on each marked place, by the place's position. All others are empty.
using FinalMarking = std::map<std::size_t, std::int64_t>;

/// Those of <finalmarkings>, and the one that the places' own <finalMarking> labels make up.
std::set<FinalMarking> take_final_markings(const PnmlGraph& graph, DiagnosticList& diagnostics);

/// CPN ML for "the marking is exactly one of these". It uses `size` and the names of the places.
std::string final_condition(const std::set<FinalMarking>& markings,
                            const std::vector<std::string>& places);

} // namespace tinct
