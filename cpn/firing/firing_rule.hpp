#pragma once

#include "cpn/firing/binder.hpp"

namespace tinct {

struct Occurrence {
    Event event;
    Marking next;
};

/// The firing rule, written to be plainly right. It remembers nothing and works on canonical
/// markings. Suites are replayed with it, and the fast search is tested against it.
class FiringRule {
public:
    explicit FiringRule(const PreparedNet& net, Checkpoint checkpoint = {})
        : net_(&net), binder_(net, std::move(checkpoint)) {}

    /// The events that are enabled in the marking, in canonical order, each with its result.
    std::vector<Occurrence> occurrences(const Marking& marking);

private:
    void complete(std::vector<Candidate> candidates, const Marking& marking,
                  std::vector<Candidate>& enabled);
    std::vector<Candidate> candidates_in(const Marking& colours);
    std::vector<Occurrence> timed_occurrences(const Marking& marking);
    Value ready_time(const Candidate& candidate, const Marking& marking, Value now);
    Value time_of(const Computation& computation, const Candidate& candidate);
    std::vector<Occurrence> fire_most_urgent(const std::vector<Candidate>& enabled,
                                             const Marking& marking, Value now);
    Marking fire(const Candidate& candidate, Marking marking, Value now);
    void add_outputs(const Candidate& candidate, Marking& marking, Value now);

    const PreparedNet* net_;
    Binder binder_;
};

} // namespace tinct
