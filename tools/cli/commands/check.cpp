#include "cpn/agents/agent_structure.hpp"
#include "cpn/ml/runtime/machine.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// Unless one variant is asked for, all are checked.
NetPointer check_variants(const Job& job) {
    DiagnosticList diagnostics;
    NetPointer selected;
    diagnostics.attempt([&] { selected = job.prepare(); });
    if (job.arguments.selection.variant.empty()) {
        for (const Variant& variant : job.net.variants) {
            diagnostics.attempt([&] {
                prepare(job.net, {variant.name.text, job.arguments.selection.settings});
            });
        }
    }
    diagnostics.throw_errors();
    if (job.net.agents) {
        const NetPointer asked = prepare(with_questions(job.net), job.arguments.selection);
        const AgentView view(*asked);
        const AgentStructure structure(view); // Refuses a time that is none.
    }
    find_criteria(*selected, "pairs"); // Refuses a goal that has a criterion's name.
    return selected;
}

std::string text_report(const Job& job, const PreparedNet& net) {
    Table table("ll");
    const auto add_row = [&](const std::string& heading, const std::vector<std::string>& words) {
        if (!words.empty()) {
            table.add({heading, comma_separated(words)});
        }
    };
    std::vector<std::string> parameters;
    for (const auto& [name, value, colours] : net.parameters) {
        parameters.push_back(name + " = " + excerpt(value));
    }
    add_row("parameters", parameters);
    add_row("goals", names_of(job.net.goals));
    add_row("processes", names_of(job.net.processes));
    add_row("properties", names_of(job.net.properties));
    add_row("variants", names_of(job.net.variants));
    return fmt::format("{}: no errors; {}, {}\n{}", job.title(),
                       counted(net.places.size(), "place"),
                       counted(net.transitions.size(), "transition"), table.text());
}

Json json_report(const Job& job, const PreparedNet& net) {
    Json parameters = Json::object();
    for (const auto& [name, value, colours] : net.parameters) {
        parameters.set(name, to_string(value));
    }
    return Json::object()
        .set("places", Json::array_of(names_of(net.places)))
        .set("transitions", Json::array_of(names_of(net.transitions)))
        .set("parameters", parameters)
        .set("goals", Json::array_of(names_of(job.net.goals)))
        .set("processes", Json::array_of(names_of(job.net.processes)))
        .set("properties", Json::array_of(names_of(job.net.properties)))
        .set("variants", Json::array_of(names_of(job.net.variants)));
}

} // namespace

ExitStatus run_check(const Arguments& arguments, Console& console, Context& context) {
    const Job job(arguments, console, context);
    const NetPointer net = check_variants(job);
    console.print(arguments.json ? json_report(job, *net).text() : text_report(job, *net));
    return ExitStatus::Done;
}

} // namespace tinct
