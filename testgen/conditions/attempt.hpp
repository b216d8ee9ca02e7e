#pragma once

#include "cpn/firing/run.hpp"
#include "cpn/source/checkpoint.hpp"

namespace tinct {

/// What a test asks for in a marking: an enabled event, or the label of one that is not.
struct Attempt {
    const Event& event;
    const Marking& marking;
    /// What the event does to the marking, unless it is refused.
    std::span<const Change> change = {};
    bool is_refused = false;

    Marking marking_after() const {
        Marking after = marking;
        for (const Change& tokens : change) {
            after.apply(tokens);
        }
        return after;
    }
};

template <typename Visitor>
void visit_attempts(const Run& test, const Visitor& visit) {
    Marking marking = test.first;
    for (const auto& [event, change, is_refused] : test.steps) {
        checkpoint();
        visit(Attempt{event, marking, change, is_refused});
        for (const Change& tokens : change) {
            marking.apply(tokens);
        }
    }
}

/// How many tokens of this colour the place holds, whatever their time stamps.
std::uint64_t count_of_colour(const PreparedNet& net, const Marking& marking, PlaceId place,
                              Value colour);

/// Matches the value, and gives the pattern's variables their values. Unlike the firing rule it
/// does not test that they lie in their colour sets.
bool fits(const TokenPattern& pattern, Value value, std::vector<Value>& values);

/// The step of the plan that draws the token of this input, or null if it is computed.
const TakeStep* draw_of(const Term& input, const PreparedTransition& transition);

struct ListPosition {
    Value list;
    std::int64_t position = 0;
    std::int64_t length = 0;
};

/// Where the element first lies in the tokens of a place of lists.
std::optional<ListPosition> find_in_lists(Value element, const Multiset& lists);

} // namespace tinct
