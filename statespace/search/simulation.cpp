#include "statespace/search/simulation.hpp"

#include "statespace/runtime/context.hpp"

#include <fmt/format.h>

#include <cmath>

namespace tinct {
namespace {

constexpr std::uint64_t runs_per_batch = 4096;

/// Keeps the steps in `record`, if there is one.
Stop run_randomly(Simulator& simulator, std::uint64_t seed, const RunOptions& run,
                  Watchdog& watchdog, std::optional<Run>* record) {
    std::uint64_t steps = 0;
    try {
        const Watching watching(&watchdog.signal());
        simulator.start(seed);
        if (record != nullptr) {
            record->emplace(simulator.marking());
        }
        for (; watchdog.reached() == Limit::None; ++steps) {
            if (run.until && simulator.satisfies(run.until)) {
                return Stop::Reached;
            }
            if (simulator.enabled().empty()) {
                return simulator.satisfies(is_deadlock) ? Stop::Deadlock : Stop::Final;
            }
            if (steps == run.most_steps) {
                return Stop::StepLimit;
            }
            const Event event = simulator.fire(simulator.choose(simulator.enabled().size()));
            if (record != nullptr) {
                (*record)->add({event, simulator.marking()});
            }
        }
    } catch (const InputError& error) {
        throw with_notes(error,
                         {fmt::format("in the run with --seed {}, after step {}", seed, steps)});
    } catch (const Stopped&) {
        return Stop::Interrupted;
    }
    return Stop::Interrupted;
}

} // namespace

Simulation simulate(const PreparedNet& net, std::uint64_t seed, const RunOptions& run,
                    Context& context) {
    Watchdog watchdog(context.limits());
    Simulator simulator(net);
    std::optional<Run> record;
    const Stop stop = run_randomly(simulator, seed, run, watchdog, &record);
    Simulation simulation{record ? std::move(*record) : Run(net.initial_marking), stop};
    if (stop == Stop::Interrupted) {
        simulation.limit = watchdog.reached();
    } else if (simulator.satisfies(is_deadlock)) {
        simulation.obstacles =
            find_obstacles(net, simulator.marking(), {}, simulator.moment().cells);
    }
    return simulation;
}

double Estimate::share() const {
    return runs == 0 ? 0 : static_cast<double>(reached) / static_cast<double>(runs);
}

std::pair<double, double> Estimate::interval() const {
    constexpr double deviations = 1.959963984540054;
    constexpr double squared = deviations * deviations;
    const auto count = static_cast<double>(runs);
    const double centre = (count * share() + squared / 2) / (count + squared);
    const double radius =
        deviations * std::sqrt(count * share() * (1 - share()) + squared / 4) / (count + squared);
    return {reached == 0 ? 0 : centre - radius, reached == runs ? 1 : centre + radius};
}

// Only the runs before the first interrupted one count, since short runs would finish more often.
Estimate estimate(const PreparedNet& net, std::uint64_t seed, std::uint64_t runs,
                  const RunOptions& run, Context& context) {
    Watchdog watchdog(context.limits());
    std::vector<std::unique_ptr<Simulator>> simulators(context.workers().count());
    Estimate result;
    while (result.runs < runs) {
        std::vector<Stop> stops(std::min(runs_per_batch, runs - result.runs));
        context.workers().for_each(stops.size(), [&](std::size_t index, unsigned worker) {
            if (!simulators[worker]) {
                simulators[worker] = std::make_unique<Simulator>(net);
            }
            stops[index] = run_randomly(*simulators[worker], seed_of_run(seed, result.runs + index),
                                        run, watchdog, nullptr);
        });
        for (const Stop stop : stops) {
            if (stop == Stop::Interrupted) {
                result.limit = watchdog.reached();
                return result;
            }
            if (stop == Stop::Reached && result.reached++ == 0) {
                result.example_seed = seed_of_run(seed, result.runs);
            }
            result.cut_short += stop == Stop::StepLimit ? 1 : 0;
            ++result.runs;
        }
        context.report({Progress::Activity::Sampling, result.runs});
    }
    return result;
}

} // namespace tinct
