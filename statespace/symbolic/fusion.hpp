#pragma once

#include "cpn/net/pt_net.hpp"

namespace tinct {

/// A net in which places have been added up into *groups*, such that the original can spread the
/// tokens of a group over its members in every way. So the markings of the original can be counted
/// from those of this net, which may be far fewer. The two rules are from Berthomieu, Le Botlan and
/// Dal Zilio, "Petri Net Reductions for Counting Markings".
///
/// A *move* takes one token from one place, and puts it on another. Places that lie on a cycle of
/// moves form a group. So do the two ends of a move, if nothing else ever marks its output.
struct Fusion {
    /// A group has the number of one of its members. The other members have no arcs.
    PtNet net;
    /// By place.
    std::vector<PlaceId> group_of;
    /// By group. It is zero for a place that never changes, or that belongs to another's group.
    std::vector<std::uint32_t> sizes;
    /// For each transition of the original, what it needs of the groups.
    std::vector<PtTransition> needs;
    /// A group has at most one member on which tokens can rest in a dead marking. So each marking
    /// that enables none of these stands for exactly one dead marking of the original.
    std::vector<PtTransition> non_dead_needs;
};

Fusion fuse(const PtNet& net);

} // namespace tinct
