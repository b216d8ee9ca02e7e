#include "testgen/conditions/near_misses.hpp"

#include "cpn/firing/firing_rule.hpp"
#include "testgen/conditions/attempt.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// For each unit of the quota.
constexpr std::size_t most_tries = 60;
constexpr double most_colours_as_substitutes = 200;
constexpr std::size_t most_places_of_substitutes = 8;

bool binds_any(const TokenPattern& pattern) {
    return pattern.kind == TokenPattern::Kind::Bind ||
           std::ranges::any_of(pattern.items, binds_any);
}

/// The simplest value of the set's type. It may lie outside a subset.
Value example_of(const ColourSet& colour_set, Heap& heap) {
    const ColourSet& base = colour_set.base();
    if (colour_set.listed && !colour_set.listed->empty()) {
        return colour_set.listed->front();
    }
    std::vector<Value> components;
    switch (base.kind) {
    case ColourSet::Kind::Bool:
        return Value::boolean(false);
    case ColourSet::Kind::Int:
        return base.range ? base.range->low : Value::integer(0);
    case ColourSet::Kind::Real:
        return base.range ? base.range->low : heap.real(0);
    case ColourSet::Kind::String:
        return heap.string("");
    case ColourSet::Kind::List:
        return Value::nil();
    case ColourSet::Kind::Product:
        for (const ColourSet::Part& part : base.parts) {
            components.push_back(example_of(*part.colour_set, heap));
        }
        return base.product_of(components, heap);
    case ColourSet::Kind::Union:
        if (base.parts[0].colour_set != nullptr) {
            components.push_back(example_of(*base.parts[0].colour_set, heap));
        }
        return heap.object(ValueKind::Constructed, base.parts[0].tag, components);
    default:
        return Value::unit();
    }
}

} // namespace

NearMissFinder::NearMissFinder(const PreparedNet& net)
    : net_(net), cache_(net), users_(net.places.size()) {
    cache_.evaluator().be_impatient();
    for (PlaceId place = 0; place < net.places.size(); ++place) {
        std::vector<PlaceId>& places = places_by_colours_[net.places[place].colour_set];
        if (place != net.clock && places.size() < most_places_of_substitutes) {
            places.push_back(place);
        }
    }
    for (TransitionId id = 0; id < net.transitions.size(); ++id) {
        const auto add_user = [&](PlaceId place) {
            if (users_[place].empty() || users_[place].back() != id) {
                users_[place].push_back(id);
            }
        };
        const PreparedTransition& transition = net.transitions[id];
        for (const InputPart& input : transition.inputs) {
            add_user(input.term.place);
        }
        std::ranges::for_each(transition.inhibitors, add_user);
        std::ranges::for_each(transition.weighted_inhibitors, add_user, &WeightedInhibitor::place);
    }
}

bool NearMissFinder::draws_from(TransitionId transition, PlaceId place) const {
    return std::ranges::any_of(net_.transitions[transition].plan, [&](const BindingStep& step) {
        const auto* draw = std::get_if<TakeStep>(&step);
        return draw != nullptr && draw->place == place;
    });
}

void NearMissFinder::find(const Search& search, const Marking& marking, std::mt19937_64& random,
                          std::vector<Event>& found) {
    transition_ = &net_.transitions[search.transition];
    if (transition_->varies.enabling || transition_->varies.code) {
        return; // What the clock forbids now it may allow by the time that the system is asked.
    }
    if (transition_->side_effects) {
        return; // A step that does not occur draws nothing, so its binding would be incomplete.
    }
    search_ = search;
    marking_ = &marking;
    random_ = &random;
    found_ = &found;
    values_.assign(transition_->slots, {});
    const auto search_with_focus_on = [&](std::optional<std::size_t> step) {
        focused_step_ = step;
        used_.clear();
        tries_left_ = most_tries * search_.quota;
        follow(0);
    };
    if (!search.focus) {
        return search_with_focus_on(std::nullopt);
    }
    for (std::size_t step = 0; step < transition_->plan.size(); ++step) {
        const auto* draw = std::get_if<TakeStep>(&transition_->plan[step]);
        if (draw != nullptr && draw->place == search.focus->place) {
            search_with_focus_on(step);
        }
    }
}

/// From a random element on, so that quotas and the limit on tries favour none.
template <typename Range, typename Visitor>
void NearMissFinder::visit_rotated(const Range& range, const Visitor& visit) {
    std::size_t position = range.size() > 1 ? (*random_)() % range.size() : 0;
    for (std::size_t left = range.size(); left > 0 && tries_left_ > 0; --left) {
        --tries_left_;
        visit(range[position]);
        position = position + 1 < range.size() ? position + 1 : 0;
    }
}

