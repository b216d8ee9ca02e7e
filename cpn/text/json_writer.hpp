#pragma once

#include "cpn/source/atomic_file.hpp"

#include <fmt/format.h>

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace tinct {

/// The punctuation of one array or object. By default it has no white space.
struct JsonLayout {
    std::string_view before_first = {};
    std::string_view between = ",";
    std::string_view before_end = {};
    std::string_view after_key = ":";

    /// Each element on a line, indented by one space for each level from 1 to 8.
    static JsonLayout lines(std::size_t level);
};

/// Writes JSON straight out, where it is too large for a tree. Small trees are nlohmann's.
class JsonWriter {
public:
    /// Collects the text for `take_text`.
    JsonWriter() = default;
    /// The file has all of the text, and a last line break, once the outermost value has ended.
    explicit JsonWriter(AtomicFile& file) : file_(&file) {}

    JsonWriter& begin_object(const JsonLayout& layout = {}) { return begin('{', '}', layout); }
    JsonWriter& begin_array(const JsonLayout& layout = {}) { return begin('[', ']', layout); }
    /// Ends the innermost object or array.
    JsonWriter& end();

    JsonWriter& key(std::string_view name);
    /// Bytes that are not UTF-8 are replaced.
    JsonWriter& string(std::string_view text);
    JsonWriter& boolean(bool truth) { return raw(truth ? "true" : "false"); }
    template <std::integral Integer>
    JsonWriter& number(Integer integer) {
        const fmt::format_int digits(integer);
        return raw({digits.data(), digits.size()});
    }
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    template <typename Range>
    JsonWriter& strings(const Range& texts) {
        begin_array();
        for (const auto& text : texts) {
            string(text);
        }
        return end();
    }
    template <typename Range>
    JsonWriter& numbers(const Range& integers) {
        begin_array();
        for (const auto integer : integers) {
            number(integer);
        }
        return end();
    }

    /// White space beyond the layout's, before the next key, value or end. It is not copied.
    JsonWriter& space(std::string_view white_space) {
        space_ = white_space;
        return *this;
    }

    std::string take_text() { return std::move(text_); }

private:
    struct Level {
        JsonLayout layout;
        char closing;
        bool is_empty = true;
    };

    JsonWriter& begin(char opening, char closing, const JsonLayout& layout);
    void separate();
    void flush();

    AtomicFile* file_ = nullptr;
    std::string text_;
    std::vector<Level> levels_;
    bool follows_key_ = false;
    std::string_view space_;
};

/// The text in quotes. Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

} // namespace tinct
