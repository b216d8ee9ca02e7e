#include "tools/render/json.hpp"

#include "cpn/text/json_text.hpp"

#include <fmt/format.h>

namespace tinct {

Json::Json(double number) : text_(fmt::format("{}", number)) {}

Json::Json(std::string_view text) : text_(json_string(text)) {}

Json& Json::set(std::string_view key, Json value) {
    value.key_ = json_string(key) + ": ";
    return add(std::move(value));
}

Json& Json::add(Json element) {
    members_.push_back(std::move(element));
    return *this;
}

std::string Json::text() const {
    std::string out;
    write(out, 0);
    return out + "\n";
}

void Json::write(std::string& out, std::size_t depth) const {
    out += key_;
    if (shape_ == Shape::Plain) {
        out += text_;
        return;
    }
    out += shape_ == Shape::Array ? '[' : '{';
    for (const Json& member : members_) {
        out += &member == members_.data() ? "\n" : ",\n";
        out.append(2 * (depth + 1), ' ');
        member.write(out, depth + 1);
    }
    if (!members_.empty()) {
        out += '\n' + std::string(2 * depth, ' ');
    }
    out += shape_ == Shape::Array ? ']' : '}';
}

} // namespace tinct
