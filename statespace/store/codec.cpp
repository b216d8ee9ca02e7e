#include "statespace/store/codec.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace tinct {
namespace {

using Byte = unsigned char;

/// Up to here the masks would cost about as much as they save.
constexpr std::size_t widest_raw_marking = 2;

Byte* put_number(Byte* out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        *out++ = static_cast<Byte>(number | 0x80U);
    }
    *out++ = static_cast<Byte>(number);
    return out;
}

std::uint64_t get_number(const Byte*& in) {
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        number |= std::uint64_t{*in & 0x7FU} << shift;
        if (*in++ < 0x80) {
            return number;
        }
    }
}

// A holding is one number: its colour, counted from the one before on the same place, and two flags
// that say whether a new place or a count above one follows.
constexpr std::uint64_t place_follows = 1;
constexpr std::uint64_t count_follows = 2;

Byte* put_holdings(Byte* out, const Holdings& holdings) {
    out = put_number(out, holdings.size());
    Holding last{0, 0, 0};
    for (const Holding& holding : holdings) {
        const bool moves = holding.place != last.place;
        const std::uint64_t step = holding.colour - (moves ? 0 : last.colour);
        out = put_number(out, (step << 2U) | (moves ? place_follows : 0) |
                                  (holding.count > 1 ? count_follows : 0));
        out = moves ? put_number(out, holding.place - last.place) : out;
        out = holding.count > 1 ? put_number(out, holding.count) : out;
        last = holding;
    }
    return out;
}

template <typename Consumer>
const Byte* get_holdings(const Byte* in, const Consumer& consume) {
    Holding holding{0, 0, 0};
    for (std::uint64_t left = get_number(in); left > 0; --left) {
        const std::uint64_t head = get_number(in);
        if ((head & place_follows) != 0) {
            holding = {holding.place + static_cast<PlaceId>(get_number(in)), 0, 0};
        }
        holding.colour += static_cast<ColourId>(head >> 2U);
        holding.count = (head & count_follows) != 0 ? static_cast<Count>(get_number(in)) : 1;
        consume(holding);
    }
    return in;
}

const Byte* bytes_of(Record record) {
    return reinterpret_cast<const Byte*>(record);
}

std::size_t words_until(Record record, const Byte* end) {
    return (static_cast<std::size_t>(end - bytes_of(record)) + sizeof(Word) - 1) / sizeof(Word);
}

} // namespace

Codec::Codec(Layout layout, const Holdings& initial_marking)
    : layout_(std::move(layout)),
      fixed_length_(layout_.word_count() <= widest_raw_marking && !layout_.has_sparse_places()
                        ? layout_.word_count()
                        : 0),
      room_for_words_(layout_.word_count() + layout_.word_count() / 4 + 4) {
    PackedMarking packed;
    layout_.pack(initial_marking, packed);
    baseline_ = std::move(packed.words);
}

std::size_t Codec::squeeze(std::span<const Word> words, const Holdings& sparse,
                           Word* record) const {
    Byte* end = squeezer_.squeeze(words, baseline_.data(), reinterpret_cast<Byte*>(record));
    if (layout_.has_sparse_places()) {
        end = put_holdings(end, sparse);
    }
    std::memset(end, 0, sizeof(Word));
    return words_until(record, end);
}

std::size_t Codec::decode(Record record, PackedMarking& marking) const {
    marking.words.resize(baseline_.size());
    marking.sparse.clear();
    if (fixed_length_ > 0) {
        marking.words.front() = record[0];
        marking.words.back() = record[fixed_length_ - 1];
        return fixed_length_;
    }
    const Byte* end = squeezer_.unsqueeze(bytes_of(record), baseline_.data(), marking.words);
    if (layout_.has_sparse_places()) {
        end = get_holdings(end, [&](const Holding& holding) { marking.sparse.push_back(holding); });
    }
    return words_until(record, end);
}

std::size_t Codec::length(Record record) const {
    if (fixed_length_ > 0) {
        return fixed_length_;
    }
    const Byte* end = squeezer_.skip(bytes_of(record), baseline_.size());
    if (layout_.has_sparse_places()) {
        end = get_holdings(end, [](const Holding& /*holding*/) {});
    }
    return words_until(record, end);
}

Recoder::Recoder(const Codec& from, const Codec& to) : from_(&from), to_(&to) {
    const Layout& old_layout = from.layout();
    if (!std::ranges::equal(old_layout.forms(), to.layout().forms(), {}, &PlaceForm::sparse,
                            &PlaceForm::sparse)) {
        return;
    }
    moves_.resize(64 * old_layout.word_count());
    for (std::size_t word = 0; word < old_layout.word_count(); ++word) {
        plan_moves(word);
    }
}

void Recoder::plan_moves(std::size_t word) {
    const std::span<Move> moves = std::span(moves_).subspan(64 * word, 64);
    std::map<std::pair<std::uint32_t, int>, Word> masks;
    for (int bit = 0; bit < 64; ++bit) {
        const auto& [mask, place, colour] = from_->layout().owner(word, bit);
        if (mask != 0) {
            const auto [new_word, shift] = to_->layout().field(place, colour);
            moves[bit] = {0, new_word, static_cast<int>(shift) - std::countr_zero(mask)};
            masks[{new_word, moves[bit].rotation}] |= mask;
        }
    }
    for (Move& move : moves) {
        move.mask = masks[{move.word, move.rotation}];
    }
}

std::span<const Word> Recoder::recode(Record record) {
    from_->decode(record, old_marking_);
    if (moves_.empty()) {
        to_->layout().pack(from_->layout().unpack(old_marking_), new_marking_);
    } else {
        new_marking_.words.assign(to_->layout().word_count(), 0);
        new_marking_.sparse.swap(old_marking_.sparse);
        for (std::size_t word = 0; word < old_marking_.words.size(); ++word) {
            for (Word rest = old_marking_.words[word]; rest != 0;) {
                const Move& move = moves_[64 * word + std::countr_zero(rest)];
                new_marking_.words[move.word] |= std::rotl(rest & move.mask, move.rotation);
                rest &= ~move.mask;
            }
        }
    }
    record_.resize(std::max(record_.size(), to_->room_for(new_marking_.sparse)));
    return {record_.data(), to_->encode(new_marking_.words, new_marking_.sparse, record_.data())};
}

} // namespace tinct
