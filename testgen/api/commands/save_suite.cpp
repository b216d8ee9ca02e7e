#include "testgen/api/commands/save_suite.hpp"

#include "cpn/source/atomic_file.hpp"
#include "statespace/graph/within_limits.hpp"
#include "testgen/api/common/file_format.hpp"
#include "testgen/api/common/test_files.hpp"
#include "testgen/suite/first_tests.hpp"
#include "testgen/suite/suite_file.hpp"

namespace tinct {

SaveSuiteResult save_suite(SaveSuiteRequest request, Context& context) {
    SaveSuiteResult result{request.outputs.file_for(request.output, request.is_partial)};
    Suite suite{net_as_seen_from(result.file, request.net_file), std::move(request.parts),
                request.is_partial};
    const auto write = [&] {
        write_suite_as(suite, format_of(request.output), result.file);
    };
    if (is_written_in_place(request.output)) { // What has gone there cannot be taken back.
        write();
        return result;
    }
    context.report(Progress::of_phase("writing"));
    result.limit = context.attempt(write, 0.6);
    if (result.limit != Limit::None) {
        if (!request.is_partial) {
            result.file = request.outputs.file_for(request.output, true);
        }
        result.tests = keep_first_tests(suite, arcs_within_grace(context));
        write();
    }
    return result;
}

} // namespace tinct
