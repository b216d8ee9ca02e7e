#include "cpn/formats/agents/plantuml_hierarchy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace tinct {
namespace {

using Positions = std::vector<std::size_t>;

/// An arrow, or all the arrows of a fork or a join.
struct Passage {
    Span span;
    Positions from;
    Positions to;
    UmlLabel label;
    bool is_internal = false;
};

/// Turns one region, with all that lies in it, into an agent.
class RegionFlattener {
public:
    RegionFlattener(const UmlDiagram& diagram, std::size_t top)
        : diagram_(diagram), top_(top), entry_(diagram.states.size()), exit_(diagram.states.size()),
          names_(diagram.states.size()) {}

    FlatMachine flatten(const Name& name) {
        FlatMachine machine{name};
        const std::optional<std::size_t> start = diagram_.regions[top_].start;
        if (!start) {
            throw InputError(name.span, name.text + " has no initial state",
                             {"draw one, as in: [*] --> Idle"});
        }
        const Positions members = states_in(top_);
        for (const std::size_t state : members) {
            read_descriptions(state);
        }
        read_arrows(members);
        merge_bars(members);
        name_states(members);
        const Positions initial = first_states(*start);
        for (const Passage& passage : passages_) {
            add_arrows(passage, machine.arrows);
        }
        for (const std::size_t state : members) {
            if (is_simple(state)) {
                const UmlState& drawn = diagram_.states[state];
                machine.states.push_back(
                    {names_[state], std::ranges::count(initial, state) > 0,
                     drawn.kind == UmlState::Kind::End && drawn.region == top_});
            }
        }
        return machine;
    }

private:
    const UmlState& state_at(std::size_t position) const { return diagram_.states[position]; }
    std::size_t parent_of(std::size_t state) const {
        return diagram_.regions[state_at(state).region].owner;
    }

    bool is_simple(std::size_t state) const {
        const UmlState& drawn = state_at(state);
        return drawn.regions.empty() && drawn.kind != UmlState::Kind::Fork &&
               drawn.kind != UmlState::Kind::Join && !shortcuts_.contains(state);
    }

    /// At any depth.
    Positions states_in(std::size_t region) const {
        Positions found;
        for (std::size_t state = 1; state < diagram_.states.size(); ++state) {
            if (state_at(state).region != region) {
                continue;
            }
            found.push_back(state);
            for (const std::size_t inner : state_at(state).regions) {
                std::ranges::copy(states_in(inner), std::back_inserter(found));
            }
        }
        return found;
    }

    /// The state and the composite states around it, the innermost first.
    Positions ancestry(std::size_t state) const {
        Positions chain{state};
        while (state_at(chain.back()).region != top_) {
            chain.push_back(parent_of(chain.back()));
        }
        return chain;
    }

    void read_descriptions(std::size_t state) {
        UmlBehaviour behaviour = read_uml_descriptions(state_at(state).descriptions);
        entry_[state] = std::move(behaviour.entry);
        exit_[state] = std::move(behaviour.exit);
        for (const auto& [line, label] : behaviour.transitions) {
            passages_.push_back({line, {state}, {state}, label, true});
        }
    }

    void read_arrows(const Positions& members) {
        const std::set<std::size_t> inside(members.begin(), members.end());
        for (const UmlArrow& arrow : diagram_.arrows) {
            const std::size_t ends = inside.count(arrow.from) + inside.count(arrow.to);
            if (ends == 1 && state_at(arrow.from).kind != UmlState::Kind::Start) {
                throw InputError(arrow.span, "a transition cannot lead from one agent to another",
                                 {"states of different agents need different names"});
            }
            if (ends == 2) {
                passages_.push_back(
                    {arrow.span, {arrow.from}, {arrow.to}, read_uml_label(arrow.label)});
            }
        }
    }

    void merge_bars(const Positions& members) {
        for (const std::size_t bar : members) {
            if (state_at(bar).kind != UmlState::Kind::Fork &&
                state_at(bar).kind != UmlState::Kind::Join) {
                continue;
            }
            Passage merged{state_at(bar).name.span, {}, {}, {}};
            std::erase_if(passages_, [&](const Passage& passage) {
                if (std::ranges::count(passage.from, bar) + std::ranges::count(passage.to, bar) ==
                    0) {
                    return false;
                }
                std::ranges::remove_copy(passage.from, std::back_inserter(merged.from), bar);
                std::ranges::remove_copy(passage.to, std::back_inserter(merged.to), bar);
                if (!passage.label.text.empty() &&
                    !std::exchange(merged.label, passage.label).text.empty()) {
                    throw InputError(passage.span,
                                     "only one arrow of a fork or a join can have a label");
                }
                return true;
            });
            if (merged.from.empty() || merged.to.empty()) {
                throw InputError(merged.span, "a fork or a join needs arrows in and out");
            }
            passages_.push_back(std::move(merged));
        }
    }