void NearMissFinder::follow(std::size_t step) {
    if (!misses_.empty() && used_quota() >= search_.quota) {
        return;
    }
    if (step == transition_->plan.size()) {
        return complete();
    }
    const BindingStep& next = transition_->plan[step];
    if (const auto* drawing = std::get_if<TakeStep>(&next)) {
        draw(step, *drawing);
    } else if (const auto* matching = std::get_if<MatchStep>(&next)) {
        match(step, *matching);
    } else if (const auto* enumeration = std::get_if<EnumerateStep>(&next)) {
        visit_rotated(*enumeration->values, [&](Value value) {
            values_[enumeration->variable] = value;
            follow(step + 1);
        });
    } else {
        demand(step, std::get<DemandStep>(next).term);
    }
}

bool NearMissFinder::may_miss(std::size_t step) {
    const auto is_of_its_kind = [&](std::size_t other) {
        return transition_->plan[other].index() == transition_->plan[step].index();
    };
    return std::ranges::count_if(misses_, is_of_its_kind) < search_.tolerance &&
           misses_.size() < most_misses && used_quota(step) < search_.quota;
}

/// Steps that lie 64 apart share their quotas.
unsigned& NearMissFinder::used_quota(std::optional<std::size_t> one_more_miss) {
    std::uint64_t steps = one_more_miss ? std::uint64_t{1} << (*one_more_miss % 64) : 0;
    for (const std::size_t step : misses_) {
        steps |= std::uint64_t{1} << (step % 64);
    }
    const auto found = std::ranges::find(used_, steps, &std::pair<std::uint64_t, unsigned>::first);
    return (found != used_.end() ? *found : used_.emplace_back(steps, 0)).second;
}

void NearMissFinder::follow_missing(std::size_t step) {
    if (may_miss(step)) {
        misses_.push_back(step);
        follow(step + 1);
        misses_.pop_back();
    }
}

void NearMissFinder::draw(std::size_t step, const TakeStep& draw) {
    if (step == focused_step_) {
        draw_token(step, draw, search_.focus->colour);
        return draw_parts_of(step, draw, search_.focus->colour);
    }
    bool has_match = false;
    visit_rotated((*marking_)[draw.place].entries(), [&](const Multiset::Entry& entry) {
        has_match = has_match || fits(draw.pattern, colour_of(entry.colour), values_);
        draw_token(step, draw, colour_of(entry.colour));
    });
    const std::size_t found_before = found_->size();
    if (may_miss(step)) {
        draw_substitutes(step, draw);
    }
    // As for taking the head of an empty queue.
    if (!has_match && found_->size() == found_before && may_miss(step) &&
        bind_examples(draw.pattern)) {
        follow_missing(step);
    }
}

void NearMissFinder::draw_token(std::size_t step, const TakeStep& draw, Value colour) {
    if (!fits(draw.pattern, colour, values_)) {
        return;
    }
    demand_.push_back({draw.place, colour, draw.count});
    if (is_there(demand_.back())) {
        follow(step + 1);
    } else {
        follow_missing(step);
    }
    demand_.pop_back();
}

void NearMissFinder::draw_substitute(std::size_t step, const TakeStep& draw, Value colour) {
    if (may_miss(step) && count_of_colour(net_, *marking_, draw.place, colour) == 0) {
        draw_token(step, draw, colour);
    }
}

/// Each element alone, and each tail.
void NearMissFinder::draw_parts_of(std::size_t step, const TakeStep& draw, Value list) {
    if (list.kind() != ValueKind::Cons || list.tail().is_nil()) {
        return;
    }
    visit_rotated(list_to_vector(list), [&](Value element) {
        if (may_miss(step)) {
            draw_substitute(step, draw, permanent_object(ValueKind::Cons, {element, Value::nil()}));
        }
    });
    for (Value rest = list.tail(); !rest.tail().is_nil() && may_miss(step); rest = rest.tail()) {
        draw_substitute(step, draw, rest);
    }
}

void NearMissFinder::draw_substitutes(std::size_t step, const TakeStep& draw) {
    const ColourSet& colours = *net_.places[draw.place].colour_set;
    for (const PlaceId place : places_by_colours_.at(&colours)) {
        visit_rotated((*marking_)[place].entries(), [&](const Multiset::Entry& entry) {
            if (place == draw.place) {
                draw_parts_of(step, draw, colour_of(entry.colour));
            } else {
                draw_substitute(step, draw, colour_of(entry.colour));
            }
        });
    }
    if (may_miss(step) && colours.size_bound() <= most_colours_as_substitutes) {
        visit_rotated(cache_.evaluator().values_of(colours),
                      [&](Value colour) { draw_substitute(step, draw, colour); });
    }
}

