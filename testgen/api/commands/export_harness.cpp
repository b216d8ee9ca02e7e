#include "testgen/api/commands/export_harness.hpp"

#include "cpn/source/atomic_file.hpp"
#include "testgen/execute/harness/harness.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tinct {
namespace {

/// Negative steps ask for the events that occur elsewhere, and a partial search has missed some.
bool lacks_negative_steps(const TestSetup& setup, const std::deque<TestModel>& test_models) {
    const auto is_partial = [](const TestModel& test_model) {
        return !test_model.graph.is_complete();
    };
    if (!setup.most_refusals || std::ranges::none_of(test_models, is_partial)) {
        return false;
    }
    setup.input.warn(whole(setup.input.net->file),
                     "the search was partial, so there may be more negative steps");
    return true;
}

HarnessExportResult write_harness(HarnessExportRequest& request, std::vector<HarnessFile> files) {
    const std::filesystem::path folder = request.folder;
    request.outputs.create_folder(request.folder);
    HarnessExportResult result{request.folder, test_names(request.setup.suite.suite).size()};
    std::vector<HarnessFile> due;
    for (HarnessFile& file : files) {
        if (file.is_skeleton && std::filesystem::exists(folder / file.name)) {
            request.outputs.protect((folder / file.name).string(), "adapter");
            result.kept.push_back(file.name);
        } else {
            due.push_back(std::move(file));
        }
    }
    for (const HarnessFile& file : due) {
        request.outputs.claim((folder / file.name).string());
    }
    for (const HarnessFile& file : due) {
        const std::filesystem::path path =
            request.outputs.file_for((folder / file.name).string(), file.is_partial);
        AtomicFile output(path);
        output.write(file.text);
        output.commit();
        result.written.push_back(path.filename().string());
    }
    return result;
}

} // namespace

HarnessExportResult export_harness(HarnessExportRequest request, Context& context) {
    const TestSetup& setup = request.setup;
    request.outputs.protect_net(*setup.input.net);
    request.outputs.protect_suite(setup.suite.suite, setup.suite.file);
    const Net net = tested_net(setup);
    warn_if_blind(setup, net);
    const std::deque<TestModel> test_models = fixed_test_models_of(setup, net, context);
    if (test_models[0].target.net->clock) {
        setup.input.warn(whole(net.file), "exported tests do not tell the adapter the model time",
                         {"'tinct run' does"});
    }

    // As it is written, the net has the transitions of all variants.
    const Interface interface(*prepare(net));
    const bool is_pytest = request.framework == HarnessExportRequest::Framework::Pytest;
    std::vector<HarnessFile> files =
        is_pytest ? pytest_files(interface) : googletest_files(interface);
    files.push_back(data_file(test_models, lacks_negative_steps(setup, test_models)));
    return write_harness(request, std::move(files));
}

Json json_of(const HarnessExportResult& result) {
    return {{"file", result.folder},
            {"tests", result.tests},
            {"written", result.written},
            {"kept", result.kept}};
}

} // namespace tinct
