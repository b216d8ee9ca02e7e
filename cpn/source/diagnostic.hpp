#pragma once

#include "cpn/source/span.hpp"

#include <stdexcept>
#include <string>
#include <vector>

namespace tinct {

enum class Severity { Error, Warning, Note };

struct Diagnostic {
    Span span;
    std::string message;
    /// Further lines, shown under the quoted source.
    std::vector<std::string> notes = {};
    Severity severity = Severity::Error;
};

std::string_view to_string(Severity severity);

/// "file:line:column", or "file: element" for an inscription of an XML file.
std::string describe_location(const Span& where);

/// The location and message, then the source line with a caret, then the notes.
std::string render(const Diagnostic& diagnostic);

/// Bad input: a model, a suite or an option. Holds every error that the run found.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Diagnostic> diagnostics);
    InputError(Span span, std::string message, std::vector<std::string> notes = {});

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// The error with more lines under it.
InputError with_notes(const InputError& error, const std::vector<std::string>& notes);

/// Collects diagnostics, so that one run can report several.
class DiagnosticList {
public:
    /// Drops a repeat of an earlier diagnostic.
    void add(Diagnostic diagnostic);
    void add(const InputError& error);

    /// Runs the step and records its error, if any. Tells whether it succeeded.
    template <typename Step>
    bool attempt(const Step& step) {
        try {
            step();
            return true;
        } catch (const InputError& error) {
            add(error);
            return false;
        }
    }

    bool has_errors() const { return errors_ > 0; }
    /// If there are errors, throws them in source order, after the warnings, which may explain
    /// them.
    void throw_errors() const;
    std::vector<Diagnostic> warnings() const;
    const std::vector<Diagnostic>& all() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
    std::size_t errors_ = 0;
};

} // namespace tinct
