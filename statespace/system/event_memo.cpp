#include "statespace/system/event_memo.hpp"

#include <numeric>
#include <utility>

namespace tinct {
namespace {

// A net whose events never repeat would fill any memory, so a full memo is dropped.
constexpr std::size_t max_nodes = 400'000;
constexpr std::size_t max_joins = 4'000'000;
/// A memo that fills faster than this is no larger than single markings need.
constexpr std::size_t least_markings_served = 64;

/// Listing a few nodes too many is quicker than counting them.
using FourNodes [[gnu::vector_size(16)]] = std::uint32_t;

/// Returns the new end of the list.
[[gnu::always_inline]] inline std::uint32_t* append_nodes(Slice nodes, std::uint32_t* end) {
    const FourNodes first = FourNodes{0, 1, 2, 3} + nodes.begin;
    std::memcpy(end, &first, sizeof first);
    const std::uint32_t count = nodes.end - nodes.begin;
    if (count > 4) [[unlikely]] {
        std::iota(end, end + count, nodes.begin);
    }
    return end + count;
}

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

void require_counts_in_range(const Holdings& marking, const PreparedTransition& transition) {
    for (const Holding& holding : marking) {
        if (holding.count > max_count && holding.colour != unnumbered) {
            throw InputError(transition.name.span, "too many tokens");
        }
    }
}

EventMemo::EventMemo(const PreparedNet& net, ColourTable& colours, const Layout& layout)
    : net_(&net), colours_(&colours), layout_(&layout), binder_(net), footprints_(net),
      has_priorities_(net.has_priorities()), starters_(net.places.size()), operations_(layout) {
    for (const PreparedTransition& transition : net.transitions) {
        has_inhibitors_ = has_inhibitors_ || !transition.inhibitors.empty() ||
                          !transition.weighted_inhibitors.empty();
    }
    binder_.insist_on_all_outcomes();
    add_starters();
    binder_.remember_tests();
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
    firings_.clear();
    origins_.clear();
    unsettled_.clear();
    ++generation_;
    started_.assign(net_->places.size(), {});
    joins_ = JoinTable();
    markings_since_reset_ = 0;
    adopt(*layout_);
    unconditional_nodes_ = add_nodes(unconditional_, absent, {});
    make_room_in_lists(to_visit_.data());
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
    triggers_.assign(64 * layout.word_count(), {absent, absent});
    open_fields_.clear();
    find_starting_bits();
    for (NodeId node = 0; node < nodes_.size(); ++node) {
        compile_need(node);
        nodes_[node].open_fields = absent;
        firings_[node].status = Firing::Status::Unknown;
    }
}

void EventMemo::find_starting_bits() {
    starting_fields_.assign(layout_->word_count(), {});
    starting_slots_.clear();
    for (PlaceId place = 0; place < starters_.size(); ++place) {
        if (starters_[place].waiting.empty() && starters_[place].anchored.empty()) {
            continue;
        }
        if (layout_->forms()[place].has_slots()) {
            starting_slots_.push_back(place);
            continue;
        }
        for (const auto& [word, mask] : layout_->stretches(place)) {
            const Word top_bits = layout_->boundaries(word) >> 1U;
            starting_fields_[word].top_bits |= mask & top_bits;
            starting_fields_[word].low_bits |= mask & ~top_bits;
        }
    }
}

void EventMemo::settle() {
    std::vector<NodeId> nodes = std::exchange(unsettled_, {});
    std::ranges::sort(nodes); // Parents come first.
    for (const NodeId node : nodes) {
        number_demand(node);
        compile_need(node);
        origins_[node].given.reset();
        firings_[node].status = Firing::Status::Unknown;
    }
}

std::span<const EventMemo::NodeId> EventMemo::most_urgent_of(std::span<const NodeId> found) {
    if (found.empty()) {
        return found;
    }
    const auto priority_of = [&](NodeId node) {
        return transition(node).priority;
    };
    const std::int64_t most_urgent = priority_of(std::ranges::min(found, {}, priority_of));
    const auto dropped =
        std::ranges::remove_if(std::span(enabled_).first(found.size()),
                               [&](NodeId node) { return priority_of(node) != most_urgent; });
    return found.first(found.size() - dropped.size());
}

std::span<const EventMemo::NodeId> EventMemo::bindings(const PackedMarking& marking) {
    forget_if_full();
    binder_.renew();
    std::size_t enabled = 0;
    for (NodeId* end = list_started(marking); end != to_visit_.data();) {
        const Node* nodes = nodes_.data();
        const Word* words = marking.words.data();
        NodeId* enabled_end = enabled_.data() + enabled;
        NodeId* waiting_end = waiting_.data();
        for (const NodeId node : std::span(to_visit_.data(), end)) {
            const std::size_t is_met = operations_.is_met(nodes[node].need, words, marking) ? 1 : 0;
            const std::size_t is_enabled = is_met & (nodes[node].awaited == absent ? 1 : 0);
            *enabled_end = node;
            enabled_end += is_enabled;
            *waiting_end = node;
            waiting_end += is_met - is_enabled;
        }
        enabled = enabled_end - enabled_.data();
        end = to_visit_.data();
        for (std::size_t index = 0, count = waiting_end - waiting_.data(); index < count; ++index) {
            end = join(waiting_[index], marking, end);
        }
    }
    if (has_inhibitors_) {
        enabled -= std::ranges::remove_if(std::span(enabled_).first(enabled), [&](NodeId node) {
                       return is_inhibited(node, marking);
                   }).size();
    }
    return {enabled_.data(), enabled};
}

// The functions from here on add to `to_visit_`, and return its new end. It moves when nodes are
// learnt.

[[gnu::always_inline]] inline EventMemo::NodeId*
EventMemo::list_started(const PackedMarking& marking) {
    NodeId* end = append_nodes(unconditional_nodes_, to_visit_.data());
    const Word* words = marking.words.data();
    const Slice* triggers = triggers_.data();
    for (const auto [top_bits, low_bits] : starting_fields_) {
        // In a field that is not zero, the top bit is set or gets a carry.
        const Word held = *words++;
        for (Word rest = (((held & low_bits) + low_bits) | held) & top_bits; rest != 0;
             rest &= rest - 1) {
            const Slice& started = triggers[std::countr_zero(rest)];
            if (started.begin != absent) [[likely]] {
                end = append_nodes(started, end);
            } else {
                end = learn_trigger(&started - triggers_.data(), end);
            }
        }
        triggers += 64;
    }
    for (const PlaceId place : starting_slots_) {
        layout_->slots(place).visit_colours(marking.words.data(), [&](ColourId colour) {
            end = append_started(place, colour, end);
        });
    }
    for (const Holding& holding : marking.sparse) {
        end = append_started(holding.place, holding.colour, end);
    }
    return end;
}

/// Offers a waiting binding each colour that lies on its place.
[[gnu::always_inline]] inline EventMemo::NodeId*
EventMemo::join(NodeId node, const PackedMarking& marking, NodeId* end) {
    if (nodes_[node].open_fields != absent) {
        return join_fields(node, marking.words.data(), end);
    }
    const PlaceId place = nodes_[node].awaited;
    if (const Slots& slots = layout_->slots(place); slots.mask != 0) {
        slots.visit_colours(marking.words.data(),
                            [&](ColourId colour) { end = append_children(node, colour, end); });
        return end;
    }
    if (!layout_->forms()[place].is_sparse()) {
        return join_first_fields(node, marking.words.data(), end);
    }
    auto holding = std::ranges::lower_bound(marking.sparse, place, {}, &Holding::place);
    for (; holding != marking.sparse.end() && holding->place == place; ++holding) {
        end = append_children(node, holding->colour, end);
    }
    return end;
}

[[gnu::always_inline]] inline EventMemo::NodeId*
EventMemo::join_fields(NodeId node, const Word* words, NodeId* end) {
    for (OpenFields* open = &open_fields_[nodes_[node].open_fields];; ++open) {
        for (Word rest = words[open->word] & open->mask; rest != 0;) {
            const Layout::Owner& field = layout_->owner(open->word, std::countr_zero(rest));
            rest &= ~field.mask;
            const std::ptrdiff_t count = end - to_visit_.data();
            end = append_children(node, field.colour, end);
            if (end - to_visit_.data() == count) [[unlikely]] {
                open->mask &= ~field.mask;
            }
        }
        if (open->is_last) {
            return end;
        }
    }
}

[[gnu::noinline]] EventMemo::NodeId* EventMemo::join_first_fields(NodeId node, const Word* words,
                                                                  NodeId* end) {
    nodes_[node].open_fields = static_cast<std::uint32_t>(open_fields_.size());
    for (const auto& [word, mask] : layout_->stretches(nodes_[node].awaited)) {
        open_fields_.push_back({mask, word, false});
    }
    open_fields_.back().is_last = true;
    return join_fields(node, words, end);
}

/// A field that starts nothing is not looked at again.
[[gnu::noinline]] EventMemo::NodeId* EventMemo::learn_trigger(std::size_t bit, NodeId* end) {
    const Layout::Owner& field = layout_->owner(bit / 64, bit % 64);
    end = append_started(field.place, field.colour, end);
    triggers_[bit] = started_[field.place][field.colour];
    if (triggers_[bit].empty()) {
        starting_fields_[bit / 64].top_bits &= ~field.mask;
    }
    return end;
}

[[gnu::always_inline]] inline EventMemo::NodeId*
EventMemo::append_started(PlaceId place, ColourId colour, NodeId* end) {
    const std::vector<Slice>& started = started_[place];
    if (colour < started.size() && started[colour].begin != absent) [[likely]] {
        return append_nodes(started[colour], end);
    }
    return learn_started(place, colour, end);
}

[[gnu::always_inline]] inline EventMemo::NodeId*
EventMemo::append_children(NodeId node, ColourId colour, NodeId* end) {
    if (const Slice* known = joins_.find(JoinTable::key_of(node, colour))) [[likely]] {
        return append_nodes(*known, end);
    }
    return learn_children(node, colour, end);
}

[[gnu::noinline]] EventMemo::NodeId* EventMemo::learn_started(PlaceId place, ColourId colour,
                                                              NodeId* end) {
    const Value value = colours_->colour(place, colour);
    const Starters& starters = starters_[place];
    std::vector<Candidate> found;
    if (const auto entry = starters.anchored.find(value); entry != starters.anchored.end()) {
        found = entry->second;
    }
    for (const Candidate& waiting : starters.waiting) {
        binder_.offer(waiting, value, found);
    }
    std::vector<Slice>& started = started_[place];
    started.resize(std::max<std::size_t>(started.size(), colour + 1), {absent, absent});
    started[colour] = add_nodes(std::move(found), absent, {place, colour, 1});
    return append_nodes(started[colour], make_room_in_lists(end));
}

[[gnu::noinline]] EventMemo::NodeId* EventMemo::learn_children(NodeId node, ColourId colour,
                                                               NodeId* end) {
    const PlaceId place = nodes_[node].awaited;
    std::vector<Candidate> found;
    binder_.offer(origins_[node].candidate, colours_->colour(place, colour), found);
    const Slice children = add_nodes(std::move(found), node, {place, colour, 1});
    joins_.add(JoinTable::key_of(node, colour), children);
    return append_nodes(children, make_room_in_lists(end));
}

EventMemo::NodeId* EventMemo::make_room_in_lists(NodeId* end) {
    const std::ptrdiff_t count = end - to_visit_.data();
    for (std::vector<NodeId>* list : {&to_visit_, &waiting_, &enabled_}) {
        list->resize(nodes_.size() + sizeof(FourNodes) / sizeof(NodeId));
    }
    return to_visit_.data() + count;
}

Slice EventMemo::add_nodes(std::vector<Candidate> candidates, NodeId parent,
                           const Holding& offered) {
    const auto first = static_cast<NodeId>(nodes_.size());
    for (Candidate& candidate : candidates) {
        const auto node = static_cast<NodeId>(nodes_.size());
        nodes_.push_back({{}, binder_.awaited_place(candidate).value_or(absent)});
        firings_.emplace_back();
        origins_.push_back({std::move(candidate), parent, offered});
        number_demand(node);
        compile_need(node);
    }
    return {first, static_cast<NodeId>(nodes_.size())};
}

void EventMemo::number_demand(NodeId node) {
    Origin& origin = origins_[node];
    origin.taken = colours_->holdings_of(origin.candidate.demand);
    if (!are_numbered(origin.taken)) {
        unsettled_.push_back(node);
    }
}

/// It leaves out what is known to be present.
void EventMemo::compile_need(NodeId node) {
    const Origin& origin = origins_[node];
    std::span<const Holding> tested;
    if (origin.parent != absent) {
        tested = origins_[origin.parent].taken;
    }
    Holdings untested;
    visit_together(origin.taken, tested, [&](const Holding& token, Count needed, Count known) {
        const Count offered = token.key() == origin.offered.key() ? origin.offered.count : 0;
        if (needed > std::max(known, offered)) {
            untested.push_back({token.place, token.colour, needed});
        }
    });
    nodes_[node].need = operations_.compile_need(untested);
}

void EventMemo::compile_firing(NodeId node) {
    Origin& origin = origins_[node];
    if (!origin.given) {
        origin.given = colours_->holdings_of(binder_.outputs(origin.candidate));
        if (!are_numbered(*origin.given)) {
            unsettled_.push_back(node);
        }
    }
    const Holdings& given = *origin.given;
    Firing& firing = firings_[node];
    if (!transition(node).resets.empty()) {
        firing.status = Firing::Status::Resets;
        most_changes_ = SIZE_MAX;
        return;
    }
    most_changes_ = std::max(most_changes_, origin.taken.size() + given.size());
    if (are_numbered(given)) {
        firing.footprint = footprints_.of(origin.candidate.transition, origin.taken, given);
    }
    if (std::ranges::all_of(given, [&](const Holding& token) { return layout_->fits(token); })) {
        firing.effect = operations_.compile_effect(origin.taken, given);
        firing.status = Firing::Status::Ready;
    } else {
        firing.status = Firing::Status::Misfit;
    }
}

Event EventMemo::event(NodeId node) {
    Origin& origin = origins_[node];
    if (!origin.binding.is_defined()) {
        origin.binding = binder_.event_of(origin.candidate).binding;
    }
    return {origin.candidate.transition, origin.binding};
}

bool EventMemo::is_inhibited(NodeId node, const PackedMarking& marking) const {
    const auto has_tokens = [&](PlaceId place) {
        return std::ranges::binary_search(marking.sparse, place, {}, &Holding::place) ||
               std::ranges::any_of(layout_->stretches(place), [&](const Layout::Stretch& stretch) {
                   return (marking.words[stretch.word] & stretch.mask) != 0;
               });
    };
    const auto is_reached = [&](const WeightedInhibitor& inhibitor) {
        return layout_->tokens_on(inhibitor.place, marking) >= inhibitor.weight;
    };
    return std::ranges::any_of(transition(node).inhibitors, has_tokens) ||
           std::ranges::any_of(transition(node).weighted_inhibitors, is_reached);
}

} // namespace tinct
