#pragma once

#include "cpn/ml/runtime/program.hpp"
#include "cpn/ml/syntax/tree.hpp"

namespace tinct {

/// Compiles a checked expression. `inputs` lists the net variables or places that it may read, by
/// `Meaning::index`, in the order in which `Machine::evaluate` will be given their values.
CodeId compile(Program& program, const Expression& expression,
               std::span<const std::uint32_t> inputs = {});

} // namespace tinct
