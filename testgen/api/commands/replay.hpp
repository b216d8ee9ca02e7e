#pragma once

#include "statespace/runtime/context.hpp"
#include "testgen/api/common/explanation.hpp"
#include "testgen/api/common/net_input.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/suite/checker/replayer.hpp"

namespace tinct {

/// Follows one test through the net, as far as it is valid.
struct ReplayRequest {
    NetInput input;
    /// It must have just one test.
    SuiteInput suite;
};

struct ReplayResult {
    /// The test's version of the net, with what the input selects.
    NetPointer net;
    Selection selection;
    std::string test;
    Run run;
    std::optional<Replayer::Fault> fault;
    /// If it has ended in a deadlock, why.
    std::optional<Explanation> deadlock = {};
};

ReplayResult replay(const ReplayRequest& request, Context& context);

Json json_of(const ReplayResult& result);

} // namespace tinct
