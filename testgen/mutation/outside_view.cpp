#include "testgen/mutation/outside_view.hpp"

#include "cpn/firing/time.hpp"
#include "statespace/graph/predicates.hpp"

#include <algorithm>

namespace tinct {

OutsideView::OutsideView(const StateGraph& graph, const PreparedNet& original)
    : observer_(original), known_(graph.state_count()), graph_(&graph) {
    for (const std::string& label : labels_of_events(graph)) {
        label_of_event_.push_back(permanent_string(label));
    }
}

OutsideView::OutsideView(const PreparedNet& net, const PreparedNet& original)
    : observer_(original), rule_(std::in_place, net) {
    number_of(net.initial_marking);
}

const std::vector<OutsideView::Move>& OutsideView::moves(StateId state) {
    if (known_[state].moves) {
        return *known_[state].moves;
    }
    std::vector<Move> found;
    if (graph_ != nullptr) {
        for (const ArcId arc : graph_->arcs_of(state)) {
            found.push_back({label_of_event_[graph_->event_id(arc)], graph_->target(arc)});
        }
    } else {
        try {
            auto [candidates, now] = rule_->enabled(*markings_[state]);
            for (Candidate& candidate : candidates) {
                found.push_back(fire(std::move(candidate), *markings_[state], now));
            }
        } catch (const InputError&) {
            found.clear(); // It cannot even tell what is enabled, so it does nothing.
        }
    }
    return known_[state].moves.emplace(std::move(found));
}

OutsideView::Move OutsideView::fire(Candidate candidate, const Marking& marking, Value now) {
    Move move{permanent_string("a step that fails"), none};
    try {
        Binder& binder = rule_->binder();
        move.label = permanent_string(binder.evaluator().label(binder.event_of(candidate)));
        move.target = number_of(rule_->fire(std::move(candidate), marking, now).next);
    } catch (const InputError&) {
        move.target = none;
    }
    return move;
}

bool OutsideView::allows(StateId state, Value label) {
    return std::ranges::count(moves(state), label, &Move::label) > 0;
}

bool OutsideView::ever_allows(Value label) const {
    return std::ranges::find(label_of_event_, label) != label_of_event_.end();
}

Value OutsideView::observed(StateId state) {
    if (state == none) {
        return failure;
    }
    std::optional<Value>& remembered = known_[state].observed;
    if (!remembered) {
        remembered = observe(graph_ != nullptr ? graph_->marking(state) : *markings_[state]);
    }
    return *remembered;
}

Value OutsideView::observe(const Marking& marking) {
    heap_.clear();
    std::vector<Value> parts;
    if (observer_.net().observations.empty()) {
        for (const auto& [place, tokens] : marking.marked()) {
            Value list = Value::nil();
            for (const auto& [colour, count] : tokens.entries()) {
                list = heap_.cons(colour, heap_.cons(Value::integer(count), list));
            }
            parts.push_back(heap_.cons(Value::integer(place), list));
        }
    }
    if (observer_.net().clock) {
        parts.push_back(clock_of(observer_.net(), marking));
    }
    try {
        for (const PreparedObservation& observation : observer_.net().observations) {
            parts.push_back(observer_.observe(observation, marking));
        }
    } catch (const InputError&) {
        return failure;
    }
    return intern(heap_.tuple(parts));
}

StateId OutsideView::number_of(Marking marking) {
    const auto [entry, is_new] = numbers_.try_emplace(std::move(marking), markings_.size());
    if (is_new) {
        markings_.push_back(&entry->first);
        known_.emplace_back();
    }
    return entry->second;
}

void OutsideView::learn_all() {
    for (const StateId state : graph_->states()) {
        moves(state);
        observed(state);
    }
}

} // namespace tinct
