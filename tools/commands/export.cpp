#include "cpn/formats/load.hpp"
#include "testgen/export/itf.hpp"
#include "tools/commands/commands.hpp"
#include "tools/files.hpp"
#include "tools/output/file_format.hpp"
#include "tools/output/text.hpp"
#include "tools/output_checks.hpp"
#include "tools/request.hpp"
#include "tools/test_choice.hpp"

#include <fmt/core.h>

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
        const NetPointer prepared = prepare(net, selection_of(part, arguments));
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

/// A trace holds one test, so several go into a folder. Nothing is written if one is invalid.
void export_itf(const Suite& suite, const Arguments& arguments, Console& console) {
    const bool is_one_file = format_of(arguments.output) == "itf";
    if (is_one_file) {
        part_of_only_test(suite, arguments.net, ", or write a folder with --format itf -o FOLDER");
    }
    const Net net = load_net(net_file_of(suite, arguments.net, arguments));
    visit_itf_tests(suite, net, arguments, [&](ItfWriter& writer, const SuiteTest& test) {
        refuse_fault(writer.find_fault(test), test, arguments);
    });
    std::error_code reported_on_writing;
    if (!is_one_file) {
        fs::create_directories(arguments.output, reported_on_writing);
    }
    visit_itf_tests(suite, net, arguments, [&](ItfWriter& writer, const SuiteTest& test) {
        const fs::path output = arguments.output;
        AtomicFile file(is_one_file ? output : output / itf_file_name(test.name));
        writer.write(test, file);
        file.commit();
    });
    if (!is_one_file) {
        warn_of_other_traces(suite, arguments.output, console);
    }
}

void export_diagram(const Suite& suite, const std::string& format, const Arguments& arguments) {
    const SuitePart& part = part_of_only_test(suite, arguments.net);
    const SuiteTest& test = part.tests[0];
    const Net net = load_net(net_file_of(suite, arguments.net, arguments));
    const NetPointer prepared = prepare(net, selection_of(part, arguments));
    Replayer replayer(*prepared, part);
    const Replayer::Run replayed = replayer.replay(test);
    refuse_fault(replayed.fault, test, arguments);
    const std::string outcome =
        test.ending == Ending::Open ? "" : std::string(to_string(test.ending));
    save_diagram(diagram_of(*prepared, run_of(replayed.moves, replayer), outcome), format,
                 arguments.output);
}

ExitStatus export_suite(const Arguments& arguments, Console& console) {
    const std::string format = chosen_format(arguments, {"markdown", "csv", "itf", "svg", "mermaid",
                                                         "plantuml", "googletest", "pytest"});
    const Suite suite = chosen_tests(arguments.net, arguments);
    if (!fs::is_directory(arguments.output) && (format != "itf" || fs::exists(arguments.output))) {
        check_output(arguments.output, {arguments.net}, "suite");
    }
    if (format == "itf") {
        export_itf(suite, arguments, console);
    } else if (is_diagram_format(format)) {
        export_diagram(suite, format, arguments);
    } else if (!arguments.selection.settings.empty()) {
        throw InputError({},
                         "--set cannot change a list of steps, which is written without the net");
    } else {
        save_step_list(suite, format, arguments.output);
    }
    const std::size_t tests = test_names(suite).size();
    console.print(arguments.json
                      ? Json::object().set("file", arguments.output).set("tests", tests).text()
                      : fmt::format("Wrote {} to {}.\n", counted(tests, "test"), arguments.output));
    return ExitStatus::Done;
}

} // namespace

ExitStatus run_export(const Arguments& arguments, Console& console) {
    const bool is_net = is_net_file(arguments.net);
    if (arguments.format == "googletest" || arguments.format == "pytest") {
        if (is_net) {
            throw InputError(whole(arguments.net),
                             "tests are exported from a suite, and this is a net",
                             {"'tinct generate' writes a suite"});
        }
        return export_harness(arguments, console);
    }
    if (arguments.negative || !arguments.observations.empty()) {
        throw InputError({}, "--negative and --observe are for --format googletest and pytest");
    }
    return is_net ? export_graph(arguments, console) : export_suite(arguments, console);
}

} // namespace tinct