void NearMissFinder::match(std::size_t step, const MatchStep& match) {
    const Value value = cache_.value(match.value, values_);
    if (!value.is_defined()) {
        // A test that has missed was there to keep this one from failing, as 'not (null l)' is for
        // 'hd l > 0'. The binding can still be asked for.
        if (!misses_.empty() && (!binds_any(match.pattern) || bind_examples(match.pattern))) {
            follow(step + 1);
        }
    } else if (fits(match.pattern, value, values_)) {
        follow(step + 1);
        try_other_values(step, match, value);
    } else if (may_miss(step) && bind_examples(match.pattern)) {
        follow_missing(step);
    }
}

/// Where the guard prescribes a part of the label, a test can ask for another.
void NearMissFinder::try_other_values(std::size_t step, const MatchStep& equation,
                                      Value right_value) {
    const TokenPattern& pattern = equation.pattern;
    const bool is_asked = pattern.kind == TokenPattern::Kind::Bind && transition_->label &&
                          std::ranges::count(transition_->label->reads, pattern.variable) > 0;
    if (!is_asked || !may_miss(step) || pattern.colour_set == nullptr ||
        pattern.colour_set->size_bound() > most_colours_as_substitutes) {
        return;
    }
    visit_rotated(cache_.evaluator().values_of(*pattern.colour_set), [&](Value other) {
        if (other != right_value) {
            values_[pattern.variable] = other;
            follow_missing(step);
        }
    });
}

void NearMissFinder::demand(std::size_t step, const Term& term) {
    const Value value = cache_.value(term.value, values_);
    const std::size_t before = demand_.size();
    if (value.is_defined() && term.list_depth == 0) {
        demand_.push_back({term.place, value, term.count});
    } else if (value.is_defined()) {
        for (const Value colour : ListElements(value)) {
            demand_.push_back({term.place, colour, term.count});
        }
    }
    if (std::ranges::all_of(std::span(demand_).subspan(before),
                            [&](const Tokens& tokens) { return is_there(tokens); })) {
        follow(step + 1);
    } else {
        follow_missing(step);
    }
    demand_.resize(before);
}

bool NearMissFinder::is_there(const Tokens& tokens) const {
    return needed(demand_, tokens) <= count_of_colour(net_, *marking_, tokens.place, tokens.colour);
}

/// Gives the pattern's variables any values. It fails for a part that computes.
bool NearMissFinder::bind_examples(const TokenPattern& pattern) {
    if (pattern.kind != TokenPattern::Kind::Bind) {
        return std::ranges::all_of(pattern.items,
                                   [&](const TokenPattern& item) { return bind_examples(item); });
    }
    if (pattern.colour_set == nullptr) {
        return false;
    }
    heap_.clear();
    values_[pattern.variable] = intern(example_of(*pattern.colour_set, heap_));
    return true;
}

void NearMissFinder::complete() {
    if (used_quota()++ < search_.quota) {
        add_found();
        if (misses_.empty()) {
            add_other_members();
        }
    }
}

/// What is allowed for a list is asked for a later part of it.
void NearMissFinder::add_other_members() {
    const std::vector<Value> allowed = values_;
    for (const InputPart& input : transition_->inputs) {
        const Value list = cache_.value(input.term.value, allowed);
        const TakeStep* draw =
            list.kind() == ValueKind::Cons ? draw_of(input.term, *transition_) : nullptr;
        if (draw == nullptr) {
            continue;
        }
        for (Value rest = list.tail(); !rest.is_nil() && tries_left_ > 0; rest = rest.tail()) {
            --tries_left_;
            if (fits(draw->pattern, rest, values_)) {
                add_found();
            }
        }
        values_ = allowed;
    }
}

void NearMissFinder::add_found() {
    const Value label = transition_->label ? cache_.value(*transition_->label, values_) : Value();
    if (transition_->label && (!label.is_defined() || token_gives_label(label))) {
        return;
    }
    heap_.clear();
    const std::span<const Value> named = std::span(values_).first(transition_->variables.size());
    found_->push_back({search_.transition, intern(heap_.tuple(named))});
}

/// A substitute says nothing about a label that a token on its place gives too.
bool NearMissFinder::token_gives_label(Value label) {
    for (const std::size_t step : misses_) {
        const auto* draw = std::get_if<TakeStep>(&transition_->plan[step]);
        if (draw == nullptr) {
            continue;
        }
        std::vector<Value> with_token = values_;
        for (const Multiset::Entry& entry : (*marking_)[draw->place].entries()) {
            if (fits(draw->pattern, colour_of(entry.colour), with_token) && with_token != values_ &&
                cache_.value(*transition_->label, with_token) == label) {
                return true;
            }
        }
    }
    return false;
}

} // namespace tinct
