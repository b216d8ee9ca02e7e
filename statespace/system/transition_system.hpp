#pragma once

#include "cpn/net/prepared_net.hpp"
#include "statespace/system/ids.hpp"

#include <concepts>
#include <memory>

namespace tinct {

/// The behaviour of a net as numbered states and arcs, from `initial_state` on. It may be finished,
/// as a `StateGraph` is, or make them as they are asked for, as `LazyGraph` and `PlainGraph` do. A
/// reduction or a product is one that wraps another.
///
/// Equal markings have equal numbers, and so have equal events. A state that is not expanded has no
/// arcs here, whatever it has in the net.
template <typename System>
concept TransitionSystem = requires(System& system, StateId state, ArcId arc) {
    { system.net() } -> std::same_as<const PreparedNet&>;
    { system.is_expanded(state) } -> std::same_as<bool>;
    { system.arcs_of(state) } -> std::same_as<IdRange>;
    { system.target(arc) } -> std::same_as<StateId>;
    { system.event_id(arc) } -> std::same_as<EventId>;
    { system.event(arc) } -> std::convertible_to<Event>;
    { system.marking(state) } -> std::convertible_to<Marking>;
};

/// A transition system of any type, for code that can afford a virtual call. Copies share it.
class AnyTransitionSystem {
public:
    template <TransitionSystem System>
    explicit AnyTransitionSystem(std::shared_ptr<System> system)
        : system_(std::make_shared<Reference<System>>(std::move(system))) {}

    /// The system must outlive it.
    template <TransitionSystem System>
    explicit AnyTransitionSystem(System* system)
        : AnyTransitionSystem(std::shared_ptr<System>(std::shared_ptr<void>(), system)) {}

    const PreparedNet& net() const { return system_->net(); }
    bool is_expanded(StateId state) const { return system_->is_expanded(state); }
    IdRange arcs_of(StateId state) const { return system_->arcs_of(state); }
    StateId target(ArcId arc) const { return system_->target(arc); }
    EventId event_id(ArcId arc) const { return system_->event_id(arc); }
    Event event(ArcId arc) const { return system_->event(arc); }
    Marking marking(StateId state) const { return system_->marking(state); }

private:
    struct Interface {
        virtual ~Interface() = default;
        virtual const PreparedNet& net() const = 0;
        virtual bool is_expanded(StateId state) const = 0;
        virtual IdRange arcs_of(StateId state) const = 0;
        virtual StateId target(ArcId arc) const = 0;
        virtual EventId event_id(ArcId arc) const = 0;
        virtual Event event(ArcId arc) const = 0;
        virtual Marking marking(StateId state) const = 0;
    };

    template <typename System>
    struct Reference final : Interface {
        explicit Reference(std::shared_ptr<System> referred) : system(std::move(referred)) {}

        const PreparedNet& net() const override { return system->net(); }
        bool is_expanded(StateId state) const override { return system->is_expanded(state); }
        IdRange arcs_of(StateId state) const override { return system->arcs_of(state); }
        StateId target(ArcId arc) const override { return system->target(arc); }
        EventId event_id(ArcId arc) const override { return system->event_id(arc); }
        Event event(ArcId arc) const override { return system->event(arc); }
        Marking marking(StateId state) const override { return system->marking(state); }

        std::shared_ptr<System> system;
    };

    std::shared_ptr<const Interface> system_;
};

static_assert(TransitionSystem<AnyTransitionSystem>);

/// Where a path from the initial state ends.
template <TransitionSystem System>
StateId end_of(System& system, const ArcPath& path) {
    return path.empty() ? initial_state : system.target(path.back());
}

} // namespace tinct
