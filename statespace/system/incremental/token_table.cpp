#include "statespace/system/incremental/token_table.hpp"

#include "cpn/ml/values/model_time.hpp"
#include <utility>

namespace tinct {
namespace {

void add_stamps(TokenTable::Stamps& stamps, const TokenChange& change) {
    const auto entry = stamps.try_emplace(change.stamp, 0).first;
    entry->second = static_cast<Count>(entry->second + change.count);
    if (entry->second == 0) {
        stamps.erase(entry);
    }
}

} // namespace

TokenTable::TokenTable(const PreparedNet& net) : net_(&net), places_(net.places.size() + 1) {
    for (PlaceId place = 0; net.clock && place < *net.clock; ++place) {
        places_[place].is_timed = net.places[place].colour_set->timed;
    }
}

TokenId TokenTable::id_of(PlaceId place, Value colour) {
    const std::size_t hash = std::hash<Value>()(colour) + place;
    const auto is_sought = [&](TokenId token) {
        return tokens_[token].place == place && tokens_[token].colour == colour;
    };
    if (const std::optional<TokenId> known = ids_.find(hash, is_sought)) {
        return *known;
    }
    const auto token = static_cast<TokenId>(tokens_.size());
    stamps_.resize(net_->clock ? token + 1 : 0);
    tokens_.push_back({place, colour});
    ids_.add(hash, token);
    return token;
}

Value TokenTable::clock() const {
    return net_->clock ? colour(tokens_on(*net_->clock).front()) : Value();
}

Value TokenTable::next_stamp_after(Value now) const {
    const auto next = all_stamps_.upper_bound(now);
    return next != all_stamps_.end() ? next->first : Value();
}

void TokenTable::apply(const TokenChange& change) {
    Token& token = tokens_[change.token];
    if (!std::exchange(token.has_changed, true)) {
        changed_.push_back({change.token, token.count});
    }
    places_[token.place].total += change.count;
    set_count(change.token, static_cast<Count>(token.count + change.count));
    if (change.stamp.is_defined()) {
        add_stamps(stamps_[change.token], change);
        if (net_->guards_read_clock) {
            add_stamps(all_stamps_, change);
        }
    }
    if (marking_ && token.place != place_of_permits()) {
        note_for_marking(change);
    }
}

void TokenTable::set_count(TokenId id, Count count) {
    Token& token = tokens_[id];
    std::vector<TokenId>& present = places_[token.place].present;
    if (token.count == 0 && count > 0) {
        token.position = static_cast<std::uint32_t>(present.size());
        present.push_back(id);
        ++present_count_;
    } else if (token.count > 0 && count == 0) {
        tokens_[present.back()].position = token.position;
        present[token.position] = present.back();
        present.pop_back();
        --present_count_;
    }
    token.count = count;
}

void TokenTable::note_for_marking(const TokenChange& change) {
    constexpr std::size_t always_worth_noting = 16;
    missing_in_marking_.push_back(change);
    if (missing_in_marking_.size() > present_count_ + always_worth_noting) {
        marking_.reset();
    }
}

TokenChange TokenTable::token_change_of(const Change& change) {
    if (is_timed(change.place)) {
        return {id_of(change.place, change.colour[0]), change.count, change.colour[1]};
    }
    return {id_of(change.place, change.colour), change.count};
}

Change TokenTable::change_of(const TokenChange& change) const {
    const Token& token = tokens_[change.token];
    return {token.place,
            change.stamp.is_defined() ? stamped(token.colour, change.stamp) : token.colour,
            change.count};
}

std::vector<TokenChange> TokenTable::content_of(PlaceId place) const {
    std::vector<TokenChange> content;
    for (const TokenId token : tokens_on(place)) {
        if (!is_timed(place)) {
            content.push_back({token, count(token)});
            continue;
        }
        for (const auto& [stamp, held] : stamps(token)) {
            content.push_back({token, held, stamp});
        }
    }
    return content;
}

void TokenTable::clear() {
    marking_.reset();
    for (PlaceId place = 0; place < place_of_permits(); ++place) {
        for (const auto& [token, held, stamp] : content_of(place)) {
            apply({token, -held, stamp});
        }
    }
}

void TokenTable::forget_changes() {
    for (const Changed& entry : changed_) {
        tokens_[entry.token].has_changed = false;
    }
    changed_.clear();
}

const Marking& TokenTable::marking() {
    if (!marking_) {
        missing_in_marking_.clear();
        Marking whole;
        for (PlaceId place = 0; place < place_of_permits(); ++place) {
            std::vector<Multiset::Entry> entries;
            for (const TokenChange& held : content_of(place)) {
                entries.push_back({change_of(held).colour, static_cast<Count>(held.count)});
            }
            whole.set(place, Multiset(std::move(entries)));
        }
        marking_ = std::move(whole);
    }
    for (const TokenChange& change : std::exchange(missing_in_marking_, {})) {
        marking_->apply(change_of(change));
    }
    return *marking_;
}

TokenTable TokenTable::compacted(const ValueTable::Relocator& keep) const {
    TokenTable copy(*net_);
    for (PlaceId place = 0; place < places_.size(); ++place) {
        for (auto [token, held, stamp] : content_of(place)) {
            Value kept = colour(token);
            keep(kept);
            keep(stamp);
            copy.apply({copy.id_of(place, kept), held, stamp});
        }
    }
    return copy;
}

} // namespace tinct
