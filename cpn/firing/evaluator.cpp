#include "cpn/firing/evaluator.hpp"

#include "cpn/firing/time.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

InputError failure_in(const Computation& computation, const Span& inner, const char* cause) {
    const Span& outer = computation.span;
    const bool is_inside =
        inner.source == outer.source && inner.begin >= outer.begin && inner.end <= outer.end;
    if (!inner.source || is_inside) {
        return {inner.source ? inner : outer, cause, {"in " + computation.title}};
    }
    return {
        inner, cause, {fmt::format("in {}, at {}", computation.title, describe_location(outer))}};
}

Value list_of(const Multiset& multiset, bool keeps_stamps, Heap& heap) {
    constexpr std::uint64_t most_tokens = 10'000'000;
    if (multiset.size() > most_tokens) {
        throw LimitExceeded("a predicate cannot read a place with more than 10,000,000 tokens");
    }
    Value list = Value::nil();
    for (auto entry = multiset.entries().rbegin(); entry != multiset.entries().rend(); ++entry) {
        for (Count copy = 0; copy < entry->count; ++copy) {
            list = heap.cons(keeps_stamps ? entry->colour : colour_of(entry->colour), list);
        }
    }
    return list;
}

/// Appends the tokens that lie this deep in `outer.colour`, each with its innermost time stamp.
void collect(Tokens outer, unsigned list_depth, std::vector<Tokens>& tokens) {
    if (outer.colour.kind() == ValueKind::Timed) {
        collect({outer.place, outer.colour[0], outer.count, intern(outer.colour[1])}, list_depth,
                tokens);
    } else if (list_depth == 0) {
        tokens.push_back({outer.place, intern(outer.colour), outer.count, outer.stamp});
    } else {
        for (const Value element : ListElements(outer.colour)) {
            collect({outer.place, element, outer.count, outer.stamp}, list_depth - 1, tokens);
        }
    }
}

bool can_read(const Computation& computation, std::span<const Value> inputs) {
    return std::ranges::all_of(computation.reads,
                               [&](VariableId variable) { return inputs[variable].is_defined(); });
}

Value references_in(const PreparedNet& net, const Marking& marking) {
    const bool has_token = net.references && !marking[*net.references].empty();
    return has_token ? marking[*net.references].entries()[0].colour : Value();
}

bool holds_a_reference(Value value) {
    for (; value.kind() == ValueKind::Cons; value = value.tail()) {
        if (holds_a_reference(value.head())) {
            return true;
        }
    }
    const bool has_items = value.is_object() && value.kind() >= ValueKind::Tuple;
    return value.kind() == ValueKind::Reference ||
           (has_items && std::ranges::any_of(value.items(), holds_a_reference));
}

/// Runs the step, and turns a failure of the machine into an error about the computation.
template <typename Step>
auto within(const Computation& computation, const Step& step) {
    try {
        return step();
    } catch (const EvaluationError& error) {
        throw failure_in(computation, error.span(), error.what());
    } catch (const LimitExceeded& limit) {
        throw failure_in(computation, {}, limit.what());
    }
}

} // namespace

Value Evaluator::value(const Computation& computation, std::span<const Value> inputs) {
    if (computation.constant.is_defined()) {
        return computation.constant;
    }
    return within(computation, [&] { return intern(machine_.evaluate(computation.code, inputs)); });
}

Value Evaluator::value_if_any(const Computation& computation, std::span<const Value> inputs) {
    try {
        return computation.constant.is_defined()
                   ? computation.constant
                   : intern(machine_.evaluate(computation.code, inputs));
    } catch (const EvaluationError&) {
        return {};
    } catch (const LimitExceeded&) {
        return {};
    }
}

Value Evaluator::probed_value(const Computation& computation, std::span<const Value> inputs,
                              ProbeLog& log) {
    if (computation.constant.is_defined()) {
        return computation.constant;
    }
    const Machine::Logging logging(machine_, log);
    try {
        return machine_.evaluate(computation.code, inputs);
    } catch (const EvaluationError&) {
        return {};
    }
}

void Evaluator::demand(const Term& term, std::span<const Value> inputs,
                       std::vector<Tokens>& tokens) {
    // Only the colours are interned: the lists around them would be kept for nothing.
    within(term.value, [&] {
        const Value whole = term.value.constant.is_defined()
                                ? term.value.constant
                                : machine_.evaluate(term.value.code, inputs);
        collect({term.place, whole, term.count}, term.list_depth, tokens);
    });
}

