#include "statespace/temporal/lasso.hpp"

#include "statespace/search/shrinker.hpp"
#include "statespace/system/lazy_graph.hpp"
#include "statespace/temporal/labels.hpp"
#include "statespace/temporal/run_values.hpp"

namespace tinct {
namespace {

class Counterexample {
public:
    Counterexample(const PreparedNet& net, const PreparedFormula& ltl, const Lasso& lasso)
        : ltl_(ltl), graph_(net), atoms_(ltl), values_(AnyTransitionSystem(&graph_), atoms_),
          fairness_(AnyTransitionSystem(&graph_)), path_(follow(lasso.events)), loop_(lasso.loop) {
        if (path_.events.size() != lasso.events.size() || !is_counterexample(path_, loop_)) {
            throw std::logic_error("the run that was found is no counterexample");
        }
    }

    const std::vector<Event>& steps() const { return path_.events; }
    std::optional<std::size_t> loop() const { return loop_; }
    bool may_try_more() const { return tried_steps_ < most_tried_steps; }

    /// Events that are not enabled in their turn are left out as well. The loop may begin at any
    /// earlier visit to the last marking.
    bool is_improved_by(const std::vector<Event>& events) {
        try {
            Path path = follow(events);
            for (const std::optional<std::size_t> loop : possible_loops(path)) {
                tried_steps_ += events.size() + 1;
                if (may_try_more() && is_counterexample(path, loop)) {
                    loop_ = loop;
                    path_ = std::move(path);
                    return true;
                }
            }
            return false;
        } catch (const InputError&) {
            return false; // The run that was found stands, wherever else the net fails.
        }
    }

    bool take_shortcut() { return ends_sooner() || skips_a_cycle(); }

private:
    static constexpr std::size_t most_tried_steps = 50'000;

    struct Path {
        std::vector<StateId> states{initial_state};
        ArcPath arcs;
        std::vector<Event> events;
    };

    Path follow(const std::vector<Event>& events) {
        Path path;
        for (const Event& event : events) {
            checkpoint();
            for (const ArcId arc : graph_.arcs_of(path.states.back())) {
                if (graph_.event(arc) == event) {
                    path.states.push_back(graph_.target(arc));
                    path.arcs.push_back(arc);
                    path.events.push_back(event);
                    break;
                }
            }
        }
        return path;
    }

    /// No loop at all comes first, and then the shortest.
    static std::vector<std::optional<std::size_t>> possible_loops(const Path& path) {
        std::vector<std::optional<std::size_t>> loops(1);
        for (std::size_t position = path.arcs.size(); position-- > 0;) {
            if (path.states[position] == path.states.back()) {
                loops.emplace_back(position);
            }
        }
        return loops;
    }

    bool is_counterexample(const Path& path, std::optional<std::size_t> loop) {
        RunValues run{{}, loop};
        for (std::size_t position = 0; position < path.arcs.size(); ++position) {
            run.positions.push_back(values_at(path.states[position], path.arcs[position]));
        }
        const StateId last = path.states.back();
        if (!loop && graph_.arcs_of(last).size() == 0) {
            run.loop = run.positions.size();
            run.positions.push_back(values_at(last, none));
        } else if (!loop) {
            run.positions.push_back(values_[values_.of_state(last)]);
        }
        return (!loop || is_fair(path, *loop)) && violates(run, ltl_, atoms_);
    }

    Literals values_at(StateId state, ArcId arc) {
        return values_[values_.of_state(state)] | values_[values_.of_step(state, arc)];
    }

    bool is_fair(const Path& path, std::size_t loop) {
        Obligations left(graph_.net(), {});
        for (std::size_t position = loop; position < path.arcs.size(); ++position) {
            left.add_state(fairness_.enabled_in(path.states[position]));
            left.add_arc(fairness_.met_by(path.states[position], path.arcs[position]), {});
        }
        return left.are_met();
    }

    bool can_do_without(std::size_t first, std::size_t last) {
        std::vector<Event> events = path_.events;
        events.erase(events.begin() + static_cast<std::ptrdiff_t>(first),
                     events.begin() + static_cast<std::ptrdiff_t>(last));
        return is_improved_by(events);
    }

    bool ends_sooner() {
        const std::size_t steps = path_.events.size();
        for (std::size_t length = steps; length > 0 && may_try_more(); length /= 2) {
            if (can_do_without(steps - length, steps)) {
                return true;
            }
        }
        return false;
    }

    /// Where it comes back to a marking, it may end there, or have no need of the cycle.
    bool skips_a_cycle() {
        const std::size_t steps = path_.events.size();
        std::map<StateId, std::size_t> latest_visits;
        for (std::size_t position = 0; position <= steps && may_try_more(); ++position) {
            const auto [latest, is_new] = latest_visits.emplace(path_.states[position], position);
            const std::size_t before = std::exchange(latest->second, position);
            if (!is_new && ((position < steps && can_do_without(position, steps)) ||
                            can_do_without(before, position))) {
                return true;
            }
        }
        return false;
    }

    const PreparedFormula& ltl_;
    LazyGraph graph_;
    Atoms atoms_;
    AtomLabels values_;
    FairnessLabels fairness_;
    Path path_;
    std::optional<std::size_t> loop_;
    std::size_t tried_steps_ = 0;
};

} // namespace

Run shorten_counterexample(const PreparedNet& net, const PreparedFormula& ltl, const Lasso& lasso,
                           const Limits& limits) {
    Counterexample example(net, ltl, lasso);
    Watchdog watchdog(limits.with_share_of_time(0.25));
    watchdog.attempt([&] {
        while (example.take_shortcut()) {
        }
        shrink(example);
    });
    return replay(net, example.steps(), example.loop());
}

} // namespace tinct
