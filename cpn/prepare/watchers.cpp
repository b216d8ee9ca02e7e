// Files each transition under one place that it needs a token from, so that the plain rule tries
// only those of the marked places. The idea is that of watched literals in SAT solvers.

#include "cpn/prepare/preparation.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// An inscription that computes may fail, and the failure must show even when its place is empty.
std::vector<PlaceId> needed_places(const PreparedTransition& transition) {
    std::vector<PlaceId> places;
    for (const BindingStep& step : transition.plan) {
        if (const auto* draw = std::get_if<TakeStep>(&step)) {
            places.push_back(draw->place);
        } else if (const auto* demand = std::get_if<DemandStep>(&step)) {
            const Term& term = demand->term;
            if (term.count > 0 && term.list_depth == 0 && term.value.constant.is_defined()) {
                places.push_back(term.place);
            }
        }
    }
    return places;
}

} // namespace

void add_watchers(PreparedNet& net) {
    std::vector<std::size_t> needers(net.places.size());
    for (const PreparedTransition& transition : net.transitions) {
        for (const PlaceId place : needed_places(transition)) {
            ++needers[place];
        }
    }
    const auto needers_of = [&](PlaceId place) {
        return needers[place];
    };
    for (TransitionId transition = 0; transition < net.transitions.size(); ++transition) {
        const std::vector<PlaceId> places = needed_places(net.transitions[transition]);
        if (places.empty()) {
            net.always_tried.push_back(transition);
        } else {
            net.places[std::ranges::min(places, {}, needers_of)].watchers.push_back(transition);
        }
    }
}

} // namespace tinct
