#include "tools/render/text.hpp"

#include "cpn/source/span.hpp"

#include <fmt/format.h>

namespace tinct {

std::string percentage(std::uint64_t part, std::uint64_t whole) {
    if (part == whole) {
        return "100%";
    }
    const std::uint64_t tenths = 1000 * part / whole;
    return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

std::string rest_text(std::size_t all, std::size_t shown) {
    return all > shown ? fmt::format("  and {} more; --show N lists N\n", grouped(all - shown))
                       : "";
}

void Table::add(std::vector<std::string> row, Last last) {
    for (std::size_t column = 0; column + (last == Last::Overflows ? 1 : 0) < row.size();
         ++column) {
        widths_[column] = std::max(widths_[column], character_count(row[column]));
    }
    rows_.push_back(std::move(row));
}

std::string Table::text(std::string_view indent) const {
    std::string text;
    for (const auto& row : rows_) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::size_t width = std::min(widths_[column], character_count(row[column]));
            const std::string padding(widths_[column] - width, ' ');
            line += alignments_[column] == 'r' ? padding + row[column] : row[column] + padding;
            line += "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

} // namespace tinct
