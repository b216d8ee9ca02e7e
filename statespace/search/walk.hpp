#pragma once

#include "cpn/source/checkpoint.hpp"
#include "statespace/system/transition_system.hpp"

#include <random>

namespace tinct {

/// Where a walk stands: a `Simulator` in a net, or a `PathEnd` in a transition system.
template <typename Position>
concept Walkable = requires(Position& position) {
    { position.is_dead() } -> std::same_as<bool>;
    { position.choose_uniformly() } -> std::same_as<typename Position::Choice>;
};

/// Decides a walk. A guide derives from this, has a `take(position, choice)` that makes the step
/// and keeps what it wants of it, and hides what else it does differently.
struct Guide {
    template <Walkable Position>
    static bool has_arrived(Position& /*position*/) {
        return false;
    }

    template <Walkable Position>
    static typename Position::Choice choose(Position& position) {
        return position.choose_uniformly();
    }

    /// How many steps have been taken. It is right after an exception too.
    std::uint64_t steps = 0;
};

enum class WalkEnd { Arrived, Dead, OutOfSteps };

/// The one loop of all random and guided walks.
template <Walkable Position, std::derived_from<Guide> SomeGuide>
WalkEnd walk(Position& position, SomeGuide& guide, std::uint64_t most_steps) {
    for (;; ++guide.steps) {
        checkpoint();
        if (guide.has_arrived(position)) {
            return WalkEnd::Arrived;
        }
        if (position.is_dead()) {
            return WalkEnd::Dead;
        }
        if (guide.steps >= most_steps) {
            return WalkEnd::OutOfSteps;
        }
        guide.take(position, guide.choose(position));
    }
}

/// The end of a path from the initial state. A walk stops where the system is not expanded.
template <TransitionSystem System>
class PathEnd {
public:
    using Choice = ArcId;

    PathEnd(System& system, std::mt19937_64& random) : system_(&system), random_(&random) {}

    bool is_dead() const { return arcs().size() == 0; }
    // The standard's distributions differ between libraries; its generators do not.
    ArcId choose_uniformly() {
        return arcs().first() + static_cast<ArcId>((*random_)() % arcs().size());
    }

    ArcPath path;

private:
    IdRange arcs() const { return system_->arcs_of(end_of(*system_, path)); }

    System* system_;
    std::mt19937_64* random_;
};

} // namespace tinct
