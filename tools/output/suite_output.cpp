#include "tools/output/suite_output.hpp"

#include "tools/job.hpp"
#include "tools/output/text.hpp"

#include <fmt/core.h>

namespace tinct {

Json figures_json(const SuiteFigures& figures) {
    Json report = Json::object();
    report.set("tests", figures.tests)
        .set("steps", figures.steps)
        .set("items", figures.items)
        .set("covered", figures.covered)
        .set("deadlock_endings", figures.deadlock_endings);
    set_completeness(report, figures.limit, figures.growth, figures.is_complete());
    return report;
}

Json part_json(const SuiteFigures& figures, const std::string& variant,
               const std::string& criterion, const std::vector<std::string>& never_occurring) {
    Json report = figures_json(figures);
    report.set("variant", variant).set("criterion", criterion);
    if (figures.limit == Limit::None) {
        report.set("never_occurring", Json::array_of(never_occurring));
    }
    return report;
}

std::string figures_text(const SuiteFigures& figures, const std::string& criterion) {
    const std::string size =
        fmt::format("{} with {}", counted(figures.tests, "test"), counted(figures.steps, "step"));
    const std::string noun = criterion == "items" || is_built_in_criterion(criterion)
                                 ? criterion
                                 : "pairs of " + criterion;
    const bool is_partial = figures.limit != Limit::None;
    if (figures.items == 0 && !is_partial) {
        return fmt::format("{}. There are no {} to cover.\n", size, noun);
    }
    return fmt::format("{} cover{} {} of {} {} ({}).\n", size, figures.tests == 1 ? "s" : "",
                       grouped(figures.covered), grouped(figures.items), noun,
                       is_partial ? "of those found; the rest are unknown"
                                  : percentage(figures.covered, figures.items));
}

std::string remarks_text(const SuiteFigures& figures,
                         const std::vector<std::string>& never_occurring) {
    std::string text;
    if (figures.deadlock_endings > 0) {
        text += fmt::format("{} end{} at a deadlock.\n", counted(figures.deadlock_endings, "test"),
                            figures.deadlock_endings == 1 ? "s" : "");
    }
    if (!never_occurring.empty()) {
        text += fmt::format("{}, so not counted: {}.\n",
                            figures.limit == Limit::None ? "Never occurs" : "Not seen so far",
                            comma_separated(never_occurring));
    }
    return text;
}

} // namespace tinct
