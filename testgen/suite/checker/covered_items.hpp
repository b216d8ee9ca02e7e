#pragma once

#include "testgen/criteria/built_in.hpp"
#include "testgen/suite/checker/test_checker.hpp"

namespace tinct {

/// The items of one criterion that some checked tests cover. It needs no graph: an item is a key
/// with those of the checker's markings that its scope asks for.
class CoveredItems {
public:
    using MarkingId = TestChecker::MarkingId;

    CoveredItems(const Criterion& criterion, TestChecker& checker);

    void add_test(const std::vector<TestChecker::MoveId>& moves);

    std::size_t count() const { return items_.size(); }
    /// For a key of a step, or with `from` equal to `to` of a state.
    bool contains(const Criterion::Key& key, MarkingId from, MarkingId to) const;

private:
    using KeyNumbers = std::vector<std::uint32_t>;
    using Item = Numbering<3>::Row;

    void add_state(MarkingId marking);
    void add_move(const TestChecker::Move& move);
    KeyNumbers keys_of(const Criterion::Step& step);
    KeyNumbers numbers_of(const Criterion::Keys& keys);
    void cover(const KeyNumbers& keys, MarkingId from, MarkingId to);
    Item item_for(std::uint32_t key, MarkingId from, MarkingId to) const;

    const Criterion& criterion_;
    TestChecker& checker_;
    Evaluator evaluator_;
    MarkingCursor before_;
    MarkingCursor after_;
    std::vector<bool> seen_moves_;
    std::vector<bool> seen_markings_;
    std::unordered_map<Criterion::Key, std::uint32_t, CriterionKeyHash> key_numbers_;
    /// By step of the part, where they do not depend on the markings.
    std::unordered_map<std::uint32_t, KeyNumbers> keys_of_steps_;
    Numbering<3> items_;
};

} // namespace tinct