    /// A `[*]` with one plain arrow needs no state of its own.
    void find_shortcut(std::size_t start) {
        const auto leaves_it = [&](const Passage& passage) {
            return passage.from == Positions{start};
        };
        const auto only = std::ranges::find_if(passages_, leaves_it);
        if (std::ranges::count_if(passages_, leaves_it) == 1 && only->label.text.empty()) {
            shortcuts_[start] = only->to;
            passages_.erase(only);
        }
    }

    void name_states(const Positions& members) {
        std::set<std::string> taken;
        for (const std::size_t state : members) {
            if (state_at(state).kind == UmlState::Kind::Start) {
                find_shortcut(state);
            }
            if (state_at(state).name.span.text() != "[*]") {
                names_[state] = state_at(state).name;
                taken.insert(names_[state].text);
            }
        }
        for (const std::size_t state : members) {
            if (names_[state].text.empty()) {
                Name name = state_at(state).name;
                name.text.insert(0, state_at(state).region == top_
                                        ? ""
                                        : state_at(parent_of(state)).name.text + "_");
                const std::string stem = name.text;
                for (int uses = 2; !taken.insert(name.text).second; ++uses) {
                    name.text = fmt::format("{}{}", stem, uses);
                }
                names_[state] = std::move(name);
            }
        }
    }

    /// If entering them does something, the agent begins before that.
    Positions first_states(std::size_t start) {
        Positions entered;
        Positions states = enter(start, entered);
        if (std::ranges::all_of(entered,
                                [&](std::size_t state) { return entry_[state].empty(); }) ||
            !shortcuts_.contains(start)) {
            return states;
        }
        passages_.push_back(
            {state_at(start).name.span, {start}, shortcuts_.extract(start).mapped(), {}});
        return {start};
    }

    /// The simple states that entering this one leads to. `entered` gets all that it enters.
    Positions enter(std::size_t state, Positions& entered) const {
        if (entered.size() > diagram_.states.size()) {
            throw InputError(state_at(state).name.span,
                             "the initial arrows here go round in a circle");
        }
        entered.push_back(state);
        Positions next = shortcuts_.contains(state) ? shortcuts_.at(state) : Positions();
        for (const std::size_t region : state_at(state).regions) {
            if (!diagram_.regions[region].start) {
                throw InputError(state_at(state).name.span,
                                 "this state is entered, but has no '[*]' to begin at");
            }
            next.push_back(*diagram_.regions[region].start);
        }
        Positions simple = next.empty() ? Positions{state} : Positions();
        for (const std::size_t inner : next) {
            std::ranges::copy(enter(inner, entered), std::back_inserter(simple));
        }
        return simple;
    }

    /// The sets of simple states from which the passage leaves its source.
    std::vector<Positions> departures(const Passage& passage) const {
        const bool interrupts = passage.label.has_timer || !passage.label.triggers.empty();
        const UmlState& source = state_at(passage.from[0]);
        if (passage.from.size() == 1 && interrupts && !source.regions.empty()) {
            return interruptions(passage);
        }
        Positions ends;
        for (const std::size_t state : passage.from) {
            if (state_at(state).regions.empty()) {
                ends.push_back(state);
            }
            for (const std::size_t region : state_at(state).regions) {
                if (!diagram_.regions[region].end) {
                    throw InputError(passage.span,
                                     "this has no trigger, and its source has no '[*]' to end at");
                }
                ends.push_back(*diagram_.regions[region].end);
            }
        }
        return {ends};
    }

    std::vector<Positions> interruptions(const Passage& passage) const {
        Positions inside = states_in(state_at(passage.from[0]).regions[0]);
        std::vector<Positions> found;
        inside.push_back(passage.from[0]);
        for (const std::size_t state : inside) {
            if (state_at(state).regions.size() > 1 ||
                state_at(state).kind == UmlState::Kind::Fork) {
                throw InputError(passage.span,
                                 "a trigger on a state with concurrent parts is not supported");
            }
            if (is_simple(state) && state_at(state).kind != UmlState::Kind::Choice &&
                state_at(state).kind != UmlState::Kind::Start) {
                found.push_back({state});
            }
        }
        if (found.empty()) {
            throw InputError(passage.span, "the source of this has no state within it");
        }
        return found;
    }

