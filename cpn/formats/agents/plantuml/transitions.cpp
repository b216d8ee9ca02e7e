#include "cpn/formats/agents/plantuml/transitions.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace tinct {
namespace {

void merge_arrows_of_bar(const UmlDiagram& diagram, std::size_t bar,
                         std::vector<UmlTransition>& transitions) {
    UmlTransition merged{diagram.states[bar].name.span, {}, {}, {}};
    const auto merge = [&](const UmlTransition& part) {
        if (std::ranges::count(part.from, bar) + std::ranges::count(part.to, bar) == 0) {
            return false;
        }
        std::ranges::remove_copy(part.from, std::back_inserter(merged.from), bar);
        std::ranges::remove_copy(part.to, std::back_inserter(merged.to), bar);
        if (!part.label.text.empty() && !std::exchange(merged.label, part.label).text.empty()) {
            throw InputError(part.span,
                             "of bars that follow each other, only one can have a label");
        }
        return true;
    };
    if (std::erase_if(transitions, merge) == 0) {
        return;
    }
    if (merged.from.empty() || merged.to.empty()) {
        throw InputError(merged.span, "a fork or a join needs arrows in and out");
    }
    transitions.push_back(std::move(merged));
}

/// It would leave one region without a state, and another with two.
void refuse_change_of_region(const UmlDiagram& diagram, const UmlTransition& transition) {
    for (const std::size_t outer : diagram.ancestry(diagram.parent_of(transition.from[0]))) {
        std::size_t ends_within = 0;
        bool is_balanced = true;
        for (const std::size_t region : diagram.states[outer].regions) {
            const auto lies_there = [&](std::size_t end) {
                return diagram.member_around(end, region).has_value();
            };
            const auto sources = std::ranges::count_if(transition.from, lies_there);
            const auto targets = std::ranges::count_if(transition.to, lies_there);
            ends_within += static_cast<std::size_t>(sources + targets);
            is_balanced = is_balanced && (sources == 0) == (targets == 0);
        }
        if (!is_balanced && ends_within == transition.from.size() + transition.to.size()) {
            throw InputError(transition.span,
                             "a transition cannot lead from one concurrent region to another",
                             {"states of different regions need different names"});
        }
    }
}

} // namespace

std::vector<UmlTransition> transitions_among(const UmlDiagram& diagram,
                                             const UmlPositions& states) {
    std::vector<UmlTransition> transitions;
    for (const std::size_t state : states) {
        for (const auto& [line, label] : diagram.states[state].behaviour.transitions) {
            transitions.push_back({line, {state}, {state}, label, true});
        }
    }
    const std::set<std::size_t> inside(states.begin(), states.end());
    for (const UmlArrow& arrow : diagram.arrows) {
        if (inside.contains(arrow.from) != inside.contains(arrow.to)) {
            throw InputError(arrow.span, "a transition cannot lead from one agent to another",
                             {"states of different agents need different names"});
        }
        if (inside.contains(arrow.from)) {
            transitions.push_back({arrow.span, {arrow.from}, {arrow.to}, arrow.label});
        }
    }
    for (const std::size_t state : states) {
        if (diagram.states[state].kind == UmlState::Kind::Bar) {
            merge_arrows_of_bar(diagram, state, transitions);
        }
    }
    for (const UmlTransition& transition : transitions) {
        refuse_change_of_region(diagram, transition);
    }
    return transitions;
}

} // namespace tinct
