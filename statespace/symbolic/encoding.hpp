#pragma once

#include "cpn/net/pt_net.hpp"
#include "statespace/symbolic/forest.hpp"

#include <deque>
#include <map>

namespace tinct {

/// The places of each level, from the bottom up.
using VariableOrder = std::vector<std::vector<PlaceId>>;

/// The marked places of one level, in order, with their counts.
using LocalTokens = std::vector<PtArc>;

/// Says which marking a path of a diagram stands for. Local states are numbered as they turn up,
/// so no bound need be known. A place that is on no level keeps its initial tokens.
class Encoding {
public:
    static constexpr LocalState initial = 0;
    /// The operations recurse through all levels, and must fit on the stack of a worker.
    static constexpr std::size_t most_levels = 8000;

    /// Throws `Inapplicable` if there are too many levels.
    Encoding(const PtMarking& initial_marking, VariableOrder order);

    LevelId top() const { return static_cast<LevelId>(levels_.size() - 1); }
    /// Zero if it is on none.
    LevelId level_of(PlaceId place) const { return level_of_[place]; }
    const PtMarking& initial_marking() const { return initial_marking_; }

    const LocalTokens& tokens(LevelId level, LocalState state) const {
        return *levels_[level].tokens[state];
    }
    std::size_t state_count(LevelId level) const { return levels_[level].tokens.size(); }
    /// Throws `Inapplicable` if the level gets too many.
    LocalState state_with(LevelId level, LocalTokens tokens);

    /// Of a reachable marking.
    DiagramPath path_of(const PtMarking& marking);
    /// Sets the places of that level.
    void write(LevelId level, LocalState state, PtMarking& marking) const;

private:
    struct Variable {
        std::vector<PlaceId> places;
        std::map<LocalTokens, LocalState> states = {};
        /// By state, its key in that map.
        std::vector<const LocalTokens*> tokens = {};
    };

    PtMarking initial_marking_;
    std::deque<Variable> levels_;
    std::vector<LevelId> level_of_;
};

} // namespace tinct
