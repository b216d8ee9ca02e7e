#include "tools/render/comparison_report.hpp"

#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"

#include <algorithm>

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

} // namespace

std::vector<Sheet> comparison_sheets(const Comparison& comparison) {
    const Levels& levels = comparison.levels;
    std::vector<Sheet> sheets{
        sizes(levels),
        suites(levels),
        saving(comparison),
        gaps(comparison),
        shared(levels),
        matrix(levels, "run_to_end", "tests that run to their end", &CrossReplay::run_to_end),
        matrix(levels, "pairs_covered", "pairs covered", &CrossReplay::pairs),
        matrix(levels, "goal_pairs_covered", "goal pairs covered", &CrossReplay::goal_items),
        divergences(levels)};
    std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
    return sheets;
}

} // namespace tinct
