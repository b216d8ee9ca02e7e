#pragma once

#include "cpn/firing/run.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

class TestChecker;

/// Turns the tests of a part into runs of the net, by the plain firing rule. It trusts nothing that
/// they claim.
class Replayer {
public:
    /// Why a test is not a run of the net.
    struct Fault {
        /// From 1. Zero is the initial marking.
        std::size_t step;
        std::string cause;
    };

    struct Replay {
        /// Up to the fault. It has the test's loop only if there is none.
        Run run;
        std::optional<Fault> fault;
    };

    Replayer(const PreparedNet& net, const SuitePart& part);
    ~Replayer();

    Replay replay(const SuiteTest& test);
    /// The same check without making the run, which takes most of the time.
    std::optional<Fault> find_fault(const SuiteTest& test);

private:
    std::unique_ptr<TestChecker> checker_;
};

/// For a command that cannot go on with such a test.
InputError misfit_error(const Replayer::Fault& fault, const std::string& test,
                        const std::string& file);

/// The run in the net's complete graph, with an open ending.
TestPath path_of(const Run& run, const StateGraph& graph);

} // namespace tinct
