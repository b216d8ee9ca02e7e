#include "statespace/symbolic/counting.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <set>

namespace tinct {

class Counter::Sums {
public:
    Sums(const Fusion& fusion, Saturation& saturation)
        : fusion_(fusion), saturation_(saturation), encoding_(saturation.encoding()),
          relations_(saturation.relations()), forest_(saturation.forest()), selector_(saturation),
          always_(relations_.add(std::vector<PtTransition>(1))) {
        if (!fusion.needs.empty()) {
            needs_ = relations_.add(fusion.needs);
        }
        if (!fusion.non_dead_needs.empty()) {
            non_dead_needs_ = relations_.add(fusion.non_dead_needs);
        }
    }

    ExactCount count(Effort& effort) {
        const NodeId all = saturation_.reachable(effort);
        const LevelId top = encoding_.top();
        const NodeId dead =
            non_dead_needs_ ? selector_.where_disabled(*non_dead_needs_, all, top, effort) : all;
        return {enablings(always_, all, top, effort).str(),
                needs_ ? enablings(*needs_, all, top, effort).str() : "0",
                paths(dead, effort).str()};
    }

    /// Each group that has one of the places can put all its tokens there, and each that has
    /// another member can put none.
    TokenRange bounds_of(IdRange places) {
        Members members;
        std::uint64_t constant = 0;
        LevelId highest = 0;
        LevelId lowest = encoding_.top() + 1;
        for (const PlaceId place : places) {
            const PlaceId group = fusion_.group_of[place];
            if (const LevelId level = encoding_.level_of(group); level > 0) {
                ++members[group];
                highest = std::max(highest, level);
                lowest = std::min(lowest, level);
            } else {
                constant += fusion_.net.initial[group];
            }
        }
        std::unordered_map<NodeId, TokenRange> known;
        TokenRange range{UINT64_MAX, 0};
        for (const NodeId node : nodes_at(highest)) {
            range = hull(range, range_from(node, highest, lowest, members, known));
        }
        return {constant + range.least, constant + range.greatest};
    }

private:
    using Number = boost::multiprecision::cpp_int;
    /// By group, how many of its members count.
    using Members = std::map<PlaceId, std::uint32_t>;

    static std::size_t cost_of(const Number& number) { return 4 + number.backend().size() / 4; }

    /// Turning a number into digits takes quadratic time, and cannot be interrupted.
    static void require_printable(const Number& number) {
        constexpr std::size_t most_words = 5200;
        checkpoint();
        if (number.backend().size() > most_words) {
            throw Inapplicable{"the count has more than 100,000 digits"};
        }
    }

    /// The ways to spread so many tokens over so many places.
    const Number& spreads(std::uint32_t places, Count tokens) {
        const auto [entry, is_new] = spreads_.emplace(std::pair(places, tokens), 1);
        const std::uint64_t slots = std::uint64_t{tokens} + places - 1;
        for (std::uint64_t chosen = 1; is_new && chosen <= std::min(tokens, places - 1); ++chosen) {
            entry->second = entry->second * (slots + 1 - chosen) / chosen;
            require_printable(entry->second);
        }
        return entry->second;
    }

    /// Adds the number once for each way to spread the local tokens so that the part is enabled.
    [[gnu::noinline]] void add_spread(Number number, const LocalTokens& tokens, PartId part,
                                      Number& sum, Effort& effort) {
        effort.spend(cost_of(number));
        for (const auto& [group, count] : tokens) {
            if (fusion_.sizes[group] > 1) {
                number *= spreads(fusion_.sizes[group],
                                  count - weight_on(relations_.part(part).inputs, group));
            }
        }
        sum += number;
        require_printable(sum);
    }

