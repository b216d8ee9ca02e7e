#pragma once

// Makes a net's text mean the same in a .tinct file and in CPN Tools.

#include "cpn/prepare/configuration.hpp"

namespace tinct {

/// Points the declarations and inscriptions at text with the parentheses that either dialect needs.
/// Writers copy that text. Returns the selection's configuration, whose values are edited likewise.
Configuration disambiguate(Net& net, const Selection& selection);

/// Where a `var` and a later value share a name, CPN Tools takes the variable and format 1 the
/// value. This declares such a variable last, or refuses a net in which it is hidden.
void settle_hidden_variables(Net& net);

} // namespace tinct
