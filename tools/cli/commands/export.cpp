#include "cpn/formats/load.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/suite/export/itf.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tinct {
namespace {

namespace fs = std::filesystem;

/// Whatever a suite calls a test, its file stays in the folder and apart from the others.
std::string itf_file_name(const std::string& test) {
    std::string name;
    for (const char character : test) {
        const auto byte = static_cast<unsigned char>(character);
        name += std::isalnum(byte) != 0 || byte == '_' || byte > 0x7F
                    ? std::string{character}
                    : fmt::format("%{:02X}", byte);
    }
    return name + ".itf.json";
}

void refuse_fault(const std::optional<Replayer::Fault>& fault, const SuiteTest& test,
                  const Arguments& arguments) {
    if (fault) {
        throw InputError(whole(arguments.net, test.name),
                         fmt::format("step {} does not fit the net: {}", fault->step, fault->cause),
                         {"'tinct generate --since' brings a suite up to date"});
    }
}

/// Calls `visit(writer, test)` for each test.
template <typename Visitor>
void visit_itf_tests(const Suite& suite, const Net& net, const Arguments& arguments,
                     const Visitor& visit) {
    for (const SuitePart& part : suite.parts) {
        const NetPointer prepared = prepare(net, selection_of(part, arguments.selection));
        ItfWriter writer(*prepared, part);
        for (const SuiteTest& test : part.tests) {
            visit(writer, test);
        }
    }
}

/// Whatever reads the folder would run them too.
void warn_of_other_traces(const Suite& suite, const std::string& folder, Console& console) {
    const auto is_trace = [](const fs::directory_entry& entry) {
        return format_of(entry.path().string()) == "itf";
    };
    const auto traces =
        static_cast<std::size_t>(std::count_if(fs::directory_iterator(folder), {}, is_trace));
    if (const std::size_t written = test_names(suite).size(); traces > written) {
        console.print_error(
            render({whole(folder),
                    "the folder also holds " + counted(traces - written, "other trace"),
                    {},
                    Severity::Warning}));
    }
}

/// What `export` makes of a suite.
struct SuiteExport {
    const Arguments& arguments;
    Console& console;
    const SuiteInput& input;
    Outputs& outputs;

    Net load_tested_net() const {
        Net net = load_net(net_file_of(input, arguments));
        outputs.protect_net(net);
        return net;
    }
};

/// A trace holds one test, so several go into a folder. Nothing is written if one is invalid.
void export_itf(const SuiteExport& task) {
    const Arguments& arguments = task.arguments;
    const fs::path output = arguments.output;
    const bool is_one_file = format_of(arguments.output) == "itf" || descriptor_named_by(output);
    if (is_one_file) {
        part_of_only_test(task.input, ", or write a folder with --format itf -o FOLDER");
    }
    const Net net = task.load_tested_net();
    visit_itf_tests(task.input.suite, net, arguments,
                    [&](ItfWriter& writer, const SuiteTest& test) {
                        refuse_fault(writer.find_fault(test), test, arguments);
                    });
    if (!is_one_file) {
        task.outputs.create_folder(arguments.output);
    }
    const auto file_of = [&](const std::string& test) {
        return is_one_file ? output : output / itf_file_name(test);
    };
    for (const std::string& test : test_names(task.input.suite)) {
        task.outputs.claim(file_of(test).string());
    }
    visit_itf_tests(task.input.suite, net, arguments,
                    [&](ItfWriter& writer, const SuiteTest& test) {
                        AtomicFile file(file_of(test.name));
                        writer.write(test, file);
                        file.commit();
                    });
    if (!is_one_file) {
        warn_of_other_traces(task.input.suite, arguments.output, task.console);
    }
}

void export_diagram(const SuiteExport& task, const std::string& format) {
    const Arguments& arguments = task.arguments;
    const SuitePart& part = part_of_only_test(task.input);
    const SuiteTest& test = part.tests[0];
    const NetPointer prepared =
        prepare(task.load_tested_net(), selection_of(part, arguments.selection));
    task.outputs.claim(arguments.output);
    const auto [run, fault] = Replayer(*prepared, part).replay(test);
    refuse_fault(fault, test, arguments);
    const std::string outcome =
        test.ending == Ending::Open ? "" : std::string(to_string(test.ending));
    save_diagram(diagram_of(*prepared, run, outcome), format, arguments.output,
                 task.input.suite.is_partial, task.console);
}

void export_step_list(const SuiteExport& task, const std::string& format) {
    const Arguments& arguments = task.arguments;
    if (!arguments.selection.settings.empty()) {
        throw InputError({},
                         "--set cannot change a list of steps, which is written without the net");
    }
    task.outputs.protect_net_at(arguments.other_net);
    task.outputs.claim(arguments.output);
    save_step_list(task.input.suite, format, arguments.output);
}

ExitStatus export_suite(const Arguments& arguments, Console& console) {
    const std::string format = chosen_format(arguments, {"markdown", "csv", "itf", "svg", "mermaid",
                                                         "plantuml", "googletest", "pytest"});
    const SuiteInput input = read_chosen_tests(arguments.net, arguments);
    const Suite& suite = input.suite;
    Outputs outputs(console);
    outputs.protect_suite(suite, arguments.net);
    const SuiteExport task{arguments, console, input, outputs};
    if (format == "itf") {
        export_itf(task);
    } else if (is_diagram_format(format)) {
        export_diagram(task, format);
    } else {
        export_step_list(task, format);
    }
    const std::size_t tests = test_names(suite).size();
    console.print(arguments.json
                      ? indented({{"file", arguments.output}, {"tests", tests}})
                      : fmt::format("Wrote {} to {}.\n", counted(tests, "test"), arguments.output));
    return ExitStatus::Done;
}

} // namespace

ExitStatus run_export(const Arguments& arguments, Console& console, Context& context) {
    const bool is_net = is_net_file(arguments.net);
    if (arguments.format == "googletest" || arguments.format == "pytest") {
        if (is_net) {
            throw InputError(whole(arguments.net),
                             "tests are exported from a suite, and this is a net",
                             {"'tinct generate' writes a suite"});
        }
        return export_harness(arguments, console, context);
    }
    if (arguments.negative || !arguments.observations.empty()) {
        throw InputError({}, "--negative and --observe are for --format googletest and pytest");
    }
    return is_net ? export_graph(arguments, console, context) : export_suite(arguments, console);
}

} // namespace tinct
