#pragma once

#include "cpn/firing/run.hpp"
#include "statespace/check/ctl.hpp"

namespace tinct {

/// A run that shows why the formula is true, or false, in the initial marking, as far as one run
/// can. Nothing where the reason lies in all runs.
std::optional<Run> find_evidence(const PreparedFormula& formula, CtlChecker& checker);

} // namespace tinct
