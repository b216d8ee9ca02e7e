#include "cpn/formats/agents/plantuml/diagram_builder.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <set>

namespace tinct {
namespace {

/// What PlantUML draws as a plain state is one here too.
UmlState::Kind kind_for_stereotype(const std::string& stereotype, UmlState::Kind otherwise) {
    using Kind = UmlState::Kind;
    static const std::map<std::string, Kind> kinds{{"fork", Kind::Bar},
                                                   {"join", Kind::Bar},
                                                   {"start", Kind::Start},
                                                   {"end", Kind::End},
                                                   {"history", Kind::History},
                                                   {"history*", Kind::DeepHistory},
                                                   {"choice", Kind::Choice},
                                                   {"entrypoint", Kind::Choice},
                                                   {"exitpoint", Kind::Choice},
                                                   {"inputpin", Kind::Choice},
                                                   {"outputpin", Kind::Choice},
                                                   {"expansioninput", Kind::Choice},
                                                   {"expansionoutput", Kind::Choice}};
    return kinds.contains(stereotype) ? kinds.at(stereotype) : otherwise;
}

class DiagramBuilder {
public:
    DiagramBuilder(const UmlSyntax& syntax, Warnings& warnings)
        : syntax_(syntax), warnings_(warnings), diagram_{{{syntax.name}}}, facts_(1) {}

    UmlDiagram build() {
        refuse_other_diagrams();
        note_declared_names();
        open_regions_ = {add_region(0)};
        for (const UmlStatement& statement : syntax_.statements) {
            checkpoint();
            read(statement);
        }
        if (open_regions_.size() > 1) {
            warn(warnings_, state_at(owner_here()).name.span,
                 "the '{' of this state is never closed, so all that follows lies within it");
        }
        fill_regions();
        tell_namesakes_apart();
        for (std::size_t state = 1; state < facts_.size(); ++state) {
            state_at(state).behaviour =
                read_uml_descriptions(facts_[state].descriptions, warnings_);
            if (state_at(state).kind == Kind::Start && state_at(state).name.span.text() != "[*]") {
                connect_named_start(state);
            }
        }
        return std::move(diagram_);
    }

private:
    using Kind = UmlState::Kind;

    /// What is known of a state only while the diagram is read.
    struct StateFacts {
        /// A declaration or a description has said where it lies. An arrow only suggests that.
        bool is_placed = false;
        std::vector<Span> descriptions = {};
    };

    UmlState& state_at(std::size_t position) { return diagram_.states[position]; }
    std::size_t owner_here() const { return diagram_.regions[open_regions_.back()].owner; }

    /// PlantUML draws arrows between names as a sequence diagram, if nothing tells it otherwise.
    void refuse_other_diagrams() const {
        const auto is_telling = [](const UmlStatement& statement) {
            return statement.kind == UmlStatement::Kind::State || statement.name.text() == "[*]" ||
                   statement.target.text() == "[*]";
        };
        if (std::ranges::none_of(syntax_.statements, is_telling)) {
            throw InputError(syntax_.name.span, syntax_.name.text + " has no initial state",
                             {"draw one, as in: [*] --> Idle"});
        }
    }

    void note_declared_names() {
        for (const UmlStatement& statement : syntax_.statements) {
            checkpoint();
            if (statement.kind == UmlStatement::Kind::State ||
                statement.kind == UmlStatement::Kind::Frame) {
                for (const Span& part : path_of(statement.name)) {
                    declared_.emplace(part.text());
                }
                names_by_caption_.emplace(statement.caption.text(), statement.name);
            }
        }
    }

    void read(const UmlStatement& statement) {
        switch (statement.kind) {
        case UmlStatement::Kind::Arrow:
            return read_arrow(statement);
        case UmlStatement::Kind::NextRegion:
            open_regions_.back() = add_region(owner_here());
            return;
        case UmlStatement::Kind::Close:
            if (open_regions_.size() == 1) {
                throw InputError(statement.line, "no state is open here");
            }
            return open_regions_.pop_back();
        default:
            return read_state(statement);
        }
    }

    void read_arrow(const UmlStatement& statement) {
        if (statement.is_hidden) {
            return;
        }
        const std::size_t from = end_of_arrow(statement.name, Kind::Start);
        const std::size_t to = end_of_arrow(statement.target, Kind::End);
        const bool is_initial = state_at(from).kind == Kind::Start;
        for (UmlLabel& label : read_uml_labels(statement.text, warnings_, is_initial)) {
            diagram_.arrows.push_back({statement.line, from, to, std::move(label)});
        }
    }

