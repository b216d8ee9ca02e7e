#pragma once

#include "cpn/source/diagnostic.hpp"
#include "testgen/api/tinct.hpp"

namespace tinct {

std::vector<SourceDiagnostic> located(const std::vector<Diagnostic>& diagnostics);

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
