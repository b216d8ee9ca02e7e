#include "testgen/api/common/variant_figures.hpp"

#include <algorithm>

namespace tinct {

SuiteFigures sum_of(const std::vector<VariantFigures>& parts) {
    std::vector<SuiteFigures> figures;
    std::ranges::transform(parts, std::back_inserter(figures), &VariantFigures::figures);
    return sum_of(figures);
}

} // namespace tinct
