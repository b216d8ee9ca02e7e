#include "testgen/api/commands/verify.hpp"

#include "cpn/formats/contest/formulas.hpp"
#include "cpn/formats/tinct_writer.hpp"
#include "cpn/net/language/requirement_reader.hpp"
#include "cpn/source/encoding.hpp"
#include "cpn/source/files.hpp"
#include "testgen/api/common/run_json.hpp"
#include "testgen/suite/suite.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tinct {
namespace {

Property property_for(const std::string& query, const Net& net) {
    for (const Property& property : net.properties) {
        if (property.name.text == query) {
            return property;
        }
    }
    return read_query(make_source("--query", to_utf8(query)), net.fixities);
}

std::vector<Property> properties_asked_for(const VerifyRequest& request) {
    const Net& net = *request.input.net;
    if (request.queries.empty() && request.formulas.empty()) {
        if (net.properties.empty()) {
            throw InputError(whole(net.file), "the net declares no property",
                             {"ask for one, as in --query 'A[] not deadlock'"});
        }
        return net.properties;
    }
    std::vector<Property> properties;
    for (const std::string& query : request.queries) {
        if (std::ranges::count(names_of(properties), query) == 0) {
            properties.push_back(property_for(query, net));
        }
    }
    if (!request.formulas.empty()) {
        std::ranges::move(read_contest_formulas(read_source(request.formulas), net),
                          std::back_inserter(properties));
    }
    return properties;
}

/// Its properties and its fairness are those that are asked for.
NetPointer net_to_verify(const VerifyRequest& request) {
    std::vector<Property> properties = properties_asked_for(request);
    if (request.queries.empty() && request.formulas.empty() && request.fairness.empty()) {
        return request.input.prepare();
    }
    Net net = *request.input.net;
    net.properties = std::move(properties);
    if (std::ranges::count(request.fairness, "none") > 0) {
        net.fairness.clear();
    }
    for (const std::string& statement : request.fairness) {
        if (statement != "none") {
            const SourcePointer source = make_source("--fairness", to_utf8(statement));
            std::ranges::move(read_fairness(source, net.fixities),
                              std::back_inserter(net.fairness));
        }
    }
    return request.input.prepare(net, request.input.selection);
}

Starved in_words(const Starvation& starvation, const PreparedNet& net) {
    const auto& [process, transition, is_always_enabled] = starvation;
    const Name& transition_name = net.transitions[transition].name;
    const std::string subject =
        process ? "process " + net.processes[*process].family->name : name_text(transition_name);
    return {process ? net.processes[*process].name : transition_name.text, process.has_value(),
            is_always_enabled,
            fmt::format("{} fair {};", is_always_enabled ? "weakly" : "strongly", subject)};
}

bool mentions(const PreparedFormula& formula, Connective connective) {
    return formula.connective == connective ||
           std::ranges::any_of(formula.operands, [&](const PreparedFormula& operand) {
               return mentions(operand, connective);
           });
}

/// Ignoring time adds runs, and so keeps what is true of each run. But it enables more events.
bool is_only_about_runs(const PreparedFormula& formula, const PreparedNet& net) {
    const bool is_nested =
        formula.connective != Connective::Ltl && std::ranges::any_of(formula.operands, is_temporal);
    return !is_nested && !mentions(formula, Connective::Enabled) && net.fairness.empty();
}

std::vector<std::string> warnings_about(const PreparedProperty& property, const Verdict& verdict,
                                        const PreparedNet& net) {
    std::vector<std::string> warnings;
    for (const Span& premise : verdict.idle_premises) {
        warnings.push_back(fmt::format("the premise {} never holds, so its leads-to says nothing",
                                       premise.text()));
    }
    if (!net.final_marking && mentions(property.formula, Connective::Final)) {
        warnings.emplace_back("the net has no 'final', so no marking is final");
    }
    const bool is_linear = property.formula.connective == Connective::Ltl;
    if (!is_temporal(is_linear ? property.formula.operands[0] : property.formula)) {
        warnings.push_back(
            fmt::format("this is about the initial marking only; for all of them write {} in front",
                        is_linear ? "G" : "A[]"));
    }
    if (net.clock_mode == ClockMode::Ignored && !is_only_about_runs(property.formula, net)) {
        warnings.emplace_back("time is ignored, so neither verdict need be that of the timed net");
    }
    if (verdict.lacks_evidence) {
        warnings.emplace_back("a run that shows this would have taken too long to find");
    }
    return warnings;
}

CheckedProperty checked(const PreparedProperty& property, Verdict verdict, const PreparedNet& net) {
    std::vector<std::string> warnings = warnings_about(property, verdict, net);
    const bool ends_in_deadlock =
        verdict.evidence && ending_of(net, verdict.evidence->last) == Ending::Deadlock;
    std::vector<Starved> starved;
    if (verdict.holds == false && verdict.evidence) {
        for (const Starvation& starvation : find_starvation(net, *verdict.evidence)) {
            starved.push_back(in_words(starvation, net));
        }
    }
    CheckedProperty result{property.name.text, std::string(property.formula.span.text()),
                           std::move(verdict), std::move(warnings),
                           ends_in_deadlock,   std::move(starved)};
    if (is_bound(property.formula.connective)) {
        result.is_upper_bound = property.formula.connective == Connective::Supremum;
    }
    return result;
}

Json starved_json(const std::vector<Starved>& all) {
    Json entries = Json::array();
    for (const Starved& starved : all) {
        entries.push_back({{starved.is_process ? "process" : "transition", starved.name},
                           {"always_enabled", starved.is_always_enabled},
                           {"ruled_out_by", starved.remedy}});
    }
    return entries;
}

Json property_json(const PreparedNet& net, const CheckedProperty& property) {
    const Verdict& verdict = property.verdict;
    Json entry{{"name", property.name},
               {"formula", property.formula},
               {"verdict", verdict_word(verdict)},
               {"vacuous", !verdict.idle_premises.empty()},
               {"warnings", property.warnings}};
    if (verdict.bound) {
        entry["value"] = *verdict.bound;
    } else if (verdict.bound_so_far) {
        entry[property.is_upper_bound.value() ? "at_least" : "at_most"] = *verdict.bound_so_far;
    }
    if (!property.starved.empty()) {
        entry["starved"] = starved_json(property.starved);
    }
    set_method(entry, verdict.method, verdict.invariants);
    if (verdict.evidence) {
        set_run(entry, net, *verdict.evidence);
    }
    return entry;
}

} // namespace

