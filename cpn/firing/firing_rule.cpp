#include "cpn/firing/firing_rule.hpp"

#include "cpn/firing/stand_ins.hpp"
#include "cpn/firing/time.hpp"

#include <algorithm>

namespace tinct {
namespace {

bool holds_all(const Marking& marking, const std::vector<Tokens>& demand) {
    return std::ranges::all_of(demand, [&](const Tokens& tokens) {
        return needed(demand, tokens) <= marking[tokens.place].count(tokens.colour);
    });
}

bool is_inhibited(const PreparedTransition& transition, const Marking& marking) {
    const auto is_marked = [&](PlaceId place) {
        return !marking[place].empty();
    };
    const auto is_reached = [&](const WeightedInhibitor& inhibitor) {
        return marking[inhibitor.place].size() >= inhibitor.weight;
    };
    return std::ranges::any_of(transition.inhibitors, is_marked) ||
           std::ranges::any_of(transition.weighted_inhibitors, is_reached);
}

/// Leaves out only transitions that need a token from a place that has none.
std::vector<TransitionId> transitions_to_try(const PreparedNet& net, const Marking& marking) {
    std::vector<TransitionId> transitions = net.always_tried;
    for (const auto& [place, tokens] : marking.marked()) {
        std::ranges::copy(net.places[place].watchers, std::back_inserter(transitions));
    }
    std::ranges::sort(transitions);
    return transitions;
}

bool binds_other_values(const TokenPattern& pattern, Value value, std::span<const Value> wanted) {
    if (pattern.kind == TokenPattern::Kind::Bind) {
        return pattern.variable < wanted.size() && wanted[pattern.variable] != value;
    }
    if (!value.is_object() || pattern.items.size() != value.object().size) {
        return false;
    }
    for (std::size_t index = 0; index < pattern.items.size(); ++index) {
        if (binds_other_values(pattern.items[index], value[index], wanted)) {
            return true;
        }
    }
    return false;
}

/// What a reset arc spares.
Multiset not_yet_ready(const Multiset& tokens, Value now) {
    std::vector<Multiset::Entry> spared = tokens.entries();
    std::erase_if(spared, [&](const Multiset::Entry& entry) {
        return entry.colour.kind() != ValueKind::Timed || compare(entry.colour[1], now) <= 0;
    });
    return Multiset(std::move(spared));
}

} // namespace

FiringRule exhaustive_rule(const PreparedNet& net) {
    FiringRule rule(net);
    rule.binder().insist_on_all_outcomes();
    return rule;
}

std::uint64_t needed(const std::vector<Tokens>& demand, const Tokens& tokens) {
    std::uint64_t total = 0;
    for (const Tokens& other : demand) {
        total += other.place == tokens.place && other.colour == tokens.colour ? other.count : 0;
    }
    return total;
}

std::vector<Occurrence> FiringRule::occurrences(const Marking& marking) {
    auto [candidates, now] = enabled(marking);
    std::vector<Occurrence> result;
    for (Candidate& candidate : candidates) {
        result.push_back(fire(std::move(candidate), marking, now));
    }
    std::ranges::sort(result, std::less<>(), &Occurrence::event);
    return result;
}

EnabledBindings FiringRule::enabled(const Marking& marking) {
    EnabledBindings ready =
        net_->clock ? first_ready(marking) : EnabledBindings{candidates_in(marking)};
    const auto priority_of = [&](const Candidate& candidate) {
        return net_->transitions[candidate.transition].priority;
    };
    std::int64_t most_urgent = std::numeric_limits<std::int64_t>::max();
    for (const Candidate& candidate : ready.candidates) {
        most_urgent = std::min(most_urgent, priority_of(candidate));
    }
    std::erase_if(ready.candidates, [&](const Candidate& candidate) {
        return priority_of(candidate) != most_urgent;
    });
    return ready;
}

bool FiringRule::is_hindered(TransitionId transition, const Marking& marking) {
    const PreparedTransition& own = net_->transitions[transition];
    const auto goes_first = [&](TransitionId other) {
        const PreparedTransition& rival = net_->transitions[other];
        return rival.priority < own.priority && !is_inhibited(rival, marking) &&
               !candidates_of(other, marking).empty();
    };
    return is_inhibited(own, marking) ||
           std::ranges::any_of(transitions_to_try(*net_, marking), goes_first);
}

std::vector<Candidate> FiringRule::candidates_of(TransitionId transition, const Marking& marking,
                                                 std::span<const Value> wanted) {
    std::vector<Candidate> started;
    binder_.start(transition, started);
    std::vector<Candidate> candidates;
    complete(std::move(started), marking, candidates, wanted);
    return candidates;
}

std::vector<Candidate> FiringRule::candidates_from(Candidate given, const Marking& marking) {
    std::vector<Candidate> started;
    binder_.start(std::move(given), started);
    std::vector<Candidate> candidates;
    complete(std::move(started), marking, candidates);
    return candidates;
}

/// The bindings that the colours enable, whatever the time.
std::vector<Candidate> FiringRule::candidates_in(const Marking& colours) {
    std::vector<Candidate> enabled;
    for (const TransitionId transition : transitions_to_try(*net_, colours)) {
        if (!is_inhibited(net_->transitions[transition], colours)) {
            std::vector<Candidate> candidates;
            binder_.start(transition, candidates);
            complete(std::move(candidates), colours, enabled);
        }
    }
    return enabled;
}

/// The clock moves on to the first moment at which something is enabled.
EnabledBindings FiringRule::first_ready(const Marking& marking) {
    const Marking colours = without_stamps(marking);
    for (Value now = clock_of(*net_, marking); now.is_defined();) {
        binder_.evaluator().world().clock = now;
        Value next = net_->guards_read_clock ? next_stamp_after(now, marking) : Value();
        std::vector<Candidate> ready;
        for (Candidate& candidate : candidates_in(colours)) {
            const Value time = ready_time(candidate, marking, now);
            if (time == now) {
                ready.push_back(std::move(candidate));
            } else if (!next.is_defined() || compare(time, next) < 0) {
                next = time;
            }
        }
        if (!ready.empty()) {
            return {std::move(ready), now};
        }
        now = next;
    }
    return {};
}

Value FiringRule::ready_time(const Candidate& candidate, const Marking& marking, Value now) {
    Value ready = now;
    for (const Tokens& tokens : candidate.demand) {
        if (!net_->places[tokens.place].colour_set->timed) {
            continue;
        }
        const auto count = static_cast<Count>(needed(candidate.demand, tokens));
        Value time = oldest(marking[tokens.place], tokens.colour, count).back().colour[1];
        for (const auto& [place, head_start] :
             net_->transitions[candidate.transition].head_starts) {
            if (place == tokens.place && !candidate.failure) {
                time = earlier_by(time, binder_.time_of(head_start, candidate));
            }
        }
        ready = compare(time, ready) > 0 ? time : ready;
    }
    return ready;
}

void FiringRule::complete(std::vector<Candidate> candidates, const Marking& marking,
                          std::vector<Candidate>& enabled, std::span<const Value> wanted) {
    for (Candidate& candidate : candidates) {
        if (!holds_all(marking, candidate.demand)) {
            continue;
        }
        const std::optional<PlaceId> place = binder_.awaited_place(candidate);
        if (!place) {
            enabled.push_back(std::move(candidate));
            continue;
        }
        std::vector<Candidate> extended;
        const auto& draw =
            std::get<TakeStep>(net_->transitions[candidate.transition].plan[candidate.step]);
        for (const Multiset::Entry& entry : marking[*place].entries()) {
            if (wanted.empty() || !binds_other_values(draw.pattern, entry.colour, wanted)) {
                binder_.offer(candidate, entry.colour, extended);
            }
        }
        complete(std::move(extended), marking, enabled, wanted);
    }
}

Occurrence FiringRule::fire(Candidate candidate, Marking marking, Value now) {
    if (net_->clock) {
        binder_.evaluator().world().clock = now;
    }
    binder_.run_code(candidate);
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    for (const Tokens& tokens : candidate.demand) {
        if (!net_->places[tokens.place].colour_set->timed) {
            marking.remove(tokens.place, tokens.colour, tokens.count);
            continue;
        }
        for (const auto& [token, count] :
             oldest(marking[tokens.place], tokens.colour, tokens.count)) {
            marking.remove(tokens.place, token, count);
        }
    }
    try {
        add_outputs(candidate, marking, now);
    } catch (const LimitExceeded& limit) {
        throw with_binding({transition.name.span, limit.what()}, transition, candidate.values);
    }
    for (const PlaceId place : transition.resets) {
        marking.set(place, not_yet_ready(marking[place], now));
    }
    if (net_->clock) {
        marking.set(*net_->clock, Multiset({{now, 1}}));
    }
    renew_next_stand_ins(*net_, marking);
    const Event event = binder_.event_of(candidate);
    const Value wait = net_->clock_mode == ClockMode::Relative ? make_relative(marking) : Value();
    return {event, std::move(marking), wait};
}

Value FiringRule::make_relative(Marking& marking) {
    const Value zero = clock_of(*net_, marking);
    const Value next = first_ready(marking).now;
    Marking shifted;
    for (const auto& [place, tokens] : marking.marked()) {
        std::vector<Multiset::Entry> entries = tokens.entries();
        for (auto& [token, count] : entries) {
            if (token.kind() == ValueKind::Timed) {
                const bool is_ahead = next.is_defined() && compare(token[1], next) > 0;
                token = stamped(token[0], is_ahead ? earlier_by(token[1], next) : zero);
            }
        }
        shifted.set(place, Multiset(std::move(entries)));
    }
    marking = std::move(shifted);
    return next.is_defined() ? next : zero;
}

void FiringRule::add_outputs(const Candidate& candidate, Marking& marking, Value now) {
    const std::vector<Tokens> outputs = binder_.outputs(candidate);
    const std::optional<Computation>& written = net_->transitions[candidate.transition].delay;
    const Value delay =
        written && net_->clock ? binder_.time_of(*written, candidate) : Value::integer(0);
    for (const auto& [place, colour, count, stamp] : outputs) {
        const bool is_timed = net_->places[place].colour_set->timed;
        marking.add(place,
                    is_timed ? stamped(colour, later_by(stamp.is_defined() ? stamp : now, delay))
                             : colour,
                    count);
    }
}

} // namespace tinct
