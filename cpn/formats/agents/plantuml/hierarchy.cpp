#include "cpn/formats/agents/plantuml/hierarchy.hpp"

#include "cpn/formats/agents/plantuml/configurations.hpp"
#include "cpn/source/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tinct {
namespace {

/// One for the timer and one for each trigger. A label that has neither stays as it is.
std::vector<UmlLabel> alternatives_of(const UmlLabel& label) {
    std::vector<UmlLabel> alternatives;
    if (label.has_timer || label.triggers.empty()) {
        alternatives.emplace_back(label).triggers.clear();
    }
    for (const UmlEvent& trigger : label.triggers) {
        UmlLabel& alternative = alternatives.emplace_back(label);
        alternative.triggers = {trigger};
        alternative.has_timer = false;
    }
    return alternatives;
}

bool have_one_trigger(const UmlLabel& one, const UmlLabel& other) {
    return one.has_timer == other.has_timer && one.triggers.size() == other.triggers.size() &&
           (one.triggers.empty() || one.triggers[0].name.text == other.triggers[0].name.text);
}

/// Turns one region, with all that lies in it, into an agent.
class RegionFlattener {
public:
    RegionFlattener(const UmlDiagram& diagram, std::size_t top, Warnings& warnings)
        : diagram_(diagram), top_(top), warnings_(warnings), members_(diagram.states_in(top)),
          transitions_(transitions_among(diagram, members_)) {}

    FlatMachine flatten(const Name& name) {
        FlatMachine machine{name};
        find_shortcuts();
        name_states();
        const UmlPositions initial = first_states();
        for (const UmlTransition& transition : transitions_) {
            checkpoint();
            add_arrows(transition, machine.arrows);
        }
        for (const std::size_t state : members_) {
            if (is_simple(state)) {
                machine.states.push_back(
                    {names_.at(state), std::ranges::count(initial, state) > 0, is_final(state)});
            }
        }
        return machine;
    }

private:
    /// What a transition enters.
    struct Entry {
        /// The outer ones first.
        UmlPositions states;
        UmlPositions simple_states;
    };

    const UmlState& state_at(std::size_t position) const { return diagram_.states[position]; }

    bool is_simple(std::size_t state) const {
        return state_at(state).regions.empty() && state_at(state).kind != UmlState::Kind::Bar &&
               !shortcuts_.contains(state);
    }

    /// A frame only groups states, so a `[*]` in it ends the agent.
    bool is_final(std::size_t end) const {
        std::size_t state = end;
        while (state_at(state).region != top_ && state_at(diagram_.parent_of(state)).is_frame) {
            state = diagram_.parent_of(state);
        }
        return state_at(end).kind == UmlState::Kind::End && state_at(state).region == top_;
    }

    /// A `[*]` with one plain arrow needs no state of its own.
    void find_shortcuts() {
        for (const std::size_t start : members_) {
            if (state_at(start).kind != UmlState::Kind::Start) {
                continue;
            }
            const auto leaves_it = [&](const UmlTransition& transition) {
                return transition.from == UmlPositions{start};
            };
            const auto only = std::ranges::find_if(transitions_, leaves_it);
            if (std::ranges::count_if(transitions_, leaves_it) == 1 && only->label.text.empty()) {
                shortcuts_.emplace(start, std::move(*only));
                transitions_.erase(only);
            }
        }
    }

    void name_states() {
        std::set<std::string> taken;
        for (const std::size_t state : members_) {
            names_[state] = state_at(state).name;
            if (state_at(state).is_named) {
                taken.insert(state_at(state).name.text);
            }
        }
        for (const std::size_t state : members_) {
            if (state_at(state).is_named) {
                continue;
            }
            std::string& name = names_[state].text;
            if (state_at(state).region != top_) {
                name.insert(0, names_[diagram_.parent_of(state)].text + "_");
            }
            const std::string stem = name;
            for (int uses = 2; !taken.insert(name).second; ++uses) {
                name = fmt::format("{}{}", stem, uses);
            }
        }
    }

    /// If entering them does something, the agent begins before that.
    UmlPositions first_states() {
        const std::size_t start = *diagram_.regions[top_].start;
        Entry entry;
        enter(start, {}, entry);
        const auto does_nothing = [&](std::size_t state) {
            return state_at(state).behaviour.entry.empty();
        };
        if (std::ranges::all_of(entry.states, does_nothing) || !shortcuts_.contains(start)) {
            return entry.simple_states;
        }
        transitions_.push_back(std::move(shortcuts_.extract(start).mapped()));
        return {start};
    }

    void enter_targets(const UmlTransition& transition, Entry& entry) const {
        for (const std::size_t state : outermost_crossed(diagram_, transition.to, transition)) {
            enter(state, transition.to, entry);
        }
    }

    /// Each region is entered on the way to the targets within it, or else at its start.
    void enter(std::size_t state, const UmlPositions& targets, Entry& entry) const {
        if (entry.states.size() > diagram_.states.size()) {
            throw InputError(state_at(state).name.span,
                             "the initial arrows here go round in a circle");
        }
        entry.states.push_back(state);
        if (shortcuts_.contains(state)) {
            warn_of_unclear_start(shortcuts_.at(state));
            return enter_targets(shortcuts_.at(state), entry);
        }
        if (state_at(state).regions.empty()) {
            entry.simple_states.push_back(state);
        }
        for (const std::size_t region : state_at(state).regions) {
            const UmlPositions members = diagram_.members_around(targets, region);
            for (const std::size_t member : members) {
                enter(member, targets, entry);
            }
            if (members.empty()) {
                enter(*diagram_.regions[region].start, {}, entry);
            }
        }
    }

