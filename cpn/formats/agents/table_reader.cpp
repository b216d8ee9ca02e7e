#include "cpn/formats/agents/table_reader.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/agents/fragment.hpp"
#include "cpn/formats/agents/table_headings.hpp"
#include "cpn/formats/common/names.hpp"
#include "cpn/source/checkpoint.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace tinct {
namespace {

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_number(std::string_view text) {
    return has_digit(text) && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// With a point or a comma, and perhaps an exponent. It is not negative.
std::optional<double> number_in(std::string text) {
    std::ranges::replace(text, ',', '.');
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_valid = error == std::errc() && end == text.data() + text.size() &&
                          has_digit(text) && !text.starts_with('-');
    return is_valid ? std::optional(number) : std::nullopt;
}

/// A spreadsheet may write 3 as "3.0" or "3.00E+00".
std::string as_whole_number(const std::string& text) {
    const bool is_formatted = text.find_first_of(".+") != std::string::npos;
    const std::optional<double> number = is_formatted ? number_in(text) : std::nullopt;
    return number && *number == std::floor(*number) ? fmt::format("{:.0f}", *number) : text;
}

Name name_in(const Name& cell, const char* prefix) {
    std::string text = as_whole_number(cell.text);
    const std::size_t gap = text.rfind(' ');
    if (gap != std::string::npos && is_number(text.substr(gap + 1))) {
        text.erase(gap, 1); // "M 11" is M11.
    }
    return {plain_name(is_number(text) ? prefix + text : text), cell.span};
}

/// A number, and perhaps an "s".
Fragment seconds_in(std::string text, const Span& span) {
    text.erase(text.find_last_not_of("s )") + 1);
    text = in_lower_case(on_one_line(text));
    std::ranges::replace(text, ',', '.');
    const std::optional<double> seconds = number_in(text);
    if (!seconds) {
        throw InputError(span, "expected a time in seconds, such as 2 or 0.5");
    }
    // CPN ML has no "+" in an exponent, "~" for "-", and a digit on each side of the point.
    if (text.find('e') != std::string::npos || text.starts_with('.') || text.ends_with('.')) {
        text = fmt::format("{}", *seconds);
        std::erase(text, '+');
        std::ranges::replace(text, '-', '~');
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

/// How a machine is named: "3", "M3" or "Lathe".
enum class Notation { Number, Numbered, Word };

Notation notation_of(const Name& step) {
    const std::string name = step.text.substr(0, step.text.find('('));
    if (!has_digit(name)) {
        return Notation::Word;
    }
    return name.find_first_not_of("0123456789. ") == std::string::npos ? Notation::Number
                                                                       : Notation::Numbered;
}

class TableTranslator {
public:
    TableTranslator(const UprightTable& table, std::vector<Diagnostic>& warnings)
        : table_(table), warnings_(warnings) {}

    Fragment translate() {
        note_headed_machines();
        for (const std::vector<Name>& row : table_.rows) {
            checkpoint();
            add_path(row);
        }
        if (agents_.empty()) {
            throw InputError(table_.corner, "the table has no path");
        }
        if (longest_path_ == 1 && paths_ > agents_.size()) {
            throw InputError(table_.corner, "each path has just one machine",
                             {"all machines of a path stand in one row, or in one column"});
        }
        Fragment text = Fragment::anchor(table_.corner) + "param UsageTime = 2.0;\n";
        text += "resource " + joined_by(", ", machines_) + " for UsageTime;\n";
        for (const auto& [name, tasks] : agents_) {
            text += "agent " + Fragment::copy_of(name) + "\n" + tasks + "end;\n";
        }
        return text;
    }

private:
    Heading heading_of(std::size_t column) const {
        return table_.headings[std::min(column, table_.headings.size() - 1)];
    }

    void note_headed_machines() {
        for (const std::vector<Name>& row : table_.rows) {
            checkpoint();
            for (std::size_t column = 0; column < row.size(); ++column) {
                std::vector<Name> steps;
                split_list(heading_of(column) == Heading::Machines ? row[column] : Name(), steps);
                for (const Name& step : steps) {
                    headed_notation_ =
                        std::max(headed_notation_.value_or(Notation::Number), notation_of(step));
                }
            }
        }
    }

    /// A cell without a heading continues the path, if it is written like the machines before it.
    void check_continuation(const Name& cell, std::size_t column, bool follows_list) {
        std::vector<Name> steps;
        split_list(cell, steps);
        if (steps.empty() || !headed_notation_) {
            return;
        }
        const bool is_word = notation_of(steps[0]) == Notation::Word;
        const std::string place = table_.name_of_column(column);
        const std::string advice = "head it Notes, or Machine if it holds machines";
        if (is_word && (follows_list || headed_notation_ == Notation::Number)) {
            throw InputError(
                cell.span,
                fmt::format("{} has no heading, and '{}' may not be a machine", place, cell.text),
                {advice});
        }
        const bool is_odd = follows_list || (is_word && headed_notation_ != Notation::Word);
        if (is_odd && odd_columns_.insert(column).second) {
            warnings_.push_back(
                {cell.span,
                 fmt::format("{} has no heading, and '{}' is read as a machine", place, cell.text),
                 {advice},
                 Severity::Warning});
        }
    }

    /// A slip in a name would make two machines of one, and hide a circular wait.
    Name machine_in(std::string text, const Span& span) {
        text = as_whole_number(text);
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
        bool has_list = false;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const Heading heading = heading_of(column);
            if (heading == Heading::MoreMachines) {
                check_continuation(row[column], column, has_list);
            }
            if (heading == Heading::Machines || heading == Heading::MoreMachines) {
                const std::size_t before = steps.size();
                split_list(row[column], steps);
                has_list = has_list || steps.size() > before + 1;
            } else if (!row[column].text.empty() && heading == Heading::None) {
                throw InputError(row[column].span,
                                 "this cell has no heading, in " + table_.name_of_column(column),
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

    const UprightTable& table_;
    std::vector<Diagnostic>& warnings_;
    /// The freest notation among the machines that stand under a heading.
    std::optional<Notation> headed_notation_;
    std::set<std::size_t> odd_columns_;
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

SourcePointer translate_table(const SourcePointer& source, std::vector<Diagnostic>& warnings) {
    const UprightTable table = upright_table(source, warnings);
    return TableTranslator(table, warnings).translate().to_source(source->file);
}

} // namespace tinct
