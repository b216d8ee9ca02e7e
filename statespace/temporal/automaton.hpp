#pragma once

#include "statespace/temporal/normal_form.hpp"

#include <deque>

namespace tinct {

using AutomatonState = std::uint32_t;

/// Some of the untils of a formula, each of which promises that its second operand will come true.
using Promises = std::bitset<most_atoms>;

/// Accepts the runs that violate a formula of LTL. It is the tableau of Couvreur, "On-the-fly
/// Verification of Linear Temporal Logic": a state is a set of formulas that must hold from now on,
/// and a run is accepted unless it postpones some promise for ever. Edges that others make
/// needless are dropped as in Gastin and Oddoux, "Fast LTL to Büchi Automata Translation".
///
/// Unlike theirs, its edges are made on demand and for known values of the atoms. So a formula with
/// many atoms does not cost an edge for each of their combinations.
class Automaton {
public:
    struct Edge {
        /// What it needs beyond the values that were known.
        Literals condition;
        AutomatonState target;
        Promises postponed;
    };

    static constexpr AutomatonState initial = 0;

    /// The formula must outlive it.
    explicit Automaton(const PreparedFormula& ltl);

    const Atoms& atoms() const { return atoms_; }
    const Promises& promises() const { return promises_; }
    /// So far.
    std::size_t state_count() const { return states_.size(); }
    /// Whether the formula has failed for good in that state.
    bool accepts_all(AutomatonState state) const { return states_[state].empty(); }
    /// How many promises a run in that state has yet to keep.
    std::size_t open_promises(AutomatonState state) const;

    /// Throws an `InputError` if there are too many.
    std::vector<Edge> edges_of(AutomatonState state, const Literals& known);

private:
    using PartId = NegationNormalForm::PartId;
    /// In rising order.
    using Parts = std::vector<PartId>;

    /// One way to make some parts true.
    struct Way {
        Literals now = {};
        Parts next = {};
        Promises postponed = {};
    };
    using Ways = std::vector<Way>;

    const Ways& ways_for(PartId part);
    Ways find_ways(PartId id);
    Ways both(const Ways& lefts, const Ways& rights) const;
    Ways either(Ways lefts, const Ways& rights) const;
    void add_way(Ways& ways, Way way) const;
    void add_conjuncts(PartId part, Parts& parts) const;
    AutomatonState state_with(Parts parts);

    Span span_;
    Atoms atoms_;
    NegationNormalForm form_;
    /// For each until, its promise.
    std::map<PartId, std::size_t> promise_of_;
    Promises promises_;
    std::deque<Parts> states_;
    std::map<Parts, AutomatonState> state_ids_;

    // Of the call of `edges_of` that is under way.
    Literals known_;
    std::map<PartId, Ways> ways_;
};

} // namespace tinct
