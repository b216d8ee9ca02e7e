#include "cpn/formats/agents/table_reader.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/agents/fragment.hpp"
#include "cpn/formats/agents/table_headings.hpp"
#include "cpn/formats/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_number(std::string_view text) {
    return has_digit(text) && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Name name_in(const Name& cell, const char* prefix) {
    std::string text = cell.text;
    const std::size_t gap = text.rfind(' ');
    if (gap != std::string::npos && is_number(text.substr(gap + 1))) {
        text.erase(gap, 1); // "M 11" is M11.
    }
    return {plain_name(is_number(text) ? prefix + text : text), cell.span};
}

/// With a point or a comma, and perhaps an "s".
Fragment seconds_in(std::string text, const Span& span) {
    text.erase(text.find_last_not_of("s )") + 1);
    text = on_one_line(text);
    std::ranges::replace(text, ',', '.');
    const std::size_t point = text.find('.');
    if (!is_number(text.substr(0, point)) ||
        (point != std::string::npos && !is_number(text.substr(point + 1)))) {
        throw InputError(span, "expected a time in seconds, such as 2 or 0.5");
    }
    return {text, span};
}

/// Whether what follows a machine's name begins with a separator. "M 11" is one name.
bool separates(std::string_view name, std::string_view rest) {
    const bool is_complete =
        name.empty() || name.ends_with(')') || has_digit(name.substr(name.size() - 1));
    if (rest[0] == ' ') {
        return is_complete && !rest.starts_with(" (");
    }
    if (rest[0] == '-') {
        return is_complete || name.ends_with(' ') || rest.starts_with("->");
    }
    return rest[0] == ',' || rest[0] == ';' || rest[0] == '>';
}

class TableTranslator {
public:
    Fragment translate(const UprightTable& table) {
        headings_ = table.headings;
        for (const std::vector<Name>& row : table.rows) {
            add_path(row);
        }
        if (agents_.empty()) {
            throw InputError(table.corner, "the table has no path");
        }
        if (longest_path_ == 1 && paths_ > agents_.size()) {
            throw InputError(table.corner, "each path has just one machine",
                             {"all machines of a path stand in one row, or in one column"});
        }
        Fragment text = Fragment::anchor(table.corner) + "param UsageTime = 2.0;\n";
        text += "resource " + joined_by(", ", machines_) + " for UsageTime;\n";
        for (const auto& [name, tasks] : agents_) {
            text += "agent " + Fragment::copy_of(name) + "\n" + tasks + "end;\n";
        }
        return text;
    }

private:
    Heading heading_of(std::size_t column) const {
        if (column < headings_.size()) {
            return headings_[column];
        }
        const bool is_closed = headings_.back() == Heading::Time ||
                               headings_.back() == Heading::Remark ||
                               headings_.back() == Heading::None;
        return is_closed ? Heading::None : Heading::Machines;
    }

    /// A slip in a name would make two machines of one, and hide a circular wait.
    Name machine_in(std::string text, const Span& span) {
        if (text.ends_with(".0")) { // A spreadsheet's number.
            text.resize(text.size() - 2);
        }
        const auto fits = [](unsigned char byte) {
            return std::isalnum(byte) != 0 || byte == '_' || byte == ' ' || byte > 0x7F;
        };
        if (text.empty() || !std::ranges::all_of(text, fits)) {
            throw InputError(
                span, "'" + text + "' is not the name of one machine",
                {"a name has letters, digits and blanks, and '>' or a new cell separates two"});
        }
        Name machine = name_in({text, span}, "M");
        const auto [entry, is_new] =
            known_machines_.emplace(in_lower_case(machine.text), machine.text);
        if (is_new) {
            machines_.push_back(Fragment::copy_of(machine));
        } else if (entry->second != machine.text) {
            throw InputError(
                span, fmt::format("'{}' is spelt '{}' elsewhere", machine.text, entry->second));
        }
        return machine;
    }

