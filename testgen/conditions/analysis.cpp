#include "testgen/conditions/analysis.hpp"

#include "cpn/firing/time.hpp"
#include "cpn/ml/runtime/primitive.hpp"

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

std::optional<Distance> distance_in(const ProbeLog::Entry& entry, const Facets& facets) {
    const double difference = entry.difference.value_or(0);
    if (difference == 0 || !facets.has_probe(entry.probe)) {
        return std::nullopt;
    }
    return Distance{facets.of_boundary(entry.probe, difference < 0 ? -1 : 1), std::abs(difference)};
}

} // namespace

const Analysis& Analyser::analyse(const Attempt& attempt) {
    const Facets& facets = facets_[attempt.event.transition];
    analysis_.is_strong = true;
    analysis_.reasons.clear();
    analysis_.facets.assign((facets.size() + 63) / 64, 0);
    analysis_.paths.clear();
    analysis_.distances.clear();
    set_clock(attempt);
    if (!attempt.is_refused) {
        add_facet(Facets::occurs);
        add_goals(attempt);
        add_emptied_lists(attempt);
        for (std::size_t index = 0; index < facets.inscriptions().size(); ++index) {
            add_inscription(attempt.event, index);
        }
    } else {
        analyse_refusal(attempt);
    }
    return analysis_;
}

void Analyser::analyse_refusal(const Attempt& attempt) {
    const Facets& facets = facets_[attempt.event.transition];
    std::vector<FacetId>& reasons = analysis_.reasons;
    reasons_.find(attempt, reasons);
    const auto is_of_guard = [&](FacetId reason) {
        return facets[reason].kind == Facet::Kind::Guard;
    };
    const std::span<const FacetId> false_parts =
        std::span(reasons).first(std::ranges::count_if(reasons, is_of_guard));
    if (reasons.size() == 1 || false_parts.size() == 1) {
        add_facet(reasons[0]);
        if (const std::optional<std::size_t> inscription = facets.inscription_of(reasons[0])) {
            add_inscription(attempt.event, *inscription);
        }
    } else if (false_parts.size() > 1) {
        add_common_conditions(attempt.event, false_parts);
    }
    analysis_.is_strong = std::ranges::any_of(analysis_.facets, std::identity()) &&
                          reasons.size() <= std::max<std::size_t>(false_parts.size(), 1);
    if (reasons.size() == 1 && facets[reasons[0]].kind == Facet::Kind::Input &&
        reasons_.shortfall() > 0) {
        analysis_.distances.push_back({reasons[0], static_cast<double>(reasons_.shortfall())});
    }
}

/// One condition can decide several parts of a guard, through a function that they all call.
void Analyser::add_common_conditions(const Event& event, std::span<const FacetId> false_parts) {
    std::vector<std::uint64_t> common(analysis_.facets.size(), UINT64_MAX);
    for (const FacetId part : false_parts) {
        std::ranges::fill(analysis_.facets, 0);
        if (const auto inscription = facets_[event.transition].inscription_of(part)) {
            add_inscription(event, *inscription);
        }
        std::ranges::transform(common, analysis_.facets, common.begin(), std::bit_and());
    }
    analysis_.facets = std::move(common);
    analysis_.paths.clear();
    analysis_.distances.clear();
}

ProbeLog Analyser::log_of(const Attempt& attempt) {
    set_clock(attempt);
    const PreparedTransition& transition = net_.transitions[attempt.event.transition];
    const Facets& facets = facets_[attempt.event.transition];
    std::vector<const Computation*> inscriptions = facets.inscriptions();
    if (attempt.is_refused) {
        inscriptions.clear();
        const FacetId end = facets.of_input(transition.inputs.size());
        for (FacetId reason = facets.of_guard(0); reason < end; ++reason) {
            if (const auto position = facets.inscription_of(reason)) {
                inscriptions.push_back(facets.inscriptions()[*position]);
            }
        }
    }
    ProbeLog log;
    for (const Computation* inscription : inscriptions) {
        cache_.evaluator().probed_value(*inscription, attempt.event.values(), log);
    }
    return log;
}

bool Analyser::is_made_up(const Attempt& refusal) {
    const PreparedTransition& transition = net_.transitions[refusal.event.transition];
    return std::ranges::any_of(transition.inputs, [&](const InputPart& input) {
        const Term& term = input.term;
        return draw_of(term, transition) != nullptr &&
               count_of_colour(net_, refusal.marking, term.place,
                               cache_.value(term.value, refusal.event.values())) == 0;
    });
}

/// To when the event occurs.
void Analyser::set_clock(const Attempt& attempt) {
    if (!net_.clock) {
        return;
    }
    Value& clock = cache_.evaluator().world().clock;
    clock = clock_of(net_, attempt.marking);
    for (const Change& change : attempt.change) {
        if (change.place == *net_.clock && change.count > 0) {
            clock = change.colour;
        }
    }
}

