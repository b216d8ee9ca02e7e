#include "testgen/suite/json_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string counts_json(const std::vector<TokenCount>& counts) {
    return json_list(counts, [](const TokenCount& entry) {
        return fmt::format("[{},{}]", entry.first, entry.second);
    });
}

std::string token_json(const SuiteToken& token) {
    return fmt::format("[{},{}]", json_string(token.place), json_string(token.colour));
}

} // namespace tinct
