#include "cpn/source/text_edits.hpp"

namespace tinct {

void TextEdits::replace(const Span& span, std::string_view word, std::string text) {
    const auto begin = static_cast<std::uint32_t>(span.begin + span.text().find(word));
    const auto end = static_cast<std::uint32_t>(begin + word.size());
    sources_[span.source].edits.insert({begin, Role::Replaces, end, std::move(text)});
}

void TextEdits::parenthesise(const Span& span) {
    std::set<Edit>& edits = sources_[span.source].edits;
    edits.insert({span.begin, Role::Opens, span.end, "("});
    edits.insert({span.end, Role::Closes, span.begin, ")"});
}

void TextEdits::apply(const Source& source, EditedSource& edited) {
    std::string text;
    std::uint32_t copied = 0;
    edited.shifts[{0, Role::Closes}] = 0;
    for (const Edit& edit : edited.edits) {
        text.append(source.text, copied, edit.offset - copied).append(edit.text);
        copied = edit.role == Role::Replaces ? edit.other_end : edit.offset;
        edited.shifts[{edit.offset, edit.role}] = std::ssize(text) - copied;
    }
    text.append(source.text, copied);
    edited.result = make_source(source.file, std::move(text), source.element);
}

Span TextEdits::edited(const Span& span) {
    const auto found = sources_.find(span.source);
    if (found == sources_.end()) {
        return span;
    }
    EditedSource& source = found->second;
    if (!source.result) {
        apply(*span.source, source);
    }
    // A parenthesis that opens at the start of the span, or closes at its end, belongs to it.
    const auto moved = [&](std::uint32_t offset) {
        const auto last_edit = std::prev(source.shifts.lower_bound({offset, Role::Opens}));
        return static_cast<std::uint32_t>(offset + last_edit->second);
    };
    return {source.result, moved(span.begin), moved(span.end)};
}

} // namespace tinct
