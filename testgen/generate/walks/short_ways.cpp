#include "testgen/generate/walks/short_ways.hpp"

#include "cpn/firing/firing_rule.hpp"
#include "statespace/search/loops.hpp"
#include "statespace/search/shrinker.hpp"
#include "testgen/conditions/history.hpp"

namespace tinct {
namespace {

/// A backward slice of a run: it keeps a step if that gives a token which a later kept step needs,
/// and which the initial marking does not have.
class Slicer {
public:
    Slicer(std::span<const Event> moves, TrackedSimulator& simulator) : net_(simulator.net()) {
        IncrementalRule& rule = simulator.rule();
        rule.enter(net_.initial_marking);
        for (const Event& event : moves) {
            checkpoint();
            const BindingId binding = rule.find_enabled(event).value();
            Move& move = moves_.emplace_back(Move{event});
            const std::vector<Tokens>& demand = rule.candidate(binding).demand;
            for (const Tokens& tokens : demand) {
                move.demand.emplace_back(id_of(tokens.place, tokens.colour),
                                         needed(demand, tokens));
            }
            std::vector<Change> change;
            rule.fire(binding, &change);
            for (const auto& [place, token, count] : change) {
                move.change.emplace_back(id_of(place, colour_of(token)), count);
            }
        }
    }

    void keep_last() { moves_.back().is_kept = true; }

    /// Keeps the last move that gave the token, or that took it away.
    void keep_last_change_to(PlaceId place, Value colour) {
        const auto found = ids_.find({place, colour});
        for (auto move = moves_.rbegin(); move != moves_.rend() && found != ids_.end(); ++move) {
            if (std::ranges::count(move->change, found->second, &Counted::first) > 0) {
                move->is_kept = true;
                return;
            }
        }
    }

    std::vector<Event> kept_events() {
        constexpr unsigned most_passes = 8;
        for (unsigned pass = 0; pass < most_passes; ++pass) {
            keep_causes();
            if (!keep_missing_causes()) {
                break;
            }
        }
        std::vector<Event> events;
        for (const Move& move : moves_) {
            if (move.is_kept) {
                events.push_back(move.event);
            }
        }
        return events;
    }

private:
    using Counted = std::pair<std::size_t, std::int64_t>;

    struct Move {
        Event event;
        std::vector<Counted> demand = {};
        std::vector<Counted> change = {};
        bool is_kept = false;
    };

    std::size_t id_of(PlaceId place, Value colour) {
        const auto [entry, is_new] = ids_.try_emplace({place, colour}, initial_.size());
        if (is_new) {
            initial_.push_back(count_of_colour(net_, net_.initial_marking, place, colour));
        }
        return entry->second;
    }

    void keep_causes() {
        std::vector<std::int64_t> wanted(initial_.size());
        for (auto move = moves_.rbegin(); move != moves_.rend(); ++move) {
            for (const auto& [token, count] : move->change) {
                move->is_kept = move->is_kept || (count > 0 && wanted[token] > initial_[token]);
            }
            if (!move->is_kept) {
                continue;
            }
            for (const auto& [token, count] : move->change) {
                wanted[token] = std::max<std::int64_t>(wanted[token] - count, 0);
            }
            for (const auto& [token, count] : move->demand) {
                wanted[token] = std::max(wanted[token], count);
            }
        }
    }

    /// An initial token may have been taken by a kept move, so that what gave it back is needed
    /// after all. Tells whether there was such a case.
    bool keep_missing_causes() {
        std::vector<std::int64_t> counts = initial_;
        std::vector<Move*> last_giver(initial_.size());
        bool has_kept_more = false;
        for (Move& move : moves_) {
            for (const auto& [token, count] : move.demand) {
                if (move.is_kept && counts[token] < count && last_giver[token] != nullptr) {
                    std::exchange(last_giver[token], nullptr)->is_kept = has_kept_more = true;
                    counts[token] = count;
                }
            }
            for (const auto& [token, count] : move.change) {
                counts[token] += move.is_kept ? count : 0;
                last_giver[token] = !move.is_kept && count > 0 ? &move : last_giver[token];
            }
        }
        return has_kept_more;
    }

