#pragma once

// A walk that has come to an item has also moved every other agent. These leave that out.

#include "testgen/generate/walks/discovery.hpp"

namespace tinct {

/// The steps that bring about the tokens for the site's last move and for its refusal. It is quick
/// and not checked: an inhibitor, a priority or time may need more.
std::vector<TestStep> causes_of(const WalkSite& site, TrackedSimulator& simulator);

/// A short way to an essential. It is checked.
std::vector<TestStep> short_way_to(const WalkSite& site, TrackedSimulator& simulator,
                                   std::uint64_t most_tried_steps);

} // namespace tinct
