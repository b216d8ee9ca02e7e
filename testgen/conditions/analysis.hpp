#pragma once

// Finds the facets that an attempt shows.
//
// A condition counts only where it *decides*: the inscription is evaluated again with the
// condition forced to its other outcome, and gives something else. So a fault in the condition
// would show in this very step. That is the idea of modified condition/decision coverage (Chilenski
// and Miller, "Applicability of Modified Condition/Decision Coverage to Software Testing"), carried
// through calls and into arcs.

#include "testgen/conditions/reasons.hpp"

namespace tinct {

/// How near a comparison has come to its boundary.
struct Distance {
    /// The facet for a difference of -1 or of 1, which tells the comparison and the side. Or
    /// that of an input for which too few tokens are there.
    FacetId side;
    /// Above zero.
    double distance;
};

struct Analysis {
    /// Whether a fault in one of its facets would surely show. A refusal may have too many reasons
    /// for that, as when the guard refuses it and tokens are missing too.
    bool is_strong = true;
    /// Why the attempt is refused.
    std::vector<FacetId> reasons;
    /// A bit for each facet.
    std::vector<std::uint64_t> facets;
    /// For each inscription that has a say: its position, and its outcomes as a list of facets.
    std::vector<std::pair<std::size_t, Value>> paths;
    std::vector<Distance> distances;

    bool shows(FacetId facet) const { return ((facets[facet / 64] >> (facet % 64)) & 1U) != 0; }
};

/// It serves one thread.
class Analyser {
public:
    /// `facets` is by transition.
    Analyser(const PreparedNet& net, const std::vector<Facets>& facets, EvaluationCache& cache)
        : net_(net), facets_(facets), cache_(cache), reasons_(net, facets, cache) {}

    /// Valid until the next call. A refusal that the net's text does not explain, or that lies
    /// beyond an assumed bound, has no reasons and shows nothing.
    const Analysis& analyse(const Attempt& attempt);

    /// What the probes show in the inscriptions that have a say in the attempt: all of them, or of
    /// a refusal the guard and the input arcs.
    ProbeLog log_of(const Attempt& attempt);
    /// Whether its variables have the values of a token that is not there.
    bool is_made_up(const Attempt& refusal);

private:
    /// What one inscription shows for one binding.
    struct Evaluation {
        std::vector<FacetId> facets = {};
        Value path = {};
        std::vector<Distance> distances = {};
    };

    void set_clock(const Attempt& attempt);
    void analyse_refusal(const Attempt& attempt);
    void add_common_conditions(const Event& event, std::span<const FacetId> false_parts);
    void add_facet(FacetId facet);
    void add_goals(const Attempt& attempt);
    void add_emptied_lists(const Attempt& attempt);
    void add_inscription(const Event& event, std::size_t inscription);
    Evaluation evaluate(const Event& event, const Computation& inscription);
    bool decides(const ProbeLog::Entry& entry, const ProbeLog& log, const Computation& inscription,
                 const Event& event, Value result);

    const PreparedNet& net_;
    const std::vector<Facets>& facets_;
    EvaluationCache& cache_;
    ReasonFinder reasons_;
    ResultCache<Evaluation> evaluations_{15};
    Analysis analysis_;
    Heap heap_;
};

} // namespace tinct
