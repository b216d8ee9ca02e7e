#pragma once

#include "cpn/net/marking.hpp"
#include "statespace/store/id_index.hpp"

#include <array>
#include <memory>
#include <mutex>

namespace tinct {

/// The number of a colour among those that its place has met. It depends on the order in which
/// threads met them, so it must never show.
using ColourId = std::uint32_t;

/// Some tokens of one colour on one place, by number.
struct Holding {
    PlaceId place;
    ColourId colour;
    Count count;

    std::uint64_t key() const { return (std::uint64_t{place} << 32U) | colour; }
    bool operator==(const Holding&) const = default;
};

/// Sorted by place and colour, each pair once.
using Holdings = std::vector<Holding>;

/// Numbers the colours of each place as they appear. Thread-safe.
class ColourTable {
public:
    explicit ColourTable(std::size_t places) : places_(places) {}

    ColourId id_of(PlaceId place, Value colour);
    /// Takes no lock.
    Value colour(PlaceId place, ColourId id) const;
    /// Not while threads are adding colours.
    std::size_t count(PlaceId place) const { return places_[place].ids.size(); }
    std::vector<std::size_t> counts() const;

    /// Counts above `max_count` are kept just above it, where no layout fits them.
    Holdings holdings_of(std::span<const Tokens> tokens);
    Holdings holdings_of(const Marking& marking);
    Marking marking_of(const Holdings& holdings) const;

private:
    struct PlaceColours {
        std::mutex mutex;
        IdIndex ids;
        /// Segment n holds 2^n colours. They never move, so they can be read without the lock.
        std::array<std::unique_ptr<Value[]>, 32> segments;
    };

    std::vector<PlaceColours> places_;
};

} // namespace tinct
