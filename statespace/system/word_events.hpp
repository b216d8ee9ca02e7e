#pragma once

#include "statespace/store/layout.hpp"
#include "statespace/store/slice.hpp"

#include <algorithm>

namespace tinct {

/// Turns what events take and give into operations on the words of one layout, and runs those.
class WordEvents {
public:
    /// Tokens that must be present.
    struct Need {
        Slice words;
        Slice sparse;
    };

    /// The difference that an event makes.
    struct Effect {
        Slice words;
        Slice sparse;
    };

    explicit WordEvents(const Layout& layout) : layout_(&layout) {}

    Need compile_need(const Holdings& taken);
    /// Every given holding must fit the layout.
    Effect compile_effect(const Holdings& taken, const Holdings& given);

    bool is_met(const Need& need, const PackedMarking& marking) const {
        for (const auto& [word, taken, boundaries] : need.words.of(tests_)) {
            const Word held = marking.words[word];
            if (((held ^ taken ^ (held - taken)) & boundaries) != 0) {
                return false;
            }
        }
        return need.sparse.empty() || holds_sparse(need, marking.sparse);
    }

    /// Changes the words in place. Fails when a field overflows; `undo` must follow either way.
    bool apply(const Effect& effect, Word* words) const {
        Word overflow = 0;
        for (const auto& [word, taken, given, boundaries] : effect.words.of(changes_)) {
            const Word left = words[word] - taken;
            words[word] = left + given;
            overflow |= (left ^ given ^ words[word]) & boundaries;
        }
        return overflow == 0;
    }

    void undo(const Effect& effect, Word* words) const {
        for (const WordChange& change : effect.words.of(changes_)) {
            words[change.word] += change.taken - change.given;
        }
    }

    /// Fails when a count passes `max_count`.
    bool apply_sparse(const Effect& effect, const Holdings& before, Holdings& after) const;

private:
    struct WordTest {
        std::uint32_t word;
        Word taken;
        Word boundaries;
    };

    struct WordChange {
        std::uint32_t word;
        Word taken;
        Word given;
        Word boundaries;
    };

    struct SparseChange {
        Holding holding;
        std::int64_t difference;
    };

    bool holds_sparse(const Need& need, const Holdings& sparse) const;
    void add_change(const Holding& holding, std::int64_t difference, std::uint32_t first_change);

    const Layout* layout_;
    std::vector<WordTest> tests_;
    Holdings sparse_tests_;
    std::vector<WordChange> changes_;
    std::vector<SparseChange> sparse_changes_;
};

} // namespace tinct
