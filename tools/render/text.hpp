#pragma once

#include "cpn/text/wording.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace tinct {

/// Rounded down, so that only the whole is "100%".
std::string percentage(std::uint64_t part, std::uint64_t whole);

/// A line for the rest of a list that --show has cut short, or nothing.
std::string rest_text(std::size_t all, std::size_t shown);

/// Columns of text, each as wide as its widest cell.
class Table {
public:
    /// One letter for each column: 'l' or 'r'.
    explicit Table(std::string alignments)
        : alignments_(std::move(alignments)), widths_(alignments_.size()) {}

    /// A row's last cell may run on beyond its column, and then does not widen it.
    enum class Last { Fits, Overflows };

    void add(std::vector<std::string> row, Last last = Last::Fits);
    std::string text(std::string_view indent = "  ") const;

private:
    std::string alignments_;
    std::vector<std::size_t> widths_;
    std::vector<std::vector<std::string>> rows_;
};

} // namespace tinct