    void add_arrows(const Passage& passage, std::vector<FlatArrow>& arrows) const {
        for (const Positions& sources : departures(passage)) {
            FlatArrow arrow{passage.span, {}, {}, passage.label};
            const Positions targets =
                passage.is_internal ? sources : cross(passage, sources, arrow.label);
            for (const auto& [states, names] :
                 {std::pair(&sources, &arrow.from), {&targets, &arrow.to}}) {
                for (const std::size_t state : *states) {
                    names->push_back(names_[state]);
                }
            }
            if (passage.label.triggers.empty()) {
                arrows.push_back(arrow);
            }
            for (const UmlEvent& trigger : passage.label.triggers) {
                arrows.push_back(arrow);
                arrows.back().label.triggers = {trigger};
                arrows.back().rivals = inner_rivals(sources[0], passage.from[0], trigger);
            }
        }
    }

    /// Puts the exit and entry actions around those of the label, and returns the new states.
    Positions cross(const Passage& passage, const Positions& sources, UmlLabel& label) const {
        const Positions above_source = ancestry(passage.from[0]);
        const Positions above_target = ancestry(passage.to[0]);
        const auto stays = [&](std::size_t state) {
            return std::count(above_source.begin() + 1, above_source.end(), state) > 0 &&
                   std::count(above_target.begin() + 1, above_target.end(), state) > 0;
        };
        std::vector<UmlAction> actions;
        for (const std::size_t state : crossed(sources, stays, passage)) {
            std::ranges::copy(exit_[state], std::back_inserter(actions));
        }
        std::ranges::copy(label.actions, std::back_inserter(actions));
        Positions entered = crossed(passage.to, stays, passage);
        std::ranges::reverse(entered);
        Positions targets;
        for (const std::size_t target : passage.to) {
            Positions inside;
            std::ranges::copy(enter(target, inside), std::back_inserter(targets));
            entered.insert(entered.end(), inside.begin() + 1, inside.end());
        }
        for (const std::size_t state : entered) {
            std::ranges::copy(entry_[state], std::back_inserter(actions));
        }
        label.actions = std::move(actions);
        return targets;
    }

    /// The states and those around them that do not stay, each once and the inner ones first.
    Positions crossed(const Positions& states, const std::function<bool(std::size_t)>& stays,
                      const Passage& passage) const {
        Positions found;
        std::map<std::size_t, std::set<std::size_t>> regions_met;
        for (const std::size_t simple : states) {
            for (const std::size_t state : ancestry(simple)) {
                if (!stays(state)) {
                    std::erase(found, state);
                    found.push_back(state);
                    regions_met[parent_of(state)].insert(state_at(state).region);
                }
            }
        }
        for (const std::size_t state : found) {
            if (regions_met.contains(state) &&
                regions_met[state].size() < state_at(state).regions.size()) {
                throw InputError(
                    passage.span,
                    "a transition into or out of just some concurrent regions is not supported");
            }
        }
        return found;
    }

    std::vector<UmlLabel> inner_rivals(std::size_t simple, std::size_t source,
                                       const UmlEvent& trigger) const {
        if (simple == source) {
            return {};
        }
        Positions inner = ancestry(simple);
        inner.erase(std::ranges::find(inner, source), inner.end());
        std::vector<UmlLabel> rivals;
        for (const Passage& other : passages_) {
            for (const UmlEvent& event : other.label.triggers) {
                if (event.name.text == trigger.name.text &&
                    std::ranges::count(inner, other.from[0]) > 0) {
                    rivals.emplace_back(other.label).triggers = {event};
                }
            }
        }
        return rivals;
    }

    const UmlDiagram& diagram_;
    std::size_t top_;
    std::vector<Passage> passages_;
    /// By state.
    std::vector<std::vector<UmlAction>> entry_;
    std::vector<std::vector<UmlAction>> exit_;
    std::vector<Name> names_;
    /// Where each `[*]` that is no state leads.
    std::map<std::size_t, Positions> shortcuts_;
};

} // namespace

FlatMachine flatten_region(const UmlDiagram& diagram, std::size_t region, const Name& name) {
    return RegionFlattener(diagram, region).flatten(name);
}

} // namespace tinct
