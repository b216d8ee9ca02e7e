#include "testgen/conditions/line_coverage.hpp"

namespace tinct {
namespace {

/// Such a part of a guard, as `n = next a`, can never be false.
bool only_defines_a_variable(const Span& condition, const PreparedTransition& transition) {
    const auto is_it = [&](const GuardPart& part) {
        const Span& span = part.condition.span;
        return span.source == condition.source && span.begin == condition.begin &&
               span.end == condition.end;
    };
    const auto is_its_side = [&](const BindingStep& step) {
        const auto* match = std::get_if<MatchStep>(&step);
        return match != nullptr && match->pattern.kind == TokenPattern::Kind::Bind &&
               match->value.span.source == condition.source &&
               match->value.span.begin >= condition.begin && match->value.span.end <= condition.end;
    };
    return std::ranges::any_of(transition.guard, is_it) &&
           std::ranges::any_of(transition.plan, is_its_side);
}

} // namespace

LineCoverage::Condition::Gap LineCoverage::Condition::gap() const {
    if (probe.kind == Probe::Kind::Clause) {
        return times_true == 0 ? Gap::NeverTaken : Gap::None;
    }
    if (times_true == 0) {
        return times_false == 0 ? Gap::NeverEvaluated : Gap::NeverTrue;
    }
    return times_false == 0 ? Gap::NeverFalse : Gap::None;
}

LineCounter::LineCounter(const PreparedNet& net, LineCoverage& coverage)
    : net_(net), facets_(facets_of(net)), cache_(net), analyser_(net, facets_, cache_),
      conditions_(net.program->probes.size()) {
    for (TransitionId id = 0; id < net.transitions.size(); ++id) {
        const PreparedTransition& transition = net.transitions[id];
        transitions_.push_back(&coverage.transitions_
                                    .try_emplace(transition.written_position,
                                                 LineCoverage::Transition{transition.name})
                                    .first->second);
        for (const ProbeId probe : facets_[id].probes()) {
            const Span& span = net.program->probes[probe].span;
            if (is_by_user(span) && !only_defines_a_variable(span, transition)) {
                conditions_[probe] = &coverage.condition_for(net.program->probes[probe]);
            }
        }
    }
}

void LineCounter::add(const Run& test) {
    visit_attempts(test, [&](const Attempt& step) { add(step, 1); });
}

void LineCounter::add(const Attempt& step, std::uint64_t times) {
    LineCoverage::Transition& transition = *transitions_[step.event.transition];
    (step.is_refused ? transition.refused : transition.fired) += times;
    if (step.is_refused && analyser_.is_made_up(step)) {
        return;
    }
    // Only the clock can make an event go another way the next time.
    Outcomes& outcomes = (step.is_refused ? of_refusals_ : of_events_)[step.event];
    if (outcomes.empty() || net_.clock) {
        outcomes = outcomes_of(step);
    }
    for (const auto& [probe, outcome] : outcomes) {
        (outcome ? conditions_[probe]->times_true : conditions_[probe]->times_false) += times;
    }
}

LineCounter::Outcomes LineCounter::outcomes_of(const Attempt& step) {
    const ProbeLog log = analyser_.log_of(step);
    Outcomes outcomes;
    for (const ProbeLog::Entry& entry : log.entries()) {
        if (conditions_[entry.probe] != nullptr) {
            outcomes.emplace(entry.probe, entry.outcome);
        }
    }
    return outcomes;
}

/// Several conditions in the text that is made for agents can come from one piece of the user's.
LineCoverage::Condition& LineCoverage::condition_for(const Probe& probe) {
    const Span written = as_written(probe.span);
    const Location location{written.source ? written.source->file : "",
                            written.source ? written.source->element : "",
                            written.begin,
                            written.end,
                            probe.kind,
                            std::string(probe.span.text())};
    return conditions_.try_emplace(location, Condition{probe}).first->second;
}

std::vector<LineCoverage::Condition> LineCoverage::conditions() const {
    std::vector<Condition> conditions;
    for (const auto& [location, condition] : conditions_) {
        conditions.push_back(condition);
    }
    return conditions;
}

std::vector<LineCoverage::Transition> LineCoverage::transitions() const {
    std::vector<Transition> transitions;
    for (const auto& [position, transition] : transitions_) {
        transitions.push_back(transition);
    }
    return transitions;
}

std::string_view to_string(LineCoverage::Condition::Gap gap) {
    using Gap = LineCoverage::Condition::Gap;
    switch (gap) {
    case Gap::NeverEvaluated:
        return "never evaluated";
    case Gap::NeverTrue:
        return "never true";
    case Gap::NeverFalse:
        return "never false";
    case Gap::NeverTaken:
        return "never taken";
    default:
        return "covered";
    }
}

} // namespace tinct
