#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// One small fault that can be put into a net.
struct Mutation {
    enum class Kind {
        GuardNegated,
        ConditionDropped,
        ComparisonShifted,
        ConstantShifted,
        ArcDropped,
        BranchesSwapped,
    };

    Kind kind;
    Span span;
    /// Such as "'<' becomes '<='".
    std::string description;
};

/// Such as "guard-negated".
std::string_view to_string(Mutation::Kind kind);

/// Those of the transitions, and of the functions and values that they use, but not of parameters.
std::vector<Mutation> mutations_of(Net net);

/// The net with the mutation at this position among `mutations_of`.
Net mutated(Net net, std::size_t position);

} // namespace tinct
