#include "statespace/check/random_search.hpp"

#include "cpn/prepare/prepare.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/system/simulator.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace tinct {
namespace {

constexpr std::size_t walks_per_round = 8;
constexpr std::uint64_t first_length = 64;
constexpr std::uint64_t greatest_length = 1U << 16U;
constexpr std::uint64_t usual_steps = 1'000'000;

/// No one rule suits every net, so guided walks take turns among these.
enum class Tactic {
    /// Takes away the tokens that the last step's follow-up needs. That builds a circular wait.
    Starve,
    /// Takes the tokens that most other events need.
    Crowd,
    /// Strongly favours some transitions, chosen anew for each walk.
    Favour,
    Uniform,
};

constexpr std::size_t tactic_count = 4;

struct Walk {
    std::vector<Event> events;
    bool found_deadlock = false;
};

class Walker {
public:
    Walker(const PreparedNet& net, Tactic tactic, std::uint64_t seed)
        : tactic_(tactic), simulator_(net) {
        simulator_.start(seed);
        for (std::size_t transition = 0; transition < net.transitions.size(); ++transition) {
            weights_.push_back(std::uint64_t{1} << (8 * simulator_.choose(4)));
        }
    }

    Walk walk(std::uint64_t length) {
        Walk walk;
        while (walk.events.size() < length && !simulator_.enabled().empty()) {
            checkpoint();
            const std::size_t position = choose();
            earlier_ = simulator_.enabled();
            walk.events.push_back(fire(position, walk));
        }
        walk.found_deadlock = simulator_.satisfies(is_deadlock);
        return walk;
    }

private:
    Event fire(std::size_t position, const Walk& walk) {
        try {
            return simulator_.fire(position);
        } catch (const InputError& error) {
            std::vector<Event> trace = walk.events;
            trace.push_back(earlier_[position]);
            throw with_trace(error, simulator_.evaluator().net(), trace);
        }
    }

    std::size_t choose() {
        if (tactic_ == Tactic::Uniform) {
            return simulator_.choose(simulator_.enabled().size());
        }
        return tactic_ == Tactic::Favour ? choose_by_weight() : choose_most_harmful();
    }

    std::size_t choose_by_weight() {
        std::vector<std::uint64_t> sums;
        for (const Event& event : simulator_.enabled()) {
            sums.push_back(weights_[event.transition] + (sums.empty() ? 0 : sums.back()));
        }
        return static_cast<std::size_t>(
            std::ranges::upper_bound(sums, simulator_.choose(sums.back())) - sums.begin());
    }

    std::size_t choose_most_harmful() {
        const std::vector<Event>& enabled = simulator_.enabled();
        std::vector<bool> is_victim;
        std::map<std::pair<PlaceId, std::uint64_t>, int> victims_of_token;
        for (std::size_t position = 0; position < enabled.size(); ++position) {
            is_victim.push_back(
                tactic_ == Tactic::Crowd ||
                !std::binary_search(earlier_.begin(), earlier_.end(), enabled[position]));
            for (const Tokens& tokens : simulator_.demand_of(position)) {
                victims_of_token[{tokens.place, tokens.colour.bits()}] += is_victim.back() ? 1 : 0;
            }
        }
        std::map<int, std::vector<std::size_t>> by_harm;
        for (std::size_t position = 0; position < enabled.size(); ++position) {
            int harm = 0;
            for (const Tokens& tokens : simulator_.demand_of(position)) {
                harm += victims_of_token[{tokens.place, tokens.colour.bits()}] -
                        (is_victim[position] ? 1 : 0);
            }
            by_harm[tactic_ == Tactic::Starve && is_victim[position] ? -1 : harm].push_back(
                position);
        }
        const std::vector<std::size_t>& worst = by_harm.rbegin()->second;
        return worst[simulator_.choose(worst.size())];
    }

    Tactic tactic_;
    Simulator simulator_;
    /// By transition.
    std::vector<std::uint64_t> weights_;
    /// The events that were enabled before the last step.
    std::vector<Event> earlier_;
};

} // namespace

RandomSearch search_by_walks(const PreparedNet& net, WalkStyle style, std::uint64_t seed,
                             const SearchOptions& options, Context& context) {
    require_purity(net);
    Watchdog watchdog(context.limits());
    const std::uint64_t most_steps =
        options.max_states.value_or(context.limits().deadline ? UINT64_MAX : usual_steps);
    RandomSearch search;
    // Most deadlocks are near, so the lengths go round: short walks come up again and again.
    for (std::uint64_t length = first_length; search.steps < most_steps;
         length = length < greatest_length ? 2 * length : first_length) {
        const std::uint64_t allowed =
            std::min(length, (most_steps - search.steps) / walks_per_round + 1);
        std::vector<Walk> walks(walks_per_round);
        try {
            const Watching watching(&watchdog.signal());
            context.workers().for_each(walks.size(), [&](std::size_t index, unsigned /*worker*/) {
                const Tactic tactic = style == WalkStyle::Guided
                                          ? static_cast<Tactic>(index % tactic_count)
                                          : Tactic::Uniform;
                walks[index] =
                    Walker(net, tactic, seed_of_run(seed, search.walks + index)).walk(allowed);
            });
        } catch (const Stopped&) {
            search.limit = watchdog.reached();
        }
        for (const Walk& walk : walks) {
            ++search.walks;
            search.steps += std::max<std::size_t>(walk.events.size(), 1);
        }
        const Walk& best = *std::ranges::min_element(walks, {}, [](const Walk& walk) {
            return std::pair(!walk.found_deadlock, walk.events.size());
        });
        if (best.found_deadlock) {
            return {shorten(net, best.events), search.walks, search.steps};
        }
        if (search.limit != Limit::None) {
            return search;
        }
        context.report({Progress::Activity::Walking, search.steps});
    }
    search.limit = Limit::States;
    return search;
}

} // namespace tinct
