#include "statespace/temporal/starvation.hpp"

#include "cpn/source/checkpoint.hpp"
#include "statespace/system/simulator.hpp"

#include <set>
#include <unordered_map>

namespace tinct {
namespace {

struct LoopStep {
    std::vector<Event> enabled;
    Event taken;
};

std::vector<LoopStep> steps_of_loop(const Run& run, Simulator& simulator) {
    std::vector<LoopStep> steps;
    simulator.start(0);
    for (std::size_t position = 0; position < run.steps.size(); ++position) {
        checkpoint();
        const Event& event = run.steps[position].event;
        if (position >= run.loop.value()) {
            steps.push_back({simulator.enabled(), event});
        }
        simulator.rule().fire(simulator.rule().find_enabled(event).value());
    }
    return steps;
}

/// `owners_of(event)` gives the numbers of some processes, or that of a transition. For each that
/// is starved, the result tells whether it is always enabled.
template <typename OwnersOf>
std::map<std::uint32_t, bool> starved_among(const std::vector<LoopStep>& steps,
                                            const OwnersOf& owners_of) {
    std::map<std::uint32_t, std::size_t> times_enabled;
    for (const LoopStep& step : steps) {
        std::set<std::uint32_t> enabled;
        for (const Event& event : step.enabled) {
            std::ranges::copy(owners_of(event), std::inserter(enabled, enabled.end()));
        }
        for (const std::uint32_t owner : enabled) {
            ++times_enabled[owner];
        }
    }
    for (const LoopStep& step : steps) {
        for (const std::uint32_t owner : owners_of(step.taken)) {
            times_enabled.erase(owner);
        }
    }
    std::map<std::uint32_t, bool> starved;
    for (const auto& [owner, times] : times_enabled) {
        starved[owner] = times == steps.size();
    }
    return starved;
}

} // namespace

std::vector<Starvation> find_starvation(const PreparedNet& net, const Run& run) {
    if (!run.loop) {
        return {};
    }
    Simulator simulator(net, Draws::AllListed);
    const std::vector<LoopStep> steps = steps_of_loop(run, simulator);
    std::unordered_map<Event, std::vector<ProcessId>, EventHash> known;
    const auto processes_of = [&](const Event& event) {
        const auto [entry, is_new] = known.try_emplace(event);
        for (const ProcessId process : IdRange(0, is_new ? net.processes.size() : 0)) {
            if (simulator.evaluator().belongs(net.processes[process], event.transition,
                                              event.values())) {
                entry->second.push_back(process);
            }
        }
        return entry->second;
    };
    std::vector<Starvation> found;
    for (const auto& [process, is_always_enabled] : starved_among(steps, processes_of)) {
        found.push_back({process, 0, is_always_enabled});
    }
    if (found.empty()) {
        const auto transition_of = [](const Event& event) {
            return std::array{event.transition};
        };
        for (const auto& [transition, is_always_enabled] : starved_among(steps, transition_of)) {
            found.push_back({{}, transition, is_always_enabled});
        }
    }
    return found;
}

} // namespace tinct
