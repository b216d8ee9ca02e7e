#pragma once

#include "statespace/temporal/automaton.hpp"

#include <set>

namespace tinct {

/// In rising order.
using Constraints = std::vector<ConstraintId>;

/// What keeps some states and arcs, if a run goes through them again and again, from being fair
/// and from keeping its promises.
class Obligations {
public:
    Obligations(const PreparedNet& net, const Promises& promises)
        : net_(&net), postponed_(promises) {}

    void add_state(const Constraints& enabled) {
        ++states_;
        for (const ConstraintId constraint : enabled) {
            ++times_enabled_[constraint];
        }
    }

    void add_arc(const Constraints& met, const Promises& postponed) {
        met_.insert(met.begin(), met.end());
        postponed_ &= postponed;
    }

    /// The promises that every arc has postponed.
    const Promises& postponed() const { return postponed_; }

    Constraints neglected() const {
        Constraints neglected;
        for (const auto& [constraint, times] : times_enabled_) {
            if (!met_.contains(constraint) && (is_strong(constraint) || times == states_)) {
                neglected.push_back(constraint);
            }
        }
        return neglected;
    }

    bool are_met() const { return postponed_.none() && neglected().empty(); }
    bool is_strong(ConstraintId constraint) const { return net_->fairness[constraint].is_strong; }

private:
    const PreparedNet* net_;
    std::size_t states_ = 0;
    std::map<ConstraintId, std::size_t> times_enabled_;
    std::set<ConstraintId> met_;
    Promises postponed_;
};

} // namespace tinct
