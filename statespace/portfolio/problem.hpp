#pragma once

#include "statespace/check/query.hpp"
#include "statespace/structure/reduction.hpp"
#include "statespace/structure/target.hpp"
#include "statespace/symbolic/fusion.hpp"

namespace tinct {

/// The position of a query. One more question follows the last query: whether a marking can be
/// reached in which an inscription fails.
using QuestionId = std::size_t;

/// Some queries, in terms of the unfolding of their net.
class Problem {
public:
    Problem(Unfolding unfolding, const std::vector<Query>& queries);

    const Unfolding& unfolding() const { return unfolding_; }

    /// Null unless the question is a query of that kind.
    template <typename Kind>
    const Kind* query_if(QuestionId question) const {
        return question < queries_.size() ? std::get_if<Kind>(&queries_[question]) : nullptr;
    }
    std::size_t query_count() const { return queries_.size(); }

    /// Throws `Inapplicable` unless a marking is sought, and that could be put into those terms.
    const PtTarget& target(QuestionId question) const;
    /// The same for a bound, whose number is the condition's sum less the condition's bound.
    const PtCondition& number(QuestionId question) const;
    /// Why a query could not be put into those terms. Empty if it could, or need not be.
    std::string obstacle_to(QuestionId question) const;
    bool has_targets() const { return reduction_.has_value(); }
    /// It serves all the targets and numbers.
    const Reduction& reduction() const { return reduction_.value(); }
    /// The events of a run of the reduced net to a target.
    std::vector<Event> events_of(const FiringSequence& run, QuestionId question) const;

    /// Null unless a count is asked for.
    const Fusion* fusion() const { return fusion_ ? &*fusion_ : nullptr; }
    /// With all markings and arcs. Null unless some query is about runs.
    const Reduction* exact_reduction() const { return exact_ ? &*exact_ : nullptr; }

private:
    const PtTarget& translation_of(QuestionId question) const;

    Unfolding unfolding_;
    std::vector<Query> queries_;
    std::vector<std::variant<PtTarget, Inapplicable>> targets_;
    std::optional<Reduction> exact_;
    std::optional<Reduction> reduction_;
    std::optional<Fusion> fusion_;
};

} // namespace tinct
