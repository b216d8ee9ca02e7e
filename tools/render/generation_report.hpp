#pragma once

// What `generate` says.

#include "testgen/api/commands/generate.hpp"

namespace tinct {

std::string generation_text(const GenerateResult& result);

} // namespace tinct
