#include "testgen/api/common/figures_json.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/mutation/score.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/staging.hpp"
#include "tools/render/gaps_output.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

struct StatusWords {
    MutantStatus status;
    const char* key;
    const char* meaning;
    /// Whether the text lists these mutants.
    bool is_listed;
};

constexpr auto status_words = std::to_array<StatusWords>(
    {{MutantStatus::Killed, "killed", "killed", false},
     {MutantStatus::Survived, "survived", "survived, and another test would kill them", true},
     {MutantStatus::Permissive, "permissive", "survived, and only a negative test would kill them",
      true},
     {MutantStatus::Foreign, "foreign",
      "survived, as they only add events that the original never has", true},
     {MutantStatus::Undecided, "undecided", "survived, and may be equivalent", true},
     {MutantStatus::Equivalent, "equivalent", "behave as the original does, and are not counted",
      false},
     {MutantStatus::Stillborn, "stillborn", "do not load, and are not counted", false},
     {MutantStatus::NotTried, "not_tried", "were not tried", false}});

double score_of(const MutationScore& score) {
    const auto killed = static_cast<double>(score.count(MutantStatus::Killed));
    return score.counted() == 0 ? 100 : 100 * killed / static_cast<double>(score.counted());
}

std::string survivor_text(const Mutant& mutant) {
    Diagnostic note{mutant.mutation.span, mutant.mutation.description, {}, Severity::Note};
    if (mutant.status != MutantStatus::Undecided) {
        note.notes.push_back(fmt::format(
            "it shows{} {}{}", mutant.variant.empty() ? "" : " in " + mutant.variant,
            mutant.steps.empty() ? "at the reset" : "with: ", fmt::join(mutant.steps, "; ")));
    }
    return render(note);
}

std::string survivors_text(const MutationScore& score, const StatusWords& words, std::size_t most) {
    const std::size_t count = score.count(words.status);
    if (!words.is_listed || count == 0 || most == 0) {
        return {};
    }
    std::string text = fmt::format("These {}:\n", words.meaning);
    std::size_t shown = 0;
    for (const Mutant& mutant : score.mutants) {
        if (mutant.status == words.status && shown++ < most) {
            text += survivor_text(mutant);
        }
    }
    if (count > most) {
        text += fmt::format("and {} more; --show N lists N\n", grouped(count - most));
    }
    return text + "\n";
}

std::string mutation_text(const MutationScore& score, std::size_t most_shown) {
    std::string text;
    Table table("rl");
    for (const StatusWords& words : status_words) {
        text += survivors_text(score, words, most_shown);
        if (const std::size_t count = score.count(words.status);
            count > 0 || words.status == MutantStatus::Killed) {
            table.add({grouped(count), words.meaning});
        }
    }
    text += partial_notice(score.limit, {}, "the score is of some mutants only");
    text += fmt::format("Of {}:\n{}", counted(score.mutants.size(), "mutant"), table.text());
    if (score.counted() == 0) {
        return text + "There is no score, as no mutant counts.\n";
    }
    const std::size_t killed = score.count(MutantStatus::Killed);
    return text + fmt::format("The score is {} of {} ({}).\n", grouped(killed),
                              grouped(score.counted()), percentage(killed, score.counted()));
}

Json mutant_json(const Mutant& mutant) {
    const auto& [kind, span, description] = mutant.mutation;
    Json entry{{"kind", to_string(kind)}, {"description", description}};
    set_location(entry, span);
    entry["fate"] = std::ranges::find(status_words, mutant.status, &StatusWords::status)->key;
    if (mutant.status == MutantStatus::Killed) {
        entry["killed_by"] = mutant.killer;
    } else if (mutant.status == MutantStatus::Survived || !mutant.steps.empty()) {
        entry["variant"] = mutant.variant;
        entry["steps"] = mutant.steps;
    }
    return entry;
}

/// Only the gaps, and the limit that they are known up to.
std::vector<VariantFigures> gaps_by_variant(const std::deque<TestModel>& test_models) {
    std::vector<VariantFigures> parts;
    for (const TestModel& test_model : test_models) {
        SuiteFigures figures;
        figures.limit = limit_of(test_model.items);
        figures.gaps = test_model.gaps();
        parts.push_back({test_model.target.selection.variant, std::move(figures)});
    }
    return parts;
}

Json mutation_json(const MutationScore& score, const SuiteFigures& total) {
    Json report{{"score", score_of(score)}, {"counted", score.counted()}};
    for (const StatusWords& words : status_words) {
        report[words.key] = score.count(words.status);
    }
    set_completeness(report, score.limit);
    set_gaps(report, total.gaps, total.limit);
    Json& mutants = report["mutants"] = Json::array();
    for (const Mutant& mutant : score.mutants) {
        mutants.push_back(mutant_json(mutant));
    }
    return report;
}

} // namespace

ExitStatus run_mutate(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    const Net net = tested_net(job);
    const std::deque<TestModel> test_models =
        fixed_test_models_of(job, net, read_chosen_tests(arguments.suite, arguments).suite);
    const MutationScore score =
        score_by_mutation(net, test_models, job.search_options(), job.context);
    const std::string oracle = net.observations.empty()
                                   ? "The net observes nothing, so whole markings were compared.\n"
                                   : "";
    const std::vector<VariantFigures> parts = gaps_by_variant(test_models);
    console.print(arguments.json
                      ? indented(mutation_json(score, sum_of(parts)))
                      : mutation_text(score, arguments.show) + gaps_text(parts) + oracle);
    return status_after(score.limit,
                        score.limit == Limit::None && score_of(score) < arguments.min_score);
}

} // namespace tinct
