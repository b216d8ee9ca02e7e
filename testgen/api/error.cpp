#include "testgen/api/error.hpp"

#include "cpn/source/checkpoint.hpp"

#include <algorithm>

namespace tinct {
namespace {

SourceDiagnostic with_location(const Diagnostic& diagnostic) {
    SourceDiagnostic result{diagnostic.severity == Severity::Error};
    result.message = diagnostic.message;
    result.notes = diagnostic.notes;
    if (const Span span = as_written(diagnostic.span); span.source) {
        result.file = span.source->file;
        result.element = span.source->element;
        if (!span.source->text.empty()) {
            result.line = span.position().line;
            result.column = span.position().column;
        }
    }
    return result;
}

std::string without_last_line_break(const std::string& message) {
    return message.substr(0, message.find_last_not_of('\n') + 1);
}

LimitError error_at(Limit limit) {
    return LimitError("the work stopped at a limit before there was a result: " +
                      std::string(to_string(limit)));
}

} // namespace

Error::Error(const std::string& message, std::vector<SourceDiagnostic> diagnostics)
    : std::runtime_error(message),
      diagnostics_(std::make_shared<const std::vector<SourceDiagnostic>>(std::move(diagnostics))) {}

const std::vector<SourceDiagnostic>& Error::diagnostics() const {
    static const std::vector<SourceDiagnostic> no_diagnostics;
    return diagnostics_ ? *diagnostics_ : no_diagnostics;
}

std::vector<SourceDiagnostic> located(const std::vector<Diagnostic>& diagnostics) {
    std::vector<SourceDiagnostic> result;
    std::ranges::transform(diagnostics, std::back_inserter(result), with_location);
    return result;
}

void rethrow_as_error() {
    try {
        throw;
    } catch (const Error&) {
        throw;
    } catch (const Stopped& stopped) {
        throw error_at(stopped.limit);
    } catch (const std::bad_alloc&) {
        throw error_at(Limit::Memory);
    } catch (const InputError& error) {
        throw Error(without_last_line_break(error.what()), located(error.diagnostics()));
    } catch (const std::runtime_error& error) {
        throw Error(without_last_line_break(error.what()));
    }
}

} // namespace tinct
