#pragma once

#include "cpn/formats/pnml/graph.hpp"

namespace tinct {

/// Goes through every element and attribute that the reader has left on the file's objects. One
/// that changes behaviour is an error, and one that is not known a warning. Only those that are
/// known to mean nothing pass in silence.
void report_unread_labels(const PnmlGraph& graph, DiagnosticList& diagnostics);

} // namespace tinct