    void read_state(const UmlStatement& statement) {
        const std::size_t state = state_named(statement.name, true);
        if (path_of(statement.name).size() == 1) {
            place(state, statement);
        }
        UmlState& drawn = state_at(state);
        drawn.kind = kind_for_stereotype(statement.stereotype, drawn.kind);
        drawn.is_frame = drawn.is_frame || statement.kind == UmlStatement::Kind::Frame;
        if (!statement.text.text().empty()) {
            facts_[state].descriptions.push_back(statement.text);
        }
        if (statement.opens) {
            if (open_regions_.size() > deepest) {
                throw InputError(statement.line, "this is nested more than 100 deep");
            }
            open_regions_.push_back(last_region_of(state));
        }
    }

    /// An arrow may name a state before the composite state that declares it is drawn.
    void place(std::size_t state, const UmlStatement& statement) {
        const std::size_t here = open_regions_.back();
        const bool is_description = statement.kind == UmlStatement::Kind::Description;
        if (owner_here() == 0 && !statement.opens) {
            return;
        }
        if (std::ranges::count(diagram_.ancestry(owner_here()), state) > 0) {
            if (!is_description) {
                throw InputError(statement.line, "this state lies within itself");
            }
        } else if (!facts_[state].is_placed) {
            move(state, here, statement.line);
        } else if (state_at(state).region != here && owner_here() != 0 && !is_description) {
            warn(warnings_, statement.name,
                 "this state was declared outside this one before, and PlantUML leaves it there",
                 {"two states need different names"});
        }
    }

    void move(std::size_t state, std::size_t region, const Span& cause) {
        state_at(state).region = region;
        facts_[state].is_placed = true;
        if (diagram_.ancestry(state).size() > deepest + 1) {
            throw InputError(cause, "this is nested more than 100 deep");
        }
    }

    std::size_t add_region(std::size_t owner) {
        state_at(owner).regions.push_back(diagram_.regions.size());
        diagram_.regions.push_back({owner});
        return diagram_.regions.size() - 1;
    }

    std::size_t last_region_of(std::size_t state) {
        facts_[state].is_placed = true;
        return state_at(state).regions.empty() ? add_region(state) : state_at(state).regions.back();
    }

    std::size_t add_state(Name name, Kind kind, std::size_t region) {
        diagram_.states.push_back({std::move(name), kind, region});
        facts_.emplace_back();
        return diagram_.states.size() - 1;
    }

    /// `role` says what `[*]` would be.
    std::size_t end_of_arrow(const Span& written, Kind role) {
        const std::string_view text = written.text();
        if (text == "[*]") {
            return pseudostate(role, open_regions_.back(), written);
        }
        if (text.ends_with("[H]") || text.ends_with("[H*]")) {
            return history_named(written);
        }
        const bool is_bar = text.starts_with("==") && text.ends_with("==");
        return is_bar ? bar_named(written) : state_named(written, false);
    }

    std::size_t history_named(const Span& written) {
        const Span outer = part_of_span(written, 0, written.text().rfind('['));
        const std::size_t region = outer.text().empty()
                                       ? open_regions_.back()
                                       : first_region_of(state_named(outer, false));
        const bool is_deep = written.text().ends_with("*]");
        return pseudostate(is_deep ? Kind::DeepHistory : Kind::History, region, written);
    }

    std::size_t bar_named(const Span& written) {
        const std::string_view text = written.text();
        const std::size_t known_states = diagram_.states.size();
        const std::size_t bar = state_named(
            part_of_span(written, text.find_first_not_of('='), text.find_last_not_of('=') + 1),
            false);
        if (bar < known_states && state_at(bar).kind != Kind::Bar) {
            throw InputError(written, "this bar has the name of a state");
        }
        state_at(bar).kind = Kind::Bar;
        return bar;
    }

    std::size_t first_region_of(std::size_t state) {
        return state_at(state).regions.empty() ? add_region(state) : state_at(state).regions[0];
    }

    std::size_t pseudostate(Kind kind, std::size_t region, const Span& written) {
        const auto [entry, is_new] = pseudostates_.try_emplace({region, kind}, facts_.size());
        if (is_new) {
            const char* name = kind == Kind::Start ? "Start"
                               : kind == Kind::End ? "End"
                                                   : "History";
            state_at(add_state({name, written}, kind, region)).is_named = false;
        }
        if (kind == Kind::Start) {
            diagram_.regions[region].start = entry->second;
        }
        return entry->second;
    }

    /// "On.Idle" is the state Idle within On.
    std::vector<Span> path_of(const Span& name) const {
        if (name.text().starts_with('"') || syntax_.separator.empty()) {
            return {unquoted_span(name)};
        }
        return pieces_of(name, {syntax_.separator});
    }

