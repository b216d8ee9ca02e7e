#include "tools/render/verification_report.hpp"

#include "tools/render/limit_output.hpp"
#include "tools/render/method_output.hpp"
#include "tools/render/net_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

constexpr std::size_t most_starved_shown = 8;

std::string starved_sentence(const std::vector<Starved>& starved, bool is_always_enabled) {
    std::vector<std::string> names;
    for (const Starved& one : starved) {
        if (one.is_always_enabled == is_always_enabled) {
            names.push_back(one.name);
        }
    }
    if (names.empty()) {
        return {};
    }
    if (const std::size_t all = names.size(); all > most_starved_shown) {
        names.resize(most_starved_shown);
        names.back() += fmt::format(" and {} more", grouped(all - most_starved_shown));
    }
    return fmt::format("The loop starves {}, which could {} {}.", comma_separated(names),
                       starved.front().is_process ? "move" : "occur",
                       is_always_enabled ? "at every step" : "at some of its steps");
}

std::string starvation_advice(const CheckedProperty& property, const PreparedNet& net) {
    const std::vector<Starved>& starved = property.starved;
    if (starved.empty()) {
        const bool fails_by_loop =
            property.verdict.holds == false && property.verdict.evidence->loop;
        return fails_by_loop && net.processes.empty() && !net.fairness.empty()
                   ? "  The loop starves no transition. For fairness to each agent, declare a "
                     "process.\n"
                   : "";
    }
    const std::vector<std::string> remedies = remedies_for(starved);
    return fmt::format("  {}\n  If that cannot happen, add {} to the net:\n    {}\n",
                       starvation_text(starved), remedies.size() == 1 ? "this" : "one of these",
                       fmt::join(remedies, "\n    "));
}

std::string evidence_text(const PreparedNet& net, const CheckedProperty& property) {
    const Run& run = *property.verdict.evidence;
    return fmt::format("\n{}, as {}:\n{}  {} {}\n{}{}", outcome_text(property),
                       run.steps.empty()
                           ? "the initial marking shows"
                           : "this run of " + counted(run.steps.size(), "step") + " shows",
                       run_text(net, run), run.loop ? "going round through" : "ending in",
                       property.ends_in_deadlock ? "a deadlock" : "the marking",
                       marking_text(net, run.last), starvation_advice(property, net));
}

} // namespace

std::string verification_text(const VerifyResult& result) {
    Table table("ll");
    std::string details;
    for (const CheckedProperty& property : result.properties) {
        const Verdict& verdict = property.verdict;
        table.add({verdict.holds == false ? "FAILS" : answer_text(property), property.name});
        for (const std::string& warning : property.warnings) {
            table.add({"", "  warning: " + warning});
        }
        if (is_beyond_enumeration(verdict.method)) {
            table.add({"", "  " + method_text(verdict.method)});
        }
        details += verdict.invariants.empty()
                       ? ""
                       : fmt::format("\n{}, because {}", outcome_text(property),
                                     invariants_text(verdict.invariants));
        details += verdict.evidence ? evidence_text(*result.net, property) : "";
    }
    std::string text =
        partial_notice(result.limit, result.growth, "some verdicts are unknown", result.ruled_out) +
        table.text();
    if (!result.net->fairness.empty()) {
        text += fmt::format("Only fair runs count, under {}.\n",
                            counted(result.net->fairness.size(), "constraint"));
    }
    if (result.states > 0) {
        text += fmt::format("Searched {}.\n", counted(result.states, "state"));
    }
    return text + details;
}

std::string outcome_text(const CheckedProperty& property) {
    return property.name + (property.is_upper_bound.has_value() ? " is " : " ") +
           answer_text(property);
}

std::string answer_text(const CheckedProperty& property) {
    const Verdict& verdict = property.verdict;
    if (verdict.bound) {
        return std::to_string(*verdict.bound);
    }
    if (verdict.bound_so_far) {
        return fmt::format("{} {}",
                           property.is_upper_bound.value() ? ">=" : "<=", *verdict.bound_so_far);
    }
    return std::string(verdict_word(verdict));
}

std::string starvation_text(const std::vector<Starved>& starved) {
    const std::string always = starved_sentence(starved, true);
    const std::string at_times = starved_sentence(starved, false);
    return always + (always.empty() || at_times.empty() ? "" : " ") + at_times;
}

std::vector<std::string> remedies_for(const std::vector<Starved>& starved) {
    std::vector<std::string> remedies;
    for (const Starved& one : starved) {
        if (std::ranges::count(remedies, one.remedy) == 0 && remedies.size() < most_starved_shown) {
            remedies.push_back(one.remedy);
        }
    }
    return remedies;
}

} // namespace tinct
