#pragma once

// Finds bindings that are almost enabled, whose labels a test can ask for in order to see them
// refused.
//
// It follows a transition's binding plan as the firing rule does, but lets a number of its steps
// *miss*: a test may fail, a token may be absent. Where the plan draws a token, it also tries
// *substitutes* that are not on the place: the tokens of other places of that colour set, the parts
// of the lists that are there, and the other colours of a small set. So "trolley 2 changes lane" is
// found while that trolley is in a platoon, and no token [t] exists for it.
//
// There can be very many, so it samples. The sample depends on the generator that it is given, and
// on nothing that it remembers.

#include "testgen/conditions/evaluation_cache.hpp"

#include <random>

namespace tinct {

class NearMissFinder {
public:
    /// Of one binding, whatever the tolerance.
    static constexpr unsigned most_misses = 3;

    struct Search {
        TransitionId transition;
        /// If given, only bindings are found that draw this token or a substitute made from it.
        std::optional<Tokens> focus = {};
        /// How many steps of each kind may miss: draws, tests and computed tokens.
        unsigned tolerance = 1;
        /// The most bindings that miss the same steps.
        unsigned quota = 2;
    };

    explicit NearMissFinder(const PreparedNet& net);

    /// Appends complete bindings with a label that can be asked for. They include those that miss
    /// nothing. Whether another binding allows the label is for the caller to see.
    void find(const Search& search, const Marking& marking, std::mt19937_64& random,
              std::vector<Event>& found);

    /// The transitions with an input or an inhibitor on the place.
    const std::vector<TransitionId>& users_of(PlaceId place) const { return users_[place]; }

    /// Whether it binds variables by the tokens of the place.
    bool draws_from(TransitionId transition, PlaceId place) const;

private:
    void follow(std::size_t step);
    void follow_missing(std::size_t step);
    bool may_miss(std::size_t step);
    unsigned& used_quota(std::optional<std::size_t> one_more_miss = {});
    void draw(std::size_t step, const TakeStep& draw);
    void draw_token(std::size_t step, const TakeStep& draw, Value colour);
    void draw_substitute(std::size_t step, const TakeStep& draw, Value colour);
    void draw_parts_of(std::size_t step, const TakeStep& draw, Value list);
    void draw_substitutes(std::size_t step, const TakeStep& draw);
    void match(std::size_t step, const MatchStep& match);
    void try_other_values(std::size_t step, const MatchStep& equation, Value right_value);
    void demand(std::size_t step, const Term& term);
    bool is_there(const Tokens& tokens) const;
    bool bind_examples(const TokenPattern& pattern);
    void complete();
    void add_found();
    void add_other_members();
    bool token_gives_label(Value label);

    template <typename Range, typename Visitor>
    void visit_rotated(const Range& range, const Visitor& visit);

    const PreparedNet& net_;
    EvaluationCache cache_;
    std::vector<std::vector<TransitionId>> users_;
    std::unordered_map<const ColourSet*, std::vector<PlaceId>> places_by_colours_;
    Heap heap_;

    // The search under way.
    Search search_ = {};
    const PreparedTransition* transition_ = nullptr;
    const Marking* marking_ = nullptr;
    std::mt19937_64* random_ = nullptr;
    std::vector<Event>* found_ = nullptr;
    std::optional<std::size_t> focused_step_;
    std::vector<Value> values_;
    std::vector<Tokens> demand_;
    /// The steps that have missed on the way to here.
    std::vector<std::size_t> misses_;
    /// For each set of missing steps: how much of its quota is used.
    std::vector<std::pair<std::uint64_t, unsigned>> used_;
    std::size_t tries_left_ = 0;
};

} // namespace tinct
