#pragma once

#include "testgen/criteria/figures.hpp"

namespace tinct {

/// The figures of one part of a suite.
struct VariantFigures {
    std::string variant;
    SuiteFigures figures;
};

SuiteFigures sum_of(const std::vector<VariantFigures>& parts);

} // namespace tinct
