#include "testgen/generate/graph/minimal/independent_items.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Marks every state before or after a chosen item. Each is marked once, so all choices together
/// take linear time.
class Chooser {
public:
    Chooser(const Condensation& condensation, const Groups<Site>& sites)
        : condensation_(condensation), sites_(sites), is_before_(condensation.graph.state_count()),
          is_after_(condensation.graph.state_count()), is_taken_(condensation.graph.arc_count()) {}

    void offer(const std::vector<ItemId>& items) {
        for (const ItemId item : items) {
            if (std::ranges::all_of(sites_[item],
                                    [&](const Site& site) { return is_free(site); })) {
                choose(item);
            }
        }
    }

    std::vector<ItemId> chosen;

private:
    StateId state_after(const Site& site) const {
        return site.arc == none ? site.state : condensation_.graph.target(site.arc);
    }

    bool is_free(const Site& site) const {
        return !is_after_[site.state] && !is_before_[state_after(site)] &&
               (site.arc == none || !is_taken_[site.arc]);
    }

    void choose(ItemId item) {
        chosen.push_back(item);
        for (const Site& site : sites_[item]) {
            if (site.arc != none) {
                is_taken_[site.arc] = true;
            }
            mark_before(site.state);
            mark_after(state_after(site));
        }
    }

    static bool mark(std::vector<bool>& marks, StateId state) {
        const bool is_new = !marks[state];
        marks[state] = true;
        return is_new;
    }

    void mark_before(StateId last) {
        if (mark(is_before_, last)) {
            search_backward(condensation_.incoming, {last},
                            [&](const IncomingArc& arc, StateId /*to*/) {
                                return mark(is_before_, arc.source);
                            });
        }
    }

    void mark_after(StateId first) {
        for (std::vector<StateId> pending{first}; !pending.empty();) {
            const StateId state = pending.back();
            pending.pop_back();
            if (mark(is_after_, state)) {
                for (const ArcId arc : condensation_.graph.arcs_of(state)) {
                    pending.push_back(condensation_.graph.target(arc));
                }
            }
        }
    }

    const Condensation& condensation_;
    const Groups<Site>& sites_;
    std::vector<bool> is_before_;
    std::vector<bool> is_after_;
    std::vector<bool> is_taken_;
};

} // namespace

std::vector<ItemId> independent_items(const Condensation& condensation, const Items& items,
                                      const std::vector<ItemId>& suggested) {
    const Groups<Site> sites = sites_of(items);
    Chooser guided(condensation, sites);
    guided.offer(suggested);

    // An item that is rare and far from the start shuts out few others.
    std::vector<ItemId> rarest(items.count);
    std::iota(rarest.rbegin(), rarest.rend(), 0);
    std::ranges::stable_sort(rarest, {}, [&](ItemId item) { return sites[item].size(); });
    guided.offer(rarest);
    if (!items.has_scattered()) {
        return guided.chosen;
    }
    Chooser unguided(condensation, sites);
    unguided.offer(rarest);
    return unguided.chosen.size() > guided.chosen.size() ? unguided.chosen : guided.chosen;
}

} // namespace tinct
