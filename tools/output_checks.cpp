#include "tools/output_checks.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/source/atomic_file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tinct {

void check_output(const std::string& output, const std::vector<std::string>& inputs,
                  std::string_view what) {
    std::error_code absent;
    const auto is_output = [&](const std::string& file) {
        return std::filesystem::equivalent(file, output, absent);
    };
    if (std::ranges::any_of(inputs, is_output)) {
        throw InputError(whole(output), fmt::format("the output would overwrite the {}", what));
    }
    if (!output.empty() && !std::filesystem::is_other(output, absent)) {
        const AtomicFile trial(output);
    }
}

void check_converted_output(const std::string& output, const Net& net) {
    std::vector<std::string> files = net.included_files;
    files.push_back(net.file);
    check_output(output, files, "net");
}

void check_output(const std::string& output, const Net& net) {
    check_converted_output(output, net);
    if (is_net_file(output) && !holds_agents(output)) {
        throw InputError(whole(output), "this is the name of a net, and the output is none",
                         {"'tinct convert' writes nets"});
    }
}

void check_distinct_outputs(const std::string& first, const std::string& second) {
    const auto resolved = [](const std::string& file) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(file));
    };
    if (!first.empty() && !second.empty() && resolved(first) == resolved(second)) {
        throw InputError(whole(first), "two outputs would go to this file");
    }
}

} // namespace tinct
