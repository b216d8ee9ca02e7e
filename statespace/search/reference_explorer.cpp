#include "statespace/search/reference_explorer.hpp"

#include "cpn/firing/firing_rule.hpp"
#include "statespace/graph/traces.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace tinct {
namespace {

struct PlainMarkings : MarkingTable {
    explicit PlainMarkings(std::size_t places) : numbers(places) {}

    Marking at(StateId state) const override { return markings[state]; }
    void list(StateId state, Holdings& holdings) const override {
        holdings = numbers.holdings_of(markings[state]);
    }
    const ColourTable& colours() const override { return numbers; }

    std::vector<Marking> markings;
    mutable ColourTable numbers;
};

using MarkingSet = std::unordered_set<Marking, MarkingHash>;

class ReferenceExplorer {
public:
    /// If markings are `chosen`, it expands no others.
    explicit ReferenceExplorer(NetPointer net, const MarkingSet* chosen = nullptr)
        : net_(std::move(net)), rule_(*net_), chosen_(chosen) {
        number_of(net_->initial_marking);
    }

    StateGraph run(std::size_t max_states) {
        Limit limit = Limit::None;
        for (StateId state = 0; state < states_.size(); ++state) {
            skipped_.push_back(chosen_ != nullptr && !chosen_->contains(table_->markings[state]));
            if (skipped_.back()) {
                arcs_.end_row();
                limit = Limit::States;
                continue;
            }
            const std::vector<Occurrence> occurrences = occurrences_in(state);
            if (states_.size() + count_new_markings(occurrences) > max_states) {
                return finish(Limit::States);
            }
            add_row(occurrences);
        }
        return finish(limit);
    }

private:
    std::vector<Occurrence> occurrences_in(StateId state) {
        try {
            return rule_.occurrences(table_->markings[state]);
        } catch (const InputError& error) {
            throw with_trace(error, finish(Limit::Interrupt), state);
        }
    }

    std::size_t count_new_markings(const std::vector<Occurrence>& occurrences) const {
        MarkingSet fresh;
        for (const Occurrence& occurrence : occurrences) {
            if (!states_.contains(occurrence.next)) {
                fresh.insert(occurrence.next);
            }
        }
        return fresh.size();
    }

    void add_row(const std::vector<Occurrence>& occurrences) {
        std::map<EventId, const Marking*> row;
        for (const Occurrence& occurrence : occurrences) {
            row[number_of(occurrence.event)] = &occurrence.next;
        }
        for (const auto& [event, next] : row) {
            arcs_.add(event, number_of(*next));
        }
        arcs_.end_row();
    }

    StateId number_of(const Marking& marking) {
        const auto [entry, is_new] = states_.emplace(marking, states_.size());
        if (is_new) {
            table_->markings.push_back(marking);
        }
        return entry->second;
    }

    EventId number_of(const Event& event) {
        const auto [entry, is_new] = event_numbers_.emplace(event, events_.size());
        if (is_new) {
            events_.push_back(event);
        }
        return entry->second;
    }

    StateGraph finish(Limit limit) {
        return {net_,  states_.size(),     std::move(arcs_), std::move(events_), std::move(table_),
                limit, std::move(skipped_)};
    }

    NetPointer net_;
    FiringRule rule_;
    const MarkingSet* chosen_;
    std::unique_ptr<PlainMarkings> table_ = std::make_unique<PlainMarkings>(net_->places.size());
    std::unordered_map<Marking, StateId, MarkingHash> states_;
    std::map<Event, EventId> event_numbers_;
    std::vector<Event> events_;
    StateGraph::Arcs arcs_;
    std::vector<bool> skipped_;
};

/// The initial marking and the given ones, and then the nearest to them as long as these and their
/// successors are at most `most`.
MarkingSet neighbourhood_of(const PreparedNet& net, std::span<const Marking> markings,
                            std::size_t most) {
    MarkingSet chosen(markings.begin(), markings.end());
    chosen.insert(net.initial_marking);
    MarkingSet known;
    std::deque<const Marking*> queue;
    const auto meet = [&](const Marking& marking) {
        if (const auto [entry, is_new] = known.insert(marking); is_new) {
            queue.push_back(&*entry);
        }
    };
    meet(net.initial_marking);
    std::ranges::for_each(markings, meet);
    for (FiringRule rule(net); !queue.empty() && known.size() <= most; queue.pop_front()) {
        try {
            for (const Occurrence& occurrence : rule.occurrences(*queue.front())) {
                meet(occurrence.next);
            }
        } catch (const InputError&) {
            chosen.insert(*queue.front()); // The explorer meets the error again, and has a trace.
            break;
        }
        if (known.size() <= most) {
            chosen.insert(*queue.front());
        }
    }
    return chosen;
}

} // namespace

StateGraph explore_plainly(const NetPointer& net, std::size_t max_states) {
    require_purity(*net);
    return ReferenceExplorer(net).run(max_states);
}

StateGraph explore_around(const NetPointer& net, std::span<const Marking> markings,
                          std::size_t max_states) {
    require_purity(*net);
    const MarkingSet chosen = neighbourhood_of(*net, markings, max_states);
    return ReferenceExplorer(net, &chosen).run(none);
}

} // namespace tinct
