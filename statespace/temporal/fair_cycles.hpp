#pragma once

#include "statespace/graph/component_finder.hpp"
#include "statespace/system/forward_search.hpp"
#include "statespace/temporal/obligations.hpp"

namespace tinct {

/// By state.
using StateFlags = std::vector<bool>;

/// Finds the states of a region that lie on a cycle within it that is fair and keeps its promises.
///
/// A cycle through a whole component does best for promises and for weak fairness. If a component
/// neglects a strong constraint, the states that enable it are dropped and the rest is taken apart
/// again, as in Emerson and Lei, "Modalities for Model Checking: Branching Time Logic Strikes
/// Back".
///
/// `Labels` is a `FairnessLabels` or a `Product`.
template <TransitionSystem Graph, typename Labels>
class FairCycles {
public:
    FairCycles(Graph& graph, Labels& labels, StateFlags region)
        : graph_(graph), labels_(labels), states_(std::move(region)) {
        while (drop_unfair_states()) {
        }
    }

    const StateFlags& states() const { return states_; }

    /// For one of those states. It goes to the nearest arc that helps, until nothing is left to do.
    ArcPath cycle_through(StateId start) {
        const auto returns = [&](StateId /*source*/, ArcId arc) {
            return graph_.target(arc) == start;
        };
        ArcPath shortest = way_from(start, returns);
        Obligations left(graph_.net(), labels_.promises());
        left.add_state(labels_.enabled_in(start));
        Obligations of_shortest = left;
        add_way(start, shortest, of_shortest);
        if (of_shortest.are_met()) {
            return shortest;
        }
        ArcPath cycle;
        for (StateId here = start; cycle.empty() || here != start || !left.are_met();
             here = graph_.target(cycle.back())) {
            const ArcPath way = left.are_met() ? way_from(here, returns) : way_to_meet(left, here);
            add_way(here, way, left);
            cycle.insert(cycle.end(), way.begin(), way.end());
        }
        return cycle;
    }

private:
    /// Tells whether some component has lost only a part of its states.
    bool drop_unfair_states() {
        ComponentFinder finder(graph_);
        finder.confine_to(states_);
        components_ = finder.run();
        const Groups<StateId> members = members_of(components_);
        bool has_split = false;
        for (const ComponentId component : IdRange(1, components_.count)) {
            has_split = drop_unfair_states_of(members[component]) || has_split;
        }
        return has_split;
    }

    bool drop_unfair_states_of(std::span<const StateId> members) {
        Obligations left(graph_.net(), labels_.promises());
        bool has_cycle = false;
        for (const StateId state : members) {
            for (const ArcId arc : graph_.arcs_of(state)) {
                if (stays_in_component(state, arc)) {
                    left.add_arc(labels_.met_by(state, arc), labels_.postponed_by(arc));
                    has_cycle = true;
                }
            }
            if (has_cycle) {
                left.add_state(labels_.enabled_in(state));
            }
        }
        const Constraints neglected = left.neglected();
        const bool is_hopeless = !has_cycle || left.postponed().any();
        if (!is_hopeless && neglected.empty()) {
            return false;
        }
        bool keeps_some = false;
        for (const StateId state : members) {
            states_[state] = !is_hopeless && !overlap(labels_.enabled_in(state), neglected);
            keeps_some = keeps_some || states_[state];
        }
        return keeps_some;
    }

    static bool overlap(const Constraints& some, const Constraints& others) {
        return std::ranges::any_of(
            some, [&](ConstraintId one) { return std::ranges::binary_search(others, one); });
    }

    bool stays_in_component(StateId source, ArcId arc) const {
        return components_.of_state[source] == components_.of_state[graph_.target(arc)];
    }

    void add_way(StateId state, const ArcPath& way, Obligations& left) {
        for (const ArcId arc : way) {
            left.add_arc(labels_.met_by(state, arc), labels_.postponed_by(arc));
            state = graph_.target(arc);
            left.add_state(labels_.enabled_in(state));
        }
    }

    ArcPath way_to_meet(const Obligations& left, StateId start) {
        const Constraints neglected = left.neglected();
        Constraints weak = neglected;
        std::erase_if(weak, [&](ConstraintId constraint) { return left.is_strong(constraint); });
        return way_from(start, [&](StateId source, ArcId arc) {
            return (left.postponed() & ~labels_.postponed_by(arc)).any() ||
                   overlap(labels_.met_by(source, arc), neglected) ||
                   (!weak.empty() &&
                    !std::ranges::includes(labels_.enabled_in(graph_.target(arc)), weak));
        });
    }

    template <typename Test>
    ArcPath way_from(StateId start, const Test& is_goal) {
        ArcPath way = search_.find(start, [&](const Visit& from, ArcId arc) {
            if (!stays_in_component(from.state, arc)) {
                return ArcRole::Barred;
            }
            return is_goal(from.state, arc) ? ArcRole::Goal : ArcRole::Way;
        });
        if (way.empty()) {
            throw std::logic_error("a fair component has no fair cycle");
        }
        return way;
    }

    Graph& graph_;
    Labels& labels_;
    StateFlags states_;
    Components components_;
    ForwardSearch<Graph> search_{graph_};
};

} // namespace tinct