void Evaluator::produce(const Term& term, std::span<const Value> inputs,
                        std::vector<Tokens>& tokens) {
    const std::size_t first = tokens.size();
    demand(term, inputs, tokens);
    const ColourSet& colour_set = *net_->places[term.place].colour_set;
    for (const Tokens& made : std::span(tokens).subspan(first)) {
        if (!is_legal(made.colour, colour_set)) {
            throw InputError(term.value.span,
                             fmt::format("the value {} is outside colour set {}",
                                         excerpt(made.colour), colour_set.name),
                             {"in " + term.value.title});
        }
    }
}

Multiset Evaluator::initial_tokens(const std::vector<Term>& terms) {
    std::vector<Tokens> tokens;
    for (const Term& term : terms) {
        produce(term, {}, tokens);
    }
    std::vector<Multiset::Entry> entries;
    for (const auto& [place, colour, count, stamp] : tokens) {
        const bool is_timed = net_->places[place].colour_set->timed;
        const Value time = stamp.is_defined() ? stamp : world().clock;
        entries.push_back({is_timed ? stamped(colour, time) : colour, count});
    }
    return entries.empty() ? Multiset()
                           : within(terms[0].value, [&] { return Multiset(std::move(entries)); });
}

bool Evaluator::is_legal(Value value, const ColourSet& colour_set) {
    machine_.heap().clear();
    try {
        return colour_set.contains(value, machine_);
    } catch (const EvaluationError& error) {
        throw InputError(error.span(), error.what(),
                         {fmt::format("while testing whether {} is in colour set {}",
                                      excerpt(value), colour_set.name)});
    }
}

Value Evaluator::value(const Predicate& predicate, std::span<const Value> binding,
                       const Marking& before, const Marking& after) {
    std::vector<Value> inputs(binding.begin(), binding.end());
    if (predicate.reads_clock && net_->clock) {
        world().clock = clock_of(*net_, before);
    }
    if (predicate.condition.has_side_effects) {
        load_references(references_in(*net_, before));
    }
    place_contents_.clear();
    within(predicate.condition, [&] {
        for (const auto& [place, is_after, keeps_stamps] : predicate.places) {
            inputs.push_back(
                list_of((is_after ? after : before)[place], keeps_stamps, place_contents_));
        }
    });
    return value(predicate.condition, inputs);
}

bool Evaluator::holds(const Predicate& predicate, std::span<const Value> binding,
                      const Marking& before, const Marking& after) {
    return value(predicate, binding, before, after).as_bool();
}

Value Evaluator::observe(const PreparedObservation& observation, const Marking& marking) {
    const Value observed = value(observation.value, {}, marking, marking);
    if (!observation.is_unordered) {
        return observed;
    }
    std::vector<Value> elements = list_to_vector(observed);
    if (std::ranges::is_sorted(elements, ValueLess())) {
        return observed;
    }
    std::ranges::sort(elements, ValueLess());
    return intern(place_contents_.list(elements));
}

Value Evaluator::result(const Event& event, const Marking& after, Value actual) {
    const PreparedTransition& transition = net_->transitions[event.transition];
    if (net_->clock) {
        world().clock = clock_of(*net_, after);
    }
    std::vector<Value> inputs(event.values().begin(), event.values().end());
    inputs.push_back(actual);
    if (transition.result.value().value.has_side_effects) {
        load_references(references_in(*net_, after));
    }
    try {
        return value(transition.result.value().value, inputs);
    } catch (const InputError& error) {
        throw with_binding(error, transition, event.values());
    }
}

void Evaluator::load_references(Value token) {
    world().cells = token.is_defined() ? list_to_vector(token) : net_->cells;
}

/// Those that functions have made for themselves are dropped, unless an older one may lead to them.
Value Evaluator::references_token() {
    std::span<const Value> cells = world().cells;
    const std::span<const Value> declared = cells.first(net_->cells.size());
    if (cells.size() > declared.size() && std::ranges::none_of(declared, holds_a_reference)) {
        cells = declared;
    }
    place_contents_.clear();
    return intern(place_contents_.list(cells));
}

bool Evaluator::is_system_event(const Event& event) {
    return meets(net_->system_events, event, {}, {});
}

