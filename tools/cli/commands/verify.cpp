#include "testgen/api/commands/verify.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/verification_report.hpp"

#include <nlohmann/json.hpp>

namespace tinct {
namespace {

std::optional<NamedRun> evidence_to_save(const VerifyResult& result, const Selection& selection) {
    const CheckedProperty* property = result.first_with_evidence();
    if (property == nullptr) {
        return std::nullopt;
    }
    return NamedRun{*result.net, selection, *property->verdict.evidence, outcome_text(*property)};
}

} // namespace

ExitStatus run_verify(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    job.outputs.protect(arguments.formulas, "file of formulas");
    claim_trace_files(job);
    const VerifyRequest request{job.input,          job.search_options(),
                                arguments.queries,  engine_named(arguments.engine).value(),
                                arguments.formulas, arguments.fairness_statements};
    const VerifyResult result = verify(request, context);

    const std::string saved =
        save_trace(job, evidence_to_save(result, arguments.selection), !result.is_complete());
    console.print(arguments.json ? indented(json_of(result))
                                 : job.title() + "\n" + verification_text(result) +
                                       clock_advice(*result.net, result.limit) + saved);
    return status_after(result.is_complete(), result.has_failure());
}

} // namespace tinct
