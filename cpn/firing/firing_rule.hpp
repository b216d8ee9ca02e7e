#pragma once

#include "cpn/firing/binder.hpp"

namespace tinct {

struct Occurrence {
    Event event;
    Marking next;
    /// With a relative clock, the time until the next event, by which `next` has been shifted.
    Value wait = {};
};

/// The bindings that can occur next.
struct EnabledBindings {
    std::vector<Candidate> candidates;
    /// In a timed net, when they can.
    Value now = {};
};

/// The firing rule, written to be plainly right. It remembers nothing and works on canonical
/// markings. Suites are replayed with it, and the fast search is tested against it.
class FiringRule {
public:
    explicit FiringRule(const PreparedNet& net) : net_(&net), binder_(net) {}

    /// The events that are enabled in the marking, in canonical order, each with its result.
    std::vector<Occurrence> occurrences(const Marking& marking);

    // The same in two halves, for those who fire only one.
    EnabledBindings enabled(const Marking& marking);
    Occurrence fire(Candidate candidate, Marking marking, Value now);

    // The first half for one transition of a net without time.
    /// Whether an inhibitor or a more urgent binding holds it back.
    bool is_hindered(TransitionId transition, const Marking& marking);
    /// The bindings for which the tokens are there. Given `wanted` values, it does not try the
    /// tokens that would bind others.
    std::vector<Candidate> candidates_of(TransitionId transition, const Marking& marking,
                                         std::span<const Value> wanted = {});
    /// The same for a plan that is given some values.
    std::vector<Candidate> candidates_from(Candidate given, const Marking& marking);

    /// When the last of the tokens that the candidate needs is ready, or `now` if that is later.
    Value ready_time(const Candidate& candidate, const Marking& marking, Value now);

    /// Makes the stamps count from the moment at which something is enabled next, and returns that.
    /// Those that are past become 0, as nothing can tell them apart.
    Value make_relative(Marking& marking);

    Binder& binder() { return binder_; }

private:
    void complete(std::vector<Candidate> candidates, const Marking& marking,
                  std::vector<Candidate>& enabled, std::span<const Value> wanted = {});
    std::vector<Candidate> candidates_in(const Marking& colours);
    EnabledBindings first_ready(const Marking& marking);
    void add_outputs(const Candidate& candidate, Marking& marking, Value now);

    const PreparedNet* net_;
    Binder binder_;
};

/// For a search that must see all arcs: it fails where the outcomes of draws are too many to list.
FiringRule exhaustive_rule(const PreparedNet& net);

/// How many tokens like these the demand lists in all.
std::uint64_t needed(const std::vector<Tokens>& demand, const Tokens& tokens);

} // namespace tinct