void Analyser::add_facet(FacetId facet) {
    analysis_.facets[facet / 64] |= std::uint64_t{1} << (facet % 64);
}

void Analyser::add_goals(const Attempt& attempt) {
    const Facets& facets = facets_[attempt.event.transition];
    Evaluator& evaluator = cache_.evaluator();
    for (const auto& [goal, facet] : facets.goals()) {
        const Marking after = reads_markings(*goal) ? attempt.marking_after() : Marking();
        ProbeLog log;
        const Machine::Logging logging = evaluator.log_to(log);
        try {
            if (evaluator.meets(*goal, attempt.event, attempt.marking, after)) {
                add_facet(facet);
            }
        } catch (const InputError&) {
            continue; // An error in a goal is reported only to those who name that goal.
        }
        for (const ProbeLog::Entry& entry : log.entries()) {
            if (const std::optional<Distance> distance = distance_in(entry, facets)) {
                analysis_.distances.push_back(*distance);
            }
        }
    }
    set_clock(attempt);
}

/// Code often treats the last element apart, though the net need have no condition for it.
void Analyser::add_emptied_lists(const Attempt& attempt) {
    for (const ChangedList& list : facets_[attempt.event.transition].lists()) {
        bool takes_filled = false;
        bool gives_empty = false;
        for (const auto& [place, token, count] : attempt.change) {
            if (place != list.place) {
                continue;
            }
            Value part = colour_of(token);
            for (const std::size_t item : list.path) {
                part = part[item];
            }
            takes_filled = takes_filled || (count < 0 && !part.is_nil());
            gives_empty = gives_empty || (count > 0 && part.is_nil());
        }
        if (takes_filled && gives_empty) {
            add_facet(list.emptied);
        }
    }
}

void Analyser::add_inscription(const Event& event, std::size_t inscription) {
    const Computation& computation = *facets_[event.transition].inscriptions()[inscription];
    const auto add = [&](const Evaluation& evaluation) {
        for (const FacetId facet : evaluation.facets) {
            add_facet(facet);
        }
        analysis_.paths.emplace_back(inscription, evaluation.path);
        std::ranges::copy(evaluation.distances, std::back_inserter(analysis_.distances));
    };
    const auto [enabling, code, outputs] = net_.transitions[event.transition].varies;
    if (enabling || code || outputs) {
        add(evaluate(event, computation));
    } else {
        add(evaluations_.get(computation, event.values(),
                             [&] { return evaluate(event, computation); }));
    }
}

Analyser::Evaluation Analyser::evaluate(const Event& event, const Computation& inscription) {
    const Facets& facets = facets_[event.transition];
    ProbeLog log;
    Value result = cache_.evaluator().probed_value(inscription, event.values(), log);
    result = result.is_defined() ? intern(result) : result;
    Evaluation evaluation;
    std::vector<Value> path;
    for (const ProbeLog::Entry& entry : log.entries()) {
        if (!facets.has_probe(entry.probe)) {
            continue; // The test of a subset, say, which no inscription names.
        }
        path.push_back(size_value(facets.of_outcome(entry.probe, entry.outcome)));
        if (!decides(entry, log, inscription, event, result)) {
            continue;
        }
        evaluation.facets.push_back(facets.of_outcome(entry.probe, entry.outcome));
        const double difference = entry.difference.value_or(INFINITY);
        if (difference == 0 || std::abs(difference) == 1) {
            evaluation.facets.push_back(
                facets.of_boundary(entry.probe, static_cast<int>(difference)));
        }
        if (entry.differing_part) {
            evaluation.facets.push_back(facets.of_part(entry.probe, *entry.differing_part));
        }
        if (const std::optional<Distance> distance = distance_in(entry, facets)) {
            evaluation.distances.push_back(*distance);
        }
    }
    std::ranges::sort(path, ValueLess());
    path.erase(std::unique(path.begin(), path.end()), path.end());
    heap_.clear();
    evaluation.path = intern(heap_.list(path));
    return evaluation;
}

bool Analyser::decides(const ProbeLog::Entry& entry, const ProbeLog& log,
                       const Computation& inscription, const Event& event, Value result) {
    if (!net_.program->probes[entry.probe].can_be_forced() || !result.is_defined()) {
        return result.is_defined();
    }
    constexpr std::size_t spare_visits = 200;
    ProbeLog forced({entry.probe, !entry.outcome, 4 * log.visits() + spare_visits});
    const Value other = cache_.evaluator().probed_value(inscription, event.values(), forced);
    return !other.is_defined() || !equal(other, result);
}

} // namespace tinct
