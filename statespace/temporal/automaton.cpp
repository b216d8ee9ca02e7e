#include "statespace/temporal/automaton.hpp"

#include "cpn/source/checkpoint.hpp"
#include "cpn/text/wording.hpp"

namespace tinct {

Automaton::Automaton(const PreparedFormula& ltl)
    : span_(ltl.span), atoms_(ltl), form_(ltl, atoms_) {
    for (PartId part = 0; part < form_.size(); ++part) {
        if (form_[part].kind != NegationNormalForm::Kind::Until) {
            continue;
        }
        if (promises_.all()) {
            throw InputError(span_, "a formula of LTL may have at most " +
                                        counted(promises_.size(), "temporal operator"));
        }
        promises_.set(promise_of_.emplace(part, promise_of_.size()).first->second);
    }
    Parts first;
    add_conjuncts(form_.root(), first);
    state_with(std::move(first));
}

std::size_t Automaton::open_promises(AutomatonState state) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        states_[state], [&](PartId part) { return promise_of_.contains(part); }));
}

std::vector<Automaton::Edge> Automaton::edges_of(AutomatonState state, const Literals& known) {
    known_ = known;
    ways_.clear();
    Ways ways(1);
    for (const PartId part : states_[state]) {
        ways = both(ways, ways_for(part));
    }
    std::vector<Edge> edges;
    for (Way& way : ways) {
        edges.push_back({way.now, state_with(std::move(way.next)), way.postponed});
    }
    return edges;
}

const Automaton::Ways& Automaton::ways_for(PartId part) {
    const auto found = ways_.find(part);
    return found != ways_.end() ? found->second
                                : ways_.emplace(part, find_ways(part)).first->second;
}

Automaton::Ways Automaton::find_ways(PartId id) {
    using enum NegationNormalForm::Kind;
    const auto [kind, left, right] = form_[id];
    Way way;
    switch (kind) {
    case True:
        return {way};
    case False:
        return {};
    case And:
        return both(ways_for(left), ways_for(right));
    case Or:
        return either(ways_for(left), ways_for(right));
    case Next:
        add_conjuncts(left, way.next);
        return {way};
    case Until:
        way.next = {id};
        way.postponed.set(promise_of_.at(id));
        return either(ways_for(right), both(ways_for(left), {way}));
    case Release:
        way.next = {id};
        return both(ways_for(right), either(ways_for(left), {way}));
    default:
        if (known_.has(left, kind != Atom)) {
            return {};
        }
        if (!known_.has(left, kind == Atom)) {
            way.now.set(left, kind == Atom);
        }
        return {way};
    }
}

Automaton::Ways Automaton::both(const Ways& lefts, const Ways& rights) const {
    Ways ways;
    for (const Way& left : lefts) {
        for (const Way& right : rights) {
            Way way{left.now | right.now, {}, left.postponed | right.postponed};
            std::ranges::set_union(left.next, right.next, std::back_inserter(way.next));
            if (!way.now.is_contradictory()) {
                add_way(ways, std::move(way));
            }
        }
    }
    return ways;
}

Automaton::Ways Automaton::either(Ways lefts, const Ways& rights) const {
    for (const Way& way : rights) {
        add_way(lefts, way);
    }
    return lefts;
}

/// Of two ways, one that asks for all that the other does is needless.
void Automaton::add_way(Ways& ways, Way way) const {
    constexpr std::size_t most_edges = 2000;
    const auto asks_for_more = [](const Way& one, const Way& other) {
        return one.now.includes(other.now) && (other.postponed & ~one.postponed).none() &&
               std::ranges::includes(one.next, other.next);
    };
    checkpoint();
    if (std::ranges::any_of(ways, [&](const Way& old) { return asks_for_more(way, old); })) {
        return;
    }
    std::erase_if(ways, [&](const Way& old) { return asks_for_more(old, way); });
    ways.push_back(std::move(way));
    if (ways.size() > most_edges) {
        throw InputError(span_,
                         "this formula is too large: a state of its automaton has more than " +
                             counted(most_edges, "edge"),
                         {"check its parts one by one, and declare fairness in the net"});
    }
}

void Automaton::add_conjuncts(PartId part, Parts& parts) const {
    if (form_[part].kind == NegationNormalForm::Kind::And) {
        add_conjuncts(form_[part].left, parts);
        add_conjuncts(form_[part].right, parts);
    } else if (!std::ranges::binary_search(parts, part)) {
        parts.insert(std::ranges::upper_bound(parts, part), part);
    }
}

/// `G p` has the same edges with `p` as without, so `G F p` needs only one state.
AutomatonState Automaton::state_with(Parts parts) {
    for (const PartId part : Parts(parts)) {
        if (form_.is_globally(part)) {
            std::erase(parts, form_[part].right);
        }
    }
    const auto [entry, is_new] =
        state_ids_.emplace(parts, static_cast<AutomatonState>(states_.size()));
    if (is_new) {
        states_.push_back(std::move(parts));
    }
    return entry->second;
}

} // namespace tinct