bool Evaluator::is_final(const Marking& marking) {
    return net_->final_marking && holds(*net_->final_marking, {}, marking, marking);
}

bool Evaluator::meets(const PreparedGoal& goal, const Event& event, const Marking& before,
                      const Marking& after) {
    try {
        return std::ranges::any_of(goal.cases, [&](const PreparedGoal::Case& entry) {
            return entry.transition ? *entry.transition == event.transition &&
                                          holds(entry.predicate, event.values(), before, after)
                                    : holds(entry.predicate, {}, before, after);
        });
    } catch (const InputError& error) {
        throw with_binding(error, net_->transitions[event.transition], event.values());
    }
}

bool Evaluator::belongs(const PreparedProcess& process, TransitionId transition,
                        std::span<const Value> binding) {
    const auto fits = [&](const ProcessFamily::Case& entry) {
        if (entry.transition.value_or(transition) != transition ||
            (entry.index && binding[*entry.index].is_defined() &&
             binding[*entry.index] != process.index)) {
            return false;
        }
        std::vector<Value> inputs(binding.begin(),
                                  entry.transition ? binding.end() : binding.begin());
        inputs.push_back(process.index);
        return !entry.condition || !can_read(*entry.condition, inputs) ||
               value(*entry.condition, inputs).as_bool();
    };
    try {
        return std::ranges::any_of(process.family->cases, fits);
    } catch (const InputError& error) {
        throw with_binding(error, net_->transitions[transition], binding);
    }
}

bool Evaluator::meets(const FairnessConstraint& constraint, const Event& event,
                      const Marking& before, const Marking& after) {
    if (constraint.process) {
        return belongs(net_->processes[*constraint.process], event.transition, event.values());
    }
    return meets(constraint.events, event, before, after);
}

bool Evaluator::has_finished(const PreparedProcess& process, const Marking& marking) {
    const std::optional<Predicate>& finished = process.family->finished;
    return finished && holds(*finished, std::span(&process.index, 1), marking, marking);
}

std::string Evaluator::label(const Event& event) {
    const Value shown = label_value(event);
    if (!shown.is_defined()) {
        return describe(*net_, event);
    }
    return label_text(net_->transitions[event.transition], shown);
}

Value Evaluator::label_value(const Event& event) {
    const PreparedTransition& transition = net_->transitions[event.transition];
    if (!transition.label || !can_read(*transition.label, event.values())) {
        return {};
    }
    try {
        return value(*transition.label, event.values());
    } catch (const InputError& error) {
        throw with_binding(error, transition, event.values());
    }
}

bool reads_markings(const PreparedGoal& goal) {
    return std::ranges::any_of(goal.cases, [](const PreparedGoal::Case& entry) {
        return !entry.predicate.places.empty() || entry.predicate.reads_clock ||
               entry.predicate.condition.has_side_effects;
    });
}

bool concerns(const PreparedGoal& goal, TransitionId transition) {
    return std::ranges::any_of(goal.cases, [&](const PreparedGoal::Case& entry) {
        return entry.transition.value_or(transition) == transition;
    });
}

std::string describe(const PreparedNet& net, const Event& event) {
    const PreparedTransition& transition = net.transitions[event.transition];
    std::string text = transition.name.text;
    for (std::size_t index = 0; index < transition.variables.size(); ++index) {
        text += fmt::format("{}{}={}", index == 0 ? " {" : ", ", transition.variables[index],
                            to_string(event.values()[index]));
    }
    return transition.variables.empty() ? text : text + "}";
}

std::string label_text(const PreparedTransition& transition, Value label) {
    return transition.name.text + (label == Value::unit() ? "" : " " + to_string(label));
}

BindingText binding_text(const PreparedNet& net, const Event& event) {
    const std::vector<std::string>& variables = net.transitions[event.transition].variables;
    BindingText binding;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        binding.emplace_back(variables[index], to_string(event.values()[index]));
    }
    return binding;
}

InputError with_binding(const InputError& error, const PreparedTransition& transition,
                        std::span<const Value> values) {
    std::vector<std::string> notes;
    for (std::size_t index = 0; index < transition.variables.size(); ++index) {
        if (values[index].is_defined()) {
            notes.push_back(fmt::format("{} {} = {}", notes.empty() ? "with" : " and",
                                        transition.variables[index], excerpt(values[index])));
        }
    }
    return with_notes(error, notes);
}

} // namespace tinct
