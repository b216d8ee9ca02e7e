#pragma once

#include "testgen/conditions/line_coverage.hpp"

namespace tinct {

struct Net;

/// The whole text of the files that the net was written in, with each condition and each transition
/// shaded by what the tests have shown of it. Nothing for XML, or for a very long text.
std::string source_listing_html(const Net& net, const LineCoverage& coverage);

} // namespace tinct
