#include "statespace/system/simulator.hpp"

#include "statespace/runtime/random_draws.hpp"

#include "cpn/firing/time.hpp"

namespace tinct {

void Simulator::start(std::uint64_t seed) {
    Machine::World& world = evaluator().world();
    evaluator().load_references({});
    world.random.seed(seed);
    if (net_->clock) {
        world.clock = clock_of(*net_, net_->initial_marking);
    }
    if (net_->impurities.empty() || draws_ == Draws::Listed) {
        return rule_.enter(net_->initial_marking);
    }
    Marking marking = net_->initial_marking;
    for (PlaceId place = 0; place < net_->places.size(); ++place) {
        if (const std::vector<Term>& terms = net_->places[place].random_marking; !terms.empty()) {
            marking.set(place, evaluator().initial_tokens(terms));
        }
    }
    rule_.enter(marking);
}

bool Simulator::satisfies(const SituationTest& test) {
    const auto list = [this]() -> Situation::Events {
        return enabled();
    };
    Situation situation(is_dead(), list, [this]() -> const Marking& { return marking(); });
    return test(situation, evaluator());
}

const std::vector<Event>& Simulator::enabled() {
    const std::span<const BindingId> bindings = rule_.enabled();
    events_.resize(bindings.size());
    for (std::size_t position = 0; position < bindings.size(); ++position) {
        events_[position] = rule_.event(bindings[position]);
    }
    return events_;
}

Event Simulator::fire(std::size_t position) {
    const Event event = rule_.fire(rule_.enabled()[position]);
    rule_.enabled();
    return event;
}

// The standard's distributions differ between libraries; its generators do not.
std::size_t Simulator::choose(std::size_t count) {
    return evaluator().world().random() % count;
}

void ScratchSimulator::collect_garbage(std::span<Event> kept) {
    if (!values_.is_worth_collecting()) {
        return;
    }
    values_.collect([&](const ValueTable::Relocator& keep) {
        simulator_.rule().keep_values(keep);
        for (Event& event : kept) {
            keep(event.binding);
        }
    });
}

// The result has 53 bits, so that JSON can carry it.
std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t number) {
    return scrambled(scrambled(seed) + (number + 1) * 0x9E3779B97F4A7C15ULL) >> 11U;
}

} // namespace tinct
