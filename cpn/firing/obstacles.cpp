// Follows each binding plan as the firing rule does, and notes where its candidates fall away.

#include "cpn/firing/obstacles.hpp"

#include "cpn/firing/run.hpp"
#include "cpn/firing/time.hpp"

#include <algorithm>

namespace tinct {
namespace {

using Kind = Obstacle::Kind;

bool lies_in(const Span& inner, const Span& outer) {
    return inner.source == outer.source && inner.begin >= outer.begin && inner.end <= outer.end;
}

void keep_only(const std::vector<VariableId>& variables, std::vector<Value>& values) {
    for (VariableId variable = 0; variable < values.size(); ++variable) {
        values[variable] = std::ranges::count(variables, variable) > 0 ? values[variable] : Value();
    }
}

class ObstacleFinder {
public:
    ObstacleFinder(const PreparedNet& net, const Marking& marking,
                   const std::vector<ProcessId>& processes)
        : net_(net), colours_(without_stamps(marking)), processes_(processes), binder_(net) {
        FiringRule rule(net);
        for (Binder* binder : {&rule.binder(), &binder_}) {
            binder->defer_code();
        }
        for (const Candidate& candidate : rule.enabled(marking).candidates) {
            enabled_.push_back(binder_.event_of(candidate));
        }
        if (net.clock) {
            binder_.evaluator().world().clock = clock_of(net, marking);
        }
        binder_.on_rejection = [this](const Candidate& candidate, const MatchStep& test) {
            ++rejections_;
            if (has_its_tokens(candidate)) {
                note_rejection(candidate, test);
            }
        };
    }

    void add_obstacles(TransitionId transition, std::vector<Obstacle>& obstacles) {
        misses_.clear();
        note_inhibitors(transition);
        is_inhibited_ = !misses_.empty();
        std::vector<Candidate> candidates;
        binder_.start(transition, candidates);
        follow(candidates);
        std::ranges::stable_sort(misses_, std::greater(), &Miss::progress);
        std::ranges::transform(misses_, std::back_inserter(obstacles), &Miss::obstacle);
    }

private:
    struct Miss {
        Obstacle obstacle;
        std::uint32_t progress;
    };

    void note_inhibitors(TransitionId transition) {
        const PreparedTransition& prepared = net_.transitions[transition];
        const Candidate unbound{transition, UINT32_MAX, std::vector<Value>(prepared.slots)};
        for (const PlaceId place : prepared.inhibitors) {
            if (!colours_[place].empty()) {
                note(unbound, Kind::Inhibitor, place, "");
            }
        }
        for (const auto& [place, weight] : prepared.weighted_inhibitors) {
            if (colours_[place].size() >= weight) {
                note(unbound, Kind::Inhibitor, place, std::to_string(weight));
            }
        }
    }

    void follow(const std::vector<Candidate>& candidates) {
        for (const Candidate& candidate : candidates) {
            if (!has_its_tokens(candidate)) {
                continue;
            }
            if (const std::optional<PlaceId> place = binder_.awaited_place(candidate)) {
                draw(candidate, *place);
            } else if (!is_inhibited_ &&
                       std::ranges::count(enabled_, binder_.event_of(candidate)) == 0) {
                note(candidate, Kind::Preceded, {}, "");
            }
        }
    }

    void draw(const Candidate& candidate, PlaceId place) {
        const std::size_t rejections_before = rejections_;
        std::vector<Candidate> extended;
        for (const Multiset::Entry& entry : colours_[place].entries()) {
            binder_.offer(candidate, entry.colour, extended);
        }
        if (extended.empty() && rejections_ == rejections_before) {
            const auto& step =
                std::get<TakeStep>(net_.transitions[candidate.transition].plan[candidate.step]);
            const Kind kind = colours_[place].empty() ? Kind::EmptyPlace : Kind::NoMatch;
            note(candidate, kind, place, on_one_line(step.span.text()));
        }
        follow(extended);
    }

    /// Notes the first tokens that are missing.
    bool has_its_tokens(const Candidate& candidate) {
        for (const Tokens& tokens : candidate.demand) {
            const std::uint64_t wanted = needed(candidate.demand, tokens);
            const Count held = colours_[tokens.place].count(tokens.colour);
            if (wanted > held) {
                const std::string subject = std::to_string(wanted) + "`" + to_string(tokens.colour);
                if (Obstacle* obstacle =
                        note(candidate, Kind::MissingTokens, tokens.place, subject)) {
                    obstacle->held = held;
                }
                return false;
            }
        }
        return true;
    }

    /// A test is a part of an arc's pattern that computes, a condition, or one side of an equation.
    void note_rejection(const Candidate& candidate, const MatchStep& test) {
        for (const BindingStep& step : net_.transitions[candidate.transition].plan) {
            const auto* arc = std::get_if<TakeStep>(&step);
            if (arc != nullptr && lies_in(test.value.span, arc->span)) {
                if (Obstacle* obstacle =
                        note(candidate, Kind::NoMatch, arc->place, on_one_line(arc->span.text()))) {
                    keep_only(test.value.reads, obstacle->values);
                }
                return;
            }
        }
        const bool is_condition = test.pattern.constant == Value::boolean(true);
        const Kind kind = is_condition ? Kind::Guard : Kind::NoMatch;
        if (Obstacle* obstacle = note(candidate, kind, {}, on_one_line(test.value.span.text()))) {
            keep_only(test.value.reads, obstacle->values);
        }
    }

    /// Returns the obstacle if it is a new one.
    Obstacle* note(const Candidate& candidate, Kind kind, std::optional<PlaceId> place,
                   std::string subject) {
        std::vector<Value> values = candidate.values;
        values.resize(net_.transitions[candidate.transition].variables.size());
        if (!is_of_interest(candidate.transition, values)) {
            return nullptr;
        }
        for (auto& [known, progress] : misses_) {
            if (known.kind == kind && known.place == place && known.subject == subject) {
                ++known.bindings;
                return nullptr;
            }
        }
        misses_.push_back(
            {{kind, candidate.transition, place, std::move(subject), std::move(values)},
             candidate.step});
        return &misses_.back().obstacle;
    }

    /// A process's condition was written for events, and may fail on a binding that is none.
    bool is_of_interest(TransitionId transition, const std::vector<Value>& values) {
        try {
            return processes_.empty() || std::ranges::any_of(processes_, [&](ProcessId process) {
                       return binder_.evaluator().belongs(net_.processes[process], transition,
                                                          values);
                   });
        } catch (const InputError&) {
            return true;
        }
    }

    const PreparedNet& net_;
    const Marking colours_;
    const std::vector<ProcessId>& processes_;
    Binder binder_;
    std::vector<Event> enabled_;
    std::vector<Miss> misses_;
    std::size_t rejections_ = 0;
    bool is_inhibited_ = false;
};

} // namespace

std::vector<Obstacle> find_obstacles(const PreparedNet& net, const Marking& marking,
                                     const std::vector<ProcessId>& processes) {
    ObstacleFinder finder(net, marking, processes);
    std::vector<Obstacle> obstacles;
    for (TransitionId transition = 0; transition < net.transitions.size(); ++transition) {
        finder.add_obstacles(transition, obstacles);
    }
    return obstacles;
}

} // namespace tinct
