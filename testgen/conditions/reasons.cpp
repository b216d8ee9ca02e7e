#include "testgen/conditions/reasons.hpp"

#include "cpn/firing/firing_rule.hpp"

namespace tinct {

void ReasonFinder::find(const Attempt& refusal, std::vector<FacetId>& reasons) {
    const Binding binding{refusal.event.transition, refusal.event.values(), refusal.marking};
    const Facets& facets = facets_[binding.transition];
    reasons.clear();
    has_failed_ = false;
    shortfall_ = 0;
    if (net_.transitions[binding.transition].varies.enabling || !add_all(binding, reasons)) {
        return reasons.clear();
    }
    if (reasons.empty() && !net_.clock && !has_failed_) {
        return reasons.push_back(facets.of_priority());
    }
    for (const FacetId reason : reasons) {
        const auto [kind, input, detail] = facets[reason];
        if (kind == Facet::Kind::Input && would_do_with_whole_list(binding, input)) {
            reasons = {facets.of_member(input)};
            return;
        }
    }
}

bool ReasonFinder::add_all(const Binding& binding, std::vector<FacetId>& reasons) {
    if (!add_false_conditions(binding, reasons) || !add_missing_tokens(binding, reasons)) {
        return false;
    }
    add_inhibitors(binding, reasons);
    return true;
}

bool ReasonFinder::add_false_conditions(const Binding& binding, std::vector<FacetId>& reasons) {
    const std::vector<GuardPart>& guard = net_.transitions[binding.transition].guard;
    for (std::size_t index = 0; index < guard.size(); ++index) {
        const Value truth = cache_.value(guard[index].condition, binding.values);
        // A part that fails counts for nothing: another one has kept it from being evaluated.
        has_failed_ = has_failed_ || !truth.is_defined();
        if (truth.as_bool() || !truth.is_defined()) {
            continue;
        }
        if (guard[index].is_assumed) {
            return false;
        }
        reasons.push_back(facets_[binding.transition].of_guard(index));
    }
    return true;
}

bool ReasonFinder::add_missing_tokens(const Binding& binding, std::vector<FacetId>& reasons) {
    const std::vector<InputPart>& inputs = net_.transitions[binding.transition].inputs;
    demand_.clear();
    const auto is_there = [&](const Term& term, Value colour) {
        demand_.push_back({term.place, colour, term.count});
        const std::uint64_t wanted = needed(demand_, demand_.back());
        const std::uint64_t held = count_of_colour(net_, binding.marking, term.place, colour);
        shortfall_ = wanted > held && wanted > 1 ? wanted - held : shortfall_;
        return wanted <= held;
    };
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const Term& term = inputs[index].term;
        const Value value = cache_.value(term.value, binding.values);
        bool has_all = true;
        if (value.is_defined() && term.list_depth == 0) {
            has_all = is_there(term, value);
        } else if (value.is_defined()) {
            for (const Value colour : ListElements(value)) {
                has_all = is_there(term, colour) && has_all;
            }
        }
        if (!has_all && inputs[index].is_assumed) {
            return false;
        }
        if (!has_all) {
            reasons.push_back(facets_[binding.transition].of_input(index));
        }
    }
    return true;
}

void ReasonFinder::add_inhibitors(const Binding& binding, std::vector<FacetId>& reasons) const {
    const PreparedTransition& transition = net_.transitions[binding.transition];
    FacetId facet = facets_[binding.transition].of_inhibitor(0);
    const auto test = [&](PlaceId place, std::uint64_t weight) {
        if (binding.marking[place].size() >= weight) {
            reasons.push_back(facet);
        }
        ++facet;
    };
    for (const PlaceId place : transition.inhibitors) {
        test(place, 1);
    }
    for (const WeightedInhibitor& inhibitor : transition.weighted_inhibitors) {
        test(inhibitor.place, inhibitor.weight);
    }
}

/// Then the test asks for the right thing, but of the wrong member of a group.
bool ReasonFinder::would_do_with_whole_list(const Binding& binding, std::size_t input) {
    const PreparedTransition& transition = net_.transitions[binding.transition];
    const Term& term = transition.inputs[input].term;
    const Value token = cache_.value(term.value, binding.values);
    const TakeStep* draw = token.kind() == ValueKind::Cons ? draw_of(term, transition) : nullptr;
    const std::optional<ListPosition> whole =
        draw != nullptr ? find_in_lists(token.head(), binding.marking[term.place]) : std::nullopt;
    if (!whole || whole->position == 0) {
        return false;
    }
    std::vector<Value> values(binding.values.begin(), binding.values.end());
    values.resize(transition.slots);
    std::vector<FacetId> reasons;
    return fits(draw->pattern, whole->list, values) &&
           add_all({binding.transition, values, binding.marking}, reasons) && reasons.empty();
}

} // namespace tinct
