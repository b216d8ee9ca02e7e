#include "statespace/system/commutation.hpp"

#include "cpn/net/input_places.hpp"

namespace tinct {
namespace {

std::vector<PlaceId> inhibiting_places(const PreparedTransition& transition) {
    std::vector<PlaceId> places = transition.inhibitors;
    for (const WeightedInhibitor& inhibitor : transition.weighted_inhibitors) {
        places.push_back(inhibitor.place);
    }
    return places;
}

/// Signatures, to which a token or the room on a place is added by the number of its bit.
struct Signatures {
    Footprint footprint;
    std::uint32_t reads = 0;

    void need(std::uint32_t bit) { footprint.precondition.needs |= Word{1} << (bit % 64); }
    void gain(std::uint32_t bit) { footprint.arrival.gains |= Word{1} << (bit % 64); }
    void lose(std::uint32_t bit) { footprint.precondition.losses |= 1U << (bit % 24); }
    void read(std::uint32_t bit) { reads |= 1U << (bit % 24); }
};

} // namespace

Footprints::Footprints(const PreparedNet& net) : net_(&net), places_(net.places.size()) {
    for (const PreparedTransition& transition : net.transitions) {
        priorities_.push_back(transition.priority);
        for (const PlaceId place : input_places(transition)) {
            places_[place].taker = std::min(places_[place].taker, transition.priority);
        }
        for (const PlaceId place : inhibiting_places(transition)) {
            places_[place].inhibited = std::min(places_[place].inhibited, transition.priority);
        }
    }
    // The tokens of a small net get a bit each.
    constexpr double most_bits_of_place = 23;
    std::uint32_t bits = 0;
    for (PlaceId place = 0; place < places_.size(); ++place) {
        bits += places_[place].inhibited != no_priority ? 1 : 0;
        places_[place].first_bit = bits - 1;
        bits += static_cast<std::uint32_t>(
            std::min(net.places[place].colour_set->size_bound(), most_bits_of_place));
    }
    std::ranges::sort(priorities_);
    priorities_.erase(std::ranges::unique(priorities_).begin(), priorities_.end());
}

Footprint Footprints::of(TransitionId transition, const Holdings& taken,
                         const Holdings& given) const {
    const PreparedTransition& prepared = net_->transitions[transition];
    Signatures signatures;
    bool may_enable_more_urgent = false;
    visit_together(taken, given, [&](const Holding& token, Count loss, Count gain) {
        const PlaceFacts& place = places_[token.place];
        const std::uint32_t bit = place.first_bit + 1 + token.colour;
        if (loss > 0) {
            signatures.need(bit);
        }
        if (loss > 0 && gain > 0) {
            signatures.read(bit);
        }
        if (gain != loss) {
            gain > loss ? signatures.gain(bit) : signatures.lose(bit);
            const std::int64_t helped = gain > loss ? place.taker : place.inhibited;
            may_enable_more_urgent = may_enable_more_urgent || helped < prepared.priority;
        }
        if (gain != loss && place.inhibited != no_priority) {
            gain > loss ? signatures.lose(place.first_bit) : signatures.gain(place.first_bit);
        }
    });
    for (const PlaceId place : inhibiting_places(prepared)) {
        signatures.need(places_[place].first_bit);
        signatures.read(places_[place].first_bit);
    }
    auto& [precondition, arrival] = signatures.footprint;
    arrival.reads = signatures.reads & low_bits(24);
    arrival.order = order_of(transition, taken) & low_bits(24);
    arrival.checksum = static_cast<Checksum>(checksum_of(given) - checksum_of(taken));
    precondition.order = may_enable_more_urgent ? UINT32_MAX : arrival.order;
    return signatures.footprint;
}

/// Any order is right if it is the same in each thread and process, and two events that tie are
/// both fired. But most is saved when the events of one agent lie together. Their colours tend to
/// have like numbers, so those count for more than the transition does.
std::uint32_t Footprints::order_of(TransitionId transition, const Holdings& taken) const {
    constexpr std::uint64_t steps = 1U << 12U;
    std::uint64_t colour = 0;
    for (const Holding& holding : taken) {
        colour = std::max<std::uint64_t>(colour, holding.colour);
    }
    const std::uint64_t urgency =
        std::ranges::lower_bound(priorities_, net_->transitions[transition].priority) -
        priorities_.begin();
    const std::uint64_t position =
        (urgency * steps + colour % steps) * steps + (steps - 1 - transition % steps);
    return static_cast<std::uint32_t>(position / priorities_.size());
}

} // namespace tinct
