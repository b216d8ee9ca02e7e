#pragma once

#include "statespace/portfolio/portfolio.hpp"

namespace tinct {

/// Its verdicts are by property of the net.
using Verification = Answers;

/// The properties share their searches.
Verification verify(const NetPointer& net, const SearchOptions& options, Context& context,
                    EngineChoice engine = EngineChoice::Auto);

} // namespace tinct