    void add_path(const std::vector<Name>& row) {
        std::map<Heading, Name> given;
        std::vector<Name> steps;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const Heading heading = heading_of(column);
            if (heading == Heading::Machines) {
                split_list(row[column], steps);
            } else if (!row[column].text.empty() && heading == Heading::None) {
                throw InputError(row[column].span, "this cell has no heading",
                                 {"if a path needs more columns, give each the heading Machine"});
            } else if (!row[column].text.empty()) {
                given[heading] = row[column];
            }
        }
        longest_path_ = std::max(longest_path_, steps.size());
        // A merged cell is saved once, and then as blanks.
        if (given.contains(Heading::Agent)) {
            agent_ = name_in(given[Heading::Agent], "Agent");
        }
        if (steps.empty() && given.contains(Heading::Path)) {
            throw InputError(given[Heading::Path].span, "this path needs no machine");
        }
        if (steps.empty()) {
            return;
        }
        if (agent_.text.empty()) {
            throw InputError(steps[0].span, "this path has no agent");
        }
        std::vector<Fragment> stages;
        for (const Name& step : steps) {
            stages.push_back(stage_for(step, given[Heading::Time]));
        }
        const Name name = path_name(given, steps[0].span);
        tasks_of(agent_) += Fragment::anchor(name.span) + "  task " + Fragment::copy_of(name) +
                            " = " + joined_by(", ", stages) + ";\n";
    }

    Name path_name(std::map<Heading, Name>& given, const Span& fallback) {
        const std::string numbered = fmt::format("CFP{}", ++paths_);
        Name name = given.contains(Heading::Path) ? name_in(given[Heading::Path], "CFP")
                                                  : Name{numbered, fallback};
        if (!path_names_.emplace(agent_.text, name.text).second) {
            throw InputError(name.span,
                             fmt::format("{} already has a path {}", agent_.text, name.text),
                             {"all machines of a path stand in one row, or in one column"});
        }
        return name;
    }

    /// A cell may hold several machines: "3-6-8", "M3, M6, M8" or "M3 > M6". A -1 ends a path.
    static void split_list(Name cell, std::vector<Name>& steps) {
        if (cell.text == "-1") {
            return;
        }
        for (const std::string_view sign :
             {"\u2192", "\u2013", "\u2014"}) { // An arrow, and dashes.
            for (std::size_t at = cell.text.find(sign); at != std::string::npos;
                 at = cell.text.find(sign, at)) {
                cell.text.replace(at, sign.size(), ">");
            }
        }
        std::string piece;
        bool in_brackets = false;
        for (std::size_t index = 0; index <= cell.text.size(); ++index) {
            const char byte = index < cell.text.size() ? cell.text[index] : ';';
            in_brackets = byte == '(' || (in_brackets && byte != ')');
            if (index < cell.text.size() &&
                (in_brackets || !separates(piece, cell.text.substr(index)))) {
                piece += byte;
            } else if (const std::string step = on_one_line(std::exchange(piece, {}));
                       !step.empty()) {
                steps.push_back({step, cell.span});
            }
        }
    }

    /// "M3", or with its time "M3 (2.5)".
    Fragment stage_for(const Name& step, const Name& time) {
        const std::size_t bracket = step.text.find('(');
        const Name machine = machine_in(on_one_line(step.text.substr(0, bracket)), step.span);
        Fragment stage = Fragment::copy_of(machine);
        if (bracket != std::string::npos) {
            return stage + " for " + seconds_in(step.text.substr(bracket + 1), step.span);
        }
        return time.text.empty() ? stage : stage + " for " + seconds_in(time.text, time.span);
    }

    Fragment& tasks_of(const Name& agent) {
        const auto [entry, is_new] = agent_numbers_.try_emplace(agent.text, agents_.size());
        return is_new ? agents_.emplace_back(agent, Fragment()).second
                      : agents_[entry->second].second;
    }

    std::vector<Heading> headings_;
    std::size_t longest_path_ = 0;
    Name agent_;
    std::size_t paths_ = 0;
    std::set<std::pair<std::string, std::string>> path_names_;
    /// By their names in lower case.
    std::map<std::string, std::string> known_machines_;
    std::vector<Fragment> machines_;
    std::map<std::string, std::size_t> agent_numbers_;
    std::vector<std::pair<Name, Fragment>> agents_;
};

} // namespace

SourcePointer translate_table(const SourcePointer& source) {
    return TableTranslator().translate(upright_table(source)).to_source(source->file);
}

} // namespace tinct