    /// The pairs of a marking of the original and a transition of the relation that it enables.
    const Number& enablings(RelationId relation, NodeId node, LevelId level, Effort& effort) {
        if (const std::optional<std::uint32_t> known = enablings_.find({relation, node})) {
            return numbers_[*known];
        }
        Number sum = 0;
        if (relations_.level(relation) == 0 && (level == 0 || relation != always_)) {
            sum = level == 0 ? 1 : enablings(always_, node, level, effort);
            sum *= relations_.multiplicity(relation);
        } else {
            for (const DiagramEdge& edge : forest_.edges(node)) {
                add_enablings(relation, edge, level, sum, effort);
            }
        }
        enablings_.add({relation, node}, static_cast<std::uint32_t>(numbers_.size()));
        return numbers_.emplace_back(std::move(sum));
    }

    void add_enablings(RelationId relation, DiagramEdge edge, LevelId level, Number& sum,
                       Effort& effort) {
        const LocalTokens& tokens = encoding_.tokens(level, edge.state);
        if (relations_.level(relation) < level) {
            return add_spread(enablings(relation, edge.child, level - 1, effort), tokens,
                              Relations::no_arcs, sum, effort);
        }
        for (const Relations::Move& move : relations_.moves(relation, edge.state, effort)) {
            add_spread(enablings(move.rest, edge.child, level - 1, effort), tokens, move.part, sum,
                       effort);
        }
    }

    const Number& paths(NodeId node, Effort& effort) {
        if (const auto known = paths_.find(node); known != paths_.end()) {
            return known->second;
        }
        Number sum = 0;
        for (const DiagramEdge& edge : forest_.edges(node)) {
            sum += paths(edge.child, effort);
            effort.spend(cost_of(sum));
        }
        return paths_[node] = std::move(sum);
    }

    const std::set<NodeId>& nodes_at(LevelId level) {
        if (layers_.empty()) {
            layers_.resize(encoding_.top() + 1);
            layers_.back() = {saturation_.start(encoding_.top())};
            for (LevelId upper = encoding_.top(); upper > 0; --upper) {
                for (const NodeId node : layers_[upper]) {
                    checkpoint();
                    for (const DiagramEdge& edge : forest_.edges(node)) {
                        layers_[upper - 1].insert(edge.child);
                    }
                }
            }
        }
        return layers_[level];
    }

    static TokenRange hull(TokenRange one, TokenRange other) {
        return {std::min(one.least, other.least), std::max(one.greatest, other.greatest)};
    }

    TokenRange range_from(NodeId node, LevelId level, LevelId lowest, const Members& members,
                          std::unordered_map<NodeId, TokenRange>& known) const {
        if (level < lowest) {
            return {};
        }
        if (const auto found = known.find(node); found != known.end()) {
            return found->second;
        }
        checkpoint();
        TokenRange range{UINT64_MAX, 0};
        for (const DiagramEdge& edge : forest_.edges(node)) {
            TokenRange own = range_from(edge.child, level - 1, lowest, members, known);
            for (const auto& [group, count] : encoding_.tokens(level, edge.state)) {
                if (const auto found = members.find(group); found != members.end()) {
                    own.greatest += count;
                    own.least += found->second == fusion_.sizes[group] ? count : 0;
                }
            }
            range = hull(range, own);
        }
        return known[node] = range;
    }

    const Fusion& fusion_;
    Saturation& saturation_;
    const Encoding& encoding_;
    Relations& relations_;
    const Forest& forest_;
    Selector selector_;
    /// One transition that needs nothing, and so has as many enablings as there are markings.
    RelationId always_;
    std::optional<RelationId> needs_;
    std::optional<RelationId> non_dead_needs_;
    /// Gives positions in `numbers_`.
    OperationCache<2> enablings_;
    std::deque<Number> numbers_;
    std::unordered_map<NodeId, Number> paths_{{empty_set, 0}, {leaf, 1}};
    std::map<std::pair<std::uint32_t, Count>, Number> spreads_;
    /// By level.
    std::vector<std::set<NodeId>> layers_;
};

Counter::Counter(const Fusion& fusion, Saturation& saturation)
    : sums_(std::make_unique<Sums>(fusion, saturation)) {}

Counter::~Counter() = default;

ExactCount Counter::count(Effort& effort) {
    return sums_->count(effort);
}

TokenRange Counter::bounds_of(IdRange places) {
    return sums_->bounds_of(places);
}

} // namespace tinct
