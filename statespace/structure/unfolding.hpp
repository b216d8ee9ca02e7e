#pragma once

#include "cpn/net/pt_net.hpp"
#include "cpn/prepare/prepare.hpp"
#include "statespace/structure/effort.hpp"
#include "statespace/system/ids.hpp"

namespace tinct {

/// A colour on a place.
struct Token {
    PlaceId place;
    Value colour;
    bool operator==(const Token&) const = default;
};

/// A place/transition net with the markings and arcs of a coloured net, its priorities aside. It
/// has a place for each token that can appear, and a transition for each event among those.
struct Unfolding {
    NetPointer coloured;
    PtNet net = {};
    /// By place of `net`, in canonical order. Last come the *totals*, which have no colour. One
    /// counts all tokens of a place that has several colours and an inhibitor arc.
    std::vector<Token> tokens = {};
    /// By transition of `net`, in canonical order.
    std::vector<Event> events = {};
    /// What enables each binding in which an inscription fails. Its tokens may never meet, so this
    /// is an error of the net only if one of them can be enabled.
    std::vector<PtTransition> failures = {};
    /// By place of the coloured net, the places of its colours.
    std::vector<IdRange> colours = {};

    /// "Forks(3)", or the bare name of a place without colours.
    std::string name_of(PlaceId place) const;
};

/// Finds the unfolding as a least fixed point: it begins with the initial tokens, and adds what
/// each binding among the known tokens produces. No colour set is enumerated, but for a variable
/// that nothing binds.
///
/// It throws `Inapplicable` for a net with time, references or picked values, and beyond its
/// bounds.
class Unfolder {
public:
    explicit Unfolder(NetPointer net);
    Unfolder(const Unfolder&) = delete;
    Unfolder& operator=(const Unfolder&) = delete;
    ~Unfolder();

    /// Nothing if the effort is spent first. It can then be asked again.
    std::optional<Unfolding> advance(Effort& effort);

private:
    class FixedPoint;
    std::unique_ptr<FixedPoint> fixed_point_;
};

Unfolding unfold(const NetPointer& net);

} // namespace tinct
