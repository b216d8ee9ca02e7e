#include "testgen/runner/steering.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A system that chooses evenly among three events passes one over so often once in 130 times.
constexpr std::uint8_t most_passings_over = 12;

} // namespace

Steering::Steering(const Terrain& terrain, const Items& items)
    : terrain_(terrain), graph_(terrain.graph), achieved_(items), approached_(items),
      times_passed_over_(graph_.arc_count()), exhausted_(graph_.state_count()),
      met_in_(graph_.state_count()), met_by_(graph_.state_count()) {
    approached_.add({});
}

Trace Steering::toward_open_item(StateId from) {
    const std::scoped_lock lock(mutex_);
    met_in_[from] = ++search_;
    std::vector<StateId> queue{from};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const StateId state = queue[next];
        for (const ArcId arc : exhausted_[state] ? IdRange(0, 0) : graph_.arcs_of(state)) {
            const StateId target = graph_.target(arc);
            if (!is_worth_trying(arc)) {
                continue;
            }
            if (approached_.open_on_arc(arc) + approached_.open_on_state(target) > 0) {
                return way_to(from, {state, arc});
            }
            if (std::exchange(met_in_[target], search_) != search_) {
                met_by_[target] = {state, arc};
                queue.push_back(target);
            }
        }
    }
    for (const StateId state : queue) {
        exhausted_[state] = true;
    }
    return {};
}

bool Steering::is_worth_trying(ArcId arc) const {
    return times_passed_over_[arc] < most_passings_over && graph_.is_expanded(graph_.target(arc));
}

Trace Steering::way_to(StateId from, IncomingArc last) const {
    Trace way{last.arc};
    for (StateId state = last.source; state != from; state = met_by_[state].source) {
        way.push_back(met_by_[state].arc);
    }
    std::ranges::reverse(way);
    return way;
}

ArcId Steering::toward_end(StateId from) const {
    const Endings& endings = terrain_.endings;
    for (const ArcId arc : graph_.arcs_of(from)) {
        const StateId target = graph_.target(arc);
        if (endings.rank(target) == endings.rank(from) &&
            endings.distance(target) < endings.distance(from)) {
            return arc;
        }
    }
    return none;
}

void Steering::note_taken(ArcId arc) {
    const std::scoped_lock lock(mutex_);
    approached_.items().visit_step(arc, [&](ItemId item) { approached_.cover(item); });
    times_passed_over_[arc] = 0;
}

void Steering::note_passed_over(ArcId arc) {
    const std::scoped_lock lock(mutex_);
    if (times_passed_over_[arc] < most_passings_over) {
        ++times_passed_over_[arc];
    }
}

void Steering::credit(const Whereabouts& whereabouts) {
    const std::vector<std::vector<IncomingArc>> moves = whereabouts.possible_arcs();
    const Items& items = achieved_.items();
    const std::scoped_lock lock(mutex_);
    achieved_.add({});
    for (const std::vector<IncomingArc>& arcs : moves) {
        items.visit_step(arcs[0].arc, [&](ItemId item) {
            const auto meets_it = [&](const IncomingArc& other) {
                bool meets = false;
                items.visit_step(other.arc, [&](ItemId met) { meets = meets || met == item; });
                return meets;
            };
            if (std::ranges::all_of(arcs, meets_it)) {
                achieved_.cover(item);
            }
        });
    }
}

} // namespace tinct
