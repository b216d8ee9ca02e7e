#include "testgen/generate/graph/minimal/test_network.hpp"

#include "testgen/criteria/covered_set.hpp"

#include <algorithm>

namespace tinct {
namespace {

using Grain = TestNetwork::Grain;
using Node = Network::Node;

class NetworkBuilder {
public:
    NetworkBuilder(const Condensation& condensation, const Items& items, Grain grain)
        : condensation_(condensation), graph_(condensation.graph), items_(items), placed_(items) {
        network_.grain = grain;
        network_.nodes =
            grain == Grain::States ? graph_.state_count() : condensation.components.count;
        network_.start = entry_of(initial_state);
        inner_links_.assign(network_.nodes, none);
        for (const Items::Layer& layer : items.layers) {
            if (layer.criterion->is_scattered()) {
                for (const ItemId item : layer.ids()) {
                    placed_.cover(item);
                }
            } else if (layer.by_arc.size() > 0) {
                items_per_arc_ += layer.by_arc.has_a_list_of_several() ? 2 : 1;
            }
        }
    }

    TestNetwork build() {
        for (const StateId state : graph_.states()) {
            place_items_inside(state);
        }
        for (const StateId state : graph_.states()) {
            add_links_from(state);
        }
        add_ends();
        return std::move(network_);
    }

private:
    Node entry_of(StateId state) const {
        return network_.grain == Grain::States ? state : condensation_.component_of(state);
    }

    Node exit_of(StateId state) const {
        const std::uint32_t inner = inner_links_[entry_of(state)];
        return inner == none ? entry_of(state) : network_.links[inner].to;
    }

    bool is_link(StateId source, ArcId arc) const {
        return network_.grain == Grain::States || !condensation_.is_internal(source, arc);
    }

    std::uint32_t add_link(Node from, Node to, ArcId arc) {
        network_.links.push_back({from, to, arc == none ? 0 : 1, 0});
        network_.arcs.push_back(arc);
        network_.items.push_back(none);
        return static_cast<std::uint32_t>(network_.links.size() - 1);
    }

    void place(ItemId item, std::uint32_t link) {
        ++network_.links[link].worth;
        network_.items[link] = item;
    }

    void place_items_inside(StateId state) {
        const auto place_inside = [&](ItemId item) {
            if (placed_.cover(item)) {
                place(item, inner_link_of(state));
            }
        };
        items_.visit_state(state, place_inside);
        for (const ArcId arc : graph_.arcs_of(state)) {
            if (!is_link(state, arc)) {
                items_.visit_arc(arc, place_inside);
            } else if (graph_.target(arc) == state && placed_.open_on_arc(arc) > 0) {
                // A flow could circle on the loop with no test leading there.
                network_.links[inner_link_of(state)].worth = 1;
            }
        }
    }

    std::uint32_t inner_link_of(StateId state) {
        std::uint32_t& link = inner_links_[entry_of(state)];
        if (link == none) {
            link = add_link(entry_of(state), static_cast<Node>(network_.nodes++), none);
        }
        return link;
    }

    void add_links_from(StateId state) {
        std::vector<std::pair<StateId, ArcId>> by_target;
        for (const ArcId arc : graph_.arcs_of(state)) {
            if (is_link(state, arc)) {
                by_target.emplace_back(graph_.target(arc), arc);
            }
        }
        std::ranges::sort(by_target);
        for (std::size_t next = 0; next < by_target.size();) {
            std::vector<ArcId> parallel;
            const StateId target = by_target[next].first;
            for (; next < by_target.size() && by_target[next].first == target; ++next) {
                parallel.push_back(by_target[next].second);
            }
            add_parallel_links(exit_of(state), target == state ? exit_of(state) : entry_of(target),
                               std::move(parallel));
        }
    }

    /// Takes the arcs with the most items first, and then those that still have one to add.
    void add_parallel_links(Node from, Node to, std::vector<ArcId> parallel) {
        std::ranges::stable_sort(parallel, [&](ArcId left, ArcId right) {
            return placed_.open_on_arc(left) > placed_.open_on_arc(right);
        });
        for (const ArcId arc : parallel) {
            const bool is_first = arc == parallel.front();
            if (is_first || placed_.open_on_arc(arc) > 0) {
                const std::uint32_t link = add_link(from, to, arc);
                items_.visit_arc(arc, [&](ItemId item) {
                    if (placed_.cover(item)) {
                        place(item, link);
                    }
                });
                network_.is_exact = network_.is_exact && (is_first || items_per_arc_ == 1);
            }
        }
    }

    /// To miss a final marking costs more than any number of steps could save. Of the other endings
    /// none is better than another.
    void add_ends() {
        const Endings& endings = condensation_.endings;
        const auto penalty = static_cast<std::int64_t>(network_.nodes) + 1;
        const bool can_end_well = endings.rank(initial_state) == 0;
        std::vector<bool> is_end(network_.nodes);
        for (const StateId state : graph_.states()) {
            if (endings.distance(state) == 0 && !is_end[exit_of(state)]) {
                is_end[exit_of(state)] = true;
                const bool misses_final = can_end_well && endings.rank(state) > 0;
                network_.ends.push_back({exit_of(state), misses_final ? penalty : 0});
            }
        }
    }

    const Condensation& condensation_;
    const StateGraph& graph_;
    const Items& items_;
    /// The items that a link holds, or that none is to hold.
    CoveredSet placed_;
    /// The most that one arc can hold, as far as it matters: none, one or more.
    int items_per_arc_ = 0;
    /// By entry node.
    std::vector<std::uint32_t> inner_links_;
    TestNetwork network_;
};

} // namespace

TestNetwork test_network(const Condensation& condensation, const Items& items, Grain grain) {
    return NetworkBuilder(condensation, items, grain).build();
}

} // namespace tinct
