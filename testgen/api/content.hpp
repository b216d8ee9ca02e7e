#pragma once

// What lies behind the installed headers. Only the library's own sources include this.

#include "statespace/runtime/context.hpp"
#include "testgen/api/commands/generate.hpp"
#include "testgen/api/error.hpp"
#include "testgen/api/tinct.hpp"

namespace tinct {

/// A net as it is written, with the values in it.
struct WrittenNet {
    ValueTable values;
    Net net;
    /// Absolute: the net's own, which is empty for a net from text, and then those that it reads.
    std::vector<std::filesystem::path> files;
};

/// Whatever keeps values of a job must keep this too, and the job's table.
struct PetriNet::Content {
    Content(std::shared_ptr<const WrittenNet> written_net, Selection chosen,
            JobControl job_control);

    /// For one job, with a table of values of its own. Refuses options that make no sense.
    ContextOptions context_for(const ExploreOptions& options) const;

    /// Calls `work(context)` in a context of its own. What it returns must hold no values.
    template <typename Work>
    auto run_job(const ExploreOptions& options, const Work& work) const {
        return guarded([&] {
            Context context(context_for(options));
            return work(context);
        });
    }

    TestSuite generate(const GenerateRequest& request, const ExploreOptions& options) const;

    /// For a request.
    NetInput input() const { return {{written, &written->net}, selection, {}, prepared}; }

    std::shared_ptr<const WrittenNet> written;
    /// Those of the prepared net, on top of the written ones.
    std::shared_ptr<ValueTable> values;
    Selection selection;
    NetPointer prepared;
    JobControl control;
};

struct TestSuite::Content {
    Content(GenerateResult result, std::vector<std::filesystem::path> files);

    std::vector<Part> parts;
    /// Of all parts.
    SuiteFigures figures;
    /// It does not name its net, as that depends on where it is saved.
    Suite suite;
    /// As the net has them.
    std::vector<std::filesystem::path> net_files;
};

} // namespace tinct
