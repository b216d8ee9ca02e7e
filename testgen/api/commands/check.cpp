#include "testgen/api/commands/check.hpp"

#include "cpn/agents/agent_structure.hpp"
#include "testgen/criteria/built_in.hpp"

#include <nlohmann/json.hpp>

namespace tinct {
namespace {

NetPointer check_variants(const NetInput& input) {
    DiagnosticList diagnostics;
    NetPointer selected;
    diagnostics.attempt([&] { selected = input.prepare(); });
    if (input.selection.variant.empty()) {
        for (const Variant& variant : input.net->variants) {
            diagnostics.attempt([&] {
                prepare(*input.net, {variant.name.text, input.selection.settings});
            });
        }
    }
    diagnostics.throw_errors();
    if (input.net->agents) {
        const NetPointer asked = prepare(with_questions(*input.net), input.selection);
        const AgentView view(*asked);
        const AgentStructure structure(view); // Refuses a time that is none.
    }
    find_criteria(*selected, "pairs"); // Refuses a goal that has a criterion's name.
    return selected;
}

} // namespace

CheckResult check(const CheckRequest& request, Context& /*context*/) {
    const Net& net = *request.input.net;
    return {check_variants(request.input), names_of(net.goals), names_of(net.processes),
            names_of(net.properties), names_of(net.variants)};
}

Json json_of(const CheckResult& result) {
    Json parameters = Json::object();
    for (const PreparedParameter& parameter : result.net->parameters) {
        append_member(parameters, parameter.name, to_string(parameter.value));
    }
    Json samples = Json::object();
    for (const Sample* sample : samples_in_use(*result.net)) {
        for (const Value value : sample->values) {
            samples[sample->variable].push_back(to_string(value));
        }
    }
    return {{"places", names_of(result.net->places)},
            {"transitions", names_of(result.net->transitions)},
            {"parameters", std::move(parameters)},
            {"samples", std::move(samples)},
            {"goals", result.goals},
            {"processes", result.processes},
            {"properties", result.properties},
            {"fairness_constraints", result.net->fairness.size()},
            {"variants", result.variants}};
}

} // namespace tinct
