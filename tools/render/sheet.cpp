#include "tools/render/sheet.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

std::string shown(const Sheet::Cell& cell) {
    const auto* number = std::get_if<std::uint64_t>(&cell);
    return number != nullptr ? grouped(*number) : std::get<std::string>(cell);
}

/// The heading first.
std::vector<std::vector<std::string>> lines_of(const Sheet& sheet) {
    std::vector<std::vector<std::string>> lines{{""}};
    std::ranges::copy(sheet.columns, std::back_inserter(lines.back()));
    for (const Sheet::Row& row : sheet.rows) {
        lines.push_back({row.name});
        std::ranges::transform(row.cells, std::back_inserter(lines.back()), shown);
    }
    return lines;
}

/// A column with a number in it is set flush right.
std::string alignments_of(const Sheet& sheet) {
    std::string alignments(sheet.columns.size() + 1, 'l');
    for (const Sheet::Row& row : sheet.rows) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (std::holds_alternative<std::uint64_t>(row.cells[column])) {
                alignments[column + 1] = 'r';
            }
        }
    }
    return alignments;
}

} // namespace

std::string terminal_text(const Sheet& sheet) {
    Table table(alignments_of(sheet));
    for (std::vector<std::string>& line : lines_of(sheet)) {
        table.add(std::move(line));
    }
    return sheet.title + "\n" + table.text();
}

std::string markdown_table(const Sheet& sheet) {
    std::vector<std::string> rows;
    for (std::vector<std::string>& line : lines_of(sheet)) {
        std::ranges::transform(line, line.begin(), markdown_text);
        rows.push_back(fmt::format("| {} |", fmt::join(line, " | ")));
    }
    std::string rule = "|";
    for (const char alignment : alignments_of(sheet)) {
        rule += alignment == 'r' ? "--:|" : "---|";
    }
    rows.insert(rows.begin() + 1, rule);
    return fmt::format("## {}\n\n{}\n", markdown_text(sheet.title), fmt::join(rows, "\n"));
}

std::string csv_cells(const std::vector<Sheet>& sheets) {
    std::string text = csv_row({"table", "row", "column", "value"});
    for (const Sheet& sheet : sheets) {
        for (const Sheet::Row& row : sheet.rows) {
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                const auto* number = std::get_if<std::uint64_t>(&row.cells[column]);
                const std::string value =
                    number != nullptr ? std::to_string(*number) : shown(row.cells[column]);
                text += value.empty()
                            ? ""
                            : csv_row({sheet.key, row.name, sheet.columns[column], value});
            }
        }
    }
    return text;
}

} // namespace tinct
