#pragma once

#include "statespace/temporal/atoms.hpp"

namespace tinct {

/// The values of the atoms at each position of one run.
struct RunValues {
    std::vector<Literals> positions;
    /// The position that follows the last. Without one, anything may follow.
    std::optional<std::size_t> loop = {};
};

/// Whether the formula is false of the run, whatever the values are that it leaves open.
bool violates(const RunValues& run, const PreparedFormula& ltl, const Atoms& atoms);

} // namespace tinct
