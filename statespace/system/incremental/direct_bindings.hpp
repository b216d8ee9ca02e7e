#pragma once

// Bindings that are found in the marking as it is, and are not remembered.

#include "cpn/firing/binder.hpp"
#include "statespace/system/incremental/token_table.hpp"

#include <random>

namespace tinct {

/// All that have their tokens, for a transition whose inscriptions may answer differently each
/// time.
std::vector<Candidate> list_bindings(TransitionId transition, Binder& binder, TokenTable& tokens);

/// In how many ways one colour can be picked for each draw of the transition's plan.
double count_combinations(const PreparedTransition& transition, const TokenTable& tokens);

/// Picks one such combination, each with the same chance, and gives its binding if it has its
/// tokens. The plan must enumerate nothing, so that there is at most one.
std::optional<Candidate> sample_binding(TransitionId transition, Binder& binder, TokenTable& tokens,
                                        std::mt19937_64& random);

} // namespace tinct
