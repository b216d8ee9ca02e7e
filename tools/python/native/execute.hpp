#pragma once

#include "tools/python/native/job.hpp"

namespace tinct::python {

/// Runs the named command. Bad input, or a limit that leaves no result, gives an outcome whose JSON
/// has only `failure`.
Outcome execute(const std::string& command, const Call& call);

} // namespace tinct::python
