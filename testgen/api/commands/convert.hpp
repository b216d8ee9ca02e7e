#pragma once

#include "statespace/runtime/context.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/net_input.hpp"

namespace tinct {

/// Writes the net in another format, or draws it.
struct ConvertRequest {
    NetInput input;
    /// Its extension names the format.
    std::string file;
    /// "state" or "activity" draws the agents, and not the net.
    std::string diagram = {};
};

struct ConvertResult {
    std::string file;
    /// What the file could not hold, in words.
    std::vector<std::string> left_out = {};
};

ConvertResult convert(const ConvertRequest& request, Context& context);

Json json_of(const ConvertResult& result);

} // namespace tinct
