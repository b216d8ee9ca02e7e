#include "tools/cli/inputs.hpp"

#include "testgen/suite/suite_file.hpp"

namespace tinct {

SuiteInput read_suite_input(const std::string& file) {
    return {read_suite(file), file};
}

SuiteInput read_chosen_tests(const std::string& file, const Arguments& arguments) {
    return chosen_tests(read_suite_input(file), {arguments.selection.variant, arguments.tests,
                                                 arguments.filters, arguments.shard});
}

Arguments with_net_of(const SuiteInput& input, Arguments arguments) {
    arguments.suite = input.file;
    arguments.net = arguments.other_net.empty() ? input.net_file() : arguments.other_net;
    if (arguments.other_net.empty() && !std::filesystem::exists(arguments.net)) {
        throw InputError(whole(arguments.suite), "its net is not at " + arguments.net,
                         {"say where it is with --net"});
    }
    return arguments;
}

TestSetup test_setup_of(const Job& job, SuiteInput suite) {
    const Arguments& arguments = job.arguments;
    TestSetup setup{job.input,           std::move(suite),       job.search_options(),
                    job.suite_choices(), arguments.observations, arguments.system_events};
    if (arguments.negative) {
        setup.most_refusals = arguments.max_refusals.value_or(usual_refusals);
    }
    setup.time_unit = arguments.time_unit;
    setup.time_tolerance = arguments.time_tolerance;
    return setup;
}

} // namespace tinct
