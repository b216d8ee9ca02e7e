#pragma once

#include "statespace/search/explore.hpp"

namespace tinct {

struct Verdict {
    /// Nothing if a limit came first.
    std::optional<bool> holds;
    /// A counterexample or a witness, where one run can show the answer.
    std::optional<Run> evidence = {};
    /// The premises of leads-to that hold in no marking.
    std::vector<Span> idle_premises = {};
};

struct Verification {
    /// By property of the net.
    std::vector<Verdict> verdicts;
    /// The most that a search has met.
    std::uint64_t states = 0;
    Limit limit = Limit::None;
    std::vector<Growth> growth = {};
};

/// Invariants and reachability are checked on the fly, and the other properties on the whole graph.
Verification verify(const NetPointer& net, const SearchOptions& options, Context& context);

} // namespace tinct
