#include "cpn/formats/convert/disambiguate.hpp"

#include "cpn/prepare/prepare.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Moves every span that a writer reads into the edited text.
class SpanMover {
public:
    explicit SpanMover(TextEdits& edits) : edits_(edits) {}

    void operator()(Net& net) {
        (*this)(static_cast<Page&>(net));
        move(net.declarations, net.modules, net.final_marking, net.goals, net.processes,
             net.properties, net.fairness, net.observations, net.measures, net.system_events,
             net.variants, net.time_unit, net.time_tolerance);
    }

    void operator()(Configuration& configuration) {
        for (auto& [name, value] : configuration.values) {
            move(value);
        }
        for (auto& [place, marking] : configuration.initial_markings) {
            move(marking);
        }
    }

    void operator()(Span& span) { span = edits_.edited(span); }
    void operator()(Name& name) { move(name.span); }
    void operator()(Expression& expression) {
        move(expression.span);
        if (expression.kind == Expression::Kind::List) { // A guard is written by its conditions.
            move(expression.operands);
        }
    }

    void operator()(NetDeclaration& declaration) { std::visit(*this, declaration.content); }
    void operator()(Declaration& declaration) { move(declaration.span, declaration.bindings); }
    void operator()(Clause& binding) { move(binding.body); }
    void operator()(Parameter& parameter) { move(parameter.declaration); }
    void operator()(ColourSetDeclaration& set) { move(set.span, set.members, set.arguments); }
    void operator()(ColourSetDeclaration::Member& member) { move(member.colour_set); }
    void operator()(VariableDeclaration& variables) { move(variables.span, variables.colour_set); }
    void operator()(UnreadableDeclaration& /*unreadable*/) {}

    void operator()(Page& page) { move(page.places, page.transitions); }
    void operator()(Place& place) { move(place.initial_marking); }
    void operator()(Transition& transition) {
        move(transition.arcs, transition.guard, transition.priority, transition.label,
             transition.delay, transition.code, transition.result, transition.result_latitude);
    }
    void operator()(Arc& arc) { move(arc.inscription); }
    void operator()(CodeSegment& code) { move(code.action); }

    void operator()(Goal& goal) { move(goal.cases); }
    void operator()(Goal::Case& entry) { move(entry.condition); }
    void operator()(Process& process) { move(process.cases, process.finished); }
    void operator()(FairnessDeclaration& fairness) { move(fairness.cases); }
    void operator()(Property& property) { move(property.formula); }
    void operator()(Formula& formula) { move(formula.span, formula.operands, formula.cases); }
    void operator()(Observation& observation) {
        move(observation.expression, observation.latitude);
    }
    void operator()(Measure& measure) { move(measure.value, measure.cases); }
    void operator()(Latitude& latitude) { move(latitude.tolerance, latitude.seconds); }
    void operator()(Variant& variant) { move(variant.settings); }
    void operator()(Setting& setting) { move(setting.value); }

    template <typename Part>
    void operator()(std::optional<Part>& part) {
        if (part) {
            move(*part);
        }
    }

    template <typename Part>
    void operator()(std::vector<Part>& parts) {
        for (Part& part : parts) {
            move(part);
        }
    }

private:
    template <typename... Parts>
    void move(Parts&... parts) {
        ((*this)(parts), ...);
    }

    TextEdits& edits_;
};

/// A function hides a variable in neither dialect.
std::vector<std::string> values_declared_by(const NetDeclaration& entry) {
    if (const auto* parameter = std::get_if<Parameter>(&entry.content)) {
        return declared_names(parameter->declaration);
    }
    const auto* declaration = std::get_if<Declaration>(&entry.content);
    const bool has_values = declaration != nullptr && declaration->kind != Declaration::Kind::Fun;
    return has_values ? declared_names(*declaration) : std::vector<std::string>();
}

} // namespace

Configuration disambiguate(Net& net, const Selection& selection) {
    TextEdits edits;
    const FlatNet flat = flatten(net);
    Configuration selected = configure(net, flat, selection);
    add_disambiguating_edits(net, flat, selected, edits);
    if (selection.variant.empty()) { // Then the variants are written too.
        for (const Variant& variant : net.variants) {
            // One that is faulty is reported when the converted net is checked.
            DiagnosticList().attempt([&] {
                add_disambiguating_edits(net, flat, configure(net, flat, {variant.name.text}),
                                         edits);
            });
        }
    }
    SpanMover move(edits);
    move(net);
    move(selected);
    return selected;
}

void settle_hidden_variables(Net& net) {
    std::set<std::string> later_values;
    const auto is_declared_later = [&](const Name& name) {
        return later_values.contains(name.text);
    };
    std::vector<NetDeclaration>& declarations = net.declarations;
    for (auto entry = declarations.end(); entry != declarations.begin();) {
        --entry;
        const auto* variables = std::get_if<VariableDeclaration>(&entry->content);
        if (variables == nullptr) {
            std::ranges::move(values_declared_by(*entry),
                              std::inserter(later_values, later_values.end()));
            continue;
        }
        const auto hidden = std::ranges::find_if(variables->names, is_declared_later);
        if (hidden == variables->names.end()) {
            continue;
        }
        if (variables->dialect == Dialect::Tinct) {
            throw InputError(hidden->span,
                             "a later value hides this variable, but would not in CPN Tools",
                             {"rename one of the two, so that the net can be converted"});
        }
        std::rotate(entry, entry + 1, declarations.end());
    }
}

} // namespace tinct
