#pragma once

#include "support/support.hpp"
#include "tools/cli/usage/command_line.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace tinct::test {

inline const std::string trolleys = bundled("trolleys");
inline const std::string cell = bundled("manufacturing");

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