    void warn_of_unclear_start(const UmlTransition& initial) const {
        const std::size_t region = state_at(initial.from[0]).region;
        const std::string& owner = state_at(diagram_.regions[region].owner).name.text;
        const std::string& target = state_at(initial.to[0]).name.text;
        if (diagram_.regions[region].is_start_guessed) {
            warn(warnings_, initial.span,
                 fmt::format("{} has no initial state, so it is taken to begin at {}", owner,
                             target),
                 {fmt::format("draw one, as in: [*] --> {}", target)});
        } else if (!diagram_.member_around(initial.to[0], region)) {
            warn(warnings_, initial.span,
                 fmt::format("{} lies outside {}, since it is first named there", target, owner));
        }
    }

    std::vector<Name> names_for(const UmlPositions& states) const {
        std::vector<Name> names;
        for (const std::size_t state : states) {
            names.push_back(names_.at(state));
        }
        return names;
    }

    void add_arrows(const UmlTransition& transition, std::vector<FlatArrow>& arrows) const {
        constexpr std::size_t most_arrows = 200'000;
        Entry entry;
        if (!transition.is_internal) {
            enter_targets(transition, entry);
        }
        for (const UmlPositions& sources :
             configurations_left_by(diagram_, transition, warnings_)) {
            const UmlPositions& targets = transition.is_internal ? sources : entry.simple_states;
            for (UmlLabel& label : alternatives_of(transition.label)) {
                if (!transition.is_internal) {
                    label.actions = all_actions_of(transition, sources, entry);
                }
                std::vector<UmlLabel> rivals = rivals_of(transition, label, sources);
                arrows.push_back({transition.span, names_for(sources), names_for(targets),
                                  std::move(label), std::move(rivals)});
            }
            if (arrows.size() > most_arrows) {
                throw InputError(transition.span, "the diagram has more than 200,000 transitions");
            }
        }
    }

    /// The exit actions from the inside out, those of the label, and the entry actions.
    std::vector<UmlAction> all_actions_of(const UmlTransition& transition,
                                          const UmlPositions& sources, const Entry& entry) const {
        UmlPositions left;
        for (const std::size_t source : sources) {
            for (const std::size_t state : diagram_.ancestry(source)) {
                if (!stays_active(diagram_, state, transition)) {
                    std::erase(left, state);
                    left.push_back(state);
                }
            }
        }
        std::vector<UmlAction> actions;
        for (const std::size_t state : left) {
            std::ranges::copy(state_at(state).behaviour.exit, std::back_inserter(actions));
        }
        std::ranges::copy(transition.label.actions, std::back_inserter(actions));
        for (const std::size_t state : entry.states) {
            std::ranges::copy(state_at(state).behaviour.entry, std::back_inserter(actions));
        }
        return actions;
    }

    std::vector<UmlLabel> rivals_of(const UmlTransition& transition, const UmlLabel& label,
                                    const UmlPositions& sources) const {
        const std::set<std::size_t> inner = label.triggers.empty()
                                                ? std::set<std::size_t>()
                                                : active_within(transition.from[0], sources);
        if (inner.empty() && !label.is_else) {
            return {};
        }
        std::vector<UmlLabel> rivals;
        for (const UmlTransition& other : transitions_) {
            const bool is_inner = std::ranges::all_of(
                other.from, [&](std::size_t state) { return inner.contains(state); });
            const bool is_case = label.is_else && !other.label.is_else &&
                                 other.from == transition.from &&
                                 !other.label.guard_text.text().empty();
            if (is_inner || is_case) {
                std::ranges::copy_if(
                    alternatives_of(other.label), std::back_inserter(rivals),
                    [&](const UmlLabel& rival) { return have_one_trigger(rival, label); });
            }
        }
        return rivals;
    }

    std::set<std::size_t> active_within(std::size_t composite,
                                        const UmlPositions& configuration) const {
        std::set<std::size_t> active;
        for (const std::size_t simple : configuration) {
            const UmlPositions chain = diagram_.ancestry(simple);
            if (const auto outer = std::ranges::find(chain, composite); outer != chain.end()) {
                active.insert(chain.begin(), outer);
            }
        }
        return active;
    }

    const UmlDiagram& diagram_;
    std::size_t top_;
    Warnings& warnings_;
    UmlPositions members_;
    std::vector<UmlTransition> transitions_;
    std::map<std::size_t, Name> names_;
    /// The one transition of each `[*]` that is no state.
    std::map<std::size_t, UmlTransition> shortcuts_;
};

} // namespace

void for_each_action(const std::vector<FlatMachine>& machines,
                     const std::function<void(const UmlAction&, const UmlLabel&)>& visit) {
    for (const FlatMachine& machine : machines) {
        for (const FlatArrow& arrow : machine.arrows) {
            for (const UmlAction& action : arrow.label.actions) {
                visit(action, arrow.label);
            }
        }
    }
}

FlatMachine flatten_region(const UmlDiagram& diagram, std::size_t region, const Name& name,
                           Warnings& warnings) {
    return RegionFlattener(diagram, region, warnings).flatten(name);
}

} // namespace tinct
