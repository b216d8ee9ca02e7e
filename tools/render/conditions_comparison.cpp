#include "tools/render/conditions_comparison.hpp"

#include "cpn/text/wording.hpp"
#include "testgen/conditions/facets.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

using ConditionLevels = std::vector<LevelConditions>;

Sheet sheet_by_level(std::string key, std::string title, const ConditionLevels& levels) {
    Sheet sheet{std::move(key), std::move(title), {}};
    for (const LevelConditions& level : levels) {
        sheet.columns.push_back(level.name);
    }
    return sheet;
}

template <typename Measure>
void add_row(Sheet& sheet, std::string name, const ConditionLevels& levels,
             const Measure& measure) {
    Sheet::Row& row = sheet.rows.emplace_back(Sheet::Row{std::move(name)});
    for (const LevelConditions& level : levels) {
        row.cells.emplace_back(static_cast<std::uint64_t>(measure(level)));
    }
}

ExplainedSheet walked_tests(const ConditionLevels& levels) {
    Sheet sheet{
        "levels", "Tests for each level", {"found", "new", "covered", "tests", "steps", "refused"}};
    const auto add = [&](const std::string& name, Sheet::Cell found, const SuiteFigures& figures) {
        sheet.rows.push_back({name,
                              {std::move(found), figures.items, figures.covered, figures.tests,
                               figures.steps, figures.refused_steps}});
    };
    std::vector<SuiteFigures> suites;
    for (const LevelConditions& level : levels) {
        add(level.name, level.suite.items + level.suite.walks->covered_earlier, level.suite);
        suites.push_back(level.suite);
    }
    add("total", "", sum_of(suites));
    return {
        std::move(sheet),
        {{"found", "the things to test, or items, that walks have met; there may be more"},
         {"new", "those left to this level; only an incremental suite leaves any to the earlier"},
         {"covered", "those of the new items that some test shows"},
         {"tests", "runs from the initial marking; 'steps' is their length in all"},
         {"refused", "steps that the net forbids, and that the system must refuse"}}};
}

Sheet items_found(const ConditionLevels& levels) {
    Sheet sheet = sheet_by_level("items", "What walks have found; there may be more", levels);
    add_row(sheet, "items", levels, [](const auto& level) { return level.items; });
    add_row(sheet, "steps walked", levels,
            [](const auto& level) { return level.suite.walks->steps; });
    for (const char* kind : {"transitions", "goals", "near misses", "outcomes", "boundaries"}) {
        add_row(sheet, fmt::format("new {}", kind), levels, [&](const auto& level) {
            return std::ranges::count(level.added, kind, &AddedItem::kind);
        });
    }
    add_row(sheet, "changed by a setting", levels, [&](const auto& level) {
        return std::ranges::count(level.added, "changed", &AddedItem::kind);
    });
    return sheet;
}

Sheet additions_of(const LevelConditions& level, std::size_t most_shown) {
    Sheet sheet{"adds " + level.name, fmt::format("What {} adds", level.name), {"item"}};
    for (const AddedItem& item :
         std::span(level.added).first(std::min(level.added.size(), most_shown))) {
        sheet.rows.push_back({item.kind, {with_line(item.text, item.span)}});
    }
    if (level.added.size() > most_shown) {
        sheet.rows.push_back({"",
                              {fmt::format("and {} more; --show N lists N",
                                           grouped(level.added.size() - most_shown))}});
    }
    if (level.added.empty()) {
        sheet.rows.push_back({"", {"nothing that walks have found, but for values"}});
    }
    return sheet;
}

Sheet suite_sizes(const ConditionLevels& levels) {
    Sheet sheet = sheet_by_level("suites", "Suites", levels);
    add_row(sheet, "tests", levels, [](const auto& level) { return level.suite.tests; });
    add_row(sheet, "steps", levels, [](const auto& level) { return level.suite.steps; });
    add_row(sheet, "refused", levels, [](const auto& level) { return level.suite.refused_steps; });
    return sheet;
}

Sheet replay_matrix(const ConditionLevels& levels, std::string key, const std::string& what,
                    std::uint64_t ConditionReplay::*count) {
    Sheet sheet =
        sheet_by_level(std::move(key), "Each row's suite replayed on each column: " + what, levels);
    for (const LevelConditions& level : levels) {
        Sheet::Row& row = sheet.rows.emplace_back(Sheet::Row{level.name});
        for (const ConditionReplay& replay : level.replays) {
            row.cells.emplace_back(replay.*count);
        }
    }
    return sheet;
}

std::vector<ExplainedSheet> walked_details(const ConditionLevels& levels) {
    Sheet added = replay_matrix(levels, "added_items_covered", "what the column adds, covered",
                                &ConditionReplay::added_items);
    add_row(added, "of", levels, [](const auto& level) { return level.added.size(); });
    return {
        {items_found(levels),
         {{"new", "found in this level and in no earlier one"},
          {"near misses", "steps that are refused for just one reason"},
          {"outcomes", "conditions that come out true, or false"},
          {"boundaries", "comparisons whose sides are equal, or next to each other"}}},
        {suite_sizes(levels)},
        {replay_matrix(levels, "run_to_end", "tests that run to their end",
                       &ConditionReplay::run_to_end),
         {{"replayed",
           "a test's steps are followed on the other level, until it answers otherwise"}}},
        {replay_matrix(levels, "items_covered", "items covered", &ConditionReplay::items),
         {{"items covered", "those of the column's level that the tests show before they stop"}}},
        {std::move(added), {{"of", "all that the column's level adds"}}}};
}

} // namespace

ComparisonTables comparison_tables(const std::vector<LevelConditions>& levels,
                                   std::size_t most_shown) {
    ComparisonTables tables{walked_tests(levels), {}, {}, walked_details(levels)};
    for (const LevelConditions& level : std::span(levels).subspan(1)) {
        tables.remarks.push_back({additions_of(level, most_shown)});
    }
    return tables;
}

ComparisonTables comparison_tables(const CompareResult& result, std::size_t most_shown) {
    return result.conditions.empty() ? comparison_tables(result.comparison)
                                     : comparison_tables(result.conditions, most_shown);
}

} // namespace tinct
