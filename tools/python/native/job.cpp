#include "tools/python/native/job.hpp"

#include "testgen/api/common/run_json.hpp"
#include "testgen/suite/export/sequence_diagram.hpp"
#include "tools/render/run_output.hpp"

#include <nlohmann/json.hpp>

namespace tinct::python {
namespace {

template <typename Type>
std::optional<Type> option_named(const Json& options, const char* name) {
    const auto found = options.find(name);
    if (found == options.end() || found->is_null()) {
        return std::nullopt;
    }
    return found->get<Type>();
}

} // namespace

std::string Trace::json() const {
    const ValueTable::Use use(values.get());
    Json report{{"outcome", outcome}};
    set_run(report, *net, run);
    return indented(report);
}

std::string Trace::text() const {
    const ValueTable::Use use(values.get());
    return run_text(*net, run);
}

std::string Trace::svg() const {
    const ValueTable::Use use(values.get());
    return svg_text(diagram_of(*net, run, outcome, stuck));
}

Job::Job(const Call& job_call, const Json& job_options)
    : call(job_call), options(job_options), context(context_options()) {}

ContextOptions Job::context_options() const {
    ContextOptions settings{static_cast<unsigned>(count("threads").value_or(0)),
                            {count("max_memory"), {}, &call.interrupt}};
    if (const std::optional<double> time = seconds("time_limit")) {
        settings.limits.deadline =
            std::chrono::steady_clock::now() +
            std::chrono::duration_cast<std::chrono::nanoseconds>(Seconds(*time));
    }
    if (call.net) {
        settings.values = std::make_shared<ValueTable>(&call.net->values);
    }
    return settings;
}

NetInput Job::input() {
    Selection selection{text("variant"), texts("settings")};
    if (const std::string clock = text("clock"); !clock.empty()) {
        selection.settings.push_back(std::string(clock_setting) + "=" + clock);
    }
    return {{call.net, &call.net->net}, std::move(selection), warning_handler()};
}

SearchOptions Job::search() const {
    return {count("max_states")};
}

void Job::add_trace(NetPointer net, Run run, std::string ending, std::vector<ProcessId> stuck) {
    outcome.traces.push_back({call.net, context.values(), std::move(net), std::move(run),
                              std::move(ending), std::move(stuck)});
}

WarningHandler Job::warning_handler() {
    return [this](const Diagnostic& warning) {
        outcome.warnings.push_back(render(warning));
    };
}

bool Job::flag(const char* name) const {
    return option_named<bool>(options, name).value_or(false);
}

std::optional<std::uint64_t> Job::count(const char* name) const {
    return option_named<std::uint64_t>(options, name);
}

std::optional<double> Job::seconds(const char* name) const {
    return option_named<double>(options, name);
}

std::string Job::text(const char* name) const {
    return option_named<std::string>(options, name).value_or("");
}

std::vector<std::string> Job::texts(const char* name) const {
    return option_named<std::vector<std::string>>(options, name)
        .value_or(std::vector<std::string>());
}

} // namespace tinct::python
