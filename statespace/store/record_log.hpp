#pragma once

#include "statespace/runtime/pages.hpp"
#include "statespace/store/codec.hpp"

namespace tinct {

/// The records that one thread has added, one after another in chunks that never move. Each may be
/// preceded by a header word.
class alignas(64) RecordLog {
public:
    struct Chunk {
        Pages pages;
        std::size_t used = 0;
    };

    explicit RecordLog(bool with_headers) : header_words_(with_headers ? 1 : 0) {}

    /// Writes the record after the last one. It stays only if `keep` follows.
    Word* draft(std::span<const Word> record) {
        // One word stays free at the end, so that a decoder may read a little past a record.
        const std::size_t needed = header_words_ + record.size() + 1;
        if (chunks_.empty() || chunks_.back().used + needed > chunks_.back().pages.size()) {
            add_chunk(needed);
        }
        Word* start = chunks_.back().pages.data() + chunks_.back().used + header_words_;
        for (std::size_t index = 0; index < record.size(); ++index) {
            start[index] = record[index];
        }
        return start;
    }
    void keep(std::size_t length) { chunks_.back().used += header_words_ + length; }

    const std::vector<Chunk>& chunks() const { return chunks_; }

    /// Ends the log.
    std::vector<Chunk> release_chunks() { return std::move(chunks_); }

    /// Calls `visit` with each record of the chunk, as a span.
    template <typename Visitor>
    void visit(const Chunk& chunk, const Codec& codec, const Visitor& visit) const {
        for (std::size_t offset = header_words_; offset < chunk.used;) {
            Word* record = chunk.pages.data() + offset;
            const std::size_t length = codec.length(record);
            visit(std::span<Word>(record, length));
            offset += length + header_words_;
        }
    }

private:
    void add_chunk(std::size_t least_words) {
        constexpr std::size_t first_words = std::size_t{1} << 12U;
        constexpr std::size_t most_words = std::size_t{1} << 18U;
        const std::size_t larger = chunks_.empty() ? first_words : 8 * chunks_.back().pages.size();
        chunks_.push_back({Pages(std::max(least_words, std::min(larger, most_words)))});
    }

    std::vector<Chunk> chunks_;
    std::size_t header_words_;
};

/// The header of a record in a log that has them. It is zero at first, and is the one part of a
/// record that may change.
inline Word& header_of(Record record) {
    return const_cast<Word*>(record)[-1];
}

} // namespace tinct
