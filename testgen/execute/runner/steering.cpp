#include "testgen/execute/runner/steering.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A system that chooses evenly among three events passes one over so often once in 130 times.
constexpr std::uint8_t most_passings_over = 12;

} // namespace

Steering::Steering(const Condensation& condensation, const Items& items)
    : condensation_(condensation), graph_(condensation.graph), achieved_(items),
      made_(graph_.net().transitions.size()), approached_(items),
      times_passed_over_(graph_.arc_count()), exhausted_(graph_.state_count()), search_(graph_) {
    approached_.add({});
}

ArcPath Steering::toward_open_item(StateId from) {
    const std::scoped_lock lock(mutex_);
    ArcPath way = search(
        from, [&](ArcId arc) { return has_open_item(arc); },
        [&](StateId state) { return !exhausted_[state]; });
    if (way.empty()) {
        for (const Visit& visit : search_.visits()) {
            exhausted_[visit.state] = true;
        }
    }
    return way;
}

bool Steering::has_given_up_on(ArcId arc) {
    const std::scoped_lock lock(mutex_);
    return times_passed_over_[arc] >= most_passings_over;
}

bool Steering::is_open(ArcId arc) {
    const std::scoped_lock lock(mutex_);
    return has_open_item(arc);
}

bool Steering::can_reach(StateId from, const ArcFilter& is_wanted) {
    const std::scoped_lock lock(mutex_);
    return !search(from, is_wanted, [](StateId /*state*/) { return true; }).empty();
}

/// Breadth-first, over the arcs that are worth trying.
ArcPath Steering::search(StateId from, const ArcFilter& is_wanted, const StateFilter& may_leave) {
    return search_.find(from, [&](const Visit& visit, ArcId arc) {
        if (!may_leave(visit.state) || !is_worth_trying(arc)) {
            return ArcRole::Barred;
        }
        return is_wanted(arc) ? ArcRole::Goal : ArcRole::Way;
    });
}

bool Steering::has_open_item(ArcId arc) const {
    return approached_.open_on_arc(arc) + approached_.open_on_state(graph_.target(arc)) > 0;
}

bool Steering::is_worth_trying(ArcId arc) const {
    return times_passed_over_[arc] < most_passings_over && graph_.is_expanded(graph_.target(arc));
}

ArcId Steering::toward_end(StateId from) const {
    const Endings& endings = condensation_.endings;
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

void Steering::credit(const StateSet& state_set) {
    const std::vector<std::vector<IncomingArc>> moves = state_set.possible_arcs();
    const Items& items = achieved_.items();
    const std::scoped_lock lock(mutex_);
    achieved_.add({});
    for (const std::vector<IncomingArc>& arcs : moves) {
        made_[graph_.event(arcs[0].arc).transition] = true;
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
