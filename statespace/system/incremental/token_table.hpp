#pragma once

#include "cpn/ml/values/value_table.hpp"
#include "cpn/net/prepared_net.hpp"
#include "statespace/store/id_index.hpp"

#include <map>

namespace tinct {

/// A colour on a place, whatever its time stamp.
using TokenId = std::uint32_t;

/// Tokens that come, or go when the count is negative. Only those of a timed place have a stamp.
struct TokenChange {
    TokenId token;
    std::int64_t count;
    Value stamp = {};
};

/// A marking that is changed in place, in constant time for each token.
///
/// The order in which the colours of a place are listed depends on the changes since the last
/// `clear`, and on nothing else.
class TokenTable {
public:
    using Stamps = std::map<Value, Count, ValueLess>;

    explicit TokenTable(const PreparedNet& net);

    TokenId id_of(PlaceId place, Value colour);
    /// A token of no place of the net, which is there while the transition may be tried.
    TokenId permit_of(TransitionId transition) {
        return id_of(place_of_permits(), Value::integer(transition));
    }

    /// Ids are below it.
    std::size_t size() const { return tokens_.size(); }
    PlaceId place(TokenId token) const { return tokens_[token].place; }
    Value colour(TokenId token) const { return tokens_[token].colour; }
    Count count(TokenId token) const { return tokens_[token].count; }
    bool is_timed(PlaceId place) const { return places_[place].is_timed; }
    /// Only in a timed net.
    const Stamps& stamps(TokenId token) const { return stamps_[token]; }
    const std::vector<TokenId>& tokens_on(PlaceId place) const { return places_[place].present; }
    /// The same with their counts and stamps.
    std::vector<TokenChange> content_of(PlaceId place) const;
    std::uint64_t total_on(PlaceId place) const { return places_[place].total; }

    /// Undefined in a net without time.
    Value clock() const;
    /// The earliest stamp after `now`. It is kept only where guards read the clock.
    Value next_stamp_after(Value now) const;

    void apply(const TokenChange& change);
    TokenChange token_change_of(const Change& change);
    Change change_of(const TokenChange& change) const;
    void clear();

    /// A token that has changed since `forget_changes`, if only in its stamps.
    struct Changed {
        TokenId token;
        Count old_count;
    };
    const std::vector<Changed>& changed() const { return changed_; }
    void forget_changes();

    /// It is brought up to date when it is asked for, by the changes since the last time.
    const Marking& marking();

    /// The same marking in a table that knows no other tokens, and in which all have changed.
    TokenTable compacted(const ValueTable::Relocator& keep) const;

private:
    struct Token {
        PlaceId place;
        Value colour;
        Count count = 0;
        /// Among those that are present on its place.
        std::uint32_t position = 0;
        bool has_changed = false;
    };

    struct Place {
        bool is_timed = false;
        std::uint64_t total = 0;
        std::vector<TokenId> present = {};
    };

    PlaceId place_of_permits() const { return static_cast<PlaceId>(net_->places.size()); }
    void set_count(TokenId id, Count count);
    void note_for_marking(const TokenChange& change);

    const PreparedNet* net_;
    std::vector<Token> tokens_;
    IdIndex ids_;
    std::vector<Stamps> stamps_;
    Stamps all_stamps_;
    std::vector<Place> places_;
    std::size_t present_count_ = 0;
    std::vector<Changed> changed_;

    /// Absent when it is cheaper to make it anew.
    std::optional<Marking> marking_;
    std::vector<TokenChange> missing_in_marking_;
};

} // namespace tinct
