#include "statespace/check/random_search.hpp"

#include <unordered_map>

namespace tinct {
namespace {

/// Trying to drop each step is quadratic, so it stops after firing this many.
constexpr std::size_t most_trial_steps = 50'000;

class Shortener {
public:
    Shortener(const PreparedNet& net, std::vector<Event> events)
        : net_(net), rule_(net), evaluator_(net), events_(std::move(events)) {}

    std::vector<Event> shorten() {
        cut_loops();
        for (std::size_t before = SIZE_MAX; events_.size() < before;) {
            before = events_.size();
            drop_steps();
            cut_loops();
        }
        return events_;
    }

private:
    void cut_loops() {
        std::vector<Marking> markings{net_.initial_marking};
        std::unordered_map<Marking, std::size_t, MarkingHash> last_visit{{markings[0], 0}};
        for (const Event& event : events_) {
            markings.push_back(fire_event(rule_, event, markings.back()).value().next);
            last_visit[markings.back()] = markings.size() - 1;
        }
        std::vector<Event> kept;
        for (std::size_t step = last_visit[markings[0]]; step < events_.size();
             step = last_visit[markings[step + 1]]) {
            kept.push_back(events_[step]);
        }
        events_ = std::move(kept);
    }

    /// Leaving out one step, and those that it enabled, removes a detour of one agent even where
    /// the steps of others lie in between.
    void drop_steps() {
        Marking marking = net_.initial_marking;
        for (std::size_t step = 0; step < events_.size() && trial_steps_ < most_trial_steps;) {
            if (std::optional<std::vector<Event>> rest =
                    deadlock_by(marking, std::span(events_).subspan(step + 1))) {
                events_.resize(step);
                events_.insert(events_.end(), rest->begin(), rest->end());
            } else {
                marking = fire_event(rule_, events_[step++], marking).value().next;
            }
        }
    }

    /// Those of the events that are enabled in their turn, if they lead to a deadlock.
    std::optional<std::vector<Event>> deadlock_by(Marking marking, std::span<const Event> events) {
        trial_steps_ += events.size() + 1;
        std::vector<Event> fired;
        for (const Event& event : events) {
            if (std::optional<Occurrence> occurrence = fire_event(rule_, event, marking)) {
                marking = std::move(occurrence->next);
                fired.push_back(event);
            }
        }
        const bool is_deadlock =
            rule_.enabled(marking).candidates.empty() && !evaluator_.is_final(marking);
        return is_deadlock ? std::optional(fired) : std::nullopt;
    }

    const PreparedNet& net_;
    FiringRule rule_;
    Evaluator evaluator_;
    std::vector<Event> events_;
    std::size_t trial_steps_ = 0;
};

} // namespace

Run shorten(const PreparedNet& net, std::vector<Event> events) {
    return replay(net, Shortener(net, std::move(events)).shorten());
}

} // namespace tinct
