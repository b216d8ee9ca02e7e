#include "tools/cli/commands/commands.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/render/mutation_report.hpp"

#include <nlohmann/json.hpp>

namespace tinct {

ExitStatus run_mutate(const Arguments& arguments, Console& console, Context& context) {
    const Job job(arguments, console, context);
    const MutateRequest request{test_setup_of(job, read_chosen_tests(arguments.suite, arguments))};
    const MutateResult result = mutate(request, context);

    console.print(arguments.json ? indented(json_of(result))
                                 : mutation_text(result, arguments.show));
    const Limit limit = result.score.limit;
    return status_after(limit,
                        limit == Limit::None && result.percent_killed() < arguments.min_score);
}

} // namespace tinct
