#include "testgen/transfer.hpp"

namespace tinct {
namespace {

class ArcMatcher {
public:
    ArcMatcher(const StateGraph& from, const StateGraph& to)
        : from_(from), to_(to), twins_(from.arc_count()) {}

    std::optional<Trace> twin_of(const Trace& walk) {
        Trace twin;
        for (const ArcId arc : walk) {
            if (!twins_[arc]) {
                twins_[arc] =
                    find_twin(arc, twin.empty() ? initial_state : to_.target(twin.back()));
            }
            if (twins_[arc] == none) {
                return std::nullopt;
            }
            twin.push_back(*twins_[arc]);
        }
        return twin;
    }

private:
    /// Variants number their transitions differently, so events are compared by name.
    ArcId find_twin(ArcId arc, StateId source) const {
        const Event& event = from_.event(arc);
        const std::string& name = from_.net().transitions[event.transition].name.text;
        for (const ArcId other : to_.arcs_of(source)) {
            if (to_.event(other).binding == event.binding &&
                to_.net().transitions[to_.event(other).transition].name.text == name &&
                to_.marking(to_.target(other)) == from_.marking(from_.target(arc))) {
                return other;
            }
        }
        return none;
    }

    const StateGraph& from_;
    const StateGraph& to_;
    std::vector<std::optional<ArcId>> twins_;
};

} // namespace

std::vector<TestPath> transfer(const std::vector<TestPath>& tests, const StateGraph& from,
                               const StateGraph& to) {
    std::vector<TestPath> transferred;
    if (from.marking(initial_state) != to.marking(initial_state)) {
        return transferred;
    }
    ArcMatcher matcher(from, to);
    for (const TestPath& test : tests) {
        if (std::optional<Trace> twin = matcher.twin_of(test.arcs)) {
            transferred.push_back({std::move(*twin), test.ending});
        }
    }
    return transferred;
}

} // namespace tinct
