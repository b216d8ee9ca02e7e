#include "statespace/store/marking_trie.hpp"

#include <algorithm>

namespace tinct {

MarkingTrie::Deltas MarkingTrie::deltas_of(const std::vector<Change>& changes) {
    Deltas deltas;
    for (const auto& [place, colour, count] : changes) {
        const auto [entry, is_new] = token_numbers_.try_emplace(
            {place, colour.bits()}, static_cast<std::uint32_t>(tokens_.size()));
        if (is_new) {
            tokens_.emplace_back(place, colour);
        }
        deltas.push_back({entry->second, count});
    }
    return deltas;
}

Count MarkingTrie::count(Id marking, std::uint32_t token) const {
    Id node = marking;
    for (; token != 0; token = within_child(token)) {
        node = nodes_[node][slot_of(token)];
    }
    return nodes_[node][0];
}

bool MarkingTrie::can_apply(Id marking, const Deltas& deltas) const {
    return std::ranges::all_of(deltas, [&](const Delta& delta) {
        const std::int64_t result = count(marking, delta.token) + delta.count;
        return result >= 0 && result <= max_count;
    });
}

/// Uses up the deltas.
template <typename IdOfNode>
MarkingTrie::Id MarkingTrie::rebuild(Id id, std::span<Delta> deltas, const IdOfNode& id_of) const {
    Node node = nodes_[id];
    while (!deltas.empty()) {
        const std::size_t slot = slot_of(deltas.front().token);
        const auto others = std::partition(deltas.begin(), deltas.end(), [&](const Delta& delta) {
            return slot_of(delta.token) == slot;
        });
        const std::span<Delta> in_slot(deltas.begin(), others);
        if (slot == 0) {
            node[0] = static_cast<Count>(node[0] + in_slot.front().count);
        } else {
            for (Delta& delta : in_slot) {
                delta.token = within_child(delta.token);
            }
            node[slot] = rebuild(node[slot], in_slot, id_of);
        }
        deltas = deltas.subspan(in_slot.size());
    }
    return id_of(node);
}

MarkingTrie::Id MarkingTrie::apply(Id marking, const Deltas& deltas) {
    scratch_ = deltas;
    return rebuild(marking, scratch_, [&](const Node& node) { return nodes_.add(node); });
}

std::optional<MarkingTrie::Id> MarkingTrie::find(const Marking& marking) const {
    Deltas deltas;
    for (const auto& [place, colour, count] : tinct::difference({}, marking)) {
        const auto token = token_numbers_.find({place, colour.bits()});
        if (token == token_numbers_.end()) {
            return std::nullopt;
        }
        deltas.push_back({token->second, count});
    }
    // No node has such a child, so the parent of an unknown node is unknown too.
    static constexpr Id unknown = UINT32_MAX;
    const Id id = rebuild(empty, deltas,
                          [&](const Node& node) { return nodes_.find(node).value_or(unknown); });
    return id != unknown ? std::optional(id) : std::nullopt;
}

std::vector<Change> MarkingTrie::difference(Id from, Id to) const {
    std::vector<Change> changes;
    add_differences(from, to, 0, 1, changes);
    return changes;
}

/// Token n of these two nodes is the token `first_token + n * stride` of the whole.
void MarkingTrie::add_differences(Id from, Id to, std::uint64_t first_token, std::uint64_t stride,
                                  std::vector<Change>& changes) const {
    if (from == to) {
        return;
    }
    const Node& before = nodes_[from];
    const Node& after = nodes_[to];
    if (before[0] != after[0]) {
        const auto& [place, colour] = tokens_[first_token];
        changes.push_back({place, colour, std::int64_t{after[0]} - before[0]});
    }
    for (std::size_t slot = 1; slot <= fan_out; ++slot) {
        add_differences(before[slot], after[slot], first_token + slot * stride, stride * fan_out,
                        changes);
    }
}

} // namespace tinct
