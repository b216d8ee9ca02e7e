#include "tools/render/comparison_report.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

using Levels = std::vector<ComparedLevel>;
using Cell = Sheet::Cell;

std::vector<std::string> names_of_levels(const Levels& levels) {
    std::vector<std::string> names;
    for (const ComparedLevel& level : levels) {
        names.push_back(level.name);
    }
    return names;
}

template <typename Measure>
Sheet::Row row_of(std::string name, const Levels& levels, const Measure& measure) {
    Sheet::Row row{std::move(name)};
    for (const ComparedLevel& level : levels) {
        row.cells.emplace_back(std::invoke(measure, level));
    }
    return row;
}

Sheet::Row row_of_tests(Sheet::Row row, const SuiteFigures& figures) {
    const Cell least = figures.lower_bound ? Cell(*figures.lower_bound) : Cell();
    row.cells.insert(row.cells.end(),
                     {figures.items, figures.covered, figures.tests, least, figures.steps});
    return row;
}

ExplainedSheet tests_needed(const Comparison& comparison) {
    Sheet sheet{"levels",
                "Tests for each level",
                {"states", "pairs", "covers", "items", "covered", "tests", "at least", "steps"}};
    for (const ComparedLevel& level : comparison.levels) {
        const Inventory& size = level.inventory;
        const std::string criteria = level.goal_suite ? level.goal : "pairs";
        sheet.rows.push_back(row_of_tests({level.name, {size.states, size.pairs, criteria}},
                                          level.goal_suite.value_or(level.all_pairs)));
    }
    sheet.rows.push_back(row_of_tests({"total", {"", "", ""}}, comparison.saving.incremental));
    return {std::move(sheet),
            {{"states", "the markings that the level can reach"},
             {"pairs", "two states, of which one step leads from the first to the second"},
             {"covers", "what its tests aim at: all pairs at first, and then what a level adds"},
             {"items", "how many things that is; 'covered' are those that some test passes"},
             {"tests", "runs from the initial marking; 'steps' is their length in all"},
             {"at least", "no suite with fewer tests can cover all the items"},
             {"total", "the incremental suite, which is the tests of all levels together"}}};
}

Sheet sizes(const Levels& levels) {
    const auto counts = [&](const char* name, std::uint64_t Inventory::*count) {
        return row_of(name, levels,
                      [&](const ComparedLevel& level) { return level.inventory.*count; });
    };
    const auto goal_pairs = [](const ComparedLevel& level) {
        return level.goal_suite ? Cell(level.goal_suite->items) : Cell();
    };
    return {"sizes",
            "State spaces",
            names_of_levels(levels),
            {row_of("transitions", levels, &ComparedLevel::transitions),
             counts("events", &Inventory::events), counts("states", &Inventory::states),
             counts("state pairs", &Inventory::pairs), row_of("goal", levels, &ComparedLevel::goal),
             row_of("goal pairs", levels, goal_pairs)}};
}

Sheet suites(const Levels& levels) {
    Sheet sheet{"suites", "Suites", names_of_levels(levels)};
    for (const bool is_goal : {false, true}) {
        const auto add = [&](const std::string& name, const auto& figure) {
            const auto measure = [&](const ComparedLevel& level) {
                const std::optional<SuiteFigures> suite =
                    is_goal ? level.goal_suite : level.all_pairs;
                const std::optional<std::uint64_t> value =
                    suite ? std::optional(std::invoke(figure, *suite)) : std::nullopt;
                return value ? Cell(*value) : Cell();
            };
            sheet.rows.push_back(
                row_of((is_goal ? "goal: " : "all pairs: ") + name, levels, measure));
        };
        add("covered", &SuiteFigures::covered);
        add("tests", &SuiteFigures::tests);
        add("at least", &SuiteFigures::lower_bound);
        add("steps", &SuiteFigures::steps);
    }
    return sheet;
}

