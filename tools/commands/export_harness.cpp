#include "cpn/source/atomic_file.hpp"
#include "testgen/harness/harness.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/text.hpp"
#include "tools/output_checks.hpp"
#include "tools/staging.hpp"
#include "tools/test_choice.hpp"

#include <fmt/core.h>

namespace tinct {

ExitStatus export_harness(const Arguments& arguments, Console& console) {
    const Suite suite = chosen_tests(arguments.net, arguments);
    const Arguments resolved = with_net_of(suite, arguments);
    Job job(resolved, console);
    const Net net = tested_net(job);
    warn_if_blind(net, console);
    const std::deque<Stage> stages = fixed_stages_of(job, net, suite);
    if (stages[0].model.net().clock) {
        console.print_error(render({whole(net.file),
                                    "exported tests do not tell the adapter the model time",
                                    {"'tinct run' does"},
                                    Severity::Warning}));
    }
    // As it is written, the net has the transitions of all variants.
    const Interface interface(*prepare(net));
    std::vector<HarnessFile> files =
        arguments.format == "pytest" ? pytest_files(interface) : googletest_files(interface);
    files.push_back(data_file(stages));

    const std::filesystem::path folder = arguments.output;
    std::error_code reported_on_writing;
    std::filesystem::create_directories(folder, reported_on_writing);
    for (const HarnessFile& file : files) {
        check_output((folder / file.name).string(), {resolved.suite}, "suite");
    }
    std::vector<std::string> written;
    std::vector<std::string> kept;
    for (const auto& [name, text, is_skeleton] : files) {
        if (is_skeleton && std::filesystem::exists(folder / name)) {
            kept.push_back(name);
            continue;
        }
        AtomicFile file(folder / name);
        file.write(text);
        file.commit();
        written.push_back(name);
    }

    const std::size_t tests = test_names(suite).size();
    Json report = Json::object().set("file", arguments.output).set("tests", tests);
    report.set("written", Json::array_of(written)).set("kept", Json::array_of(kept));
    const std::string text =
        fmt::format("Wrote {} to {}: {}.\n", counted(tests, "test"), arguments.output,
                    comma_separated(written)) +
        (kept.empty() ? "Fill in the adapter.\n" : "Kept your " + comma_separated(kept) + ".\n");
    console.print(arguments.json ? report.text() : text);
    return ExitStatus::Done;
}

} // namespace tinct
