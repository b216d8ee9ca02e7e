#include "cpn/firing/run.hpp"

namespace tinct {

Run replay(const PreparedNet& net, std::span<const Event> events, std::optional<std::size_t> loop) {
    FiringRule rule(net);
    Run run(net.initial_marking);
    run.loop = loop;
    Marking loop_start;
    for (const Event& event : events) {
        if (loop == run.steps.size()) {
            loop_start = run.last;
        }
        std::optional<Occurrence> occurrence = fire_event(rule, event, run.last);
        if (!occurrence) {
            throw std::logic_error("the firing rule refuses a step of the trace that was found");
        }
        run.add(std::move(*occurrence));
    }
    if (loop && run.last != loop_start) {
        throw std::logic_error("the loop that was found does not close");
    }
    return run;
}

std::optional<Occurrence> fire_event(FiringRule& rule, const Event& event, const Marking& marking) {
    auto [candidates, now] = rule.enabled(marking);
    for (Candidate& candidate : candidates) {
        if (candidate.transition == event.transition &&
            std::equal(event.values().begin(), event.values().end(), candidate.values.begin())) {
            return rule.fire(std::move(candidate), marking, now);
        }
    }
    return std::nullopt;
}

} // namespace tinct
