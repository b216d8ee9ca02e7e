#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace tinct {

/// A table with a title and named rows, which can be written in several formats.
struct Sheet {
    /// An empty text is a blank.
    using Cell = std::variant<std::string, std::uint64_t>;

    struct Row {
        std::string name;
        std::vector<Cell> cells = {};
    };

    /// One word, for CSV.
    std::string key;
    std::string title;
    std::vector<std::string> columns;
    std::vector<Row> rows = {};
};

std::string terminal_text(const Sheet& sheet);
std::string markdown_table(const Sheet& sheet);

/// One row for each cell, so that sheets of any shape go into one file.
std::string csv_cells(const std::vector<Sheet>& sheets);

} // namespace tinct
