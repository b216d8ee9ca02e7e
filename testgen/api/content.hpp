#pragma once

// What lies behind the installed headers. Only the library's own sources include this.

#include "cpn/prepare/prepare.hpp"
#include "statespace/runtime/context.hpp"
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
    Content(std::shared_ptr<const WrittenNet> written_net, Selection chosen);

    /// For one job, with a table of values of its own. Refuses options that make no sense.
    ContextOptions context_for(const ExploreOptions& options) const;

    std::shared_ptr<const WrittenNet> written;
    /// Those of the prepared net, on top of the written ones.
    std::shared_ptr<ValueTable> values;
    Selection selection;
    NetPointer prepared;
};

/// Throws the exception that is being handled, as an `Error` if it is one of the engine's.
[[noreturn]] void rethrow_as_error();

/// The engine's own errors are no part of the interface.
template <typename Work>
auto guarded(const Work& work) {
    try {
        return work();
    } catch (...) {
        rethrow_as_error();
    }
}

} // namespace tinct
