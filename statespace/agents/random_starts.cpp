#include "statespace/agents/timed_cell.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/runtime/random_draws.hpp"

#include <cmath>
#include <numbers>
#include <random>
#include <sstream>

namespace tinct {
namespace {

// The standard library's distributions differ from one make to the next, and a seed must not.

double draw_start(const StartDistribution& distribution, std::mt19937_64& random) {
    const auto& [kind, first, second] = distribution;
    if (kind == StartDistribution::Kind::Uniform) {
        return first + (second - first) * unit_draw(random);
    }
    if (kind == StartDistribution::Kind::Exponential) {
        return -std::log1p(-unit_draw(random)) / first;
    }
    double start = -1;
    while (start < 0) { // Box and Muller.
        const double radius = std::sqrt(-2 * std::log1p(-unit_draw(random)));
        start = first + second * radius * std::cos(2 * std::numbers::pi * unit_draw(random));
    }
    return start;
}

} // namespace

StartDistribution read_distribution(const std::string& text) {
    static const std::map<std::string, StartDistribution> of_the_paper{
        {"uniform", {StartDistribution::Kind::Uniform, 0, 5}},
        {"normal", {StartDistribution::Kind::Normal, 2.5, 0.85}},
        {"exponential", {StartDistribution::Kind::Exponential, 0.7}}};
    const InputError refusal({}, "--starts: cannot understand '" + text + "'",
                             {"it is uniform:FROM,TO, normal:MEAN,DEVIATION or exponential:RATE, "
                              "or one of those words alone"});
    const std::size_t colon = text.find(':');
    const auto named = of_the_paper.find(text.substr(0, colon));
    if (named == of_the_paper.end()) {
        throw InputError(refusal);
    }
    StartDistribution result = named->second;
    if (colon == std::string::npos) {
        return result;
    }
    std::istringstream numbers(text.substr(colon + 1));
    const bool has_rate = result.kind == StartDistribution::Kind::Exponential;
    char comma = ',';
    numbers >> result.first;
    if (!has_rate) {
        numbers >> comma >> result.second;
    }
    const double least_second = result.kind == StartDistribution::Kind::Uniform ? result.first : 0;
    if (!numbers || !numbers.eof() || comma != ',' || result.first < 0 ||
        (has_rate ? result.first == 0 : result.second < least_second)) {
        throw InputError(refusal);
    }
    return result;
}

Estimate random_starts(const RequirementTable& table, const AgentStructure& structure,
                       StartDistribution distribution, std::uint64_t seed, std::uint64_t runs,
                       Context& context) {
    std::map<ActorId, std::vector<const ControlPath*>> choices;
    for (const ControlPath& path : table.paths) {
        choices[path.actor].push_back(&path);
    }
    Watchdog watchdog(context.limits());
    std::mt19937_64 random(seed);
    Estimate estimate;
    for (; estimate.runs < runs && watchdog.reached() == Limit::None; ++estimate.runs) {
        std::vector<Task> tasks;
        for (const auto& [actor, paths] : choices) {
            const ControlPath* path = paths[random() % paths.size()];
            tasks.push_back({path, draw_start(distribution, random)});
        }
        estimate.reached += play(tasks, structure).deadlock_time ? 1 : 0;
        context.report({Progress::Activity::Sampling, estimate.runs});
    }
    estimate.limit = estimate.runs < runs ? watchdog.reached() : Limit::None;
    return estimate;
}

} // namespace tinct
