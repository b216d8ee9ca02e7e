#include "cpn/formats/load.hpp"
#include "cpn/source/suggestion.hpp"
#include "statespace/analysis/predicates.hpp"
#include "statespace/explore.hpp"
#include "testgen/export/graph_formats.hpp"
#include "testgen/export/itf.hpp"
#include "testgen/export/step_lists.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/file_format.hpp"
#include "tools/output/text.hpp"
#include "tools/request.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tinct {
namespace {

namespace fs = std::filesystem;

ExitStatus export_graph(const Arguments& arguments, Console& console) {
    static const std::map<std::string, void (*)(const LabelledGraph&, AtomicFile&)> writers{
        {"dot", write_dot},
        {"graphml", write_graphml},
        {"aldebaran", write_aldebaran},
        {"json", write_graph_json}};
    if (!arguments.tests.empty() || !arguments.other_net.empty()) {
        throw InputError(whole(arguments.net),
                         "--test and --net are for a suite, and this is a net");
    }
    const std::string format = chosen_format(arguments, {"dot", "graphml", "aldebaran", "json"});
    Job job(arguments, console);
    job.check_output();
    const StateGraph graph = explore(job.prepare(), job.search_options(), job.workers);
    console.show_progress("writing");
    AtomicFile file(arguments.output);
    writers.at(format)({graph, labels_of_events(graph), final_states(graph, job.workers)}, file);
    file.commit();

    const std::vector<Growth> growth = fastest_growing(graph);
    Json report = Json::object().set("file", arguments.output);
    report.set("states", graph.state_count()).set("arcs", graph.arc_count());
    set_completeness(report, graph.limit(), growth, graph.is_complete());
    const std::string text =
        partial_notice(graph.limit(), growth, "the file holds only a part of the graph") +
        fmt::format("Wrote {} and {} to {}.\n", counted(graph.state_count(), "state"),
                    counted(graph.arc_count(), "arc"), arguments.output);
    console.print(arguments.json ? report.text() : text);
    return status_after(graph.limit());
}

std::vector<std::string> test_names(const Suite& suite) {
    std::vector<std::string> names;
    for (const SuitePart& part : suite.parts) {
        std::ranges::transform(part.tests, std::back_inserter(names), &SuiteTest::name);
    }
    return names;
}

Suite chosen_tests(const Arguments& arguments) {
    Suite suite = read_suite(arguments.net);
    const std::string& variant = arguments.selection.variant;
    keep_chosen_parts(suite, variant);
    if (!variant.empty() && suite.parts[0].selection.variant != variant) {
        throw InputError(whole(arguments.net),
                         fmt::format("the suite has no part for '{}'", variant));
    }
    if (arguments.tests.empty()) {
        return suite;
    }
    const std::vector<std::string> names = test_names(suite);
    for (const std::string& name : arguments.tests) {
        if (std::ranges::count(names, name) == 0) {
            throw unknown_name("test", {name, whole(arguments.net)}, names);
        }
    }
    for (SuitePart& part : suite.parts) {
        const auto dropped = std::erase_if(part.tests, [&](const SuiteTest& test) {
            return std::ranges::count(arguments.tests, test.name) == 0;
        });
        part.complete = part.complete && dropped == 0;
    }
    std::erase_if(suite.parts, [](const SuitePart& part) { return part.tests.empty(); });
    return suite;
}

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

/// Calls `visit(writer, test)` for each test.
template <typename Visitor>
void visit_itf_tests(const Suite& suite, const Net& net, const Arguments& arguments,
                     const Visitor& visit) {
    for (const SuitePart& part : suite.parts) {
        const NetPointer prepared = prepare(net, request_of(arguments, net, &part).selection);
        ItfWriter writer(*prepared, part);
        for (const SuiteTest& test : part.tests) {
            visit(writer, test);
        }
    }
}

/// A trace holds one test, so several go into a folder. Nothing is written if one is invalid.
void export_itf(const Suite& suite, const Arguments& arguments) {
    const bool is_one_file = format_of(arguments.output) == "itf";
    if (const std::size_t tests = test_names(suite).size(); is_one_file && tests != 1) {
        throw InputError(
            whole(arguments.output),
            fmt::format("an ITF file holds one test, and there are {}", grouped(tests)),
            {"choose one with --test NAME, or write a folder with --format itf -o FOLDER"});
    }
    const Net net = load_net(arguments.other_net.empty()
                                 ? (fs::path(arguments.net).parent_path() / suite.net).string()
                                 : arguments.other_net);
    visit_itf_tests(suite, net, arguments, [&](ItfWriter& writer, const SuiteTest& test) {
        if (const auto fault = writer.find_fault(test)) {
            throw InputError(
                whole(arguments.net, test.name),
                fmt::format("step {} does not fit the net: {}", fault->step, fault->cause),
                {"'tinct generate --since' brings a suite up to date"});
        }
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
}

ExitStatus export_suite(const Arguments& arguments, Console& console) {
    const std::string format = chosen_format(arguments, {"markdown", "csv", "itf"});
    const Suite suite = chosen_tests(arguments);
    if (!fs::is_directory(arguments.output) && (format != "itf" || fs::exists(arguments.output))) {
        check_output(arguments.output, {arguments.net}, "suite");
    }
    if (format == "itf") {
        export_itf(suite, arguments);
    } else {
        AtomicFile file(arguments.output);
        (format == "csv" ? write_csv : write_markdown)(suite, file);
        file.commit();
    }
    const std::size_t tests = test_names(suite).size();
    console.print(arguments.json
                      ? Json::object().set("file", arguments.output).set("tests", tests).text()
                      : fmt::format("Wrote {} to {}.\n", counted(tests, "test"), arguments.output));
    return ExitStatus::Done;
}

} // namespace

ExitStatus run_export(const Arguments& arguments, Console& console) {
    const std::string extension = extension_of(arguments.net);
    const bool is_net = extension == ".tinct" || extension == ".cpn" || extension == ".pnml";
    return is_net ? export_graph(arguments, console) : export_suite(arguments, console);
}

} // namespace tinct
