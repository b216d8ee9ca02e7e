#include "cpn/prepare/prepare.hpp"

#include "cpn/prepare/preparation.hpp"

#include <fmt/core.h>

namespace tinct {
namespace {

template <typename Element>
void check_distinct_names(const std::vector<Element>& elements, std::string_view what,
                          DiagnosticList& diagnostics) {
    std::unordered_map<std::string, const Name*> seen;
    for (const Element& element : elements) {
        const auto [earlier, is_new] = seen.emplace(element.name.text, &element.name);
        if (!is_new) {
            diagnostics.add(
                Diagnostic{element.name.span,
                           fmt::format("there is already a {} '{}'", what, element.name.text),
                           {"the first is at " + describe_location(earlier->second->span)}});
        }
    }
}

} // namespace

NetPointer prepare(const Net& net, const Selection& selection) {
    Preparation preparation{net, configure(net, selection)};
    DiagnosticList& diagnostics = preparation.diagnostics;
    preparation.result.file = net.file;
    preparation.result.program = preparation.environment.program();

    check_distinct_names(net.places, "place", diagnostics);
    check_distinct_names(net.transitions, "transition", diagnostics);
    check_distinct_names(net.goals, "goal", diagnostics);
    check_distinct_names(net.variants, "variant", diagnostics);
    prepare_declarations(preparation);
    prepare_places(preparation);
    prepare_transitions(preparation);
    prepare_predicates(preparation);

    diagnostics.throw_errors();
    preparation.result.warnings = diagnostics.warnings();
    return std::make_shared<const PreparedNet>(std::move(preparation.result));
}

} // namespace tinct
