#include "testgen/generate/levels/transfer.hpp"

#include "testgen/generate/levels/identities.hpp"

namespace tinct {
namespace {

class ArcMatcher {
public:
    ArcMatcher(const StateGraph& from, const StateGraph& to)
        : from_(from), to_(to), counterparts_(from.arc_count()) {}

    bool is_same_state(StateId in_from, StateId in_to) {
        return identities_.of_state(from_, in_from) == identities_.of_state(to_, in_to);
    }

    std::optional<ArcPath> counterpart_of(const ArcPath& walk) {
        ArcPath counterpart;
        for (const ArcId arc : walk) {
            if (!counterparts_[arc]) {
                counterparts_[arc] = find_counterpart(arc, end_of(to_, counterpart));
            }
            if (counterparts_[arc] == none) {
                return std::nullopt;
            }
            counterpart.push_back(*counterparts_[arc]);
        }
        return counterpart;
    }

private:
    ArcId find_counterpart(ArcId arc, StateId source) {
        const std::uint32_t event = identities_.of_event(from_, from_.event_id(arc));
        for (const ArcId other : to_.arcs_of(source)) {
            if (identities_.of_event(to_, to_.event_id(other)) == event &&
                is_same_state(from_.target(arc), to_.target(other))) {
                return other;
            }
        }
        return none;
    }

    const StateGraph& from_;
    const StateGraph& to_;
    std::vector<std::optional<ArcId>> counterparts_;
    Identities identities_;
};

} // namespace

TestPaths transfer(const TestPaths& tests, const StateGraph& from, const StateGraph& to) {
    TestPaths transferred;
    ArcMatcher matcher(from, to);
    if (!matcher.is_same_state(initial_state, initial_state)) {
        return transferred;
    }
    for (const TestPath& test : tests) {
        if (std::optional<ArcPath> counterpart = matcher.counterpart_of(test.arcs)) {
            transferred.push_back({std::move(*counterpart), test.ending});
        }
    }
    return transferred;
}

} // namespace tinct
