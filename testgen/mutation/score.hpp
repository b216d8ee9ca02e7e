#pragma once

#include "testgen/execute/runner/test_model.hpp"
#include "testgen/mutation/mutations.hpp"

#include "statespace/search/search_options.hpp"
#include <deque>

namespace tinct {

enum class MutantStatus {
    /// A limit ended the work before its turn.
    NotTried,
    /// It is no net: it fails the type check, or leaves a variable unbound.
    Stillborn,
    Killed,
    /// Another test would kill it.
    Survived,
    /// It only allows more than the original, so it takes a negative test.
    Permissive,
    /// It only adds events that the original never has, and so no test asks for.
    Foreign,
    /// The suite does not kill it, and it is unknown whether any test can.
    Undecided,
    /// No test can tell it from the original, in the variants of the suite.
    Equivalent,
};

struct Mutant {
    Mutation mutation;
    MutantStatus status = MutantStatus::NotTried;
    /// A test that kills it.
    std::string killer = {};
    /// For a survivor: where it shows, and the steps of a shortest test for it.
    std::string variant = {};
    std::vector<std::string> steps = {};
};

struct MutationScore {
    /// In the order of the source.
    std::vector<Mutant> mutants;
    Limit limit = Limit::None;

    std::size_t count(MutantStatus status) const;
    /// Those that count toward the score: the killed and all survivors but the equivalent.
    std::size_t counted() const;
};

/// Replays the tests on each mutant.
MutationScore score_by_mutation(const Net& net, const std::deque<TestModel>& test_models,
                                const SearchOptions& search, Context& context);

} // namespace tinct
