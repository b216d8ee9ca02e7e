#pragma once

#include "statespace/portfolio/problem.hpp"
#include "statespace/symbolic/exact_count.hpp"
#include "statespace/symbolic/variable_order.hpp"
#include "statespace/temporal/lasso.hpp"

namespace tinct {

/// The answer to a question. Where a marking is sought, one without a witness says that none can
/// be reached.
struct Solution {
    std::string_view method;
    std::optional<Lasso> witness = {};
    std::optional<ExactCount> count = {};
    std::vector<std::string> invariants = {};
    std::optional<std::int64_t> bound = {};
    // For a query about runs, as in a `Verdict`.
    std::optional<bool> holds = {};
    std::vector<Span> idle_premises = {};
    bool lacks_evidence = false;
    /// Otherwise a proof counts only once it is known that no inscription can fail.
    bool needs_no_unfolding = false;

    bool may_have_run() const { return witness.has_value() || holds.has_value() || bound; }
    bool answer() const { return holds.value_or(witness.has_value() || bound); }
};

/// One way to answer questions, which works in turns. Its functions may throw `Effort::Spent`, and
/// are then called again in the next turn. They throw `Inapplicable` to give up.
class SearchMethod {
public:
    struct Traits {
        /// Its turns are so much longer than the usual one.
        double share = 1;
        /// Whether it goes by the clock, and not by its effort. It then gives no witness.
        bool uses_wall_time = false;
        /// Whether it comes to an end, if only for lack of memory.
        bool is_exhaustive = true;
        /// Such methods do the same in different ways, and have most of their work after they are
        /// prepared. So only the first ones to get that far go on.
        bool has_alternatives = false;
    };

    explicit SearchMethod(Traits traits) : traits_(traits) {}
    virtual ~SearchMethod() = default;

    const Traits& traits() const { return traits_; }

    /// The work that serves all questions.
    virtual void prepare(Effort& /*effort*/) {}
    virtual std::optional<Solution> solve(QuestionId question, Effort& effort) = 0;
    /// The net has at least so many.
    virtual double markings_so_far() const { return 0; }

private:
    Traits traits_;
};

using MethodPointer = std::unique_ptr<SearchMethod>;

// What each is given must outlive it.

/// They need no unfolding, and only ever find a witness.
MethodPointer walks_for(const PreparedNet& net, const std::vector<Query>& queries,
                        std::uint64_t seed);
/// For LTL. It needs no unfolding either.
MethodPointer product_search_for(const PreparedNet& net, const std::vector<Query>& queries);
/// Only the invariants of the unreduced net are those of the user's.
MethodPointer state_equation_for(const Problem& problem, bool is_reduced);
MethodPointer stubborn_search_for(const Problem& problem);
MethodPointer symbolic_search_for(const Problem& problem, const OrderStyle& style, double share);
MethodPointer symbolic_count_for(const Problem& problem, const OrderStyle& style, double share,
                                 bool wants_bounds);
MethodPointer symbolic_checker_for(const Problem& problem, const OrderStyle& style, double share);

/// Throws `Inapplicable`, for a method that fires whatever has its tokens.
void require_equal_priorities(const Problem& problem);
/// The different tokens of the initial marking, by which the cost of a state grows.
std::size_t initial_colours(const PreparedNet& net);

} // namespace tinct
