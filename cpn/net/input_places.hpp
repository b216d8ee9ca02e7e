#pragma once

#include "cpn/net/prepared_net.hpp"

namespace tinct {

/// In the order of its plan. A place may be there more than once.
inline std::vector<PlaceId> input_places(const PreparedTransition& transition) {
    std::vector<PlaceId> places;
    for (const BindingStep& step : transition.plan) {
        if (const auto* draw = std::get_if<TakeStep>(&step)) {
            places.push_back(draw->place);
        } else if (const auto* demand = std::get_if<DemandStep>(&step)) {
            places.push_back(demand->term.place);
        }
    }
    return places;
}

} // namespace tinct
