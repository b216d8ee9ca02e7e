#include "statespace/check/bounds.hpp"

#include "cpn/firing/time.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// The range of a number over the states in which it is not zero.
struct Extremes {
    std::uint64_t most = 0;
    std::uint64_t fewest = UINT64_MAX;
    std::uint64_t states = 0;

    void add(const Extremes& other) {
        most = std::max(most, other.most);
        fewest = std::min(fewest, other.fewest);
        states += other.states;
    }
    void add(std::uint64_t number) { add({number, number, 1}); }
    std::uint64_t fewest_in(std::uint64_t all_states) const {
        return states == all_states ? fewest : 0;
    }
};

struct PlaceExtremes {
    Extremes tokens;
    std::vector<Extremes> colours;

    Extremes& colour(ColourId id) {
        if (id >= colours.size()) {
            colours.resize(id + 1);
        }
        return colours[id];
    }
};

void add_marking(const Holdings& holdings, std::vector<PlaceExtremes>& places) {
    std::uint64_t tokens = 0;
    for (std::size_t index = 0; index < holdings.size(); ++index) {
        const auto& [place, colour, count] = holdings[index];
        places[place].colour(colour).add(count);
        tokens += count;
        if (index + 1 == holdings.size() || holdings[index + 1].place != place) {
            places[place].tokens.add(tokens);
            tokens = 0;
        }
    }
}

PlaceBounds bounds_of(PlaceId place, const std::vector<std::vector<PlaceExtremes>>& by_worker,
                      const ColourTable& colours, std::uint64_t states) {
    PlaceExtremes total;
    for (const std::vector<PlaceExtremes>& part : by_worker) {
        total.tokens.add(part[place].tokens);
        for (const ColourId id : IdRange(0, part[place].colours.size())) {
            total.colour(id).add(part[place].colours[id]);
        }
    }
    std::vector<Multiset::Entry> upper;
    std::vector<Multiset::Entry> lower;
    for (const ColourId id : IdRange(0, total.colours.size())) {
        const Extremes& counts = total.colours[id];
        upper.push_back({colours.colour(place, id), static_cast<Count>(counts.most)});
        if (counts.states == states) {
            lower.push_back({colours.colour(place, id), static_cast<Count>(counts.fewest)});
        }
    }
    return {total.tokens.most, total.tokens.fewest_in(states), Multiset(std::move(upper)),
            Multiset(std::move(lower))};
}

} // namespace

std::vector<PlaceBounds> find_bounds(const StateGraph& graph, Context& context) {
    const PreparedNet& net = graph.net();
    ColourTable unstamped(net.clock ? net.places.size() : 0);
    std::vector<std::vector<PlaceExtremes>> by_worker(
        context.workers().count(), std::vector<PlaceExtremes>(net.places.size()));
    context.workers().for_ranges(
        graph.state_count(), [&](std::size_t begin, std::size_t end, unsigned worker) {
            Holdings holdings;
            for (const StateId state : IdRange(begin, end)) {
                if (net.clock) {
                    holdings = unstamped.holdings_of(without_stamps(graph.marking(state)));
                } else {
                    graph.markings().list(state, holdings);
                }
                add_marking(holdings, by_worker[worker]);
            }
        });
    std::vector<PlaceBounds> bounds;
    for (const PlaceId place : IdRange(0, net.clock.value_or(net.places.size()))) {
        bounds.push_back(bounds_of(place, by_worker,
                                   net.clock ? unstamped : graph.markings().colours(),
                                   graph.state_count()));
    }
    return bounds;
}

} // namespace tinct
