#pragma once

#include <cstdint>
#include <string_view>

namespace tinct {

/// How far a job has come.
struct Progress {
    enum class Activity {
        /// `done` states, with `other` arcs.
        Exploring,
        /// `done` steps.
        Walking,
        /// `done` random runs.
        Sampling,
        /// `done` of `all` items are covered.
        Generating,
        Replaying,
        /// `done` of `all` mutants.
        Mutating,
        /// `done` of `all` tests, of which `other` have not passed.
        Testing,
        /// Work that has no measure. `phase` names it.
        Phase,
    };

    Activity activity;
    std::uint64_t done = 0;
    std::uint64_t all = 0;
    std::uint64_t other = 0;
    std::string_view phase = {};

    static Progress of_phase(std::string_view name) { return {Activity::Phase, 0, 0, 0, name}; }
};

} // namespace tinct
