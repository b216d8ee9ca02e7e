#pragma once

#include "cpn/prepare/inscription.hpp"

namespace tinct {

struct ArcSummand {
    PlaceId place;
    Summand summand;
    std::string title;
};

/// Orders a transition's input arcs and guard into the steps that find its bindings, and sets its
/// `plan` and `slots`. The initial marking hints at which places hold few tokens.
void plan_bindings(PreparedTransition& transition, const std::vector<ArcSummand>& inputs,
                   const std::vector<Expression>& conditions, const InscriptionCompiler& compiler,
                   const Marking& initial_marking);

} // namespace tinct
