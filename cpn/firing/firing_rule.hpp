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
    explicit FiringRule(const PreparedNet& net) : net_(&net), binder_(net) {}

    /// The events that are enabled in the marking, in canonical order, each with its result.
    std::vector<Occurrence> occurrences(const Marking& marking);

private:
    void complete(std::vector<Candidate> candidates, const Marking& marking,
                  std::vector<Candidate>& enabled);
    Marking fire(const Candidate& candidate, Marking marking);

    const PreparedNet* net_;
    Binder binder_;
};

} // namespace tinct
