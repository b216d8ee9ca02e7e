#include "testgen/mutation/score.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/gaps_output.hpp"
#include "tools/output/text.hpp"
#include "tools/staging.hpp"
#include "tools/test_choice.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

struct FateWords {
    Fate fate;
    const char* key;
    const char* meaning;
    /// Whether the text lists these mutants.
    bool is_listed;
};

constexpr auto fate_words = std::to_array<FateWords>(
    {{Fate::Killed, "killed", "killed", false},
     {Fate::Survived, "survived", "survived, and another test would kill them", true},
     {Fate::Permissive, "permissive", "survived, and only a negative test would kill them", true},
     {Fate::Foreign, "foreign", "survived, as they only add events that the original never has",
      true},
     {Fate::Undecided, "undecided", "survived, and may be equivalent", true},
     {Fate::Equivalent, "equivalent", "behave as the original does, and are not counted", false},
     {Fate::Stillborn, "stillborn", "do not load, and are not counted", false},
     {Fate::NotTried, "not_tried", "were not tried", false}});

double score_of(const MutationScore& score) {
    const auto killed = static_cast<double>(score.count(Fate::Killed));
    return score.counted() == 0 ? 100 : 100 * killed / static_cast<double>(score.counted());
}

std::string survivor_text(const Mutant& mutant) {
    Diagnostic note{mutant.mutation.span, mutant.mutation.description, {}, Severity::Note};
    if (mutant.fate != Fate::Undecided) {
        note.notes.push_back(fmt::format(
            "it shows{} {}{}", mutant.variant.empty() ? "" : " in " + mutant.variant,
            mutant.steps.empty() ? "at the reset" : "with: ", fmt::join(mutant.steps, "; ")));
    }
    return render(note);
}

std::string survivors_text(const MutationScore& score, const FateWords& words, std::size_t most) {
    const std::size_t count = score.count(words.fate);
    if (!words.is_listed || count == 0 || most == 0) {
        return {};
    }
    std::string text = fmt::format("These {}:\n", words.meaning);
    std::size_t shown = 0;
    for (const Mutant& mutant : score.mutants) {
        if (mutant.fate == words.fate && shown++ < most) {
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
    for (const FateWords& words : fate_words) {
        text += survivors_text(score, words, most_shown);
        if (const std::size_t count = score.count(words.fate);
            count > 0 || words.fate == Fate::Killed) {
            table.add({grouped(count), words.meaning});
        }
    }
    text += partial_notice(score.limit, {}, "the score is of some mutants only");
    text += fmt::format("Of {}:\n{}", counted(score.mutants.size(), "mutant"), table.text());
    if (score.counted() == 0) {
        return text + "There is no score, as no mutant counts.\n";
    }
    const std::size_t killed = score.count(Fate::Killed);
    return text + fmt::format("The score is {} of {} ({}).\n", grouped(killed),
                              grouped(score.counted()), percentage(killed, score.counted()));
}

Json mutant_json(const Mutant& mutant) {
    const auto& [kind, span, description] = mutant.mutation;
    Json entry = Json::object().set("kind", to_string(kind)).set("description", description);
    set_location(entry, span);
    entry.set("fate", std::ranges::find(fate_words, mutant.fate, &FateWords::fate)->key);
    if (mutant.fate == Fate::Killed) {
        entry.set("killed_by", mutant.killer);
    } else if (mutant.fate == Fate::Survived || !mutant.steps.empty()) {
        entry.set("variant", mutant.variant).set("steps", Json::array_of(mutant.steps));
    }
    return entry;
}

/// Only the gaps, and the limit that they are known up to.
std::vector<VariantFigures> gaps_by_variant(const std::deque<Stage>& stages) {
    std::vector<VariantFigures> parts;
    for (const Stage& stage : stages) {
        SuiteFigures figures;
        figures.limit = limit_of(stage.items);
        figures.gaps = stage.gaps();
        parts.push_back({stage.target.selection.variant, std::move(figures)});
    }
    return parts;
}

Json mutation_json(const MutationScore& score, const SuiteFigures& total) {
    Json report = Json::object().set("score", score_of(score)).set("counted", score.counted());
    for (const FateWords& words : fate_words) {
        report.set(words.key, score.count(words.fate));
    }
    set_completeness(report, score.limit, {}, score.limit == Limit::None);
    set_gaps(report, total.gaps, total.limit);
    Json mutants = Json::array();
    for (const Mutant& mutant : score.mutants) {
        mutants.add(mutant_json(mutant));
    }
    return report.set("mutants", mutants);
}

} // namespace

ExitStatus run_mutate(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    const Net net = tested_net(job);
    const std::deque<Stage> stages =
        fixed_stages_of(job, net, chosen_tests(arguments.suite, arguments));
    const auto show_progress = [&](std::size_t done, std::size_t all) {
        if (console.wants_progress()) {
            console.show_progress(fmt::format("mutating: {} of {}", grouped(done), grouped(all)));
        }
    };
    const MutationScore score =
        score_by_mutation(net, stages, job.search_options(), job.workers, show_progress);
    const std::string oracle = net.observations.empty()
                                   ? "The net observes nothing, so whole markings were compared.\n"
                                   : "";
    const std::vector<VariantFigures> parts = gaps_by_variant(stages);
    console.print(arguments.json
                      ? mutation_json(score, sum_of(parts)).text()
                      : mutation_text(score, arguments.show) + gaps_text(parts) + oracle);
    return status_after(score.limit,
                        score.limit == Limit::None && score_of(score) < arguments.min_score);
}

} // namespace tinct
