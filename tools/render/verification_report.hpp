#pragma once

#include "testgen/api/commands/verify.hpp"

namespace tinct {

std::string verification_text(const VerifyResult& result);

/// "Served fails", or "Longest is 3".
std::string outcome_text(const CheckedProperty& property);
/// "holds", "3", ">= 2" or "unknown".
std::string answer_text(const CheckedProperty& property);

/// Whom a counterexample starves, as sentences.
std::string starvation_text(const std::vector<Starved>& starved);
/// The statements that rule that out, each once.
std::vector<std::string> remedies_for(const std::vector<Starved>& starved);

} // namespace tinct
