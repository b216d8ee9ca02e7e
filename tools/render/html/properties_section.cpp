#include "tools/render/html/properties_section.hpp"

#include "cpn/source/encoding.hpp"
#include "cpn/text/quoting.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/method_output.hpp"
#include "tools/render/text.hpp"
#include "tools/render/verification_report.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tinct {
namespace {

bool is_failing(const CheckedProperty* property) {
    return property->verdict.holds == false;
}

std::string bound_text(const CheckedProperty& property) {
    const char* extreme = property.is_upper_bound.value() ? "greatest" : "least";
    if (property.verdict.bound) {
        return fmt::format("The {} value in any reachable marking is {}.", extreme,
                           *property.verdict.bound);
    }
    if (property.verdict.bound_so_far) {
        return fmt::format("The {} value that a search has met is {}. The bound itself is unknown.",
                           extreme, *property.verdict.bound_so_far);
    }
    return "No method has found the bound within the limits.";
}

std::string evidence_remark(const CheckedProperty& property) {
    const Run& run = *property.verdict.evidence;
    const char* kind = property.verdict.holds == false ? "counterexample" : "example";
    if (run.loop) {
        return fmt::format("The {} goes on for ever, by repeating its steps from step {} on.", kind,
                           *run.loop + 1);
    }
    if (property.ends_in_deadlock) {
        return fmt::format("The {} ends in a deadlock.", kind);
    }
    return run.steps.empty()
               ? "The initial marking shows it."
               : fmt::format("The {} has {}.", kind, counted(run.steps.size(), "step"));
}

/// What the verdict means, and what it rests on.
std::vector<std::string> remarks_on(const CheckedProperty& property) {
    const Verdict& verdict = property.verdict;
    std::vector<std::string> remarks;
    if (property.is_upper_bound.has_value()) {
        remarks.push_back(bound_text(property));
    } else if (!verdict.holds.has_value()) {
        remarks.emplace_back("No method has decided it within the limits.");
    }
    if (is_beyond_enumeration(verdict.method)) {
        remarks.push_back(fmt::format("It was decided {}.", method_text(verdict.method)));
    }
    if (verdict.evidence) {
        remarks.push_back(evidence_remark(property));
    }
    return remarks;
}

std::string starvation_html(const std::vector<Starved>& starved) {
    if (starved.empty()) {
        return {};
    }
    const std::vector<std::string> remedies = remedies_for(starved);
    return notice_html(
               fmt::format("{} If that cannot happen, add {} to the net:", starvation_text(starved),
                           remedies.size() == 1 ? "this" : "one of these")) +
           code_html(fmt::to_string(fmt::join(remedies, "\n")));
}

std::string property_html(const PreparedNet& net, const CheckedProperty& property, Traces& traces) {
    const Verdict& verdict = property.verdict;
    std::vector<std::string> remarks = remarks_on(property);
    std::string body =
        code_html(property.formula) + paragraph_html(fmt::to_string(fmt::join(remarks, " ")));
    for (const std::string& warning : property.warnings) {
        body += notice_html("Warning: " + warning + ".");
    }
    if (!verdict.invariants.empty()) {
        body += code_html("Because " + invariants_text(verdict.invariants));
    }
    body += starvation_html(property.starved);
    if (verdict.evidence) {
        if (!property.starved.empty()) {
            remarks.push_back(starvation_text(property.starved));
        }
        const std::string outcome = outcome_text(property);
        body += traces.add({"Property " + property.name, outcome, remarks}, net, *verdict.evidence);
        body += sequence_html(net, *verdict.evidence, outcome);
    }
    const std::string heading =
        fmt::format(R"(<span class="verdict {}">{}</span> {} <code class="aside">{}</code>)",
                    verdict_word(verdict), xml_text(answer_text(property)), xml_text(property.name),
                    xml_text(abridged(on_one_line(property.formula), 110)));
    return details_html(heading, body, is_failing(&property) || !property.warnings.empty());
}

} // namespace

std::string properties_html(const SurveyResult& content, Traces& traces) {
    if (content.properties.empty()) {
        return {};
    }
    std::vector<const CheckedProperty*> properties;
    for (const CheckedProperty& property : content.properties) {
        properties.push_back(&property);
    }
    std::ranges::stable_partition(properties, is_failing);
    std::string html;
    if (!content.net->fairness.empty()) {
        html = paragraph_html(fmt::format("Only fair runs count, under the net's {} of fairness.",
                                          counted(content.net->fairness.size(), "constraint")));
    }
    for (const CheckedProperty* property : properties) {
        html += property_html(*content.net, *property, traces);
    }
    return html;
}

} // namespace tinct
