#pragma once

#include "cpn/firing/situation.hpp"
#include "statespace/system/incremental/incremental_rule.hpp"

namespace tinct {

/// Takes a net through one run at a time. Unlike a search, it supports chance and references.
class Simulator {
public:
    /// What it takes to come back to a moment of a run.
    struct Moment {
        Marking marking;
        std::vector<Value> cells;
    };

    explicit Simulator(const PreparedNet& net) : net_(&net), rule_(net) {}

    /// Begins a run. The seed decides every random choice, also those of the initial marking.
    void start(std::uint64_t seed);

    const Marking& marking() { return rule_.marking(); }
    bool satisfies(const SituationTest& test);

    // For `walk`.
    using Choice = BindingId;
    bool is_dead() { return rule_.is_dead(); }
    Choice choose_uniformly() { return rule_.choose_uniformly(evaluator().world().random); }

    /// In canonical order. What an impure code segment will give is undefined until it occurs.
    const std::vector<Event>& enabled();
    /// Fires the event at this position among the enabled ones, and finds what is enabled then.
    Event fire(std::size_t position);

    /// A number below `count`, each with the same chance.
    std::size_t choose(std::size_t count);

    Moment moment();
    void return_to(Moment moment);

    IncrementalRule& rule() { return rule_; }
    Evaluator& evaluator() { return rule_.evaluator(); }

private:
    const PreparedNet* net_;
    IncrementalRule rule_;
    std::vector<Event> events_;
};

/// A simulator for runs of which only figures are kept. It has permanent values of its own, and
/// frees those that a run has left behind. So no value may leave it.
class ScratchSimulator {
public:
    /// The table in use must hold the net's values.
    explicit ScratchSimulator(const PreparedNet& net)
        : values_(ValueTable::in_use()), simulator_(net) {}

    template <typename Work>
    auto use(const Work& work) {
        const ValueTable::Use use(&values_);
        return work(simulator_);
    }

    /// To be called right after a step. The events stay valid, and no other values outside the
    /// simulator do.
    void collect_garbage(std::span<Event> kept = {});

private:
    ValueTable values_;
    Simulator simulator_;
};

/// One for each worker, made when it first asks.
class ScratchSimulators {
public:
    ScratchSimulators(const PreparedNet& net, unsigned workers) : net_(&net), made_(workers) {}

    ScratchSimulator& operator[](unsigned worker) {
        if (!made_[worker]) {
            made_[worker] = std::make_unique<ScratchSimulator>(*net_);
        }
        return *made_[worker];
    }

private:
    const PreparedNet* net_;
    std::vector<std::unique_ptr<ScratchSimulator>> made_;
};

/// The seed of one of many runs. Neighbouring seeds and numbers give unrelated results.
std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t number);

} // namespace tinct
