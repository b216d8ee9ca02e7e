#include "cpn/formats/agents/plantuml/history.hpp"

#include "cpn/formats/agents/plantuml/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

class HistoryWriter {
public:
    explicit HistoryWriter(UmlDiagram& diagram) : diagram_(diagram) {}

    /// A deep history adds history states further in, and the loop comes to those later.
    void replace_all() {
        for (std::size_t state = 1; state < diagram_.states.size(); ++state) {
            const Kind kind = diagram_.states[state].kind;
            if (kind == Kind::History || kind == Kind::DeepHistory) {
                replace(state, kind == Kind::DeepHistory);
            }
        }
    }

private:
    using Kind = UmlState::Kind;

    void replace(std::size_t history, bool is_deep) {
        diagram_.states[history].kind = Kind::Choice;
        const std::size_t region = diagram_.states[history].region;
        const Span span = diagram_.states[history].name.span;
        refuse_unclear_uses(history);
        const std::string variable = variable_of(region, span);
        add_default(history, variable);
        const UmlPositions members = plain_members_of(region);
        for (std::size_t position = 0; position < members.size(); ++position) {
            const std::size_t member = members[position];
            const std::size_t target = is_deep ? deep_entry_of(member, span) : member;
            diagram_.arrows.push_back({span, history, target});
            require(diagram_.arrows.back(), variable, position + 1);
        }
    }

    void refuse_unclear_uses(std::size_t history) const {
        const UmlState& state = diagram_.states[history];
        if (diagram_.has_threads(state.region)) {
            throw InputError(state.name.span, "a history state beside a fork is not supported");
        }
        for (const UmlArrow& arrow : diagram_.arrows) {
            if (arrow.to == history && diagram_.states[arrow.from].kind != Kind::Start &&
                diagram_.member_around(arrow.from, state.region)) {
                throw InputError(
                    arrow.span, "an arrow to a history state from its own region is not supported",
                    {"it would lead back to its source; draw that outside the region"});
            }
        }
    }

    UmlPositions plain_members_of(std::size_t region) const {
        UmlPositions members = diagram_.regions[region].members;
        std::erase_if(
            members, [&](std::size_t state) { return diagram_.states[state].kind != Kind::Plain; });
        return members;
    }

    /// It is 0 until the region is entered, and again when the region has come to its end.
    std::string variable_of(std::size_t region, const Span& span) {
        const auto [entry, is_new] = variables_.try_emplace(region);
        std::string& variable = entry->second;
        if (!is_new) {
            return variable;
        }
        const std::string stem = diagram_.states[diagram_.regions[region].owner].name.text;
        const int uses = ++uses_of_stems_[stem];
        variable = stem + "_last" + (uses == 1 ? "" : std::to_string(uses));
        std::size_t number = 0;
        for (const std::size_t member : diagram_.regions[region].members) {
            UmlState& state = diagram_.states[member];
            if (state.kind == Kind::Plain || state.kind == Kind::End) {
                const std::string value = std::to_string(state.kind == Kind::End ? 0 : ++number);
                state.behaviour.entry.emplace_back(
                    UmlAssignment{{variable, span}, read_uml_expression(span_of(value, span))});
            }
        }
        return variable;
    }

    /// Without a past it takes its own arrows, or else enters the region as usual.
    void add_default(std::size_t history, const std::string& variable) {
        const UmlState& state = diagram_.states[history];
        if (std::ranges::count(diagram_.arrows, history, &UmlArrow::from) == 0) {
            diagram_.arrows.push_back({state.name.span, history, start_beside(history)});
        }
        for (UmlArrow& arrow : diagram_.arrows) {
            if (arrow.from == history) {
                require(arrow, variable, 0);
            }
        }
    }

    std::size_t start_beside(std::size_t history) const {
        const UmlState& state = diagram_.states[history];
        const std::size_t start = *diagram_.regions[state.region].start;
        for (const UmlArrow& arrow : diagram_.arrows) {
            if (arrow.from == start && arrow.to == history) {
                throw InputError(arrow.span, "nothing says where this region begins the first time",
                                 {"draw an arrow from the history state, as in: [H] --> Idle"});
            }
        }
        return start;
    }

    static void require(UmlArrow& arrow, const std::string& variable, std::size_t value) {
        UmlLabel& label = arrow.label;
        if (label.is_else || !label.guard_text.text().empty()) {
            throw InputError(arrow.span,
                             "a guard on an arrow from a history state is not supported");
        }
        label.guard_text = span_of(fmt::format("{} = {}", variable, value), arrow.span);
        label.guard = read_uml_expression(label.guard_text);
        label.text = on_one_line(fmt::format("{} [{}]", label.text, label.guard_text.text()));
    }

    /// The state itself, or a bar that leads to a deep history state in each of its regions.
    std::size_t deep_entry_of(std::size_t state, const Span& span) {
        const UmlPositions regions = diagram_.states[state].regions;
        if (regions.empty()) {
            return state;
        }
        const std::size_t bar =
            diagram_.add_state({"Fork", span}, Kind::Bar, diagram_.states[state].region);
        for (const std::size_t region : regions) {
            const std::size_t inner =
                diagram_.add_state({"History", span}, Kind::DeepHistory, region);
            diagram_.arrows.push_back({span, bar, inner});
        }
        return bar;
    }

    UmlDiagram& diagram_;
    /// By region.
    std::map<std::size_t, std::string> variables_;
    std::map<std::string, int> uses_of_stems_;
};

} // namespace

void replace_history(UmlDiagram& diagram) {
    HistoryWriter(diagram).replace_all();
}

} // namespace tinct