    const PreparedNet& net_;
    std::vector<Move> moves_;
    std::unordered_map<History::Token, std::size_t, History::TokenHash> ids_;
    std::vector<std::int64_t> initial_;
};

std::vector<Event> without_loops_before_last(std::span<const Event> events,
                                             TrackedSimulator& simulator) {
    std::vector<Event> kept = without_loops(events.first(events.size() - 1), simulator.rule());
    kept.push_back(events.back());
    return kept;
}

/// Events whose last one covers some items.
class WayExample {
public:
    WayExample(const WalkSite& site, TrackedSimulator& simulator, std::uint64_t most_tried_steps)
        : items_(site.items), simulator_(simulator), steps_left_(most_tried_steps),
          events_(site.moves->begin(), site.moves->begin() + std::ptrdiff_t(site.length)) {}

    const std::vector<Event>& steps() const { return events_; }
    bool may_try_more() const { return steps_left_ > 0; }

    /// It goes by labels, so an agent can do without a detour that has changed its token.
    bool is_improved_by(const std::vector<Event>& events) {
        steps_left_ -= std::min<std::uint64_t>(steps_left_, events.size() + 1);
        std::vector<Event> fired;
        try {
            simulator_.enter(nullptr);
            for (const Event& event : events) {
                checkpoint();
                const std::optional<BindingId> binding = simulator_.find_by_label(event);
                if (!binding) {
                    continue;
                }
                fired.push_back(simulator_.rule().event(*binding));
                if (event.transition == events.back().transition && covers_items(*binding)) {
                    return fired.size() < events_.size() && adopt(std::move(fired));
                }
                simulator_.rule().fire(*binding);
            }
        } catch (const InputError&) {
            return false; // The way that was found stands, wherever else the net fails.
        }
        return false;
    }

    bool take_shortcut() {
        const bool had_loops = is_improved_by(without_loops_before_last(events_, simulator_));
        Slicer slicer(events_, simulator_);
        slicer.keep_last();
        return is_improved_by(slicer.kept_events()) || had_loops;
    }

private:
    bool covers_items(BindingId binding) {
        return std::ranges::any_of(simulator_.items_of(binding), [&](const ItemGroup& group) {
            return group.layer == items_.layer && group.key == items_.key;
        });
    }

    bool adopt(std::vector<Event> events) {
        events_ = std::move(events);
        return true;
    }

    ItemGroup items_;
    TrackedSimulator& simulator_;
    std::uint64_t steps_left_;
    std::vector<Event> events_;
};

std::vector<TestStep> as_steps(const std::vector<Event>& events) {
    std::vector<TestStep> steps;
    for (const Event& event : events) {
        steps.push_back({event});
    }
    return steps;
}

} // namespace

std::vector<TestStep> causes_of(const WalkSite& site, TrackedSimulator& simulator) {
    if (site.length == 0) {
        return site.steps();
    }
    const auto moves = std::span(*site.moves).first(site.length);
    Slicer slicer(without_loops_before_last(moves, simulator), simulator);
    slicer.keep_last();
    if (!site.refusal) {
        return as_steps(slicer.kept_events());
    }
    Evaluator& evaluator = simulator.simulator().evaluator();
    for (const InputPart& input : simulator.net().transitions[site.refusal->transition].inputs) {
        slicer.keep_last_change_to(
            input.term.place, evaluator.value_if_any(input.term.value, site.refusal->values()));
    }
    std::vector<TestStep> steps = as_steps(slicer.kept_events());
    steps.push_back({*site.refusal, true});
    return steps;
}

std::vector<TestStep> short_way_to(const WalkSite& site, TrackedSimulator& simulator,
                                   std::uint64_t most_tried_steps) {
    WayExample example(site, simulator, most_tried_steps);
    example.take_shortcut();
    shrink(example);
    return as_steps(example.steps());
}

} // namespace tinct
