#include "testgen/conditions/attempt.hpp"

#include <algorithm>

namespace tinct {

std::uint64_t count_of_colour(const PreparedNet& net, const Marking& marking, PlaceId place,
                              Value colour) {
    if (!net.places[place].colour_set->timed) {
        return marking[place].count(colour);
    }
    std::uint64_t count = 0;
    for (const Multiset::Entry& entry : marking[place].entries()) {
        count += colour_of(entry.colour) == colour ? entry.count : 0;
    }
    return count;
}

bool fits(const TokenPattern& pattern, Value value, std::vector<Value>& values) {
    switch (pattern.kind) {
    case TokenPattern::Kind::Constant:
        return value == pattern.constant;
    case TokenPattern::Kind::Same:
        return value == values[pattern.variable];
    case TokenPattern::Kind::Bind:
        values[pattern.variable] = value;
        return true;
    default:
        return value.is_object() &&
               std::ranges::equal(pattern.items, value.items(), [&](const auto& part, Value item) {
                   return fits(part, item, values);
               });
    }
}

const TakeStep* draw_of(const Term& input, const PreparedTransition& transition) {
    for (const BindingStep& step : transition.plan) {
        const auto* draw = std::get_if<TakeStep>(&step);
        if (draw != nullptr && draw->place == input.place &&
            draw->span.source == input.value.span.source &&
            draw->span.begin == input.value.span.begin) {
            return draw;
        }
    }
    return nullptr;
}

std::optional<ListPosition> find_in_lists(Value element, const Multiset& lists) {
    for (const Multiset::Entry& entry : lists.entries()) {
        const Value list = colour_of(entry.colour);
        std::optional<std::int64_t> position;
        std::int64_t length = 0;
        for (const Value other : ListElements(list)) {
            position = !position && other == element ? length : position;
            ++length;
        }
        if (position) {
            return ListPosition{list, *position, length};
        }
    }
    return std::nullopt;
}

} // namespace tinct
