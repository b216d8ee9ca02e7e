#pragma once

// An output is checked before any long work, and never destroys an input. An empty name is no
// output.

#include "cpn/net/net.hpp"

namespace tinct {

/// Refuses an output that is one of the inputs, which are `what`, or that cannot be written.
void check_output(const std::string& output, const std::vector<std::string>& inputs,
                  std::string_view what);

/// For an output that is a net or a drawing of this one.
void check_converted_output(const std::string& output, const Net& net);

/// For any other. It also refuses the extension of a net, as that file may be another net.
void check_output(const std::string& output, const Net& net);

void check_distinct_outputs(const std::string& first, const std::string& second);

} // namespace tinct
