#pragma once

#include "cpn/ml/values/value.hpp"

#include <limits>

namespace tinct {

using PlaceId = std::uint32_t;
using Count = std::uint32_t;

/// The most tokens of one colour that a place can hold.
constexpr Count max_count = std::numeric_limits<std::int32_t>::max();

/// Permanent values with their multiplicities, in canonical order.
class Multiset {
public:
    struct Entry {
        Value colour;
        Count count;
        bool operator==(const Entry&) const = default;
    };

    Multiset() = default;
    /// The entries may be in any order, and may repeat a colour.
    explicit Multiset(std::vector<Entry> entries);

    Count count(Value colour) const;
    /// Throws `LimitExceeded` above `max_count`.
    void add(Value colour, Count count);
    /// The tokens must be there.
    void remove(Value colour, Count count);

    bool empty() const { return entries_.empty(); }
    /// The number of tokens.
    std::uint64_t size() const;
    const std::vector<Entry>& entries() const { return entries_; }
    bool operator==(const Multiset&) const = default;

private:
    std::vector<Entry> entries_;
};

/// Tokens that a step adds, or takes away when the count is negative.
struct Change {
    PlaceId place;
    Value colour;
    std::int64_t count;
    bool operator==(const Change&) const = default;
};

/// The tokens of each place. This is the canonical form: it owes nothing to the order of a search.
/// Empty places are not kept, so a step in a large net costs only as much as its tokens.
class Marking {
public:
    struct Marked {
        PlaceId place;
        Multiset tokens;
        bool operator==(const Marked&) const = default;
    };

    const Multiset& operator[](PlaceId place) const;
    /// In the order of the places.
    const std::vector<Marked>& marked() const { return marked_; }

    void set(PlaceId place, Multiset tokens);
    /// Throws `LimitExceeded` above `max_count`.
    void add(PlaceId place, Value colour, Count count);
    /// The tokens must be there.
    void remove(PlaceId place, Value colour, Count count);
    /// Adds or removes.
    void apply(const Change& change);

    bool operator==(const Marking&) const = default;

private:
    std::vector<Marked> marked_;
};

/// Some tokens of one colour on one place.
struct Tokens {
    PlaceId place;
    Value colour;
    Count count;
    /// The time stamp that the inscription gave them, if any.
    Value stamp = {};
};

/// The token without its time stamp.
inline Value colour_of(Value token) {
    return token.kind() == ValueKind::Timed ? token[0] : token;
}

/// By place, then by colour.
std::vector<Change> difference(const Marking& before, const Marking& after);

/// Throws `LimitExceeded` above `max_count`.
Count checked_count(std::uint64_t count);

/// As CPN ML: "1`a ++ 2`b", or "empty".
std::string to_string(const Multiset& multiset);

struct MarkingHash {
    std::size_t operator()(const Marking& marking) const;
};

} // namespace tinct
