#include "testgen/api/commands/check.hpp"
#include "cpn/ml/runtime/machine.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

std::string check_text(const Job& job, const CheckResult& result) {
    const PreparedNet& net = *result.net;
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
    for (const Sample* sample : samples_in_use(net)) {
        std::vector<std::string> values;
        std::ranges::transform(sample->values, std::back_inserter(values), excerpt);
        add_row("sample of " + sample->variable, values);
    }
    add_row("goals", result.goals);
    add_row("processes", result.processes);
    add_row("properties", result.properties);
    if (!net.fairness.empty()) {
        add_row("fairness", {counted(net.fairness.size(), "constraint")});
    }
    add_row("variants", result.variants);
    return fmt::format("{}: no errors; {}, {}\n{}", job.title(),
                       counted(net.places.size(), "place"),
                       counted(net.transitions.size(), "transition"), table.text());
}

} // namespace

ExitStatus run_check(const Arguments& arguments, Console& console, Context& context) {
    const Job job(arguments, console, context);
    const CheckResult result = check(CheckRequest{job.input}, context);
    console.print(arguments.json ? indented(json_of(result)) : check_text(job, result));
    return ExitStatus::Done;
}

} // namespace tinct
