#include "statespace/graph/growth.hpp"

#include "statespace/graph/state_graph.hpp"

#include <algorithm>
#include <numeric>

namespace tinct {

std::vector<Growth> fastest_growing(const PreparedNet& net, std::size_t latest_states,
                                    const StateLister& list,
                                    const std::vector<std::size_t>& colours) {
    std::vector<std::uint64_t> most_tokens(net.places.size());
    Holdings holdings;
    for (std::size_t index = 0; index < latest_states; ++index) {
        list(index, holdings);
        std::uint64_t tokens = 0;
        PlaceId last = none;
        for (const Holding& holding : holdings) {
            tokens = (holding.place == last ? tokens : 0) + holding.count;
            last = holding.place;
            most_tokens[last] = std::max(most_tokens[last], tokens);
        }
    }
    const auto gain = [&](PlaceId place) {
        const Multiset& initial = net.initial_marking[place];
        const auto over = [](std::uint64_t now, std::uint64_t then) {
            return now - std::min(now, then);
        };
        return std::max(over(most_tokens[place], initial.size()),
                        over(colours[place], std::max<std::size_t>(initial.entries().size(), 1)));
    };
    std::vector<PlaceId> places(net.places.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, std::greater<>(), gain);
    constexpr std::size_t most_named = 3;
    std::vector<Growth> fastest;
    for (const PlaceId place : places) {
        if (gain(place) > 0 && fastest.size() < most_named) {
            fastest.push_back({net.places[place].name.text, most_tokens[place], colours[place]});
        }
    }
    return fastest;
}

std::vector<Growth> fastest_growing(const StateGraph& graph) {
    if (graph.is_complete()) {
        return {};
    }
    // After any other limit there is little time, and the result is not repeatable anyway.
    const std::size_t most_states = graph.limit() == Limit::States ? 100'000 : 200;
    const auto list = [&](std::size_t index, Holdings& holdings) {
        graph.markings().list(static_cast<StateId>(graph.state_count() - 1 - index), holdings);
    };
    return fastest_growing(graph.net(), std::min(graph.state_count(), most_states), list,
                           graph.markings().colours().counts());
}

} // namespace tinct
