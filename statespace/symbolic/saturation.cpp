#include "statespace/symbolic/saturation.hpp"

#include <unordered_map>

namespace tinct {
namespace {

/// Rounded, and possibly infinite.
double paths_from(NodeId node, const Forest& forest, std::unordered_map<NodeId, double>& known) {
    if (node == empty_set || node == leaf) {
        return node == leaf ? 1 : 0;
    }
    if (const auto found = known.find(node); found != known.end()) {
        return found->second;
    }
    checkpoint();
    // Beyond this the figure is a lower bound, which is all that is asked for.
    constexpr std::size_t most_nodes = 100'000;
    double paths = 0;
    for (const DiagramEdge& edge : forest.edges(node)) {
        paths += known.size() < most_nodes ? paths_from(edge.child, forest, known) : 1;
    }
    return known[node] = paths;
}

} // namespace

Saturation::Saturation(const PtNet& net, VariableOrder order)
    : encoding_(net.initial, std::move(order)),
      transitions_(relations_.add_by_top(net.transitions)), drafts_(encoding_.top() + 1) {}

NodeId Saturation::reachable(Effort& effort) {
    while (starts_.size() <= encoding_.top()) {
        const auto level = static_cast<LevelId>(starts_.size());
        if (!std::exchange(is_start_begun_, true)) {
            begin(level, nullptr);
            add_child(level, Encoding::initial, starts_.back(), effort);
        }
        saturate(level, effort);
        starts_.push_back(finish(level));
        is_start_begun_ = false;
    }
    return starts_.back();
}

double Saturation::markings_so_far() const {
    std::unordered_map<NodeId, double> known;
    if (!is_start_begun_) {
        return paths_from(starts_.back(), forest_, known);
    }
    double markings = 0;
    for (const NodeId child : drafts_[starts_.size()].children) {
        markings += paths_from(child, forest_, known);
    }
    return markings;
}

std::vector<Saturation::Firing> Saturation::history_of_image(RelationId relation, NodeId node,
                                                             LevelId level, Effort& effort) {
    std::vector<Firing> history;
    begin(level, &history);
    add_image(relation, node, level, effort);
    saturate(level, effort);
    return history;
}

std::vector<Saturation::Firing> Saturation::history_of_start(LevelId level, Effort& effort) {
    std::vector<Firing> history;
    begin(level, &history);
    add_child(level, Encoding::initial, starts_[level - 1], effort);
    saturate(level, effort);
    return history;
}

/// What the relation leads to from a saturated node, saturated in its turn.
NodeId Saturation::image(RelationId relation, NodeId node, LevelId level, Effort& effort) {
    constexpr std::size_t cost_of_look_up = 4;
    if (relations_.level(relation) == 0) {
        return node;
    }
    effort.spend(cost_of_look_up);
    if (const std::optional<NodeId> known = images_.find({relation, node})) {
        return *known;
    }
    effort.spend(3 * cost_of_look_up);
    begin(level, nullptr);
    add_image(relation, node, level, effort);
    saturate(level, effort);
    const NodeId result = finish(level);
    images_.add({relation, node}, result);
    return result;
}

void Saturation::begin(LevelId level, std::vector<Firing>* history) {
    Draft& draft = drafts_[level];
    for (const LocalState state : draft.states) {
        draft.children[state] = empty_set;
        draft.is_pending[state] = 0;
    }
    draft.states.clear();
    draft.pending.clear();
    draft.next_pending = 0;
    draft.history = history;
}

void Saturation::add_image(RelationId relation, NodeId node, LevelId level, Effort& effort) {
    for (const DiagramEdge& edge : forest_.edges(node)) {
        if (relations_.level(relation) == level) {
            fire_from(edge, relation, level, false, effort);
            continue;
        }
        const NodeId child = image(relation, edge.child, level - 1, effort);
        std::vector<Firing>* history = drafts_[level].history;
        if (child != empty_set && add_child(level, edge.state, child, effort) &&
            history != nullptr) {
            history->push_back(
                {edge.state, edge.child, Relations::no_arcs, relation, edge.state, child, false});
        }
    }
}

void Saturation::fire_from(DiagramEdge edge, RelationId relation, LevelId level, bool begins,
                           Effort& effort) {
    effort.spend(1);
    for (Relations::Move& move : relations_.moves(relation, edge.state, effort)) {
        const NodeId child = image(move.rest, edge.child, level - 1, effort);
        if (child == empty_set) {
            continue;
        }
        const LocalState target = relations_.target_of(move, level, edge.state);
        std::vector<Firing>* history = drafts_[level].history;
        if (add_child(level, target, child, effort) && history != nullptr) {
            history->push_back(
                {edge.state, edge.child, move.part, move.rest, target, child, begins});
        }
    }
}

/// Tells whether the draft has grown. A union of saturated nodes is saturated.
bool Saturation::add_child(LevelId level, LocalState state, NodeId child, Effort& effort) {
    Draft& draft = drafts_[level];
    if (state >= draft.children.size()) {
        draft.children.resize(encoding_.state_count(level));
        draft.is_pending.resize(draft.children.size());
    }
    const NodeId before = draft.children[state];
    const NodeId after = forest_.unite(before, child, effort);
    if (after == before) {
        return false;
    }
    draft.children[state] = after;
    if (before == empty_set) {
        draft.states.push_back(state);
    }
    if (std::exchange(draft.is_pending[state], 1) == 0) {
        draft.pending.push_back(state);
    }
    return true;
}

void Saturation::saturate(LevelId level, Effort& effort) {
    if (!transitions_[level]) {
        return;
    }
    Draft& draft = drafts_[level];
    // A state counts as done only afterwards, so that a pause loses none.
    for (; draft.next_pending < draft.pending.size(); ++draft.next_pending) {
        const LocalState state = draft.pending[draft.next_pending];
        draft.is_pending[state] = 0;
        fire_from({state, draft.children[state]}, *transitions_[level], level, true, effort);
    }
}

NodeId Saturation::finish(LevelId level) {
    Draft& draft = drafts_[level];
    std::ranges::sort(draft.states);
    edges_.clear();
    for (const LocalState state : draft.states) {
        edges_.push_back({state, draft.children[state]});
    }
    return forest_.node_with(edges_);
}

} // namespace tinct
