#pragma once

// What the command line asks of a suite. What it leaves open comes from an existing suite.

#include "testgen/suite/suite.hpp"
#include "tools/cli/arguments.hpp"

namespace tinct {

struct Request {
    Selection selection;
    /// With commas between them.
    std::string criteria;
    Method method;
};

/// The criteria are those of `--cover` and `--goal` together.
Request request_of(const Arguments& arguments, const Net& net, const SuitePart* existing = nullptr);

/// Just the part's version of the net, with what the command line changes.
Selection selection_of(const SuitePart& part, const Arguments& arguments);

} // namespace tinct
