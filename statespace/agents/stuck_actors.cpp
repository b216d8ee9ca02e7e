#include "statespace/agents/stuck_actors.hpp"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

class StuckFinder {
public:
    StuckFinder(const AgentStructure& structure, const Marking& marking, std::vector<bool> is_still)
        : structure_(structure), view_(structure.view()), marking_(marking),
          is_stuck_(std::move(is_still)) {
        for (ActorId actor = 0; actor < is_stuck_.size(); ++actor) {
            states_.push_back(view_.states_of(actor, marking));
            if (!is_stuck_[actor]) {
                set_free(actor);
            }
        }
    }

    std::vector<bool> find() {
        for (bool has_changed = true; std::exchange(has_changed, false);) {
            for (ActorId actor = 0; actor < is_stuck_.size(); ++actor) {
                if (is_stuck_[actor] && may_move(actor)) {
                    set_free(actor);
                    has_changed = true;
                }
            }
        }
        return is_stuck_;
    }

private:
    void set_free(ActorId actor) {
        is_stuck_[actor] = false;
        for (const StateIndex state : states_[actor]) {
            for (const std::size_t resource : structure_.chart(actor).states[state].uses) {
                ++releasable_[resource];
            }
        }
        for (const ChartStep* step : structure_.steps_after(actor, states_[actor])) {
            may_write_shared_ = may_write_shared_ || step->writes_shared;
            if (step->role != ChartStep::Role::Alone) {
                offers_.emplace(step->channel, step->role);
            }
        }
    }

    bool may_move(ActorId actor) {
        return std::ranges::any_of(states_[actor], [&](StateIndex state) {
            return std::ranges::any_of(
                structure_.steps_from(actor, state),
                [&](const ChartStep* step) { return may_become_enabled(actor, *step); });
        });
    }

    bool may_become_enabled(ActorId actor, const ChartStep& step) {
        const auto is_there = [&](StateIndex state) {
            return std::ranges::count(states_[actor], state) > 0;
        };
        if (!std::ranges::all_of(step.from, is_there)) {
            return false;
        }
        bool awaits_resource = false;
        const std::vector<std::size_t> wanted = structure_.chart(actor).wanted_by(step);
        for (const std::size_t resource : wanted) {
            const std::optional<PlaceId> place = view_.place_of_resource(resource);
            const auto needed = static_cast<std::uint64_t>(std::ranges::count(wanted, resource));
            if (place && marking_[*place].size() + releasable_[resource] < needed) {
                return false;
            }
            awaits_resource = awaits_resource || (place && marking_[*place].size() < needed);
        }
        return awaits_resource || (step.reads_shared && may_write_shared_) ||
               may_get_a_partner(step);
    }

    bool may_get_a_partner(const ChartStep& step) const {
        if (step.role == ChartStep::Role::Alone) {
            return false;
        }
        const bool sends = step.role == ChartStep::Role::Sends;
        // Another receiver may clear the head of a queue.
        const bool shares_a_queue =
            view_.agents().channels[step.channel].kind == Channel::Kind::Queue &&
            offers_.contains({step.channel, step.role});
        return shares_a_queue || offers_.contains({step.channel, sends ? ChartStep::Role::Receives
                                                                       : ChartStep::Role::Sends});
    }

    const AgentStructure& structure_;
    const AgentView& view_;
    const Marking& marking_;
    std::vector<bool> is_stuck_;
    std::vector<std::vector<StateIndex>> states_;

    // What those who are not stuck may yet do.
    std::map<std::size_t, std::uint64_t> releasable_;
    std::set<std::pair<std::size_t, ChartStep::Role>> offers_;
    bool may_write_shared_ = false;
};

} // namespace

std::vector<bool> stuck_actors(const AgentStructure& structure, const Marking& marking,
                               std::vector<bool> is_still) {
    return StuckFinder(structure, marking, std::move(is_still)).find();
}

} // namespace tinct
