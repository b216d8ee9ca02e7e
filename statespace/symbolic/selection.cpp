#include "statespace/symbolic/selection.hpp"

namespace tinct {
namespace {

/// Selects the markings in which a weighted sum is at most a bound.
class Inequality {
public:
    Inequality(const PtCondition& condition, const Encoding& encoding, Forest& forest)
        : encoding_(encoding), forest_(forest), bound_(condition.bound) {
        for (const auto& [place, factor] : condition.sum) {
            if (const LevelId level = encoding.level_of(place); level == 0) {
                bound_ -= factor * encoding.initial_marking()[place];
            } else {
                factors_[place] = factor;
                lowest_ = std::min(lowest_, level);
            }
        }
    }

    NodeId select(NodeId set, Effort& effort) {
        return at_most(bound_, set, encoding_.top(), effort);
    }

    /// By how much the sum exceeds the bound, at most.
    std::int64_t greatest_excess(NodeId set, Effort& effort) {
        return range_of(set, encoding_.top(), effort).greatest - bound_;
    }

private:
    static constexpr std::size_t cost_of_node = 20;

    struct Range {
        std::int64_t least;
        std::int64_t greatest;
    };

    std::int64_t value_of(LevelId level, LocalState state) const {
        std::int64_t value = 0;
        for (const auto& [place, count] : encoding_.tokens(level, state)) {
            const auto factor = factors_.find(place);
            value += factor != factors_.end() ? factor->second * count : 0;
        }
        return value;
    }

    Range range_of(NodeId node, LevelId level, Effort& effort) {
        if (level < lowest_) {
            return {0, 0};
        }
        if (const auto known = ranges_.find(node); known != ranges_.end()) {
            return known->second;
        }
        effort.spend(cost_of_node + 3 * forest_.edges(node).size());
        Range range{INT64_MAX, INT64_MIN};
        for (const DiagramEdge& edge : forest_.edges(node)) {
            const std::int64_t own = value_of(level, edge.state);
            const Range below = range_of(edge.child, level - 1, effort);
            range = {std::min(range.least, own + below.least),
                     std::max(range.greatest, own + below.greatest)};
        }
        return ranges_[node] = range;
    }

    NodeId at_most(std::int64_t bound, NodeId node, LevelId level, Effort& effort) {
        const Range range = range_of(node, level, effort);
        if (bound < range.least || bound >= range.greatest) {
            return bound < range.least ? empty_set : node;
        }
        if (const auto known = selected_.find({node, bound}); known != selected_.end()) {
            return known->second;
        }
        effort.spend(cost_of_node * (1 + forest_.edges(node).size()));
        const NodeId selected = forest_.map_children(node, [&](const DiagramEdge& edge) {
            return at_most(bound - value_of(level, edge.state), edge.child, level - 1, effort);
        });
        return selected_[{node, bound}] = selected;
    }

    const Encoding& encoding_;
    Forest& forest_;
    std::int64_t bound_;
    std::unordered_map<PlaceId, std::int64_t> factors_;
    LevelId lowest_ = UINT32_MAX;
    std::unordered_map<NodeId, Range> ranges_;
    std::map<std::pair<NodeId, std::int64_t>, NodeId> selected_;
};

/// The levels whose places a condition reads.
struct ReadLevels {
    ReadLevels(const PtCondition& condition, const Encoding& encoding) : has(encoding.top() + 1) {
        std::vector<bool> is_place_read(encoding.initial_marking().size());
        mark_read_places(condition, is_place_read);
        for (PlaceId place = 0; place < is_place_read.size(); ++place) {
            if (is_place_read[place] && encoding.level_of(place) > 0) {
                has[encoding.level_of(place)] = true;
                lowest = std::min(lowest, encoding.level_of(place));
            }
        }
    }

