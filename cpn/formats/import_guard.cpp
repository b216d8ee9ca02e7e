#include "cpn/formats/import_guard.hpp"

#include "cpn/formats/tinct_writer.hpp"
#include "cpn/ml/colour_set_builder.hpp"

#include <set>

namespace tinct {
namespace {

using Names = std::set<std::string>;

void add_names(const std::optional<Expression>& inscription, Names& names) {
    if (inscription) {
        visit_all(*inscription, [&](const Expression& part) {
            if (part.kind == Expression::Kind::Name) {
                names.insert(part.name);
            }
        });
    }
}

void add_names(std::span<const Place> places, std::span<const Transition> transitions,
               Names& names) {
    for (const Place& place : places) {
        names.insert(place.colour_set.text);
        add_names(place.initial_marking, names);
    }
    for (const Transition& transition : transitions) {
        for (const auto& inscription : {transition.guard, transition.priority, transition.delay}) {
            add_names(inscription, names);
        }
        if (transition.code) {
            add_names(transition.code->action, names);
        }
        for (const Arc& arc : transition.arcs) {
            add_names(arc.inscription, names);
        }
    }
}

struct Declared {
    Span span;
    std::vector<std::string> names;
};

struct DeclaredNames {
    Declared operator()(const Declaration& declaration) const {
        return {declaration.span, declared_names(declaration)};
    }
    Declared operator()(const Parameter& parameter) const { return (*this)(parameter.declaration); }
    Declared operator()(const UnreadableDeclaration& /*unreadable*/) const { return {}; }

    Declared operator()(const ColourSetDeclaration& colour_set) const {
        Declared declared{colour_set.span, declared_names(colour_set)};
        declared.names.push_back(colour_set.name.text);
        return declared;
    }

    Declared operator()(const VariableDeclaration& variables) const {
        Declared declared{variables.span, {}};
        for (const Name& name : variables.names) {
            declared.names.push_back(name.text);
        }
        return declared;
    }
};

} // namespace

void ImportGuard::note(const Net& net, Extent before) {
    Names names;
    add_names(std::span(net.places).subspan(before.places),
              std::span(net.transitions).subspan(before.transitions), names);
    for (const Module& module : std::span(net.modules).subspan(before.modules)) {
        add_names(module.places, module.transitions, names);
    }
    for (const std::string& name : names) {
        used_.emplace(name, net.declarations.size());
    }
}

void ImportGuard::check(const Net& net, DiagnosticList& diagnostics) const {
    std::set<std::string_view> earlier_texts;
    for (std::size_t index = 0; index < net.declarations.size() && !used_.empty(); ++index) {
        const NetDeclaration& declaration = net.declarations[index];
        // Two imported files start with the same standard declarations.
        if (!earlier_texts.insert(declaration_text(declaration)).second &&
            declaration.is_optional) {
            continue;
        }
        const auto [span, names] = std::visit(DeclaredNames(), declaration.content);
        for (const std::string& name : names) {
            if (const auto use = used_.find(name); use != used_.end() && index >= use->second) {
                diagnostics.add(InputError(
                    span, "this would change the imported net, which uses '" + name + "'",
                    {"choose another name, or change the value in a variant"}));
            }
        }
    }
}

} // namespace tinct
