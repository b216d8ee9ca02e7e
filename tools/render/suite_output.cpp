#include "tools/render/suite_output.hpp"

#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// A criterion that has kinds of items is shown by those.
std::string counts_table(const std::vector<CriterionFigures>& criteria) {
    Table table("rlrl");
    for (const CriterionFigures& criterion : criteria) {
        for (const CriterionFigures& row :
             criterion.by_kind.empty() ? std::span(&criterion, 1) : std::span(criterion.by_kind)) {
            table.add({grouped(row.covered), "of", grouped(row.items), noun_for(row)});
        }
    }
    return table.text();
}

/// Never a percentage, as there is no total.
std::string walked_figures_text(const SuiteFigures& figures, const std::string& size) {
    const WalkFigures& walks = *figures.walks;
    const std::string refused = figures.refused_steps == 0
                                    ? ""
                                    : fmt::format(" ({} refused)", grouped(figures.refused_steps));
    return fmt::format(
        "{}{} cover{} {} of the {} {}{}.\n{}{}", size, refused, figures.tests == 1 ? "s" : "",
        grouped(figures.covered), counted(figures.items, "item"),
        walks.steps > 0 ? "that walks have found" : "of the suite",
        walks.covered_earlier > 0 ? " and no earlier part covers" : "",
        walks.steps > 0 ? counts_table(figures.by_criterion) : "", walks_text(figures));
}

} // namespace

std::string noun_for(const CriterionFigures& figures) {
    if (figures.criterion == new_labels_name) {
        return "pairs with a new label";
    }
    return figures.is_goal ? "pairs of " + figures.criterion : figures.criterion;
}

std::string walks_text(const SuiteFigures& figures) {
    if (!figures.walks || figures.walks->steps == 0) {
        return {};
    }
    return fmt::format("There may be more: the walks took {}, the last {} without a new item.\n",
                       counted(figures.walks->steps, "step"), grouped(figures.walks->idle_steps));
}

std::string figures_text(const SuiteFigures& figures) {
    const std::string size =
        fmt::format("{} with {}", counted(figures.tests, "test"), counted(figures.steps, "step"));
    if (figures.walks) {
        return walked_figures_text(figures, size);
    }
    const std::vector<CriterionFigures>& criteria = figures.by_criterion;
    const std::string noun = criteria.size() == 1 ? noun_for(criteria[0]) : "items";
    const bool is_partial = figures.limit != Limit::None;
    if (figures.items == 0 && !is_partial) {
        return fmt::format("{}. There are no {} to cover.\n", size, noun);
    }
    return fmt::format("{} cover{} {} of {} {} ({}).\n{}", size, figures.tests == 1 ? "s" : "",
                       grouped(figures.covered), grouped(figures.items), noun,
                       is_partial ? "of those found; the rest are unknown"
                                  : percentage(figures.covered, figures.items),
                       criteria.size() > 1 ? counts_table(criteria) : "");
}

std::string lower_bound_text(const SuiteFigures& figures) {
    if (!figures.lower_bound || figures.items == 0) {
        return {};
    }
    return figures.has_fewest_tests() ? "No suite with fewer tests covers them all.\n"
                                      : fmt::format("Covering them all takes at least {}.\n",
                                                    counted(*figures.lower_bound, "test"));
}

std::string deadlock_endings_text(const SuiteFigures& figures) {
    if (figures.deadlock_endings == 0) {
        return {};
    }
    return fmt::format("{} end{} at a deadlock.\n", counted(figures.deadlock_endings, "test"),
                       figures.deadlock_endings == 1 ? "s" : "");
}

std::string saving_text(const Saving& saving, const std::string& last_level) {
    const auto& [incremental, all, pairs_left_out] = saving;
    if (all.steps == 0) {
        return {};
    }
    return fmt::format("Covering {} pairs of {} instead takes {} with {}.\n"
                       "The incremental suite is {} of that in tests and {} in steps,\n"
                       "and leaves out {} of its {}.\n",
                       all.covered == all.items ? "all" : grouped(all.covered), last_level,
                       counted(all.tests, "test"), counted(all.steps, "step"),
                       percentage(incremental.tests, all.tests),
                       percentage(incremental.steps, all.steps), grouped(pairs_left_out),
                       counted(all.items, "pair"));
}

std::string listing(const std::vector<std::string>& shown, std::uint64_t total) {
    std::string text;
    for (const std::string& line : shown) {
        text += "  " + line + "\n";
    }
    return text + rest_text(total, shown.size());
}

} // namespace tinct
