#include "cpn/formats/agents/table_reader.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/agents/fragment.hpp"
#include "cpn/formats/agents/csv.hpp"
#include "cpn/formats/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

/// What the cells under a heading hold.
enum class Heading { None, Agent, Task, Path, Machines, Time, Remark };

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_number(std::string_view text) {
    return has_digit(text) && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Heading heading_in(const Name& cell) {
    std::string text = cell.text;
    for (char& letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    // "Agent 2" is an agent, and no heading.
    const auto begins = [&](std::initializer_list<const char*> words) {
        return !has_digit(text) &&
               std::ranges::any_of(words, [&](const char* word) { return text.starts_with(word); });
    };
    if (begins({"agent"}) && text.find_first_not_of("s #.:nameoid", 5) == std::string::npos) {
        return Heading::Agent;
    }
    if (begins({"task"})) {
        return Heading::Task;
    }
    if (begins({"path", "cfp", "control", "route"})) {
        return Heading::Path;
    }
    if (begins({"time", "usage", "duration", "seconds"})) {
        return Heading::Time;
    }
    if (begins({"note", "comment", "remark", "description"})) {
        return Heading::Remark;
    }
    return text.empty() ? Heading::None : Heading::Machines;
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

/// The table from its heading "Agent" on, with a row for each path.
CsvRows upright_table(const SourcePointer& source) {
    CsvRows rows = read_csv(source);
    const auto has_agents = [](const std::vector<Name>& row) {
        return std::ranges::count(row, Heading::Agent, heading_in) > 0;
    };
    rows.erase(rows.begin(), std::ranges::find_if(rows, has_agents));
    if (rows.empty()) {
        throw InputError(whole(source->file), "the table has no heading 'Agent'",
                         {"it begins with a row or a column such as: Agent, Path, Machines"});
    }
    // Under the heading of a column stands an agent, and under that of a row another heading.
    const auto corner = std::ranges::find(rows[0], Heading::Agent, heading_in) - rows[0].begin();
    const Name below = rows.size() > 1 && corner < std::ssize(rows[1]) ? rows[1][corner] : Name();
    const bool names_machines = below.text.starts_with("Seq") ||
                                below.text.starts_with("Machine") ||
                                below.text.starts_with("seq") || below.text.starts_with("machine");
    const Heading next = heading_in(below);
    if (next == Heading::Task || next == Heading::Path || names_machines) {
        rows = transposed(rows);
        rows.erase(rows.begin(), rows.begin() + corner);
    }
    return rows;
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

/// Whether what follows a machine's name begins with a separator. "Lathe-A" and "M 11" are names.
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
    Fragment translate(const CsvRows& rows) {
        for (const Name& cell : rows[0]) {
            headings_.push_back(heading_in(cell));
        }
        first_ = std::ranges::find_if(headings_,
                                      [](Heading heading) { return heading != Heading::None; }) -
                 headings_.begin();
        for (const std::vector<Name>& row : std::span(rows).subspan(1)) {
            add_path(row);
        }
        if (agents_.empty()) {
            throw InputError(rows[0][first_].span, "the table has no path");
        }
        Fragment text = Fragment::anchor(rows[0][first_].span) + "param UsageTime = 2.0;\n";
        text += "resource " + joined_by(", ", machines_) + " for UsageTime;\n";
        for (const auto& [name, tasks] : agents_) {
            text += "agent " + Fragment::copy_of(name) + "\n" + tasks + "end;\n";
        }
        return text;
    }

private:
    void add_path(const std::vector<Name>& row) {
        std::map<Heading, Name> given;
        std::vector<Name> steps;
        for (std::size_t column = first_; column < row.size(); ++column) {
            const Heading heading = column < headings_.size() ? headings_[column] : Heading::None;
            if (heading == Heading::Machines || heading == Heading::None) {
                split_list(row[column], steps);
            } else if (!row[column].text.empty()) {
                given[heading] = row[column];
            }
        }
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
    static void split_list(const Name& cell, std::vector<Name>& steps) {
        if (cell.text == "-1") {
            return;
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
        const Name machine = name_in({on_one_line(step.text.substr(0, bracket)), step.span}, "M");
        if (known_machines_.insert(machine.text).second) {
            machines_.push_back(Fragment::copy_of(machine));
        }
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
    std::size_t first_ = 0;
    Name agent_;
    std::size_t paths_ = 0;
    std::set<std::pair<std::string, std::string>> path_names_;
    std::set<std::string> known_machines_;
    std::vector<Fragment> machines_;
    std::map<std::string, std::size_t> agent_numbers_;
    std::vector<std::pair<Name, Fragment>> agents_;
};

} // namespace

SourcePointer translate_table(const SourcePointer& source) {
    return TableTranslator().translate(upright_table(source)).to_source(source->file);
}

} // namespace tinct
