#pragma once

// The commands' results as the installed header has them: in text and numbers, which outlast the
// values of their job.

#include "testgen/api/commands/compare.hpp"
#include "testgen/api/commands/coverage.hpp"
#include "testgen/api/commands/deadlocks.hpp"
#include "testgen/api/commands/explore.hpp"
#include "testgen/api/commands/generate.hpp"
#include "testgen/api/commands/verify.hpp"
#include "testgen/api/tinct.hpp"

namespace tinct {

Exploration report_of(const ExploreResult& result);
DeadlockReport report_of(const DeadlocksResult& result);
VerificationReport report_of(const VerifyResult& result);
LevelComparison report_of(const CompareResult& result);
CoverageReport report_of(const CoverageResult& result);
std::vector<TestSuite::Part> report_of(const GenerateResult& result);

} // namespace tinct
