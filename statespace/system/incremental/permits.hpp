#pragma once

#include "cpn/firing/binder.hpp"
#include "statespace/system/incremental/token_table.hpp"

#include <random>
#include <set>

namespace tinct {

/// Decides for which transitions the bindings are listed, and shows it by a token for each.
///
/// A transition has no permit while an inhibitor arc holds it back. Nor has it one while it is
/// sampled: where three places hold a hundred colours each, a random step needs one of the million
/// bindings, and not the list. A transition is sampled only while it is known to have a binding.
class Permits {
public:
    Permits(Binder& binder, TokenTable& tokens);

    /// Whether the transition ever loses its permit.
    bool is_needed_by(TransitionId transition) const { return entries_[transition].is_needed; }

    /// Brings the permits up to date with the changes that the table lists.
    void update();
    const std::set<TransitionId>& sampled() const { return sampled_; }

    /// Forgets what it has learnt in the run so far.
    void begin_run();
    /// Until the next run, all bindings are listed.
    void stop_sampling();

private:
    struct Entry {
        bool is_needed = false;
        bool can_be_sampled = false;
        bool is_due = false;
        /// Below so many combinations it is not asked whether sampling would pay.
        double threshold = 0;
    };

    void mark_due(TransitionId transition);
    bool is_inhibited(const PreparedTransition& transition) const;
    bool is_worth_sampling(TransitionId transition);

    const PreparedNet* net_;
    Binder* binder_;
    TokenTable* tokens_;
    std::vector<Entry> entries_;
    std::vector<TransitionId> needing_;
    /// By place, the transitions whose permits depend on it.
    std::vector<std::vector<TransitionId>> dependents_;
    std::vector<TransitionId> due_;
    std::set<TransitionId> sampled_;
    bool allows_sampling_ = true;
    /// Its own, so that it leaves the choices of the run alone. Most runs never need it.
    std::optional<std::mt19937_64> random_;
};

/// Whether the same colours can give the transition other bindings, or other times, another time.
bool has_varying_bindings(const PreparedTransition& transition, const Binder& binder);

} // namespace tinct
