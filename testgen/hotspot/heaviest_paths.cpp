#include "testgen/hotspot/heaviest_paths.hpp"

namespace tinct {

HeaviestPaths::HeaviestPaths(const Terrain& terrain, const Ledger& ledger)
    : terrain_(&terrain), ledger_(&ledger), bounds_(terrain.components.count),
      failed_exits_(terrain.components.count) {
    // Exits lead to lower numbers, so this order makes every bound exact.
    for (const ComponentId component : IdRange(0, terrain.components.count)) {
        lower_bound(component);
    }
}

std::vector<Terrain::Exit> HeaviestPaths::from(ComponentId start) {
    std::vector<Terrain::Exit> path;
    while (true) {
        const ComponentId component = path.empty() ? start : path.back().target;
        if (bounds_[component] == 0) {
            return path;
        }
        if (const Terrain::Exit* exit = promising_exit(component)) {
            path.push_back(*exit);
            continue;
        }
        lower_bound(component);
        if (!path.empty()) {
            path.pop_back();
        }
    }
}

const Terrain::Exit* HeaviestPaths::promising_exit(ComponentId component) {
    const std::span<const Terrain::Exit> exits = terrain_->exits[component];
    std::uint32_t& failed = failed_exits_[component];
    while (failed < exits.size() && bound_through(exits[failed]) < bounds_[component]) {
        ++failed;
    }
    return failed < exits.size() ? &exits[failed] : nullptr;
}

void HeaviestPaths::lower_bound(ComponentId component) {
    std::uint32_t best = 0;
    for (const Terrain::Exit& exit : terrain_->exits[component]) {
        best = std::max(best, bound_through(exit));
    }
    bounds_[component] = best;
    failed_exits_[component] = 0;
}

} // namespace tinct
