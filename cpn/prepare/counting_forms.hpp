#pragma once

#include "cpn/ml/environment.hpp"
#include "cpn/net/counting_form.hpp"

namespace tinct {

using PartCompiler = std::function<Predicate(const Expression&)>;

/// Of a checked condition that is pure, and whose only inputs are places.
CountingForm counting_form_of(const Expression& condition, Environment& environment,
                              const PartCompiler& compile);
/// That such an integer is at most zero. Nothing unless it is a sum over the tokens.
std::optional<CountingForm> linear_form_of(const Expression& number, Environment& environment,
                                           const PartCompiler& compile);

} // namespace tinct
