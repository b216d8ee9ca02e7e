#pragma once

#include "cpn/net/marking.hpp"
#include "statespace/store/numbering.hpp"

#include <map>
#include <span>

namespace tinct {

/// Markings that differ little from each other. Each is a trie from the numbers of tokens to their
/// counts, and equal subtries are stored once (hash consing). So equal markings have equal ids,
/// exactly, and a change costs only the paths to the tokens that it touches.
class MarkingTrie {
public:
    using Id = std::uint32_t;
    static constexpr Id empty = 0;

    /// A `Change` with a number for its place and colour.
    struct Delta {
        std::uint32_t token;
        std::int64_t count;
    };
    /// Each token once.
    using Deltas = std::vector<Delta>;

    MarkingTrie() { nodes_.add({}); }

    /// All ids are below this.
    std::size_t id_bound() const { return nodes_.size(); }

    Deltas deltas_of(const std::vector<Change>& changes);
    /// Whether every count would stay between zero and `max_count`.
    bool can_apply(Id marking, const Deltas& deltas) const;
    Id apply(Id marking, const Deltas& deltas);

    std::optional<Id> find(const Marking& marking) const;
    /// In no particular order.
    std::vector<Change> difference(Id from, Id to) const;

private:
    /// A node holds the count of its token 0, and then its children. Token n lies in the child
    /// (n - 1) % fan_out, as its token (n - 1) / fan_out. So no depth is fixed in advance.
    static constexpr std::uint32_t fan_out = 7;
    using Node = Numbering<1 + fan_out>::Row;

    static std::size_t slot_of(std::uint32_t token) {
        return token == 0 ? 0 : 1 + (token - 1) % fan_out;
    }
    static std::uint32_t within_child(std::uint32_t token) { return (token - 1) / fan_out; }

    Count count(Id marking, std::uint32_t token) const;
    template <typename IdOfNode>
    Id rebuild(Id id, std::span<Delta> deltas, const IdOfNode& id_of) const;
    void add_differences(Id from, Id to, std::uint64_t first_token, std::uint64_t stride,
                         std::vector<Change>& changes) const;

    Numbering<1 + fan_out> nodes_;
    std::vector<std::pair<PlaceId, Value>> tokens_;
    std::map<std::pair<PlaceId, std::uint64_t>, std::uint32_t> token_numbers_;
    Deltas scratch_;
};

/// One marking of a trie in canonical form. To go to another costs what the two differ in.
class MarkingCursor {
public:
    explicit MarkingCursor(const MarkingTrie& trie) : trie_(&trie) {}

    /// Valid until the next call.
    const Marking& at(MarkingTrie::Id id) {
        for (const Change& change : trie_->difference(id_, id)) {
            marking_.apply(change);
        }
        id_ = id;
        return marking_;
    }

private:
    const MarkingTrie* trie_;
    MarkingTrie::Id id_ = MarkingTrie::empty;
    Marking marking_;
};

} // namespace tinct
