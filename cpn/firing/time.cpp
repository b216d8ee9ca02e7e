#include "cpn/firing/time.hpp"

namespace tinct {

Marking without_stamps(const Marking& marking) {
    Marking colours;
    for (const auto& [place, tokens] : marking.marked()) {
        std::vector<Multiset::Entry> entries = tokens.entries();
        for (Multiset::Entry& entry : entries) {
            entry.colour = colour_of(entry.colour);
        }
        colours.set(place, Multiset(std::move(entries)));
    }
    return colours;
}

Value next_stamp_after(Value now, const Marking& marking) {
    Value next;
    for (const auto& [place, tokens] : marking.marked()) {
        for (const auto& [token, count] : tokens.entries()) {
            if (token.kind() == ValueKind::Timed && compare(token[1], now) > 0 &&
                (!next.is_defined() || compare(token[1], next) < 0)) {
                next = token[1];
            }
        }
    }
    return next;
}

// The canonical order of timed tokens is by colour and then by stamp.
std::vector<Multiset::Entry> oldest(const Multiset& tokens, Value colour, Count count) {
    std::vector<Multiset::Entry> chosen;
    for (const auto& [token, held] : tokens.entries()) {
        if (count > 0 && token[0] == colour) {
            chosen.push_back({token, std::min(count, held)});
            count -= chosen.back().count;
        }
    }
    return chosen;
}

} // namespace tinct
