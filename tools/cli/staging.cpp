#include "tools/cli/staging.hpp"

#include "cpn/net/language/requirement_reader.hpp"
#include "testgen/generate/levels/levels.hpp"

namespace tinct {

Net tested_net(const Job& job) {
    Net net = *job.input.net;
    for (const std::string& text : job.arguments.observations) {
        net.observations.push_back(read_observation(make_source("--observe", text), net.fixities));
    }
    for (const std::string& text : job.arguments.system_events) {
        std::ranges::move(read_events(make_source("--system", text), net.fixities),
                          std::back_inserter(net.system_events));
    }
    return net;
}

void add_test_model(std::deque<TestModel>& test_models, Job& job, const Net& net,
                    const SuitePart& part) {
    const SuitePlan plan = plan_suite(job.input, job.suite_choices(), &part);
    const SearchOptions search = job.search_options();
    const NetPointer prepared = job.input.prepare(net, plan.selection);
    Target target = find_target(net, plan.selection, prepared, plan.criteria, search, job.context);
    test_models.emplace_back(std::move(target), graph_for(prepared, part, search, job.context),
                             job.arguments.negative ? job.arguments.max_refusals : 0, job.context);
}

std::deque<TestModel> test_models_of(Job& job, const Net& net, const Suite& suite) {
    const Arguments& arguments = job.arguments;
    std::deque<TestModel> test_models;
    for (const SuitePart& part : suite.parts) {
        if (!part.tests.empty()) {
            add_test_model(test_models, job, net, part);
            test_models.back().add_tests(part, arguments.suite);
        }
    }
    if (test_models.empty() && arguments.shard.empty()) {
        throw InputError(whole(arguments.suite), "the suite has no tests");
    }
    return test_models;
}

std::deque<TestModel> fixed_test_models_of(Job& job, const Net& net, const Suite& suite) {
    std::deque<TestModel> test_models = test_models_of(job, net, suite);
    if (test_models.empty()) {
        throw InputError(whole(job.arguments.suite), "the shard has no tests");
    }
    for (TestModel& test_model : test_models) {
        test_model.fix_negative_steps();
    }
    return test_models;
}

void warn_if_blind(const Net& net, Console& console) {
    if (net.observations.empty()) {
        console.print_error(
            render({whole(net.file),
                    "nothing is observed, so tests only see whether events are refused",
                    {"say what to compare with 'observe' in the net, or with --observe"},
                    Severity::Warning}));
    }
}

} // namespace tinct
