#include "statespace/symbolic/relations.hpp"

namespace tinct {

RelationId Relations::add(std::span<const PtTransition> transitions) {
    std::vector<Sequence> sequences;
    for (const PtTransition& transition : transitions) {
        sequences.push_back(sequence_of(transition));
    }
    std::ranges::sort(sequences, std::greater<>());
    return trie_of(sequences, 0);
}

Relations::ByTop Relations::add_by_top(std::span<const PtTransition> transitions) {
    std::map<LevelId, std::vector<PtTransition>> by_top;
    for (const PtTransition& transition : transitions) {
        if (changed_places(transition).empty()) {
            continue;
        }
        LevelId top = 0;
        for (const PlaceId place : touched_places(transition)) {
            top = std::max(top, encoding_->level_of(place));
        }
        by_top[top].push_back(transition);
    }
    ByTop relations(encoding_->top() + 1);
    for (const auto& [top, with_that_top] : by_top) {
        relations[top] = add(with_that_top);
    }
    return relations;
}

std::vector<PartId> Relations::parts_of(const PtTransition& transition) {
    std::vector<PartId> parts;
    for (const auto& [level, part] : sequence_of(transition)) {
        if (part != no_arcs) {
            parts.push_back(part);
        }
    }
    return parts;
}

Relations::Sequence Relations::sequence_of(const PtTransition& transition) {
    checkpoint();
    std::map<LevelId, PtTransition, std::greater<>> by_level;
    for (const auto arcs :
         {&PtTransition::inputs, &PtTransition::outputs, &PtTransition::inhibitors}) {
        for (const PtArc& arc : transition.*arcs) {
            (by_level[encoding_->level_of(arc.place)].*arcs).push_back(arc);
        }
    }
    for (const PlaceId place : transition.resets) {
        by_level[encoding_->level_of(place)].resets.push_back(place);
    }
    Sequence sequence;
    for (const auto& [level, part] : by_level) {
        const auto [entry, is_new] = part_ids_.emplace(part, static_cast<PartId>(parts_.size()));
        if (is_new) {
            parts_.push_back(part);
        }
        sequence.emplace_back(level, entry->second);
    }
    sequence.emplace_back(0, no_arcs);
    return sequence;
}

/// The sequences are in falling order, and agree before this depth.
RelationId Relations::trie_of(std::span<const Sequence> sequences, std::size_t depth) {
    checkpoint();
    const LevelId level = sequences.front()[depth].first;
    if (level == 0) {
        return node_with(0, sequences.size(), {});
    }
    std::vector<Branch> branches;
    while (!sequences.empty() && sequences.front()[depth].first == level) {
        const PartId part = sequences.front()[depth].second;
        std::size_t alike = 1;
        while (alike < sequences.size() && sequences[alike][depth].second == part) {
            ++alike;
        }
        branches.emplace_back(part, trie_of(sequences.first(alike), depth + 1));
        sequences = sequences.subspan(alike);
    }
    if (!sequences.empty()) {
        branches.emplace_back(no_arcs, trie_of(sequences, depth));
    }
    std::ranges::sort(branches);
    return node_with(level, 0, std::move(branches));
}

RelationId Relations::node_with(LevelId level, std::size_t multiplicity,
                                std::vector<Branch> branches) {
    const auto [entry, is_new] = node_ids_.emplace(std::pair(multiplicity, branches),
                                                   static_cast<RelationId>(nodes_.size()));
    if (is_new) {
        nodes_.push_back({level, multiplicity, std::move(branches)});
    }
    return entry->second;
}

void Relations::find_moves(Node& node, LocalState state, Effort& effort) {
    effort.spend(node.branches.size());
    const LocalTokens& tokens = encoding_->tokens(node.level, state);
    const auto is_reached = [&](const PtArc& arc) {
        return weight_on(tokens, arc.place) >= arc.weight;
    };
    const auto begin = static_cast<std::uint32_t>(node.moves.size());
    for (const auto& [part, rest] : node.branches) {
        if (std::ranges::all_of(parts_[part].inputs, is_reached) &&
            std::ranges::none_of(parts_[part].inhibitors, is_reached)) {
            node.moves.push_back({part, rest});
        }
    }
    node.moves_from.resize(std::max<std::size_t>(node.moves_from.size(), state + 1),
                           {0, UINT32_MAX});
    node.moves_from[state] = {begin, static_cast<std::uint32_t>(node.moves.size())};
}

LocalState Relations::after(PartId part, LevelId level, LocalState source) {
    if (part == no_arcs) {
        return source;
    }
    const PtTransition& arcs = parts_[part];
    LocalTokens tokens = encoding_->tokens(level, source);
    for (auto& [place, count] : tokens) {
        const bool is_reset = std::ranges::binary_search(arcs.resets, place);
        count = is_reset ? 0 : count - weight_on(arcs.inputs, place);
    }
    tokens.insert(tokens.end(), arcs.outputs.begin(), arcs.outputs.end());
    return encoding_->state_with(level, merged(std::move(tokens)));
}

} // namespace tinct
