#pragma once

#include "tools/command_line.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace tinct::test {

struct Outcome {
    int status;
    std::string out;
    std::string error;

    nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the program in this process.
inline Outcome tinct(std::vector<std::string> words, const std::string& input = {}) {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream error;
    Console console(in, out, error, false);
    const int status = run_command_line(std::move(words), console);
    return {status, out.str(), error.str()};
}

} // namespace tinct::test
