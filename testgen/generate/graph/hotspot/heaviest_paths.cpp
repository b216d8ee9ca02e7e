#include "testgen/generate/graph/hotspot/heaviest_paths.hpp"

namespace tinct {

HeaviestPaths::HeaviestPaths(const Condensation& condensation, const ComponentWeights& weights)
    : condensation_(&condensation), weights_(&weights), bounds_(condensation.components.count),
      failed_exits_(condensation.components.count) {
    // Exits lead to lower numbers, so this order makes every bound exact.
    for (const ComponentId component : IdRange(0, condensation.components.count)) {
        lower_bound(component);
    }
}

std::vector<Condensation::Exit> HeaviestPaths::from(ComponentId start) {
    std::vector<Condensation::Exit> path;
    while (true) {
        const ComponentId component = path.empty() ? start : path.back().target;
        if (bounds_[component] == 0) {
            return path;
        }
        if (const Condensation::Exit* exit = promising_exit(component)) {
            path.push_back(*exit);
            continue;
        }
        lower_bound(component);
        if (!path.empty()) {
            path.pop_back();
        }
    }
}

const Condensation::Exit* HeaviestPaths::promising_exit(ComponentId component) {
    const std::span<const Condensation::Exit> exits = condensation_->exits[component];
    std::uint32_t& failed = failed_exits_[component];
    while (failed < exits.size() && bound_through(exits[failed]) < bounds_[component]) {
        ++failed;
    }
    return failed < exits.size() ? &exits[failed] : nullptr;
}

void HeaviestPaths::lower_bound(ComponentId component) {
    std::uint32_t best = 0;
    for (const Condensation::Exit& exit : condensation_->exits[component]) {
        best = std::max(best, bound_through(exit));
    }
    bounds_[component] = best;
    failed_exits_[component] = 0;
}

} // namespace tinct
