#include "cpn/formats/agents/table_headings.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace tinct {
namespace {

/// In lower case, in the singular, and without digits and signs.
std::vector<std::string> words_in(const Name& cell) {
    std::string text = in_lower_case(cell.text);
    const auto is_no_letter = [](unsigned char byte) {
        return byte < 0x80 && std::isalpha(byte) == 0;
    };
    std::ranges::replace_if(text, is_no_letter, ' ');
    std::vector<std::string> words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) {
        words.push_back(word.size() > 1 && word.ends_with('s') ? word.substr(0, word.size() - 1)
                                                               : word);
    }
    return words;
}

/// Whether a column with this word in its heading would change what the agents do.
bool names_behaviour(const std::string& word) {
    static const std::set<std::string> words{
        "priority", "prioritie", "prio",        "capacity",    "capacitie", "count",
        "quantity", "qty",       "unit",        "instance",    "copie",     "repeat",
        "loop",     "order",     "position",    "seq",         "start",     "release",
        "arrival",  "delay",     "probability", "guard",       "condition", "preemptible",
        "preempt",  "enabled",   "active",      "predecessor", "depend",    "alternative",
        "sec",      "min",       "minute",      "hour",        "ms",        "setup"};
    return words.contains(word);
}

/// Only whole words count, so that an agent "Controller" is no heading.
Heading heading_in(const Name& cell) {
    static const std::map<std::string, Heading> meanings{
        {"agent", Heading::Agent},   {"task", Heading::Task},         {"path", Heading::Path},
        {"cfp", Heading::Path},      {"time", Heading::Time},         {"duration", Heading::Time},
        {"second", Heading::Time},   {"note", Heading::Remark},       {"comment", Heading::Remark},
        {"remark", Heading::Remark}, {"description", Heading::Remark}};
    static const std::set<std::string> of_machines{"machine",  "sequence", "resource", "srm",
                                                   "step",     "station",  "route",    "operation",
                                                   "required", "of",       "m"};
    static const std::set<std::string> fillers{"name", "id",    "no",         "number", "control",
                                               "flow", "usage", "processing", "in",     "s"};
    const std::vector<std::string> words = words_in(cell);
    std::set<Heading> found;
    for (const std::string& word : words) {
        if (meanings.contains(word)) {
            found.insert(meanings.at(word));
        } else if (of_machines.contains(word)) {
            found.insert(Heading::Machines);
        } else if (!fillers.contains(word)) {
            found.insert(names_behaviour(word) ? Heading::Unclear : Heading::Ignored);
        }
    }
    // "Agent 2" is an agent, "Time 1" the time of one step, and "1" a step.
    const bool is_numbered = cell.text.find_first_of("0123456789") != std::string::npos;
    if (found.empty() && !is_numbered) {
        return cell.text.empty() ? Heading::None : Heading::Ignored;
    }
    if (found.empty()) {
        return Heading::Machines;
    }
    const bool is_clear = found.size() == 1 && (!is_numbered || found.contains(Heading::Machines));
    return is_clear ? *found.begin() : Heading::Unclear;
}

CsvRows transposed(const CsvRows& rows) {
    CsvRows columns;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        columns.resize(std::max(columns.size(), rows[row].size()));
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            columns[column].resize(row + 1);
            columns[column][row] = rows[row][column];
        }
    }
    return columns;
}

/// The different headings among the cells.
std::size_t count_headings(const std::vector<Name>& cells) {
    std::set<Heading> found;
    for (const Name& cell : cells) {
        if (!words_in(cell).empty()) {
            found.insert(heading_in(cell));
        }
    }
    return found.size() - found.count(Heading::Ignored) - found.count(Heading::Unclear);
}

/// Beside the heading of a column stands another heading, and beside that of a row an agent.
bool has_a_row_for_each_path(const CsvRows& rows, std::size_t corner) {
    std::vector<Name> cells_below;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        if (corner < rows[row].size()) {
            cells_below.push_back(rows[row][corner]);
        }
    }
    const std::size_t below = count_headings(cells_below);
    const std::size_t beside =
        count_headings({rows[0].begin() + std::ptrdiff_t(corner) + 1, rows[0].end()});
    if (beside > 0 && below > beside) {
        throw InputError(rows[0][corner].span, "there are headings both beside and below this one",
                         {"they stand either in one row or in one column"});
    }
    return below == 0 || beside > 0;
}

