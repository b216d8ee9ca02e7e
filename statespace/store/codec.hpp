#pragma once

#include "statespace/store/byte_squeeze.hpp"
#include "statespace/store/layout.hpp"

namespace tinct {

/// A marking as the store keeps it. No record is a prefix of another, so two can be compared word
/// by word without knowing their lengths.
using Record = const Word*;

/// Turns packed markings into records and back.
///
/// A marking of one or two words is its own record. A wide one is mostly like the initial marking,
/// so its record holds only the bytes in which they differ, and then the sparse holdings as
/// variable-length numbers.
class Codec {
public:
    Codec(Layout layout, const Holdings& initial_marking);

    const Layout& layout() const { return layout_; }

    /// The room that `encode` needs, in words.
    std::size_t room_for(const Holdings& sparse) const {
        return room_for_words_ + 2 * sparse.size();
    }
    /// Returns the record's length in words.
    std::size_t encode(std::span<const Word> words, const Holdings& sparse, Word* record) const {
        if (fixed_length_ == 0) {
            return squeeze(words, sparse, record);
        }
        record[0] = words.front();
        record[1] = words.back();
        return fixed_length_;
    }
    /// Returns the record's length in words.
    std::size_t decode(Record record, PackedMarking& marking) const;
    std::size_t length(Record record) const;

private:
    std::size_t squeeze(std::span<const Word> words, const Holdings& sparse, Word* record) const;

    Squeezer squeezer_ = fastest_squeezer();
    Layout layout_;
    std::vector<Word> baseline_;
    /// The length of every record, or 0 when they vary.
    std::size_t fixed_length_;
    std::size_t room_for_words_;
};

/// Rewrites records from one codec for another whose layout is wider.
class alignas(64) Recoder {
public:
    Recoder(const Codec& from, const Codec& to);

    /// Valid until the next call.
    std::span<const Word> recode(Record record);

private:
    /// Bits of one old word that stay together.
    struct Move {
        Word mask = 0;
        std::uint32_t word = 0;
        int rotation = 0;
    };

    void plan_moves(std::size_t word);

    const Codec* from_;
    const Codec* to_;
    /// For each old bit, the move that takes it along. Empty when a place has turned sparse.
    std::vector<Move> moves_;
    PackedMarking old_marking_;
    PackedMarking new_marking_;
    std::vector<Word> record_;
};

} // namespace tinct