Sheet saving(const Comparison& comparison) {
    const auto& [incremental, all, left_out] = comparison.saving;
    const auto row = [](const char* name, std::uint64_t part, std::uint64_t whole) {
        return Sheet::Row{name, {part, whole, whole == 0 ? "" : percentage(part, whole)}};
    };
    const std::string& last = comparison.levels.back().name;
    return {"saving",
            "The incremental suite against all pairs of " + last,
            {"incremental", "all pairs", "share"},
            {row("tests", incremental.tests, all.tests),
             row("steps", incremental.steps, all.steps),
             row("pairs covered", all.items - left_out, all.covered),
             {"pairs left out", {left_out, all.items - all.covered, ""}}}};
}

/// A row for each transition or state that some suite misses.
Sheet gaps(const Comparison& comparison) {
    Sheet sheet{"gaps", "What the suites miss; --cover transitions covers what is in no test",
                names_of_levels(comparison.levels)};
    sheet.columns.emplace_back("incremental");
    std::map<std::string, std::vector<Cell>> rows;
    std::size_t column = 0;
    const auto mark = [&](const std::vector<std::string>& names, const char* words) {
        for (const std::string& name : names) {
            rows.try_emplace(name, sheet.columns.size()).first->second[column] = words;
        }
    };
    const auto add_column = [&](const SuiteFigures& figures) {
        const bool is_known = figures.limit == Limit::None;
        mark(figures.gaps.never_occurring, is_known ? "cannot occur" : "not seen");
        mark(figures.gaps.unreached_states, is_known ? "never reached" : "not seen");
        mark(figures.gaps.untested, "in no test");
        ++column;
    };
    for (const ComparedLevel& level : comparison.levels) {
        add_column(level.all_pairs);
    }
    add_column(comparison.saving.incremental);
    for (auto& [name, cells] : rows) {
        sheet.rows.push_back({name, std::move(cells)});
    }
    return sheet;
}

Sheet shared(const Levels& levels) {
    Sheet sheet{"shared", "Shared by value", {"events", "states", "state pairs"}};
    for (std::size_t first = 0; first < levels.size(); ++first) {
        for (std::size_t second = first + 1; second < levels.size(); ++second) {
            const auto& [events, states, pairs] = levels[first].shared[second];
            sheet.rows.push_back(
                {levels[first].name + " and " + levels[second].name, {events, states, pairs}});
        }
    }
    return sheet;
}

Sheet matrix(const Levels& levels, std::string key, const std::string& what,
             std::uint64_t CrossReplay::*count) {
    Sheet sheet{std::move(key), "Each row's suite replayed on each column: " + what,
                names_of_levels(levels)};
    for (const ComparedLevel& level : levels) {
        Sheet::Row& row = sheet.rows.emplace_back(Sheet::Row{level.name});
        for (const CrossReplay& replay : level.replays) {
            row.cells.emplace_back(replay.*count);
        }
        if (count == &CrossReplay::goal_items) {
            row.cells[0] = Cell(); // The first level has no goal.
        }
    }
    return sheet;
}

Sheet divergences(const Levels& levels) {
    Sheet sheet{"divergence",
                "Where the other tests stop",
                {"tests", "from step", "most often at", "tests there"}};
    for (const ComparedLevel& level : levels) {
        for (std::size_t host = 0; host < levels.size(); ++host) {
            const CrossReplay& replay = level.replays[host];
            if (replay.divergences.empty()) {
                continue;
            }
            const CrossReplay::Divergence& commonest = replay.divergences.front();
            const std::uint64_t earliest =
                std::ranges::min(replay.divergences, {}, &CrossReplay::Divergence::earliest_step)
                    .earliest_step;
            sheet.rows.push_back(
                {level.name + " on " + levels[host].name,
                 {replay.tests - replay.run_to_end, earliest, commonest.label, commonest.tests}});
        }
    }
    return sheet;
}