/// The machines are taken from left to right, so "Step 2" must not stand before "Step 1".
void refuse_disorder(const std::vector<Name>& headings) {
    std::pair<std::size_t, std::string> highest;
    for (const Name& cell : headings) {
        const std::string digits = cell.text.substr(cell.text.find_last_not_of("0123456789") + 1);
        const std::pair number(digits.size(), digits);
        if (!digits.empty() && number < highest) {
            throw InputError(cell.span, "the numbered headings are not in rising order");
        }
        highest = std::max(highest, number);
    }
}

[[noreturn]] void refuse_heading(const Name& cell, const std::string& advice) {
    throw InputError(
        cell.span, "unknown heading '" + cell.text + "'",
        {"the headings are Agent, Task, Path, Machines, Time (in seconds) and Notes", advice});
}

/// What a blank heading means after the others.
Heading heading_after(const std::vector<Heading>& headings) {
    if (headings.empty()) {
        return Heading::Ignored; // Such as the numbers of the rows.
    }
    const std::set closing{Heading::None, Heading::Time, Heading::Remark, Heading::Ignored};
    return closing.contains(headings.back()) ? Heading::None : Heading::MoreMachines;
}

std::vector<Heading> headings_in(const std::vector<Name>& cells) {
    std::vector<Heading> headings;
    for (const Name& cell : cells) {
        const Heading heading = heading_in(cell);
        if (heading == Heading::Unclear) {
            refuse_heading(cell, "it seems to bear on what the agents do; if not, head it Notes");
        }
        if (heading == Heading::Time && std::ranges::count(headings, heading) > 0) {
            throw InputError(cell.span, "there is a heading for the time already",
                             {"the time on one machine follows its name, as in: M3 (2.5)"});
        }
        headings.push_back(heading == Heading::None ? heading_after(headings) : heading);
    }
    headings.push_back(heading_after(headings));
    return headings;
}

void note_ignored_columns(const UprightTable& table, const std::vector<Name>& cells,
                          std::vector<Diagnostic>& warnings) {
    const bool has_machines = std::ranges::count(table.headings, Heading::Machines) > 0;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const auto has_text = [&](const std::vector<Name>& row) {
            return column < row.size() && !row[column].text.empty();
        };
        const Name& cell = cells[column];
        if (table.headings[column] != Heading::Ignored ||
            std::ranges::none_of(table.rows, has_text)) {
            continue;
        }
        if (!has_machines && !cell.text.empty()) {
            refuse_heading(cell, "if it holds the machines, head it Machines");
        }
        const std::string heading = cell.text.empty() ? "" : ", '" + cell.text + "',";
        warnings.push_back({cell.span,
                            fmt::format("{}{} is ignored", table.name_of_column(column), heading),
                            {},
                            Severity::Note});
    }
}

} // namespace

std::string UprightTable::name_of_column(std::size_t column) const {
    if (rows_above) {
        return fmt::format("row {}", *rows_above + column + 1);
    }
    constexpr std::size_t alphabet = 26;
    std::string letters;
    for (std::size_t rest = column + 1; rest > 0; rest = (rest - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % alphabet));
    }
    return fmt::format("column {} ({})", column + 1, letters);
}

UprightTable upright_table(const SourcePointer& source, std::vector<Diagnostic>& warnings) {
    CsvRows rows = read_csv(source, "agent");
    const auto has_agents = [](const std::vector<Name>& row) {
        return std::ranges::count(row, Heading::Agent, heading_in) > 0;
    };
    const auto rows_above = std::ranges::find_if(rows, has_agents) - rows.begin();
    rows.erase(rows.begin(), rows.begin() + rows_above);
    if (rows.empty()) {
        throw InputError(whole(source->file), "the table has no heading 'Agent'",
                         {"it begins with a row or a column such as: Agent, Path, Machines"});
    }
    const auto corner = std::ranges::find(rows[0], Heading::Agent, heading_in) - rows[0].begin();
    UprightTable table{rows[0][corner].span};
    if (!has_a_row_for_each_path(rows, corner)) {
        rows = transposed(rows);
        rows.erase(rows.begin(), rows.begin() + corner);
        table.rows_above = rows_above;
    }
    table.headings = headings_in(rows[0]);
    refuse_disorder(rows[0]);
    table.rows.assign(rows.begin() + 1, rows.end());
    note_ignored_columns(table, rows[0], warnings);
    return table;
}

} // namespace tinct
