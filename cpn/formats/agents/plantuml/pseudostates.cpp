#include "cpn/formats/agents/plantuml/pseudostates.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// What the arrows between the members of a region do with one of them.
struct MemberArrows {
    bool is_entered = false;
    bool is_left = false;
};

std::vector<MemberArrows> arrows_among_members(const UmlDiagram& diagram) {
    std::vector<MemberArrows> states(diagram.states.size());
    for (const UmlArrow& arrow : diagram.arrows) {
        for (const std::size_t source : diagram.ancestry(arrow.from)) {
            const std::optional<std::size_t> target =
                diagram.member_around(arrow.to, diagram.states[source].region);
            states[source].is_left = states[source].is_left || target.has_value();
            if (target && *target != source) {
                states[*target].is_entered = true;
            }
        }
    }
    return states;
}

/// The transitions of one label would be taken for several threads.
void refuse_alternatives(const UmlDiagram& diagram, std::size_t position) {
    const Span& line = diagram.arrows[position].span;
    if (position > 0 && diagram.arrows[position - 1].span.source == line.source &&
        diagram.arrows[position - 1].span.begin == line.begin) {
        throw InputError(line, "an arrow at a fork or a join can stand for one transition only");
    }
}

/// Moves the label of an arrow at a bar to a new arrow, with a state between the two.
void separate_label(UmlDiagram& diagram, std::size_t position, std::size_t bar) {
    UmlArrow labelled = diagram.arrows[position];
    const bool is_before = labelled.to == bar;
    if (!is_before && (labelled.label.is_else || !labelled.label.guard_text.text().empty())) {
        throw InputError(labelled.span, "a guard on one arrow out of a fork is not supported",
                         {"let the arrow lead to a <<choice>>"});
    }
    const UmlState& other = diagram.states[is_before ? labelled.from : labelled.to];
    Name name{(is_before ? "After_" : "Before_") + other.name.text, labelled.span};
    const std::size_t between =
        diagram.add_state(std::move(name), UmlState::Kind::Plain, other.region);
    (is_before ? labelled.to : labelled.from) = between;
    diagram.arrows[position] = {labelled.span, is_before ? between : bar,
                                is_before ? bar : between};
    diagram.arrows.push_back(std::move(labelled));
}

} // namespace

void collapse_listings(UmlDiagram& diagram, Warnings& warnings) {
    std::vector<bool> has_behaviour_within(diagram.states.size());
    const auto mark_outer_states = [&](std::size_t state) {
        for (const std::size_t outer : diagram.ancestry(diagram.parent_of(state))) {
            has_behaviour_within[outer] = true;
        }
    };
    for (const UmlArrow& arrow : diagram.arrows) {
        mark_outer_states(arrow.from);
        mark_outer_states(arrow.to);
    }
    for (std::size_t state = 1; state < diagram.states.size(); ++state) {
        if (!diagram.states[state].behaviour.is_empty()) {
            mark_outer_states(state);
        }
    }
    for (std::size_t state = 1; state < diagram.states.size(); ++state) {
        UmlState& drawn = diagram.states[state];
        if (!drawn.regions.empty() && !has_behaviour_within[state]) {
            warn(warnings, drawn.name.span,
                 "the states within this one have no arrows, so it is read as a single state");
            drawn.regions.clear();
        }
    }
}

void add_missing_starts(UmlDiagram& diagram) {
    const std::vector<MemberArrows> arrows = arrows_among_members(diagram);
    const auto rank = [&](std::size_t state) {
        const bool is_plain = diagram.states[state].kind == UmlState::Kind::Plain;
        return std::tuple(!is_plain, !arrows[state].is_left, arrows[state].is_entered);
    };
    for (std::size_t region = 0; region < diagram.regions.size(); ++region) {
        if (diagram.regions[region].start || diagram.regions[region].members.empty()) {
            continue;
        }
        const std::size_t first = std::ranges::min(diagram.regions[region].members, {}, rank);
        const Span span = diagram.states[first].name.span;
        const std::size_t start = diagram.add_state({"Start", span}, UmlState::Kind::Start, region);
        diagram.arrows.push_back({span, start, first});
        diagram.regions[region].start = start;
        diagram.regions[region].is_start_guessed = true;
    }
}

void separate_labels_of_bars(UmlDiagram& diagram) {
    struct BarArrows {
        UmlPositions labelled;
        std::size_t incoming = 0;
    };
    std::map<std::size_t, BarArrows> bars;
    for (std::size_t position = 0; position < diagram.arrows.size(); ++position) {
        const UmlArrow& arrow = diagram.arrows[position];
        const bool enters = diagram.states[arrow.to].kind == UmlState::Kind::Bar;
        if (enters || diagram.states[arrow.from].kind == UmlState::Kind::Bar) {
            refuse_alternatives(diagram, position);
            BarArrows& bar = bars[enters ? arrow.to : arrow.from];
            bar.incoming += enters ? 1 : 0;
            if (!arrow.label.text.empty()) {
                bar.labelled.push_back(position);
            }
        }
    }
    for (const auto& [bar, arrows] : bars) {
        for (const std::size_t position : arrows.labelled) {
            const bool is_only_way_in = diagram.arrows[position].to == bar && arrows.incoming == 1;
            if (arrows.labelled.size() > 1 && !is_only_way_in) {
                separate_label(diagram, position, bar);
            }
        }
    }
}

} // namespace tinct