    std::vector<bool> has;
    LevelId lowest = UINT32_MAX;
};

/// Selects by some code, which it runs once for each content of the levels that the code reads.
class CodeSelection {
public:
    CodeSelection(const PtCondition& code, const Encoding& encoding, Forest& forest,
                  ConditionTester& tester)
        : code_(code), encoding_(encoding), forest_(forest), tester_(tester), read_(code, encoding),
          marking_(encoding.initial_marking()) {}

    NodeId select(NodeId set, Effort& effort) { return select(0, set, encoding_.top(), effort); }

private:
    /// Numbers what has been read on the way down.
    using ContentId = std::uint32_t;

    NodeId select(ContentId content, NodeId node, LevelId level, Effort& effort) {
        effort.spend(10);
        if (level < read_.lowest) {
            return holds_for(content, effort) ? node : empty_set;
        }
        if (const std::optional<NodeId> known = selected_.find({content, node})) {
            return *known;
        }
        const NodeId selected = forest_.map_children(node, [&](const DiagramEdge& edge) {
            const ContentId below = read_.has[level] ? read(content, level, edge.state) : content;
            return select(below, edge.child, level - 1, effort);
        });
        return selected_.add({content, node}, selected);
    }

    ContentId read(ContentId above, LevelId level, LocalState state) {
        encoding_.write(level, state, marking_);
        const std::optional<ContentId> known = contents_.find({above, state + 1});
        return known ? *known : contents_.add({above, state + 1}, ++last_content_);
    }

    bool holds_for(ContentId content, Effort& effort) {
        values_.resize(last_content_ + 1);
        if (!values_[content]) {
            values_[content] = tester_.run_code(code_, marking_, effort);
        }
        if (!values_[content]) {
            throw Inapplicable{"a condition fails in some reachable marking"};
        }
        return values_[content] == code_.sought;
    }

    const PtCondition& code_;
    const Encoding& encoding_;
    Forest& forest_;
    ConditionTester& tester_;
    ReadLevels read_;
    PtMarking marking_;
    OperationCache<2> contents_;
    ContentId last_content_ = 0;
    std::vector<std::optional<bool>> values_;
    OperationCache<2> selected_;
};

/// Tests a condition once for each content that the places which it reads have in a set.
class Enumeration {
public:
    Enumeration(const PtCondition& condition, const Encoding& encoding, Forest& forest,
                ConditionTester& tester)
        : condition_(condition), encoding_(encoding), forest_(forest), tester_(tester),
          read_(condition, encoding), marking_(encoding.initial_marking()),
          path_(encoding.top() + 1) {}

    std::optional<DiagramPath> find_in(NodeId set, Effort& effort) {
        return succeeds_in(set, encoding_.top(), effort) ? std::optional(path_) : std::nullopt;
    }

private:
    /// If so, the path is set from this level down.
    bool succeeds_in(NodeId node, LevelId level, Effort& effort) {
        effort.spend(2);
        if (level < read_.lowest) {
            const bool holds = tester_.holds(condition_, marking_, effort);
            for (; holds && level > 0; --level) {
                path_[level] = forest_.edges(node).front().state;
                node = forest_.edges(node).front().child;
            }
            return holds;
        }
        if (!read_.has[level]) {
            return succeeds_below(node, level, effort);
        }
        return std::ranges::any_of(forest_.edges(node), [&](const DiagramEdge& edge) {
            path_[level] = edge.state;
            encoding_.write(level, edge.state, marking_);
            return succeeds_in(edge.child, level - 1, effort);
        });
    }

    /// For a level that is not read, so that its edges need not be told apart.
    bool succeeds_below(NodeId node, LevelId level, Effort& effort) {
        NodeId any_child = empty_set;
        for (const DiagramEdge& edge : forest_.edges(node)) {
            any_child = forest_.unite(any_child, edge.child, effort);
        }
        if (!succeeds_in(any_child, level - 1, effort)) {
            return false;
        }
        path_[level] = std::ranges::find_if(forest_.edges(node), [&](const DiagramEdge& edge) {
                           return forest_.contains(edge.child, level - 1, path_);
                       })->state;
        return true;
    }

