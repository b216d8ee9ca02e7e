#include "cpn/text/json_writer.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

constexpr std::size_t json_buffer_size = std::size_t{1} << 16U;

bool needs_no_json_escape(char character) {
    return character >= ' ' && character <= '~' && character != '"' && character != '\\';
}

} // namespace

JsonLayout JsonLayout::lines(std::size_t level) {
    constexpr std::string_view deepest = ",\n        ";
    return {deepest.substr(1, level + 1), deepest.substr(0, level + 2), deepest.substr(1, level),
            ": "};
}

JsonWriter& JsonWriter::begin(char opening, char closing, const JsonLayout& layout) {
    separate();
    text_ += opening;
    levels_.push_back({layout, closing});
    return *this;
}

JsonWriter& JsonWriter::end() {
    text_ += std::exchange(space_, {});
    text_ += levels_.back().layout.before_end;
    text_ += levels_.back().closing;
    levels_.pop_back();
    if (levels_.empty() && file_ != nullptr) {
        text_ += '\n';
        flush();
    }
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += levels_.back().layout.after_key;
    follows_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
    if (!std::ranges::all_of(text, needs_no_json_escape)) {
        return raw(
            nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
    separate();
    text_ += '"';
    text_ += text;
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    text_ += json;
    return *this;
}

/// Writes what comes before a key or a value.
void JsonWriter::separate() {
    if (file_ != nullptr && text_.size() >= json_buffer_size) {
        flush();
    }
    if (!std::exchange(follows_key_, false) && !levels_.empty()) {
        Level& level = levels_.back();
        // These are a few characters, for which `append` costs more than a loop.
        for (const char character :
             level.is_empty ? level.layout.before_first : level.layout.between) {
            text_ += character;
        }
        level.is_empty = false;
    }
    if (!space_.empty()) {
        text_ += std::exchange(space_, {});
    }
}

void JsonWriter::flush() {
    file_->write(text_);
    text_.clear();
}

std::string json_string(std::string_view text) {
    return JsonWriter().string(text).take_text();
}

} // namespace tinct
