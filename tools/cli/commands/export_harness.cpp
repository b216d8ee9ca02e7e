#include "cpn/source/atomic_file.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/execute/harness/harness.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/staging.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tinct {
namespace {

/// Negative steps ask for the events that occur elsewhere, and a partial search has missed some.
bool lacks_negative_steps(const Job& job, const std::deque<TestModel>& test_models) {
    const auto is_partial = [](const TestModel& test_model) {
        return !test_model.graph.is_complete();
    };
    if (!job.arguments.negative || std::ranges::none_of(test_models, is_partial)) {
        return false;
    }
    job.console.print_error(render({whole(job.input.net->file),
                                    "the search was partial, so there may be more negative steps",
                                    {},
                                    Severity::Warning}));
    return true;
}

/// The names of the files.
struct WrittenHarness {
    std::vector<std::string> written;
    std::vector<std::string> kept;
};

WrittenHarness write_harness(Job& job, std::vector<HarnessFile> files) {
    const std::filesystem::path folder = job.arguments.output;
    job.outputs.create_folder(job.arguments.output);
    WrittenHarness harness;
    std::vector<HarnessFile> due;
    for (HarnessFile& file : files) {
        if (file.is_skeleton && std::filesystem::exists(folder / file.name)) {
            job.outputs.protect((folder / file.name).string(), "adapter");
            harness.kept.push_back(file.name);
        } else {
            due.push_back(std::move(file));
        }
    }
    for (const HarnessFile& file : due) {
        job.outputs.claim((folder / file.name).string());
    }
    for (const HarnessFile& file : due) {
        const std::filesystem::path path =
            job.outputs.file_for((folder / file.name).string(), file.is_partial);
        AtomicFile output(path);
        output.write(file.text);
        output.commit();
        harness.written.push_back(path.filename().string());
    }
    return harness;
}

} // namespace

ExitStatus export_harness(const Arguments& arguments, Console& console, Context& context) {
    const SuiteInput chosen = read_chosen_tests(arguments.net, arguments);
    const Suite& suite = chosen.suite;
    const Arguments resolved = with_net_of(chosen, arguments);
    Job job(resolved, console, context);
    job.outputs.protect_suite(suite, resolved.suite);
    const Net net = tested_net(job);
    warn_if_blind(net, console);
    const std::deque<TestModel> test_models = fixed_test_models_of(job, net, suite);
    if (test_models[0].graph.net().clock) {
        console.print_error(render({whole(net.file),
                                    "exported tests do not tell the adapter the model time",
                                    {"'tinct run' does"},
                                    Severity::Warning}));
    }
    // As it is written, the net has the transitions of all variants.
    const Interface interface(*prepare(net));
    std::vector<HarnessFile> files =
        arguments.format == "pytest" ? pytest_files(interface) : googletest_files(interface);
    files.push_back(data_file(test_models, lacks_negative_steps(job, test_models)));

    const auto [written, kept] = write_harness(job, std::move(files));

    const std::size_t tests = test_names(suite).size();
    const Json report{
        {"file", arguments.output}, {"tests", tests}, {"written", written}, {"kept", kept}};
    const std::string text =
        fmt::format("Wrote {} to {}: {}.\n", counted(tests, "test"), arguments.output,
                    comma_separated(written)) +
        (kept.empty() ? "Fill in the adapter.\n" : "Kept your " + comma_separated(kept) + ".\n");
    console.print(arguments.json ? indented(report) : text);
    return ExitStatus::Done;
}

} // namespace tinct
