#pragma once

#include "statespace/structure/effort.hpp"
#include "statespace/temporal/lasso.hpp"
#include "statespace/temporal/product.hpp"

#include <random>

namespace tinct {

/// Checks a formula of LTL on the fly. It expands the product bit by bit, and each time that has
/// doubled it looks for a fair cycle in what it has. So a counterexample costs about as much as the
/// part of the product in which it lies, and strong fairness needs no automaton.
///
/// It begins breadth-first, which gives the shortest lassos. A large net has its cycles far from
/// the start, so later most states are expanded along paths that are chosen to come round.
class LassoSearch {
public:
    /// The formula must outlive it.
    LassoSearch(AnyTransitionSystem system, const PreparedFormula& ltl)
        : product_(std::move(system), ltl) {}

    /// Expands at least one state, and tells whether the formula is decided. An error of the net
    /// is thrown with a trace.
    bool advance(Effort& effort);
    /// For when no more states may be expanded: whether those so far decide it.
    bool conclude();

    /// Once it is decided. Nothing if the formula holds.
    const std::optional<Lasso>& counterexample() const { return counterexample_; }

private:
    /// How a path picks its events.
    enum class PathTactic {
        /// By one order of the events, so that the same state leads to the same step.
        FixedOrder,
        /// The one that has not occurred for longest, which is fair.
        LongestWait,
        Random,
    };

    struct GuidedPath {
        StateId here = initial_state;
        std::uint64_t seed = 0;
        PathTactic tactic = PathTactic::FixedOrder;
        /// It begins with so many random steps.
        std::size_t random_steps = 0;
        std::size_t steps = 0;
        std::size_t most_steps = 0;
        /// By state, how often the path has come there.
        std::unordered_map<StateId, unsigned> visits = {};
        /// By event, the step in which it last occurred.
        std::unordered_map<EventId, std::size_t> last_steps = {};
    };

    void expand(StateId state, Effort& effort);
    void step_on_path(Effort& effort);
    void begin_path();
    ArcId choose_on_path();
    bool is_decided() const;
    void look_for_cycle();
    ArcPath path_to(const std::function<bool(StateId)>& is_end);
    std::vector<Event> events_along(const ArcPath& path) const;

    Product product_;
    std::optional<Lasso> counterexample_;
    /// All states before this one are expanded.
    StateId first_unexpanded_ = 0;
    std::size_t arcs_at_next_look_ = 256;
    std::size_t work_in_breadth_ = 0;
    std::size_t work_on_paths_ = 0;
    std::mt19937_64 random_;
    std::size_t paths_ = 0;
    GuidedPath path_;
};

} // namespace tinct
