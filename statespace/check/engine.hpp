#pragma once

#include "statespace/check/query.hpp"
#include "statespace/search/explore.hpp"
#include "statespace/symbolic/exact_count.hpp"

namespace tinct {

/// What of the state space an engine is sure to take into account, unless it meets a limit. Each
/// includes those before it.
enum class Preserves { Nothing, Deadlocks, Markings, Arcs };

struct Verdict {
    /// Nothing if a limit came first, and for a count or a bound.
    std::optional<bool> holds;
    /// A counterexample or a witness, where one run can show the answer.
    std::optional<Run> evidence = {};
    /// The premises of leads-to that hold in no marking.
    std::vector<Span> idle_premises = {};
    /// For a `CountQuery`: what an explicit search has met, or else what a symbolic one has found.
    std::optional<StateCount> count = {};
    std::optional<ExactCount> exact_count = {};
    /// The name of the engine or of the method that has decided it. Empty as long as none has.
    std::string_view method = {};
    /// Those that a proof by invariants rests on, as text.
    std::vector<std::string> invariants = {};
    std::optional<std::int64_t> bound = {};
    /// Where a bound is not known: the best value that a search has met.
    std::optional<std::int64_t> bound_so_far = {};
    /// Whether there may be a run to show it that would have taken too long to find.
    bool lacks_evidence = false;

    bool is_decided() const {
        return holds.has_value() || bound || exact_count || (count && count->limit == Limit::None);
    }
};

struct Answers {
    /// By query.
    std::vector<Verdict> verdicts;
    /// The most that a search has met.
    std::uint64_t states = 0;
    /// What has left some query undecided.
    Limit limit = Limit::None;
    std::vector<Growth> growth = {};
    std::uint64_t walks = 0;
    std::uint64_t walked_steps = 0;
    /// If some query is undecided, why methods have given up before any limit.
    std::vector<std::string> ruled_out = {};
};

/// One method of answering queries about one net.
class Engine {
public:
    virtual ~Engine() = default;

    virtual std::string_view name() const = 0;
    virtual Preserves preserves() const = 0;
    /// Whether the method applies to such a query, in this net.
    virtual bool accepts(const Query& query) const = 0;

    /// It must accept all the queries, which may share their search.
    ///
    /// A run speaks for itself. Any other verdict is about the whole state space, and one that goes
    /// beyond what the engine preserves is a fault of ours, and is thrown as such.
    Answers answer(const std::vector<Query>& queries, Context& context) const;

private:
    virtual Answers search(const std::vector<Query>& queries, Context& context) const = 0;
};

/// Gives each engine those queries that it accepts and that are still undecided. It stops at the
/// first limit, so the leanest engine should come first. The limit of the earlier answers no longer
/// counts.
Answers answer_in_turn(const std::vector<const Engine*>& engines, const std::vector<Query>& queries,
                       Context& context, Answers answers);

} // namespace tinct
