#include "statespace/check/verify.hpp"
#include "cpn/net/language/requirement_reader.hpp"
#include "cpn/source/encoding.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/render/net_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/text.hpp"
#include "tools/render/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// A query is the name of one of the net's properties, or a formula, which is then its own name.
NetPointer net_to_verify(const Job& job) {
    if (job.arguments.queries.empty() && job.net.properties.empty()) {
        throw InputError(whole(job.net.file), "the net declares no property",
                         {"ask for one, as in --query 'A[] not deadlock'"});
    }
    if (job.arguments.queries.empty()) {
        return job.prepare();
    }
    Net net = job.net;
    net.properties.clear();
    for (const std::string& query : job.arguments.queries) {
        const auto has_name = [&](const Property& property) {
            return property.name.text == query;
        };
        const auto declared = std::ranges::find_if(job.net.properties, has_name);
        Property property = declared != job.net.properties.end()
                                ? *declared
                                : read_query(make_source("--query", to_utf8(query)), net.fixities);
        if (std::ranges::none_of(net.properties, has_name)) {
            net.properties.push_back(std::move(property));
        }
    }
    return job.prepare(net, job.arguments.selection);
}

std::string evidence_text(const PreparedNet& net, const std::string& name, const Verdict& verdict) {
    const Run& run = *verdict.evidence;
    const std::string_view ending =
        ending_of(net, run.last) == Ending::Deadlock ? "a deadlock" : "";
    return fmt::format("\n{} {}, as {}:\n{}  {} {}\n{}", name, verdict_word(verdict),
                       run.steps.empty()
                           ? "the initial marking shows"
                           : "this run of " + counted(run.steps.size(), "step") + " shows",
                       run_text(net, run), run.loop ? "going round through" : "ending in",
                       ending.empty() ? "the marking" : ending, marking_text(net, run.last));
}

std::string text_report(const PreparedNet& net, const Verification& verification) {
    Table table("ll");
    std::string details;
    for (std::size_t index = 0; index < net.properties.size(); ++index) {
        const Verdict& verdict = verification.verdicts[index];
        const std::string& name = net.properties[index].name.text;
        table.add({verdict.holds == false ? "FAILS" : std::string(verdict_word(verdict)), name});
        for (const std::string& warning : warnings_about(net.properties[index], verdict, net)) {
            table.add({"", "  warning: " + warning});
        }
        details += verdict.evidence ? evidence_text(net, name, verdict) : "";
    }
    return partial_notice(verification.limit, verification.growth, "some verdicts are unknown") +
           table.text() + fmt::format("Searched {}.\n", counted(verification.states, "state")) +
           details;
}

Json json_report(const PreparedNet& net, const Verification& verification) {
    Json properties = Json::array();
    for (std::size_t index = 0; index < net.properties.size(); ++index) {
        const PreparedProperty& property = net.properties[index];
        const Verdict& verdict = verification.verdicts[index];
        Json entry = Json::object()
                         .set("name", property.name.text)
                         .set("formula", property.formula.span.text());
        entry.set("verdict", verdict_word(verdict))
            .set("vacuous", !verdict.idle_premises.empty())
            .set("warnings", Json::array_of(warnings_about(property, verdict, net)));
        if (verdict.evidence) {
            set_run(entry, net, *verdict.evidence);
        }
        properties.add(entry);
    }
    Json report = Json::object().set("states", verification.states);
    set_completeness(report, verification.limit, verification.growth,
                     verification.limit == Limit::None);
    return report.set("properties", properties);
}

/// The first counterexample, or else the first witness.
std::optional<NamedRun> trace_to_save(const Job& job, const PreparedNet& net,
                                      const Verification& verification) {
    for (const bool holds : {false, true}) {
        for (std::size_t index = 0; index < net.properties.size(); ++index) {
            const Verdict& verdict = verification.verdicts[index];
            if (verdict.holds == holds && verdict.evidence) {
                return NamedRun{
                    net, job.arguments.selection, *verdict.evidence,
                    fmt::format("{} {}", net.properties[index].name.text, verdict_word(verdict))};
            }
        }
    }
    return std::nullopt;
}

} // namespace

ExitStatus run_verify(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    claim_trace_files(job);
    const NetPointer net = net_to_verify(job);
    const Verification verification = verify(net, job.search_options(), job.context);
    const std::string saved =
        save_trace(job, trace_to_save(job, *net, verification), verification.limit != Limit::None);
    console.print(arguments.json ? json_report(*net, verification).text()
                                 : job.title() + "\n" + text_report(*net, verification) + saved);
    const auto fails = [](const Verdict& verdict) {
        return verdict.holds == false;
    };
    return status_after(verification.limit, std::ranges::any_of(verification.verdicts, fails));
}

} // namespace tinct
