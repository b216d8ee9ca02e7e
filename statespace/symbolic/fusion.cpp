#include "statespace/symbolic/fusion.hpp"

#include "cpn/source/checkpoint.hpp"
#include "statespace/structure/reduction.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/incremental_components.hpp> // With all that the disjoint sets need.
#include <boost/graph/strong_components.hpp>

#include <set>

namespace tinct {
namespace {

bool needs_just_one_token(const PtTransition& transition) {
    return transition.inputs.size() == 1 && transition.inputs[0].weight == 1 &&
           transition.inhibitors.empty();
}

class Fuser {
public:
    explicit Fuser(PtNet net)
        : original_(std::move(net)), groups_(original_.place_count()),
          can_rest_(original_.place_count(), true), stays_alone_(original_.place_count()) {
        for (const PtTransition& transition : original_.transitions) {
            if (needs_just_one_token(transition)) {
                can_rest_[transition.inputs[0].place] = false;
            }
            for (const PtArc& arc : transition.inhibitors) {
                stays_alone_[arc.place] = true;
            }
            for (const PlaceId place : transition.resets) {
                stays_alone_[place] = true;
            }
        }
        has_resting_member_ = can_rest_;
    }

    Fusion fuse() {
        PtNet net = net_of_groups();
        while (fuse_cycles(net) || fuse_chains(net)) {
            net = net_of_groups();
        }
        Fusion fusion{
            std::move(net), {}, std::vector<std::uint32_t>(original_.place_count()), {}, {}};
        const std::vector<bool> is_connected = connected_places(original_);
        for (PlaceId place = 0; place < original_.place_count(); ++place) {
            const PlaceId group = fusion.group_of.emplace_back(group_of(place));
            fusion.sizes[group] += is_connected[place] ? 1 : 0;
            if (group == place && !has_resting_member_[group]) {
                fusion.non_dead_needs.push_back({{{group, 1}}});
            }
        }
        for (const PtTransition& transition : original_.transitions) {
            fusion.needs.push_back({on_groups(transition.inputs), {}, transition.inhibitors});
            if (std::ranges::all_of(transition.inputs,
                                    [&](const PtArc& arc) { return can_rest_[arc.place]; })) {
                fusion.non_dead_needs.push_back(fusion.needs.back());
            }
        }
        return fusion;
    }

private:
    PlaceId group_of(PlaceId place) { return static_cast<PlaceId>(groups_.find_set(place)); }

    std::vector<PtArc> on_groups(std::vector<PtArc> arcs) {
        for (PtArc& arc : arcs) {
            arc.place = group_of(arc.place);
        }
        return merged(std::move(arcs));
    }

    PtNet net_of_groups() {
        PtNet net{PtMarking(original_.place_count()), {}};
        for (PlaceId place = 0; place < original_.place_count(); ++place) {
            Count& count = net.initial[group_of(place)];
            count = checked_count(std::uint64_t{count} + original_.initial[place]);
        }
        std::set<PtTransition> seen;
        for (PtTransition transition : original_.transitions) {
            checkpoint();
            transition.inputs = on_groups(std::move(transition.inputs));
            transition.outputs = on_groups(std::move(transition.outputs));
            if (!changed_places(transition).empty() && seen.insert(transition).second) {
                net.transitions.push_back(std::move(transition));
            }
        }
        return net;
    }

    bool is_move(const PtTransition& transition) const {
        return needs_just_one_token(transition) && transition.resets.empty() &&
               transition.outputs.size() == 1 && transition.outputs[0].weight == 1 &&
               !stays_alone_[transition.inputs[0].place] &&
               !stays_alone_[transition.outputs[0].place];
    }

    /// Tells whether they have become one group.
    bool try_to_join(const std::vector<PlaceId>& members) {
        const auto resting = std::ranges::count_if(
            members, [&](PlaceId member) { return has_resting_member_[group_of(member)]; });
        if (members.size() < 2 || resting > 1) {
            return false;
        }
        for (const PlaceId member : members) {
            groups_.union_set(members.front(), member);
        }
        has_resting_member_[group_of(members.front())] = resting > 0;
        return true;
    }

    bool fuse_cycles(const PtNet& net) {
        boost::adjacency_list<> moves(net.place_count());
        for (const PtTransition& transition : net.transitions) {
            if (is_move(transition)) {
                boost::add_edge(transition.inputs[0].place, transition.outputs[0].place, moves);
            }
        }
        std::vector<std::size_t> component_of(net.place_count());
        std::vector<std::vector<PlaceId>> components(
            boost::strong_components(moves, component_of.data()));
        for (PlaceId place = 0; place < net.place_count(); ++place) {
            components[component_of[place]].push_back(place);
        }
        return std::ranges::count_if(components,
                                     [&](const auto& members) { return try_to_join(members); }) > 0;
    }

    /// One such fusion leaves the conditions of the others as they are.
    bool fuse_chains(const PtNet& net) {
        const Neighbours neighbours(net);
        bool has_fused = false;
        for (const PtTransition& transition : net.transitions) {
            if (!is_move(transition)) {
                continue;
            }
            const PlaceId from = transition.inputs[0].place;
            const PlaceId to = transition.outputs[0].place;
            if (net.initial[to] == 0 && neighbours.producers[to].size() == 1 &&
                group_of(from) != group_of(to)) {
                has_fused = try_to_join({from, to}) || has_fused;
            }
        }
        return has_fused;
    }

    PtNet original_;
    boost::disjoint_sets_with_storage<> groups_;
    /// By place of the original: whether no transition needs just one token of it.
    std::vector<bool> can_rest_;
    std::vector<bool> stays_alone_;
    /// By group.
    std::vector<bool> has_resting_member_;
};

} // namespace

Fusion fuse(const PtNet& net) {
    return Fuser(without_constants(net).net).fuse();
}

} // namespace tinct
