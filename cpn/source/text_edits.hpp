#pragma once

#include "cpn/source/span.hpp"

#include <compare>
#include <map>
#include <set>

namespace tinct {

/// Changes to sources, which stay as they are. An edit that is made twice counts once.
class TextEdits {
public:
    /// Replaces the first `word` in the span, which must hold one.
    void replace(const Span& span, std::string_view word, std::string text);
    void parenthesise(const Span& span);

    /// The same piece of text in an edited copy of its source. Spans that were nested stay so.
    /// All edits must have been made before.
    Span edited(const Span& span);

private:
    /// The order of the edits at one offset.
    enum class Role { Closes, Opens, Replaces };

    struct Edit {
        std::uint32_t offset;
        Role role;
        /// The other end of what is replaced or put in parentheses.
        std::uint32_t other_end;
        std::string text;

        auto operator<=>(const Edit&) const = default;
    };

    struct EditedSource {
        std::set<Edit> edits;
        SourcePointer result;
        /// From an old offset on, how far the text has moved.
        std::map<std::pair<std::uint32_t, Role>, std::int64_t> shifts;
    };

    static void apply(const Source& source, EditedSource& edited);

    std::map<SourcePointer, EditedSource> sources_;
};

} // namespace tinct
