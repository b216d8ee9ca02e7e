#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/suite/checker/test_checker.hpp"

namespace tinct {

/// Why the certificate fails to prove its lower bound, or nothing if it does. The items are those
/// of the part's criteria in a complete graph.
///
/// It uses reachability alone, and nothing of the flows and components that made the certificate.
std::optional<std::string> find_flaw(const Certificate& certificate, const SuitePart& part,
                                     const Items& items, TestChecker& checker);

} // namespace tinct
