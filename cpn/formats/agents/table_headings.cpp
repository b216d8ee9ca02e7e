#include "cpn/formats/agents/table_headings.hpp"

#include "cpn/formats/names.hpp"
#include "cpn/source/diagnostic.hpp"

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
    std::set<Heading> found;
    for (const std::string& word : words_in(cell)) {
        if (meanings.contains(word)) {
            found.insert(meanings.at(word));
        } else if (!fillers.contains(word)) {
            found.insert(of_machines.contains(word) ? Heading::Machines : Heading::Unknown);
        }
    }
    if (found.empty()) {
        return cell.text.empty() ? Heading::None : Heading::Machines;
    }
    // "Agent 2" is an agent, and "Time 1" the time of one step.
    const bool is_numbered = cell.text.find_first_of("0123456789") != std::string::npos;
    const bool is_clear = found.size() == 1 && (!is_numbered || found.contains(Heading::Machines));
    return is_clear ? *found.begin() : Heading::Unknown;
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

/// Beside the heading of a column stands another heading, and beside that of a row an agent.
bool has_a_row_for_each_path(const CsvRows& rows, std::size_t corner) {
    const auto is_heading = [](const Name& cell) {
        return !words_in(cell).empty() && heading_in(cell) != Heading::Unknown;
    };
    const bool has_one_below =
        rows.size() > 1 && corner < rows[1].size() && is_heading(rows[1][corner]);
    return !has_one_below ||
           std::any_of(rows[0].begin() + std::ptrdiff_t(corner) + 1, rows[0].end(), is_heading);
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

} // namespace

UprightTable upright_table(const SourcePointer& source) {
    CsvRows rows = read_csv(source, "agent");
    const auto has_agents = [](const std::vector<Name>& row) {
        return std::ranges::count(row, Heading::Agent, heading_in) > 0;
    };
    rows.erase(rows.begin(), std::ranges::find_if(rows, has_agents));
    if (rows.empty()) {
        throw InputError(whole(source->file), "the table has no heading 'Agent'",
                         {"it begins with a row or a column such as: Agent, Path, Machines"});
    }
    const auto corner = std::ranges::find(rows[0], Heading::Agent, heading_in) - rows[0].begin();
    UprightTable table{rows[0][corner].span, {}, {}};
    if (!has_a_row_for_each_path(rows, corner)) {
        rows = transposed(rows);
        rows.erase(rows.begin(), rows.begin() + corner);
    }
    for (const Name& cell : rows[0]) {
        const Heading heading = heading_in(cell);
        if (heading == Heading::Unknown) {
            throw InputError(
                cell.span, "unknown heading '" + cell.text + "'",
                {"the headings are Agent, Task, Path, Machines, Time (in seconds) and Notes"});
        }
        const bool continues = heading == Heading::None && !table.headings.empty() &&
                               table.headings.back() != Heading::None &&
                               table.headings.back() != Heading::Time &&
                               table.headings.back() != Heading::Remark;
        table.headings.push_back(continues ? Heading::Machines : heading);
    }
    refuse_disorder(rows[0]);
    table.rows.assign(rows.begin() + 1, rows.end());
    return table;
}

} // namespace tinct
