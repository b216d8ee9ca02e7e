#pragma once

// The statements of the text format that say what a net is meant to do. Each function reads what
// follows the statement's word.

#include "cpn/net/language/words.hpp"
#include "cpn/net/net.hpp"

namespace tinct {

Goal read_goal(Cursor& cursor, Parser& parser);
Process read_process(Cursor& cursor, Parser& parser);
Property read_property(Cursor& cursor, Parser& parser);
Observation read_observation(Cursor& cursor, Parser& parser, const FreeWords& free);
Measure read_measure(Cursor& cursor, Parser& parser);
std::vector<Goal::Case> read_events(Cursor& cursor, Parser& parser);

/// Whether such a statement comes next, or what is likely an attempt at one.
bool at_fairness(const Cursor& cursor);
/// It reads the statement's words too.
std::vector<FairnessDeclaration> read_fairness(Cursor& cursor, Parser& parser);

/// A whole source, such as an option's value.
Goal read_goal(const SourcePointer& source, Fixities fixities);
Observation read_observation(const SourcePointer& source, const Net& net);
std::vector<Goal::Case> read_events(const SourcePointer& source, Fixities fixities);
std::vector<FairnessDeclaration> read_fairness(const SourcePointer& source, Fixities fixities);
/// The formula is its own name.
Property read_query(const SourcePointer& source, Fixities fixities);

} // namespace tinct