bool VerifyResult::has_failure() const {
    return std::ranges::any_of(properties, [](const CheckedProperty& property) {
        return property.verdict.holds == false;
    });
}

const CheckedProperty* VerifyResult::first_with_evidence() const {
    for (const bool fails : {true, false}) {
        for (const CheckedProperty& property : properties) {
            if ((property.verdict.holds == false) == fails && property.verdict.evidence) {
                return &property;
            }
        }
    }
    return nullptr;
}

VerifyResult verify(const VerifyRequest& request, Context& context) {
    const NetPointer net = request.input.with_warning_of_samples(net_to_verify(request));
    Verification verification = verify(net, request.search, context, request.engine);
    VerifyResult result{net,
                        {},
                        verification.states,
                        verification.limit,
                        verification.growth,
                        verification.ruled_out};
    for (std::size_t index = 0; index < net->properties.size(); ++index) {
        result.properties.push_back(
            checked(net->properties[index], std::move(verification.verdicts[index]), *net));
    }
    return result;
}

std::string_view verdict_word(const Verdict& verdict) {
    if (!verdict.holds.has_value()) {
        return verdict.bound ? "exact" : "unknown";
    }
    return *verdict.holds ? "holds" : "fails";
}

Json json_of(const VerifyResult& result) {
    Json report{{"states", result.states}};
    set_completeness(report, result.limit, result.growth, result.is_complete());
    set_ruled_out(report, result.ruled_out);
    set_clock(report, *result.net);
    if (!result.net->fairness.empty()) {
        report["fairness_constraints"] = result.net->fairness.size();
    }
    Json& properties = report["properties"] = Json::array();
    for (const CheckedProperty& property : result.properties) {
        properties.push_back(property_json(*result.net, property));
    }
    return report;
}

} // namespace tinct
