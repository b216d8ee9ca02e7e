#pragma once

#include "cpn/ml/syntax/tree.hpp"

#include <map>

namespace tinct {

/// Generated text that remembers which of its pieces the user wrote, so that errors point there.
class Fragment {
public:
    Fragment() = default;
    // NOLINTBEGIN(google-explicit-constructor): plain text should read as a fragment.
    Fragment(std::string text) : text_(std::move(text)) {}
    Fragment(const char* text) : text_(text) {}
    // NOLINTEND(google-explicit-constructor)
    /// The text stands for what was written.
    Fragment(std::string text, const Span& written);

    static Fragment copy_of(const Span& written) { return {std::string(written.text()), written}; }
    static Fragment copy_of(const Name& name) { return {name.text, name.span}; }
    /// No text. What follows it without an origin of its own comes from there.
    static Fragment anchor(const Span& written) { return {{}, written}; }

    const std::string& text() const { return text_; }
    SourcePointer to_source(const std::string& file) const;

    Fragment& operator+=(const Fragment& more);
    friend Fragment operator+(Fragment first, const Fragment& second) {
        first += second;
        return first;
    }

private:
    std::string text_;
    std::vector<Origin> origins_;
};

Fragment joined_by(std::string_view separator, const std::vector<Fragment>& parts);

/// `()`, the only part, or `(a, b)`.
Fragment tuple_of(const std::vector<Fragment>& parts);

/// The expression with some identifiers replaced, in parentheses unless it is one word.
Fragment renamed(const Expression& expression,
                 const std::map<std::string, std::string>& names = {});

} // namespace tinct
