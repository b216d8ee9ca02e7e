#include "tools/python/native/execute.hpp"

#include "tools/python/native/commands.hpp"
#include "tools/render/limit_output.hpp"

#include <nlohmann/json.hpp>

namespace tinct::python {
namespace {

using Command = void (*)(Job&);

Command command_named(const std::string& name) {
    static const std::map<std::string, Command> commands{{"load", load_command},
                                                         {"check", check_command},
                                                         {"draw", draw_command},
                                                         {"explore", explore_command},
                                                         {"deadlocks", deadlocks_command},
                                                         {"verify", verify_command},
                                                         {"generate", generate_command},
                                                         {"compare", compare_command},
                                                         {"coverage", coverage_command},
                                                         {"load_suite", load_suite_command},
                                                         {"save_suite", save_suite_command},
                                                         {"list_tests", list_tests_command},
                                                         {"run", run_command}};
    return commands.at(name);
}

Outcome outcome_of(const InputError& error) {
    return {indented({{"failure", json_of(error)}}), error.what()};
}

Outcome outcome_at(Limit limit) {
    const Json failure{{"errors", Json::array()}, {"limit", to_string(limit)}};
    return {indented({{"failure", failure}}),
            "the work " + std::string(cause_of(limit)) + " before there was a result"};
}

} // namespace

Outcome execute(const std::string& command, const Call& call) {
    const Json options = Json::parse(call.options);
    try {
        Job job(call, options);
        command_named(command)(job);
        return std::move(job.outcome);
    } catch (const InputError& error) {
        return outcome_of(error);
    } catch (const std::runtime_error& error) {
        return outcome_of(InputError({}, error.what()));
    } catch (const Stopped& stopped) {
        return outcome_at(stopped.limit);
    } catch (const std::bad_alloc&) {
        return outcome_at(Limit::Memory);
    }
}

} // namespace tinct::python
