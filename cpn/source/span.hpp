#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tinct {

struct Origin;

/// A text that is parsed: a whole file, one inscription of an XML file, or a command-line value.
struct Source {
    std::string file;
    std::string text;
    /// Where an inscription sits in its file, such as "page Top, place A". Empty for a whole file.
    std::string element;
    /// Of a text that we have made from another, in rising order.
    std::vector<Origin> origins;
};

using SourcePointer = std::shared_ptr<const Source>;

SourcePointer make_source(std::string file, std::string text, std::string element = {});

/// Line and column, both from 1. Columns count characters, not bytes.
struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
};

/// A range of bytes in a source. It keeps the source alive, so that errors can quote it.
struct Span {
    SourcePointer source;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::string_view text() const;
    Position position() const;
    /// From the start of this span to the end of the other.
    Span through(const Span& other) const;
};

/// Where a piece of a generated text comes from.
struct Origin {
    std::uint32_t begin;
    /// An empty piece stands for all that follows it and has no origin of its own.
    std::uint32_t end;
    Span written;
};

/// What the user wrote, if the span lies in a generated text. Otherwise the span itself.
Span as_written(const Span& span);

/// A span that names a file or an element and quotes nothing.
Span whole(std::string file, std::string element = {});

/// A name as it was written.
struct Name {
    std::string text;
    Span span;
};

/// The number of characters in UTF-8 text.
std::size_t character_count(std::string_view text);

/// With one blank for each run of blanks and line breaks, and none at the ends.
std::string on_one_line(std::string_view text);

} // namespace tinct
