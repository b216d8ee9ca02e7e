#pragma once

// Events are named in the same way by goals, processes, formulas and fairness.

#include "cpn/net/net.hpp"

namespace tinct {

/// A condition ends at any of the `endings`.
Goal::Case read_case(Cursor& cursor, Parser& parser,
                     std::span<const std::string_view> endings = {});
std::vector<Goal::Case> read_cases(Cursor& cursor, Parser& parser,
                                   std::span<const std::string_view> endings = {});
std::vector<Goal::Case> read_cases_in_parentheses(Cursor& cursor, Parser& parser);

} // namespace tinct
