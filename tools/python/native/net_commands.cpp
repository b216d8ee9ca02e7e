#include "cpn/agents/chart.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/formats/tinct_reader.hpp"
#include "testgen/api/commands/check.hpp"
#include "testgen/api/commands/convert.hpp"
#include "testgen/api/commands/verify.hpp"
#include "tools/python/native/commands.hpp"
#include "tools/render/deadlocks_report.hpp"
#include "tools/render/finding.hpp"
#include "tools/render/state_space_report.hpp"
#include "tools/render/verification_report.hpp"

#include <nlohmann/json.hpp>

namespace tinct::python {

void load_command(Job& job) {
    const auto loaded = std::make_shared<LoadedNet>();
    const ValueTable::Use use(&loaded->values);
    const std::string file = job.text("file");
    loaded->net = file.empty() ? read_tinct(make_source("text", job.text("text"))) : load_net(file);
    job.outcome.net = loaded;
}

void check_command(Job& job) {
    Json report = json_of(check({job.input()}, job.context));
    const Net& net = job.call.net->net;
    report["has_agents"] = net.agents && !net.agents->charts.empty();
    job.outcome.json = indented(report);
}

void draw_command(Job& job) {
    convert({job.input(), job.text("file"), job.text("diagram")}, job.context);
}

void explore_command(Job& job) {
    using Detail = ExploreRequest::Detail;
    ExploreRequest request{job.input(), job.search(),
                           job.flag("count_only") ? Detail::Counts : Detail::Report};
    request.portfolio.choice = engine_named(job.text("engine")).value();
    const ExploreResult result = explore(request, job.context);
    job.outcome.json = indented(json_of(result));
    job.outcome.text = state_space_text(result);
}

void deadlocks_command(Job& job) {
    const DeadlocksRequest request{job.input(), job.search(),
                                   deadlock_search_named(job.text("search")).value(),
                                   job.count("seed").value(), job.count("max_findings").value()};
    const DeadlocksResult result = find_deadlocks(request, job.context);
    job.outcome.json = indented(json_of(result));
    job.outcome.text = deadlocks_text(result);
    for (const Finding& finding : result.findings) {
        job.add_trace(result.net, finding.run, outcome_text(*result.net, finding), finding.stuck);
    }
}

void verify_command(Job& job) {
    const VerifyRequest request{job.input(),          job.search(),
                                job.texts("queries"), engine_named(job.text("engine")).value(),
                                job.text("formulas"), job.texts("fairness")};
    const VerifyResult result = verify(request, job.context);
    job.outcome.json = indented(json_of(result));
    job.outcome.text = verification_text(result);
    for (const CheckedProperty& property : result.properties) {
        if (property.verdict.evidence) {
            job.add_trace(result.net, *property.verdict.evidence, outcome_text(property));
        }
    }
}

} // namespace tinct::python
