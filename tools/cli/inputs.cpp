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

std::string net_file_of(const SuiteInput& input, const Arguments& arguments) {
    const std::filesystem::path folder = std::filesystem::path(input.file).parent_path();
    return arguments.other_net.empty() ? (folder / input.suite.net).string() : arguments.other_net;
}

Arguments with_net_of(const SuiteInput& input, Arguments arguments) {
    arguments.suite = input.file;
    arguments.net = net_file_of(input, arguments);
    if (arguments.other_net.empty() && !std::filesystem::exists(arguments.net)) {
        throw InputError(whole(arguments.suite), "its net is not at " + arguments.net,
                         {"say where it is with --net"});
    }
    return arguments;
}

} // namespace tinct
