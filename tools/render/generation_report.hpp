#pragma once

// What `generate` says.

#include "testgen/generate/levels/incremental.hpp"
#include "tools/render/json.hpp"

namespace tinct {

std::string generation_text(const GeneratedPart& generated);
Json generation_json(const GeneratedPart& generated);

std::string generation_text(const IncrementalSuite& suite);
Json generation_json(const IncrementalSuite& suite);

} // namespace tinct
