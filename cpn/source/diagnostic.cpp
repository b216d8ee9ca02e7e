#include "cpn/source/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace tinct {
namespace {

constexpr std::size_t max_reported = 100;
/// Generated files can have lines of any length; quote this many bytes on each side at most.
constexpr std::size_t quote_reach = 120;

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Blanks as wide as the text, with its tabs kept so that the caret lines up.
std::string blanks_under(std::string_view text) {
    std::string blanks;
    for (const char byte : text) {
        if (!continues_character(byte)) {
            blanks += byte == '\t' ? '\t' : ' ';
        }
    }
    return blanks;
}

/// A file's control characters must not reach the terminal.
std::string printable(std::string_view text) {
    std::string result(text);
    const auto is_control = [](unsigned char byte) {
        return byte < ' ' && byte != '\t';
    };
    std::replace_if(result.begin(), result.end(), is_control, ' ');
    return result;
}

std::string quote(const Span& span) {
    const std::string_view text = span.source->text;
    std::size_t start = text.substr(0, span.begin).rfind('\n') + 1;
    std::size_t stop = std::min(text.find_first_of("\r\n", span.begin), text.size());
    start = std::max(start, span.begin - std::min<std::size_t>(span.begin, quote_reach));
    stop = std::min(stop, span.begin + quote_reach);
    while (start < span.begin && continues_character(text[start])) {
        ++start;
    }
    while (stop < text.size() && continues_character(text[stop])) {
        ++stop;
    }
    const std::size_t marked = std::min<std::size_t>(span.end, stop) - span.begin;
    const std::size_t width = character_count(text.substr(span.begin, marked));
    return fmt::format("{:>5} | {}\n      | {}^{}\n", span.position().line,
                       printable(text.substr(start, stop - start)),
                       blanks_under(text.substr(start, span.begin - start)),
                       std::string(width > 0 ? width - 1 : 0, '~'));
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += render(diagnostic);
    }
    return text;
}

} // namespace

std::string_view to_string(Severity severity) {
    switch (severity) {
    case Severity::Warning:
        return "warning";
    case Severity::Note:
        return "note";
    default:
        return "error";
    }
}

std::string describe_location(const Span& where) {
    const Span span = as_written(where);
    if (!span.source) {
        return "tinct";
    }
    if (!span.source->element.empty()) {
        return span.source->file + ": " + span.source->element;
    }
    if (span.source->text.empty()) {
        return span.source->file;
    }
    const Position position = span.position();
    return fmt::format("{}:{}:{}", span.source->file, position.line, position.column);
}

std::string render(const Diagnostic& diagnostic) {
    std::string text = fmt::format("{}: {}: {}\n", describe_location(diagnostic.span),
                                   to_string(diagnostic.severity), diagnostic.message);
    if (const Span span = as_written(diagnostic.span); span.source && !span.source->text.empty()) {
        text += quote(span);
    }
    for (const std::string& note : diagnostic.notes) {
        text += "  " + note + "\n";
    }
    return text;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(Span span, std::string message, std::vector<std::string> notes)
    : InputError({Diagnostic{std::move(span), std::move(message), std::move(notes)}}) {}

InputError with_notes(const InputError& error, const std::vector<std::string>& notes) {
    std::vector<Diagnostic> diagnostics = error.diagnostics();
    std::ranges::copy(notes, std::back_inserter(diagnostics.back().notes));
    return InputError(std::move(diagnostics));
}

void DiagnosticList::add(Diagnostic diagnostic) {
    const bool is_error = diagnostic.severity == Severity::Error;
    if ((is_error ? errors_ : diagnostics_.size()) >= max_reported) {
        return;
    }
    diagnostic.span = as_written(diagnostic.span);
    const auto repeats = [&](const Diagnostic& earlier) {
        return earlier.span.source == diagnostic.span.source &&
               earlier.span.begin == diagnostic.span.begin &&
               earlier.message == diagnostic.message && earlier.severity == diagnostic.severity;
    };
    if (std::none_of(diagnostics_.begin(), diagnostics_.end(), repeats)) {
        errors_ += is_error ? 1 : 0;
        diagnostics_.push_back(std::move(diagnostic));
    }
}

void DiagnosticList::add(const InputError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        add(diagnostic);
    }
}

void DiagnosticList::throw_errors() const {
    if (!has_errors()) {
        return;
    }
    std::vector<Diagnostic> errors;
    std::map<const Source*, std::size_t> source_order;
    for (const Diagnostic& diagnostic : diagnostics_) {
        if (diagnostic.severity == Severity::Error) {
            source_order.emplace(diagnostic.span.source.get(), source_order.size());
            errors.push_back(diagnostic);
        }
    }
    const auto order = [&](const Diagnostic& diagnostic) {
        return std::pair(source_order.at(diagnostic.span.source.get()), diagnostic.span.begin);
    };
    std::stable_sort(errors.begin(), errors.end(), [&](const auto& left, const auto& right) {
        return order(left) < order(right);
    });
    std::vector<Diagnostic> all = warnings();
    all.insert(all.end(), errors.begin(), errors.end());
    throw InputError(std::move(all));
}

std::vector<Diagnostic> DiagnosticList::warnings() const {
    std::vector<Diagnostic> warnings;
    std::copy_if(diagnostics_.begin(), diagnostics_.end(), std::back_inserter(warnings),
                 [](const Diagnostic& entry) { return entry.severity != Severity::Error; });
    return warnings;
}

} // namespace tinct
