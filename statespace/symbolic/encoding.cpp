#include "statespace/symbolic/encoding.hpp"

#include "cpn/text/wording.hpp"

namespace tinct {

Encoding::Encoding(const PtMarking& initial_marking, VariableOrder order)
    : initial_marking_(initial_marking), levels_(1), level_of_(initial_marking.size()) {
    if (order.size() > most_levels) {
        throw Inapplicable{"its diagram would have more than " + counted(most_levels, "level")};
    }
    for (std::vector<PlaceId>& places : order) {
        for (const PlaceId place : places) {
            level_of_[place] = top() + 1;
        }
        levels_.push_back({std::move(places)});
    }
    path_of(initial_marking);
}

DiagramPath Encoding::path_of(const PtMarking& marking) {
    DiagramPath path(levels_.size());
    for (LevelId level = 1; level <= top(); ++level) {
        std::vector<PtArc> tokens;
        for (const PlaceId place : levels_[level].places) {
            if (marking[place] > 0) {
                tokens.push_back({place, marking[place]});
            }
        }
        path[level] = state_with(level, merged(std::move(tokens)));
    }
    return path;
}

LocalState Encoding::state_with(LevelId level, LocalTokens tokens) {
    Variable& variable = levels_[level];
    const auto next = static_cast<LocalState>(variable.tokens.size());
    const auto [entry, is_new] = variable.states.emplace(std::move(tokens), next);
    if (is_new) {
        variable.tokens.push_back(&entry->first);
    }
    if (variable.tokens.size() > Forest::most_edges) {
        throw Inapplicable{"a place can hold more than " + grouped(Forest::most_edges) +
                           " different numbers of tokens, and may be unbounded"};
    }
    return entry->second;
}

void Encoding::write(LevelId level, LocalState state, PtMarking& marking) const {
    for (const PlaceId place : levels_[level].places) {
        marking[place] = 0;
    }
    for (const auto& [place, count] : tokens(level, state)) {
        marking[place] = count;
    }
}

} // namespace tinct
