#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/generate/graph/condensation.hpp"
#include "testgen/suite/checker/replayer.hpp"

namespace tinct {

/// What became of an older part's tests.
struct Changes {
    struct Repair {
        std::string name;
        std::string old_name;
        Replayer::Fault fault;
    };

    std::uint64_t kept = 0;
    std::vector<Repair> repaired = {};
    std::vector<std::string> dropped = {};
    std::vector<std::string> added = {};
    /// The transitions that the older tests took, and the goal that they were made for.
    std::vector<std::string> no_longer_occurring = {};
    /// The repaired tests that have lost refused steps, by their new names.
    std::vector<std::string> lost_refusals = {};
};

/// Carries the tests of an older part over to the complete graph of an edited net.
///
/// A test that is still a run of the net is kept. A broken one goes on from its last valid step: by
/// its own labels if they lead to its end, and else toward the most open items. If there are none,
/// it is dropped. A repair keeps only the refused steps
/// that come before the fault.
class SuiteUpdate {
public:
    SuiteUpdate(const Condensation& condensation, const SuitePart& older);

    /// The kept and the repaired tests, in their old order, as far as the budget has room for them.
    TestPaths tests(const Items& items, const Budget& budget) const;

    /// For each test its old name if it was kept, and else nothing.
    std::vector<std::string> names_of(const TestPaths& tests) const;
    /// `part` holds the same tests.
    Changes changes(const TestPaths& tests, const SuitePart& part, const Items& items) const;

private:
    struct OldTest {
        TestPath valid_steps;
        std::optional<Replayer::Fault> fault;
    };

    bool is_kept(const TestPath& test) const {
        return test.origin != none && !old_tests_[test.origin].fault;
    }
    std::size_t count_refusals(const SuiteTest& test) const;
    TestPaths kept_and_repaired(const Items& items) const;
    std::vector<std::string> no_longer_occurring(const Items& items) const;

    const Condensation& condensation_;
    const SuitePart& older_;
    /// By test of the older part.
    std::vector<OldTest> old_tests_;
};

} // namespace tinct
