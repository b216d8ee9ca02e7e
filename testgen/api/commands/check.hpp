#pragma once

#include "statespace/runtime/context.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/net_input.hpp"

namespace tinct {

/// Unless the input selects a variant, all are checked.
struct CheckRequest {
    NetInput input;
};

struct CheckResult {
    NetPointer net;
    /// The names that the net declares.
    std::vector<std::string> goals;
    std::vector<std::string> processes;
    std::vector<std::string> properties;
    std::vector<std::string> variants;
};

/// Throws all the errors that it finds.
CheckResult check(const CheckRequest& request, Context& context);

Json json_of(const CheckResult& result);

} // namespace tinct
