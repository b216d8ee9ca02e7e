#include "statespace/temporal/lasso_search.hpp"

#include "statespace/system/simulator.hpp"
#include "statespace/temporal/fair_cycles.hpp"

namespace tinct {

bool LassoSearch::advance(Effort& effort) {
    constexpr std::size_t head_start_of_breadth = 20'000;
    constexpr std::size_t paths_per_breadth = 3;
    do {
        if (work_in_breadth_ < head_start_of_breadth + work_on_paths_ / paths_per_breadth) {
            const StateId state = first_unexpanded_;
            expand(state, effort);
            work_in_breadth_ += 1 + product_.arcs_of(state).size();
        } else {
            step_on_path(effort);
        }
        if (is_decided() || product_.arc_count() >= arcs_at_next_look_) {
            constexpr std::size_t cost_of_look = 5;
            effort.charge(cost_of_look * product_.arc_count());
            look_for_cycle();
        }
    } while (!is_decided() && !effort.is_spent());
    return is_decided();
}

bool LassoSearch::conclude() {
    look_for_cycle();
    return is_decided();
}

bool LassoSearch::is_decided() const {
    return counterexample_ || first_unexpanded_ == product_.state_count();
}

void LassoSearch::expand(StateId state, Effort& effort) {
    constexpr std::size_t cost_of_state = 400;
    constexpr std::size_t cost_of_arc = 60;
    try {
        product_.expand(state);
    } catch (const InputError& error) {
        const ArcPath way = path_to([&](StateId other) { return other == state; });
        throw with_trace(error, product_.net(), events_along(way));
    }
    effort.charge(cost_of_state + cost_of_arc * product_.arcs_of(state).size());
    for (const ArcId arc : product_.arcs_of(state)) {
        if (product_.is_violation(product_.target(arc))) {
            const ArcPath way = path_to([&](StateId end) { return product_.is_violation(end); });
            counterexample_ = {events_along(way)};
            return;
        }
    }
    while (first_unexpanded_ < product_.state_count() && product_.is_expanded(first_unexpanded_)) {
        ++first_unexpanded_;
    }
}

void LassoSearch::step_on_path(Effort& effort) {
    constexpr unsigned most_visits = 3;
    if (path_.steps >= path_.most_steps) {
        begin_path();
    }
    if (!product_.is_expanded(path_.here)) {
        expand(path_.here, effort);
    }
    const std::size_t arcs = product_.arcs_of(path_.here).size();
    work_on_paths_ += 1 + arcs;
    effort.charge(10 + 2 * arcs);
    if (arcs == 0 ||
        (path_.steps >= path_.random_steps && ++path_.visits[path_.here] > most_visits)) {
        path_.most_steps = 0;
        return;
    }
    const ArcId arc = choose_on_path();
    path_.last_steps[product_.event_id(arc)] = ++path_.steps;
    path_.here = product_.target(arc);
}

/// Every second path may be twice as long, every fourth four times, and so on.
void LassoSearch::begin_path() {
    constexpr std::size_t tactics = 3;
    const bool is_from_start = random_() % 2 == 0;
    path_ = {is_from_start ? initial_state
                           : static_cast<StateId>(random_() % product_.state_count()),
             random_(), static_cast<PathTactic>(++paths_ % tactics)};
    const std::size_t longest = std::size_t{64} << std::countr_zero(paths_);
    path_.random_steps = random_() % 2 == 0 ? 0 : random_() % longest;
    path_.most_steps = path_.random_steps + 2 * longest;
}

/// It prefers arcs that keep promises, and then follows its tactic.
ArcId LassoSearch::choose_on_path() {
    const PathTactic tactic = path_.steps < path_.random_steps ? PathTactic::Random : path_.tactic;
    const auto rank_of = [&](ArcId arc) {
        const StateId target = product_.target(arc);
        const EventId event = product_.event_id(arc);
        const bool is_dead_end =
            product_.is_expanded(target) && product_.arcs_of(target).size() == 0;
        const auto last = path_.last_steps.find(event);
        const bool has_waited = tactic != PathTactic::LongestWait || last == path_.last_steps.end();
        return std::tuple(is_dead_end, product_.open_promises(target),
                          product_.postponed_by(arc).count(), has_waited ? 0 : last->second,
                          tactic == PathTactic::Random ? random_()
                                                       : seed_of_run(path_.seed, event));
    };
    const IdRange arcs = product_.arcs_of(path_.here);
    std::pair best(rank_of(arcs.first()), arcs.first());
    for (const ArcId arc : arcs) {
        best = std::min(best, std::pair(rank_of(arc), arc));
    }
    return best.second;
}

void LassoSearch::look_for_cycle() {
    if (counterexample_) {
        return;
    }
    arcs_at_next_look_ = 2 * product_.arc_count();
    StateFlags expanded(product_.state_count());
    for (const StateId state : IdRange(0, product_.state_count())) {
        expanded[state] = product_.is_expanded(state);
    }
    FairCycles cycles(product_, product_, std::move(expanded));
    const StateFlags& is_on_cycle = cycles.states();
    if (std::find(is_on_cycle.begin(), is_on_cycle.end(), true) == is_on_cycle.end()) {
        return;
    }
    const ArcPath stem = path_to([&](StateId state) { return is_on_cycle[state]; });
    const std::vector<Event> cycle = events_along(cycles.cycle_through(end_of(product_, stem)));
    Lasso lasso{events_along(stem)};
    if (!cycle.empty()) {
        lasso.loop = lasso.events.size();
        lasso.events.insert(lasso.events.end(), cycle.begin(), cycle.end());
    }
    counterexample_ = std::move(lasso);
}

ArcPath LassoSearch::path_to(const std::function<bool(StateId)>& is_end) {
    if (is_end(initial_state)) {
        return {};
    }
    return ForwardSearch(product_).find(initial_state, [&](const Visit& /*from*/, ArcId arc) {
        return is_end(product_.target(arc)) ? ArcRole::Goal : ArcRole::Way;
    });
}

std::vector<Event> LassoSearch::events_along(const ArcPath& path) const {
    std::vector<Event> events;
    for (const ArcId arc : path) {
        if (product_.has_event(arc)) {
            events.push_back(product_.event(arc));
        }
    }
    return events;
}

} // namespace tinct
