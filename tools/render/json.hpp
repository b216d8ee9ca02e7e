#pragma once

#include <concepts>
#include <string>
#include <vector>

namespace tinct {

/// A JSON value for output. Objects keep the order in which their keys were set.
class Json {
public:
    Json() = default;
    // NOLINTBEGIN(google-explicit-constructor): plain values should read as JSON.
    Json(bool truth) : text_(truth ? "true" : "false") {}
    Json(std::integral auto number) : text_(std::to_string(number)) {}
    Json(double number);
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}
    // NOLINTEND(google-explicit-constructor)

    static Json object() { return Json(Shape::Object); }
    static Json array() { return Json(Shape::Array); }
    template <typename Range>
    static Json array_of(const Range& elements) {
        Json result = array();
        for (const auto& element : elements) {
            result.add(element);
        }
        return result;
    }

    Json& set(std::string_view key, Json value);
    Json& add(Json element);

    /// Indented, with a final line break.
    std::string text() const;

private:
    enum class Shape { Plain, Array, Object };

    explicit Json(Shape shape) : shape_(shape) {}
    void write(std::string& out, std::size_t depth) const;

    Shape shape_ = Shape::Plain;
    std::string text_ = "null";
    /// With its quotes and colon, when this is a member of an object.
    std::string key_;
    std::vector<Json> members_;
};

} // namespace tinct