    const PtCondition& condition_;
    const Encoding& encoding_;
    Forest& forest_;
    ConditionTester& tester_;
    ReadLevels read_;
    PtMarking marking_;
    DiagramPath path_;
};

} // namespace

NodeId Selector::where_disabled(RelationId relation, NodeId node, LevelId level, Effort& effort) {
    constexpr std::size_t cost_of_look_up = 5;
    if (node == empty_set || relations_->level(relation) == 0) {
        return empty_set;
    }
    effort.spend(cost_of_look_up);
    if (const std::optional<NodeId> known = disabled_.find({relation, node})) {
        return *known;
    }
    const NodeId result = forest_->map_children(node, [&](const DiagramEdge& edge) {
        if (relations_->level(relation) < level) {
            return where_disabled(relation, edge.child, level - 1, effort);
        }
        NodeId left = edge.child;
        for (const Relations::Move& move : relations_->moves(relation, edge.state, effort)) {
            left = where_disabled(move.rest, left, level - 1, effort);
        }
        return left;
    });
    disabled_.add({relation, node}, result);
    return result;
}

std::optional<DiagramPath> Selector::find(const PtCondition& condition, NodeId set,
                                          ConditionTester& tester, Effort& effort) {
    const NodeId candidates = where_possible(condition, set, effort);
    if (candidates == empty_set) {
        return std::nullopt;
    }
    return Enumeration(condition, *encoding_, *forest_, tester).find_in(candidates, effort);
}

/// An operand sees only the markings that those before it have left undecided, as in CPN ML.
NodeId Selector::where(const PtCondition& condition, NodeId set, ConditionTester& tester,
                       Effort& effort) {
    if (set == empty_set) {
        return set;
    }
    if (const auto known = exactly_selected_.find({&condition, set});
        known != exactly_selected_.end()) {
        return known->second;
    }
    NodeId selected = condition.kind == PtCondition::Kind::And ? set : empty_set;
    if (condition.kind == PtCondition::Kind::Code) {
        selected = CodeSelection(condition, *encoding_, *forest_, tester).select(set, effort);
    } else if (condition.kind == PtCondition::Kind::AtMost) {
        selected = where_possible(condition, set, effort);
    }
    for (const PtCondition& operand : condition.operands) {
        if (condition.kind == PtCondition::Kind::And) {
            selected = where(operand, selected, tester, effort);
        } else {
            const NodeId left = forest_->subtract(set, selected, effort);
            selected = forest_->unite(selected, where(operand, left, tester, effort), effort);
        }
    }
    return exactly_selected_[{&condition, set}] = selected;
}

std::int64_t Selector::greatest(const PtSum& sum, NodeId set, Effort& effort) {
    return Inequality({PtCondition::Kind::AtMost, {}, sum}, *encoding_, *forest_)
        .greatest_excess(set, effort);
}

/// Takes all code for true.
NodeId Selector::where_possible(const PtCondition& condition, NodeId set, Effort& effort) {
    if (set == empty_set || condition.kind == PtCondition::Kind::Code) {
        return set;
    }
    if (const auto known = selected_.find({&condition, set}); known != selected_.end()) {
        return known->second;
    }
    NodeId selected = condition.kind == PtCondition::Kind::And ? set : empty_set;
    if (condition.kind == PtCondition::Kind::AtMost) {
        selected = Inequality(condition, *encoding_, *forest_).select(set, effort);
    }
    for (const PtCondition& operand : condition.operands) {
        selected = condition.kind == PtCondition::Kind::And
                       ? where_possible(operand, selected, effort)
                       : forest_->unite(selected, where_possible(operand, set, effort), effort);
    }
    return selected_[{&condition, set}] = selected;
}

} // namespace tinct
