#include "statespace/system/simulator.hpp"

#include "cpn/firing/time.hpp"

#include <algorithm>

namespace tinct {

Simulator::Simulator(const PreparedNet& net) : net_(&net), rule_(net) {
    if (!net.impurities.empty()) {
        rule_.binder().defer_code();
    }
}

void Simulator::start(std::uint64_t seed) {
    Machine::World& world = evaluator().world();
    world.cells = net_->cells;
    world.random.seed(seed);
    Marking marking = net_->initial_marking;
    if (net_->clock) {
        world.clock = clock_of(*net_, marking);
    }
    for (PlaceId place = 0; place < net_->places.size(); ++place) {
        if (const std::vector<Term>& terms = net_->places[place].random_marking; !terms.empty()) {
            marking.set(place, evaluator().initial_tokens(terms));
        }
    }
    enter(std::move(marking));
}

bool Simulator::satisfies(const SituationTest& test) {
    Situation situation(events_, [&] { return marking_; });
    return test(situation, evaluator());
}

Event Simulator::fire(std::size_t position) {
    Occurrence occurrence = rule_.fire(bindings_.candidates[position], marking_, bindings_.now);
    enter(std::move(occurrence.next));
    return occurrence.event;
}

// The standard's distributions differ between libraries; its generators do not.
std::size_t Simulator::choose(std::size_t count) {
    return evaluator().world().random() % count;
}

Simulator::Moment Simulator::moment() {
    return {marking_, evaluator().world().cells};
}

void Simulator::return_to(Moment moment) {
    evaluator().world().cells = std::move(moment.cells);
    enter(std::move(moment.marking));
}

void Simulator::enter(Marking marking) {
    marking_ = std::move(marking);
    bindings_ = rule_.enabled(marking_);
    std::vector<std::pair<Event, Candidate>> sorted;
    for (Candidate& candidate : bindings_.candidates) {
        const Event event = rule_.binder().event_of(candidate);
        sorted.emplace_back(event, std::move(candidate));
    }
    std::ranges::sort(sorted, std::less<>(), &std::pair<Event, Candidate>::first);
    events_.clear();
    for (auto& [event, candidate] : sorted) {
        bindings_.candidates[events_.size()] = std::move(candidate);
        events_.push_back(event);
    }
}

// The finaliser of SplitMix64. The result has 53 bits, so that JSON can carry it.
std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t number) {
    const auto mix = [](std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
        return bits ^ (bits >> 31U);
    };
    return mix(mix(seed) + (number + 1) * 0x9E3779B97F4A7C15ULL) >> 11U;
}

} // namespace tinct
