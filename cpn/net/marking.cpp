#include "cpn/net/marking.hpp"

#include <algorithm>

namespace tinct {
namespace {

template <typename Entries>
auto position_of(Entries& entries, Value colour) {
    return std::ranges::lower_bound(entries, colour, ValueLess(), &Multiset::Entry::colour);
}

template <typename Places>
auto position_of(Places& marked, PlaceId place) {
    return std::ranges::lower_bound(marked, place, {}, &Marking::Marked::place);
}

/// The end if the colour is not there.
template <typename Entries>
auto find_colour(Entries& entries, Value colour) {
    // Comparing words beats comparing structures until the multiset is large.
    constexpr std::size_t scanned_up_to = 64;
    if (entries.size() <= scanned_up_to) {
        return std::ranges::find(entries, colour, &Multiset::Entry::colour);
    }
    const auto found = position_of(entries, colour);
    return found != entries.end() && found->colour == colour ? found : entries.end();
}

/// Merges the two. Most colours are in both, and then one word tells.
void add_differences(PlaceId place, const Multiset& before, const Multiset& after,
                     std::vector<Change>& changes) {
    auto old = before.entries().begin();
    const auto end = before.entries().end();
    for (const auto& [colour, count] : after.entries()) {
        for (; old != end && old->colour != colour && compare(old->colour, colour) < 0; ++old) {
            changes.push_back({place, old->colour, -std::int64_t{old->count}});
        }
        const Count old_count = old != end && old->colour == colour ? (old++)->count : 0;
        if (count != old_count) {
            changes.push_back({place, colour, std::int64_t{count} - old_count});
        }
    }
    for (; old != end; ++old) {
        changes.push_back({place, old->colour, -std::int64_t{old->count}});
    }
}

} // namespace

Count checked_count(std::uint64_t count) {
    if (count > max_count) {
        throw LimitExceeded("more than 2,147,483,647 tokens of one colour on a place");
    }
    return static_cast<Count>(count);
}

Multiset::Multiset(std::vector<Entry> entries) : entries_(std::move(entries)) {
    std::ranges::sort(entries_, ValueLess(), &Entry::colour);
    std::size_t kept = 0;
    for (const Entry entry : entries_) {
        if (kept > 0 && entries_[kept - 1].colour == entry.colour) {
            Count& count = entries_[kept - 1].count;
            count = checked_count(std::uint64_t{count} + entry.count);
        } else if (entry.count > 0) {
            entries_[kept++] = entry;
        }
    }
    entries_.resize(kept);
}

Count Multiset::count(Value colour) const {
    const auto found = find_colour(entries_, colour);
    return found != entries_.end() ? found->count : 0;
}

void Multiset::add(Value colour, Count count) {
    const auto found = position_of(entries_, colour);
    if (found != entries_.end() && found->colour == colour) {
        found->count = checked_count(std::uint64_t{found->count} + count);
    } else if (count > 0) {
        entries_.insert(found, {colour, count});
    }
}

void Multiset::remove(Value colour, Count count) {
    const auto found = find_colour(entries_, colour);
    found->count -= count;
    if (found->count == 0) {
        entries_.erase(found);
    }
}

std::uint64_t Multiset::size() const {
    std::uint64_t total = 0;
    for (const Entry& entry : entries_) {
        total += entry.count;
    }
    return total;
}

const Multiset& Marking::operator[](PlaceId place) const {
    static const Multiset no_tokens;
    const auto found = position_of(marked_, place);
    return found != marked_.end() && found->place == place ? found->tokens : no_tokens;
}

void Marking::set(PlaceId place, Multiset tokens) {
    const auto found = position_of(marked_, place);
    if (found == marked_.end() || found->place != place) {
        if (!tokens.empty()) {
            marked_.insert(found, {place, std::move(tokens)});
        }
    } else if (tokens.empty()) {
        marked_.erase(found);
    } else {
        found->tokens = std::move(tokens);
    }
}

void Marking::add(PlaceId place, Value colour, Count count) {
    const auto found = position_of(marked_, place);
    if (found != marked_.end() && found->place == place) {
        found->tokens.add(colour, count);
    } else if (count > 0) {
        marked_.insert(found, {place, Multiset({{colour, count}})});
    }
}

void Marking::remove(PlaceId place, Value colour, Count count) {
    if (count == 0) {
        return;
    }
    const auto found = position_of(marked_, place);
    found->tokens.remove(colour, count);
    if (found->tokens.empty()) {
        marked_.erase(found);
    }
}

void Marking::apply(const Change& change) {
    if (change.count < 0) {
        remove(change.place, change.colour, static_cast<Count>(-change.count));
    } else {
        add(change.place, change.colour, static_cast<Count>(change.count));
    }
}

std::vector<Change> difference(const Marking& before, const Marking& after) {
    std::vector<Change> changes;
    auto old = before.marked().begin();
    const auto add_emptied_below = [&](PlaceId place) {
        for (; old != before.marked().end() && old->place < place; ++old) {
            add_differences(old->place, old->tokens, {}, changes);
        }
    };
    for (const auto& [place, tokens] : after.marked()) {
        add_emptied_below(place);
        if (old == before.marked().end() || old->place != place) {
            add_differences(place, {}, tokens, changes);
            continue;
        }
        if (old->tokens != tokens) {
            add_differences(place, old->tokens, tokens, changes);
        }
        ++old;
    }
    add_emptied_below(std::numeric_limits<PlaceId>::max());
    return changes;
}

std::string to_string(const Multiset& multiset) {
    std::string text;
    for (const auto& [colour, count] : multiset.entries()) {
        const std::string shown = to_string(colour);
        // Standard ML would read "`~" as one symbol.
        const bool needs_brackets = shown.starts_with('~') || shown.starts_with('#');
        text += text.empty() ? "" : " ++ ";
        text += std::to_string(count) + "`" + (needs_brackets ? "(" + shown + ")" : shown);
    }
    return text.empty() ? "empty" : text;
}

std::size_t MarkingHash::operator()(const Marking& marking) const {
    constexpr std::size_t multiplier = 0x100000001B3;
    std::size_t hash = 0;
    for (const auto& [place, tokens] : marking.marked()) {
        for (const auto& [colour, count] : tokens.entries()) {
            hash = (hash + std::hash<Value>()(colour) + count) * multiplier;
        }
        hash = (hash + place) * multiplier;
    }
    return hash;
}

} // namespace tinct
