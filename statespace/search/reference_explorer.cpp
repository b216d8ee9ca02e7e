#include "statespace/search/reference_explorer.hpp"

#include "cpn/firing/firing_rule.hpp"
#include "statespace/graph/traces.hpp"

#include <algorithm>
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

class ReferenceExplorer {
public:
    ReferenceExplorer(NetPointer net, std::span<const Marking> first)
        : net_(std::move(net)), rule_(*net_) {
        number_of(net_->initial_marking);
        for (const Marking& marking : first) {
            required_ = std::max<std::size_t>(required_, number_of(marking) + 1);
        }
    }

    StateGraph run(std::size_t max_states) {
        for (StateId state = 0; state < states_.size(); ++state) {
            std::vector<Occurrence> occurrences;
            try {
                occurrences = rule_.occurrences(table_->markings[state]);
            } catch (const InputError& error) {
                throw with_trace(error, finish(Limit::Interrupt), state);
            }
            if (state >= required_ &&
                states_.size() + count_new_markings(occurrences) > max_states) {
                return finish(Limit::States);
            }
            add_row(occurrences);
        }
        return finish(Limit::None);
    }

private:
    std::size_t count_new_markings(const std::vector<Occurrence>& occurrences) const {
        std::unordered_set<Marking, MarkingHash> fresh;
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
        return {net_, states_.size(), std::move(arcs_), std::move(events_), std::move(table_),
                limit};
    }

    NetPointer net_;
    FiringRule rule_;
    std::unique_ptr<PlainMarkings> table_ = std::make_unique<PlainMarkings>(net_->places.size());
    std::unordered_map<Marking, StateId, MarkingHash> states_;
    std::map<Event, EventId> event_numbers_;
    std::vector<Event> events_;
    StateGraph::Arcs arcs_;
    /// So many states are expanded whatever the limit.
    std::size_t required_ = 0;
};

} // namespace

StateGraph explore_plainly(const NetPointer& net, std::size_t max_states) {
    require_purity(*net);
    return ReferenceExplorer(net, {}).run(max_states);
}

StateGraph explore_around(const NetPointer& net, std::span<const Marking> markings,
                          std::size_t max_states) {
    require_purity(*net);
    return ReferenceExplorer(net, markings).run(max_states);
}

} // namespace tinct
