#include "statespace/search/measurer.hpp"

namespace tinct {
namespace {

bool is_for(const PreparedMeasure::Case& entry, TransitionId transition) {
    return entry.transition.value_or(transition) == transition;
}

bool depends_on_marking(const std::optional<Predicate>& predicate) {
    return predicate &&
           (predicate->condition.has_side_effects ||
            std::ranges::count(predicate->places, false, &Predicate::PlaceRead::after) > 0);
}

void widen(Measurement& measurement, double number) {
    measurement.least = std::min(measurement.least, number);
    measurement.greatest = std::max(measurement.greatest, number);
}

} // namespace

Measurer::Measurer(Simulator& simulator, double warm_up)
    : simulator_(&simulator), net_(&simulator.evaluator().net()), warm_up_(warm_up),
      measurements_(net_->measures.size()), held_(measurements_.size()) {
    std::vector<Machine::World::Collected>& collected = simulator.evaluator().world().collected;
    collected.assign(measurements_.size(), {});
    for (std::size_t measure = 0; measure < measurements_.size(); ++measure) {
        if (const std::optional<Predicate>& first = net_->measures[measure].at_start) {
            const Marking& marking = simulator.marking();
            observe(measure, simulator.evaluator().value(*first, {}, marking, marking));
        }
    }
}

double Measurer::next_time() {
    return net_->clock ? simulator_->rule().now().as_real() : static_cast<double>(steps_);
}

Event Measurer::fire(BindingId binding, std::vector<Change>* change) {
    IncrementalRule& rule = simulator_->rule();
    const double time = next_time();
    std::optional<Marking> before;
    if (reads_marking_before(rule.event(binding).transition)) {
        before = rule.marking();
        if (net_->clock) {
            before->set(*net_->clock, Multiset({{rule.now(), 1}}));
        }
    }
    const Event event = rule.fire(binding, change);
    now_ = time;
    ++steps_;
    for (std::size_t measure = 0; measure < measurements_.size(); ++measure) {
        take(measure, event, before && net_->measures[measure].reads_before ? &*before : nullptr);
    }
    return event;
}

bool Measurer::reads_marking_before(TransitionId transition) const {
    const auto reads_it = [&](const PreparedMeasure::Case& entry) {
        return is_for(entry, transition) &&
               (depends_on_marking(entry.condition) || depends_on_marking(entry.value));
    };
    return std::ranges::any_of(net_->measures, [&](const PreparedMeasure& measure) {
        return measure.reads_before && std::ranges::any_of(measure.cases, reads_it);
    });
}

/// Without a marking from before the step, all names of places mean those after it.
void Measurer::take(std::size_t measure, const Event& event, const Marking* before) {
    const PreparedMeasure& written = net_->measures[measure];
    if (const std::optional<PreparedMeasure::Enabling>& enabling = written.enabling) {
        const bool is_enabled =
            std::ranges::count(simulator_->enabled(), enabling->transition, &Event::transition) > 0;
        if (is_enabled == enabling->is_enabled) {
            stop_at_breakpoint(measure);
        }
    }
    const auto value_of = [&](const PreparedMeasure::Case& entry, const Predicate& predicate) {
        const Marking& after = simulator_->marking();
        return simulator_->evaluator().value(
            predicate, entry.transition ? event.values() : std::span<const Value>(),
            before != nullptr ? *before : after, after);
    };
    for (const PreparedMeasure::Case& entry : written.cases) {
        if (!is_for(entry, event.transition) ||
            (entry.condition && !value_of(entry, *entry.condition).as_bool())) {
            continue;
        }
        if (written.kind == PreparedMeasure::Kind::Breakpoint) {
            stop_at_breakpoint(measure);
        } else {
            observe(measure, entry.value ? value_of(entry, *entry.value) : Value::integer(1));
        }
        return;
    }
}

void Measurer::stop_at_breakpoint(std::size_t measure) {
    breakpoint_ = &net_->measures[measure];
    measurements_[measure].observations = 1;
}

void Measurer::observe(std::size_t measure, Value numbers) {
    if (numbers.is_int() || numbers.kind() == ValueKind::Real) {
        return observe(measure, numbers.as_real());
    }
    for (const Value number : ListElements(numbers)) {
        observe(measure, number.as_real());
    }
}

void Measurer::observe(std::size_t measure, double number) {
    simulator_->evaluator().world().collected[measure].add(number);
    if (net_->measures[measure].kind == PreparedMeasure::Kind::TimeAverage) {
        hold_until_now(measure);
        held_[measure] = {number, now_};
    }
    if (now_ >= warm_up_) {
        Measurement& measurement = measurements_[measure];
        ++measurement.observations;
        measurement.sum += number;
        widen(measurement, number);
    }
}

void Measurer::hold_until_now(std::size_t measure) {
    const std::optional<Held>& held = held_[measure];
    if (!held || now_ <= warm_up_) {
        return;
    }
    const double duration = now_ - std::max(held->since, warm_up_);
    Measurement& measurement = measurements_[measure];
    measurement.duration += duration;
    measurement.area += duration * held->value;
    widen(measurement, held->value);
}

RunMeasurements Measurer::finish(std::optional<double> end) {
    now_ = std::max(net_->clock ? now_ : static_cast<double>(steps_), end.value_or(0));
    for (std::size_t measure = 0; measure < measurements_.size(); ++measure) {
        if (const std::optional<Predicate>& last = net_->measures[measure].at_end) {
            const Marking& marking = simulator_->marking();
            observe(measure, simulator_->evaluator().value(*last, {}, marking, marking));
        }
        hold_until_now(measure);
    }
    return {std::move(measurements_), std::max(0.0, now_ - warm_up_)};
}

} // namespace tinct
