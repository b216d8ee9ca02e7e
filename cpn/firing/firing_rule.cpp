#include "cpn/firing/firing_rule.hpp"

#include <algorithm>

namespace tinct {
namespace {

bool holds_all(const Marking& marking, const std::vector<Tokens>& demand) {
    return std::ranges::all_of(demand, [&](const Tokens& tokens) {
        std::uint64_t needed = 0;
        for (const Tokens& other : demand) {
            needed +=
                other.place == tokens.place && other.colour == tokens.colour ? other.count : 0;
        }
        return needed <= marking[tokens.place].count(tokens.colour);
    });
}

} // namespace

std::vector<Occurrence> FiringRule::occurrences(const Marking& marking) {
    std::vector<Candidate> enabled;
    for (TransitionId transition = 0; transition < net_->transitions.size(); ++transition) {
        std::vector<Candidate> candidates;
        binder_.start(transition, candidates);
        complete(std::move(candidates), marking, enabled);
    }

    const auto priority_of = [&](const Candidate& candidate) {
        return net_->transitions[candidate.transition].priority;
    };
    std::int64_t most_urgent = std::numeric_limits<std::int64_t>::max();
    for (const Candidate& candidate : enabled) {
        most_urgent = std::min(most_urgent, priority_of(candidate));
    }

    std::vector<Occurrence> result;
    for (const Candidate& candidate : enabled) {
        if (priority_of(candidate) == most_urgent) {
            Marking next = fire(candidate, marking);
            result.push_back({binder_.event_of(candidate), std::move(next)});
        }
    }
    std::ranges::sort(result, std::less<>(), &Occurrence::event);
    return result;
}

void FiringRule::complete(std::vector<Candidate> candidates, const Marking& marking,
                          std::vector<Candidate>& enabled) {
    for (Candidate& candidate : candidates) {
        if (!holds_all(marking, candidate.demand)) {
            continue;
        }
        const std::optional<PlaceId> place = binder_.awaited_place(candidate);
        if (!place) {
            enabled.push_back(std::move(candidate));
            continue;
        }
        std::vector<Candidate> extended;
        for (const Multiset::Entry& entry : marking[*place].entries()) {
            binder_.offer(candidate, entry.colour, extended);
        }
        complete(std::move(extended), marking, enabled);
    }
}

Marking FiringRule::fire(const Candidate& candidate, Marking marking) {
    for (const auto& [place, colour, count] : candidate.demand) {
        marking[place].remove(colour, count);
    }
    try {
        for (const auto& [place, colour, count] : binder_.outputs(candidate)) {
            marking[place].add(colour, count);
        }
    } catch (const LimitExceeded& limit) {
        const PreparedTransition& transition = net_->transitions[candidate.transition];
        throw with_binding({transition.name.span, limit.what()}, transition, candidate.values);
    }
    return marking;
}

} // namespace tinct
