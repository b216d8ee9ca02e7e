#pragma once

#include "cpn/firing/firing_rule.hpp"
#include "cpn/firing/situation.hpp"

namespace tinct {

/// Takes a net through one run at a time. Unlike a search, it supports chance and references.
class Simulator {
public:
    /// What it takes to come back to a moment of a run.
    struct Moment {
        Marking marking;
        std::vector<Value> cells;
    };

    explicit Simulator(const PreparedNet& net);

    /// Begins a run. The seed decides every random choice, also those of the initial marking.
    void start(std::uint64_t seed);

    const Marking& marking() const { return marking_; }
    /// In canonical order. What an impure code segment will give is undefined until it occurs.
    const std::vector<Event>& enabled() const { return events_; }
    const std::vector<Tokens>& demand_of(std::size_t position) const {
        return bindings_.candidates[position].demand;
    }
    bool satisfies(const SituationTest& test);

    /// Fires the event at this position among the enabled ones.
    Event fire(std::size_t position);
    /// A number below `count`, each with the same chance.
    std::size_t choose(std::size_t count);

    Moment moment();
    void return_to(Moment moment);
    Evaluator& evaluator() { return rule_.binder().evaluator(); }

private:
    void enter(Marking marking);

    const PreparedNet* net_;
    FiringRule rule_;
    Marking marking_;
    EnabledBindings bindings_;
    std::vector<Event> events_;
};

/// The seed of one of many runs. Neighbouring seeds and numbers give unrelated results.
std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t number);

} // namespace tinct
