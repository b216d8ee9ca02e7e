#include "tools/render/mutation_report.hpp"

#include "tools/render/gaps_output.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"

#include <array>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tinct {
namespace {

struct StatusWords {
    MutantStatus status;
    const char* meaning;
    /// Whether the text lists these mutants.
    bool is_listed;
};

constexpr auto status_words = std::to_array<StatusWords>(
    {{MutantStatus::Killed, "killed", false},
     {MutantStatus::Survived, "survived, and another test would kill them", true},
     {MutantStatus::Permissive, "survived, and only a negative test would kill them", true},
     {MutantStatus::Foreign, "survived, as they only add events that the original never has", true},
     {MutantStatus::Undecided, "survived, and may be equivalent", true},
     {MutantStatus::Equivalent, "behave as the original does, and are not counted", false},
     {MutantStatus::Stillborn, "do not load, and are not counted", false},
     {MutantStatus::NotTried, "were not tried", false}});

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
    return text + rest_text(count, most) + "\n";
}

std::string score_text(const MutationScore& score, std::size_t most_shown) {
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

} // namespace

std::string mutation_text(const MutateResult& result, std::size_t most_shown) {
    std::string text = score_text(result.score, most_shown) + gaps_text(result.gaps);
    if (sum_of(result.gaps).limit != Limit::None &&
        result.score.count(MutantStatus::Undecided) > 0) {
        text += "Only the states around the tests are known, so the score is a lower bound.\n";
    }
    if (result.compares_whole_markings) {
        text += "The net observes nothing, so whole markings were compared.\n";
    }
    return text;
}

} // namespace tinct