std::vector<ExplainedSheet> details_of(const Comparison& comparison) {
    const Levels& levels = comparison.levels;
    return {
        {sizes(levels),
         {{"events", "transitions with values for their variables, as far as they occur"},
          {"goal", "what the level adds; 'goal pairs' are the items of that"}}},
        {suites(levels),
         {{"all pairs", "a suite that tests the whole level, as if there were no other"},
          {"goal", "a suite for just what the level adds, as in the first table"}}},
        {saving(comparison),
         {{"share", "the incremental suite's figure as a part of the other's"},
          {"left out", "pairs of the last level that no test of the suite passes"}}},
        {shared(levels), {{"by value", "the same events, or the same tokens on the same places"}}},
        {matrix(levels, "run_to_end", "tests that run to their end", &CrossReplay::run_to_end),
         {{"replayed", "a test's steps are followed on the other level, until one is impossible"}}},
        {matrix(levels, "pairs_covered", "pairs covered", &CrossReplay::pairs),
         {{"pairs covered", "those of the column's level that the tests pass before they stop"}}},
        {matrix(levels, "goal_pairs_covered", "goal pairs covered", &CrossReplay::goal_items),
         {{"goal pairs", "the items of what the column's level adds"}}},
        {divergences(levels),
         {{"tests", "those of the first level named that cannot go on in the second"},
          {"from step", "the earliest step at which one stops"},
          {"most often at", "the step that stops the most; 'tests there' says how many"}}}};
}

std::string explained_text(const ExplainedSheet& explained) {
    Table terms("ll");
    for (const auto& [name, meaning] : explained.terms) {
        terms.add({name + ":", meaning});
    }
    return "\n" + terminal_text(explained.sheet) + (explained.terms.empty() ? "" : "\n") +
           terms.text("    ");
}

std::string explained_markdown(const ExplainedSheet& explained) {
    std::string text =
        "\n" + markdown_table(explained.sheet) + (explained.terms.empty() ? "" : "\n");
    for (const auto& [name, meaning] : explained.terms) {
        text += fmt::format("- **{}**: {}\n", name, meaning);
    }
    return text;
}

std::string each_as(std::string (*format)(const ExplainedSheet&),
                    const std::vector<ExplainedSheet>& sheets) {
    std::string text;
    for (const ExplainedSheet& sheet : sheets) {
        text += format(sheet);
    }
    return text;
}

} // namespace

ComparisonTables comparison_tables(const Comparison& comparison) {
    ComparisonTables tables{tests_needed(comparison),
                            saving_text(comparison.saving, comparison.levels.back().name),
                            {{gaps(comparison),
                              {{"a level", "a suite for all pairs of that level"},
                               {"incremental", "the suite of the first table"}}}},
                            details_of(comparison)};
    const auto is_empty = [](const ExplainedSheet& one) {
        return one.sheet.rows.empty();
    };
    std::erase_if(tables.remarks, is_empty);
    std::erase_if(tables.details, is_empty);
    return tables;
}

std::string comparison_notice(const Comparison& comparison) {
    const SuiteFigures& total = comparison.saving.incremental;
    return partial_notice(total.limit, total.growth, "all figures are of what it found");
}

std::string comparison_text(const ComparisonTables& tables, Details details) {
    const std::string text = explained_text(tables.tests) + (tables.saving.empty() ? "" : "\n") +
                             tables.saving + each_as(explained_text, tables.remarks);
    if (details == Details::Shown) {
        return text + each_as(explained_text, tables.details);
    }
    return text + fmt::format("\n--details shows {}, such as how each suite does on the other "
                              "levels.\n",
                              counted(tables.details.size(), "more table"));
}

std::string comparison_markdown(const ComparisonTables& tables, Details details) {
    const std::string saving =
        tables.saving.empty() ? "" : "\n" + markdown_text(on_one_line(tables.saving)) + "\n";
    const std::string text =
        explained_markdown(tables.tests) + saving + each_as(explained_markdown, tables.remarks);
    const std::string rest = each_as(explained_markdown, tables.details);
    if (details == Details::Shown) {
        return text + rest;
    }
    return text + fmt::format("\n<details><summary>{}</summary>\n{}\n</details>\n",
                              counted(tables.details.size(), "more table"), rest);
}

std::string comparison_csv(const ComparisonTables& tables) {
    std::vector<Sheet> sheets{tables.tests.sheet};
    for (const std::vector<ExplainedSheet>* some : {&tables.remarks, &tables.details}) {
        std::ranges::transform(*some, std::back_inserter(sheets), &ExplainedSheet::sheet);
    }
    return csv_cells(sheets);
}

} // namespace tinct
