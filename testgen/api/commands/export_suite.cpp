#include "testgen/api/commands/export_suite.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/text/wording.hpp"
#include "testgen/api/common/file_format.hpp"
#include "testgen/api/common/suite_plan.hpp"
#include "testgen/api/common/test_files.hpp"
#include "testgen/suite/export/itf.hpp"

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
                  const SuiteInput& suite) {
    if (fault) {
        throw misfit_error(*fault, test.name, suite.file);
    }
}

Net load_net_of_suite(SuiteExportRequest& request) {
    Net net = load_net(request.net_file.empty() ? request.suite.net_file() : request.net_file);
    request.outputs.protect_net(net);
    return net;
}

void visit_itf_tests(const SuiteExportRequest& request, const Net& net,
                     const std::function<void(ItfWriter&, const SuiteTest&)>& visit) {
    for (const SuitePart& part : request.suite.suite.parts) {
        const NetPointer prepared = prepare(net, selection_of(part, request.selection));
        ItfWriter writer(*prepared, part);
        for (const SuiteTest& test : part.tests) {
            visit(writer, test);
        }
    }
}

/// Whatever reads the folder would run them too.
void warn_of_other_traces(const SuiteExportRequest& request, std::size_t written) {
    const auto is_trace = [](const fs::directory_entry& entry) {
        return format_of(entry.path().string()) == "itf";
    };
    const auto traces = static_cast<std::size_t>(
        std::count_if(fs::directory_iterator(request.output), {}, is_trace));
    if (traces > written) {
        request.outputs.warn(request.output,
                             "the folder also holds " + counted(traces - written, "other trace"));
    }
}

/// A trace holds one test, so several go into a folder. Nothing is written if one is invalid.
void export_itf(SuiteExportRequest& request) {
    const fs::path output = request.output;
    const bool is_one_file = format_of(request.output) == "itf" || descriptor_named_by(output);
    if (is_one_file) {
        part_of_only_test(request.suite, ", or write a folder with --format itf -o FOLDER");
    }
    const Net net = load_net_of_suite(request);
    visit_itf_tests(request, net, [&](ItfWriter& writer, const SuiteTest& test) {
        refuse_fault(writer.find_fault(test), test, request.suite);
    });

    if (!is_one_file) {
        request.outputs.create_folder(request.output);
    }
    const auto file_of = [&](const std::string& test) {
        return is_one_file ? output : output / itf_file_name(test);
    };
    const std::vector<std::string> tests = test_names(request.suite.suite);
    for (const std::string& test : tests) {
        request.outputs.claim(file_of(test).string());
    }
    visit_itf_tests(request, net, [&](ItfWriter& writer, const SuiteTest& test) {
        AtomicFile file(file_of(test.name));
        writer.write(test, file);
        file.commit();
    });
    if (!is_one_file) {
        warn_of_other_traces(request, tests.size());
    }
}

void export_diagram(SuiteExportRequest& request) {
    const SuitePart& part = part_of_only_test(request.suite);
    const SuiteTest& test = part.tests[0];
    const NetPointer prepared =
        prepare(load_net_of_suite(request), selection_of(part, request.selection));
    request.outputs.claim(request.output);

    const auto [run, fault] = Replayer(*prepared, part).replay(test);
    refuse_fault(fault, test, request.suite);
    const std::string outcome =
        test.ending == Ending::Open ? "" : std::string(to_string(test.ending));
    save_diagram(diagram_of(*prepared, run, outcome), request.format, request.output,
                 request.suite.suite.is_partial, request.outputs);
}

void export_step_list(SuiteExportRequest& request) {
    if (!request.selection.settings.empty()) {
        throw InputError({},
                         "--set cannot change a list of steps, which is written without the net");
    }
    request.outputs.protect_net_at(request.net_file);
    request.outputs.claim(request.output);
    save_step_list(request.suite.suite, request.format, request.output);
}

} // namespace

SuiteExportResult export_suite(SuiteExportRequest request, Context& /*context*/) {
    request.outputs.protect_suite(request.suite.suite, request.suite.file);
    if (request.format == "itf") {
        export_itf(request);
    } else if (is_diagram_format(request.format)) {
        export_diagram(request);
    } else {
        export_step_list(request);
    }
    return {request.output, test_names(request.suite.suite).size()};
}

Json json_of(const SuiteExportResult& result) {
    return {{"file", result.file}, {"tests", result.tests}};
}

} // namespace tinct