    std::size_t state_named(const Span& written, bool is_declaration) {
        const auto alias = names_by_caption_.find(written.text());
        const bool is_caption = written.text().starts_with('"') && alias != names_by_caption_.end();
        const std::vector<Span> path = path_of(is_caption ? alias->second : written);
        if (path.empty() || written.text().starts_with('[')) {
            throw InputError(written, "expected the name of a state");
        }
        std::size_t state = 0;
        for (const Span& part : path) {
            if (&part != &path.back() && !declared_.contains(part.text())) {
                throw InputError(part, "no such state is declared",
                                 {"if the name is not that of a state within another, write "
                                  "'set separator none' first"});
            }
            state = state == 0 ? state_anywhere(part, is_declaration)
                               : state_within(state, part, is_declaration);
        }
        return state;
    }

    std::size_t state_anywhere(const Span& name, bool is_declaration) {
        const UmlPositions& namesakes = namesakes_of(name);
        for (const std::size_t state : namesakes) {
            if (namesakes.size() == 1 || diagram_.parent_of(state) == owner_here()) {
                return state;
            }
        }
        const std::size_t state = add_named_state(name, open_regions_.back());
        facts_[state].is_placed = is_declaration;
        return state;
    }

    std::size_t state_within(std::size_t outer, const Span& name, bool is_declaration) {
        const UmlPositions& namesakes = namesakes_of(name);
        for (const std::size_t state : namesakes) {
            if (diagram_.parent_of(state) == outer) {
                facts_[state].is_placed = true;
                return state;
            }
        }
        const bool is_announced = is_declaration && namesakes.size() == 1 &&
                                  !facts_[namesakes[0]].is_placed &&
                                  std::ranges::count(diagram_.ancestry(outer), namesakes[0]) == 0;
        const std::size_t region =
            outer == owner_here() ? open_regions_.back() : first_region_of(outer);
        const std::size_t state = is_announced ? namesakes[0] : add_named_state(name, region);
        move(state, region, name);
        return state;
    }

    const UmlPositions& namesakes_of(const Span& name) {
        const UmlPositions& namesakes = by_name_[plain_name(name.text())];
        // Two states must not become one because their names are much alike.
        if (!namesakes.empty() && state_at(namesakes[0]).name.span.text() != name.text()) {
            throw InputError(name, "another state's name differs from this only in its signs");
        }
        return namesakes;
    }

    std::size_t add_named_state(const Span& name, std::size_t region) {
        const std::size_t state = add_state({plain_name(name.text()), name}, Kind::Plain, region);
        by_name_[state_at(state).name.text].push_back(state);
        return state;
    }

    /// A state whose braces hold nothing is a simple one.
    void fill_regions() {
        for (std::size_t state = 1; state < diagram_.states.size(); ++state) {
            diagram_.regions[state_at(state).region].members.push_back(state);
        }
        for (UmlState& state : diagram_.states) {
            std::erase_if(state.regions, [&](std::size_t region) {
                return diagram_.regions[region].members.empty();
            });
            state.kind = state.regions.empty() ? state.kind : Kind::Plain;
        }
    }

    /// The flattener puts the outer state's name before that of a state without its own.
    void tell_namesakes_apart() {
        for (const auto& [name, namesakes] : by_name_) {
            for (const std::size_t state : namesakes) {
                state_at(state).is_named = namesakes.size() == 1;
            }
        }
    }

    /// A state with `<<start>>` stands for `[*]`, or for one more arrow from it.
    void connect_named_start(std::size_t state) {
        std::optional<std::size_t>& start = diagram_.regions[state_at(state).region].start;
        const bool is_entered = std::ranges::count(diagram_.arrows, state, &UmlArrow::to) > 0;
        if (!start && !is_entered) {
            start = state;
            return;
        }
        state_at(state).kind = Kind::Choice;
        if (!is_entered) {
            diagram_.arrows.push_back({state_at(state).name.span, *start, state});
        }
    }

    static constexpr std::size_t deepest = 100;

    const UmlSyntax& syntax_;
    Warnings& warnings_;
    UmlDiagram diagram_;
    /// By state.
    std::vector<StateFacts> facts_;
    UmlPositions open_regions_;
    std::set<std::string, std::less<>> declared_;
    std::map<std::string_view, Span> names_by_caption_;
    std::map<std::string, UmlPositions> by_name_;
    /// By region and kind.
    std::map<std::pair<std::size_t, Kind>, std::size_t> pseudostates_;
};

} // namespace

UmlDiagram build_diagram(const UmlSyntax& syntax, Warnings& warnings) {
    return DiagramBuilder(syntax, warnings).build();
}

} // namespace tinct
