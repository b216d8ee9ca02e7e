#include "statespace/system/event_memo.hpp"

namespace tinct {
namespace {

// A net whose events never repeat would fill any memory, so a full memo is dropped.
constexpr std::size_t max_nodes = 400'000;
constexpr std::size_t max_joins = 4'000'000;
/// A memo that fills faster than this is no larger than single markings need.
constexpr std::size_t least_markings_served = 64;

/// For each place, the number of transitions that take from it.
std::vector<std::size_t> count_consumers(const PreparedNet& net) {
    std::vector<std::size_t> consumers(net.places.size());
    for (const PreparedTransition& transition : net.transitions) {
        for (const BindingStep& step : transition.plan) {
            if (const auto* demand = std::get_if<DemandStep>(&step)) {
                ++consumers[demand->term.place];
            }
        }
    }
    return consumers;
}

} // namespace

EventMemo::EventMemo(const PreparedNet& net, ColourTable& colours, const Layout& layout)
    : net_(&net), colours_(&colours), layout_(&layout), binder_(net), starters_(net.places.size()),
      operations_(layout) {
    for (const PreparedTransition& transition : net.transitions) {
        has_priorities_ = has_priorities_ || transition.priority != net.transitions[0].priority;
        has_inhibitors_ = has_inhibitors_ || !transition.inhibitors.empty() ||
                          !transition.weighted_inhibitors.empty();
    }
    add_starters();
    reset();
}

void EventMemo::add_starters() {
    std::vector<Candidate> candidates;
    for (TransitionId transition = 0; transition < net_->transitions.size(); ++transition) {
        binder_.start(transition, candidates);
    }
    // The best anchor is seldom present. One that is absent at first and little used is our guess.
    const std::vector<std::size_t> consumers = count_consumers(*net_);
    const auto commonness = [&](const Tokens& tokens) {
        const bool starts_present = net_->initial_marking[tokens.place].count(tokens.colour) > 0;
        return std::pair(starts_present, consumers[tokens.place]);
    };
    for (Candidate& candidate : candidates) {
        // Going through a well-filled place is wasted wherever the anchor is absent.
        constexpr std::size_t few_colours = 4;
        const std::optional<PlaceId> place = binder_.awaited_place(candidate);
        if (place && (candidate.demand.empty() ||
                      net_->initial_marking[*place].entries().size() <= few_colours)) {
            starters_[*place].waiting.push_back(std::move(candidate));
        } else if (candidate.demand.empty()) {
            unconditional_.push_back(std::move(candidate));
        } else {
            const Tokens anchor = std::ranges::min(candidate.demand, {}, commonness);
            starters_[anchor.place].anchored[anchor.colour].push_back(std::move(candidate));
        }
    }
}

void EventMemo::reset() {
    nodes_.clear();
    origins_.clear();
    started_.assign(net_->places.size(), {});
    joins_ = JoinTable();
    markings_since_reset_ = 0;
    adopt(*layout_);
    unconditional_nodes_ = add_nodes(unconditional_);
}

void EventMemo::forget_if_full() {
    const bool is_full = origins_.size() > max_nodes || joins_.size() > max_joins;
    if (++markings_since_reset_ > least_markings_served && is_full) {
        reset();
    }
}

void EventMemo::adopt(const Layout& layout) {
    layout_ = &layout;
    operations_ = WordEvents(layout);
    triggers_.assign(64 * layout.word_count(), {});
    refused_.clear();
    starting_bits_.assign(layout.word_count(), 0);
    for (PlaceId place = 0; place < starters_.size(); ++place) {
        if (!starters_[place].waiting.empty() || !starters_[place].anchored.empty()) {
            for (const auto& [word, mask] : layout.stretches(place)) {
                starting_bits_[word] |= mask;
            }
        }
    }
    for (NodeId node = 0; node < nodes_.size(); ++node) {
        nodes_[node].need = operations_.compile_need(origins_[node].taken);
        nodes_[node].refusals = absent;
        nodes_[node].firing.status = Firing::Status::Unknown;
    }
}

std::span<const EventMemo::NodeId> EventMemo::enabled(const PackedMarking& marking) {
    forget_if_full();
    enabled_.clear();
    binder_.renew();
    visit(unconditional_nodes_, marking);
    for (std::size_t word = 0; word < starting_bits_.size(); ++word) {
        for (Word rest = marking.words[word] & starting_bits_[word]; rest != 0;) {
            const int bit = std::countr_zero(rest);
            Trigger& trigger = triggers_[64 * word + bit];
            if (trigger.mask == 0) {
                const auto& [mask, place, colour] = layout_->owner(word, bit);
                trigger = {started_by(place, colour), mask};
            }
            rest &= ~trigger.mask;
            visit(trigger.nodes, marking);
        }
    }
    for (const Holding& holding : marking.sparse) {
        visit(started_by(holding.place, holding.colour), marking);
    }
    if (has_inhibitors_) {
        drop_inhibited(marking);
    }
    if (has_priorities_) {
        keep_most_urgent();
    }
    return enabled_;
}

inline void EventMemo::visit(Slice nodes, const PackedMarking& marking) {
    for (NodeId node = nodes.begin; node < nodes.end; ++node) {
        if (!operations_.is_met(nodes_[node].need, marking)) {
            continue;
        }
        if (nodes_[node].awaited == absent) {
            enabled_.push_back(node);
        } else {
            join(node, marking);
        }
    }
}

/// Offers a waiting binding each colour that lies on its place.
void EventMemo::join(NodeId node, const PackedMarking& marking) {
    const PlaceId place = nodes_[node].awaited;
    if (layout_->forms()[place].sparse) {
        auto holding = std::ranges::lower_bound(marking.sparse, place, {}, &Holding::place);
        for (; holding != marking.sparse.end() && holding->place == place; ++holding) {
            visit(children(node, place, holding->colour), marking);
        }
        return;
    }
    const std::vector<Layout::Stretch>& stretches = layout_->stretches(place);
    if (nodes_[node].refusals == absent) {
        nodes_[node].refusals = static_cast<std::uint32_t>(refused_.size());
        refused_.resize(refused_.size() + stretches.size());
    }
    std::uint32_t refusals = nodes_[node].refusals;
    for (const auto& [word, mask] : stretches) {
        for (Word rest = marking.words[word] & mask & ~refused_[refusals]; rest != 0;) {
            const Layout::Owner& field = layout_->owner(word, std::countr_zero(rest));
            rest &= ~field.mask;
            const Slice found = children(node, place, field.colour);
            refused_[refusals] |= found.empty() ? field.mask : 0;
            visit(found, marking);
        }
        ++refusals;
    }
}

Slice EventMemo::children(NodeId node, PlaceId place, ColourId colour) {
    const std::uint64_t key = JoinTable::key_of(node, colour);
    if (const Slice* known = joins_.find(key)) {
        return *known;
    }
    std::vector<Candidate> found;
    binder_.offer(origins_[node].candidate, colours_->colour(place, colour), found);
    const Slice nodes = add_nodes(std::move(found));
    joins_.add(key, nodes);
    return nodes;
}

Slice EventMemo::started_by(PlaceId place, ColourId colour) {
    std::vector<Slice>& started = started_[place];
    if (colour >= started.size()) {
        started.resize(colour + 1, {absent, absent});
    }
    if (started[colour].begin == absent) {
        const Value value = colours_->colour(place, colour);
        const Starters& starters = starters_[place];
        std::vector<Candidate> found;
        if (const auto entry = starters.anchored.find(value); entry != starters.anchored.end()) {
            found = entry->second;
        }
        for (const Candidate& waiting : starters.waiting) {
            binder_.offer(waiting, value, found);
        }
        started[colour] = add_nodes(std::move(found));
    }
    return started[colour];
}

Slice EventMemo::add_nodes(std::vector<Candidate> candidates) {
    const auto first = static_cast<NodeId>(nodes_.size());
    for (Candidate& candidate : candidates) {
        Holdings taken = colours_->holdings_of(candidate.demand);
        nodes_.push_back(
            {operations_.compile_need(taken), binder_.awaited_place(candidate).value_or(absent)});
        origins_.push_back({std::move(candidate), std::move(taken)});
    }
    return {first, static_cast<NodeId>(nodes_.size())};
}

void EventMemo::compile_firing(NodeId node) {
    Origin& origin = origins_[node];
    if (!origin.given) {
        origin.given = colours_->holdings_of(binder_.outputs(origin.candidate));
    }
    Firing& firing = nodes_[node].firing;
    if (!transition(node).resets.empty()) {
        firing.status = Firing::Status::Resets;
    } else if (std::ranges::all_of(*origin.given,
                                   [&](const Holding& given) { return layout_->fits(given); })) {
        firing.effect = operations_.compile_effect(origin.taken, *origin.given);
        firing.status = Firing::Status::Ready;
    } else {
        firing.status = Firing::Status::Misfit;
    }
}

void EventMemo::keep_most_urgent() {
    const auto priority_of = [&](NodeId node) {
        return transition(node).priority;
    };
    if (!enabled_.empty()) {
        const std::int64_t most_urgent = priority_of(std::ranges::min(enabled_, {}, priority_of));
        std::erase_if(enabled_, [&](NodeId node) { return priority_of(node) != most_urgent; });
    }
}

void EventMemo::drop_inhibited(const PackedMarking& marking) {
    const auto has_tokens = [&](PlaceId place) {
        return std::ranges::binary_search(marking.sparse, place, {}, &Holding::place) ||
               std::ranges::any_of(layout_->stretches(place), [&](const Layout::Stretch& stretch) {
                   return (marking.words[stretch.word] & stretch.mask) != 0;
               });
    };
    const auto is_reached = [&](const WeightedInhibitor& inhibitor) {
        return layout_->tokens_on(inhibitor.place, marking) >= inhibitor.weight;
    };
    std::erase_if(enabled_, [&](NodeId node) {
        return std::ranges::any_of(transition(node).inhibitors, has_tokens) ||
               std::ranges::any_of(transition(node).weighted_inhibitors, is_reached);
    });
}

} // namespace tinct
