#pragma once

#include "cpn/firing/assumptions.hpp"
#include "cpn/firing/stand_ins.hpp"
#include "statespace/system/simulator.hpp"
#include "testgen/conditions/near_misses.hpp"
#include "testgen/criteria/tracker.hpp"

namespace tinct {

/// A step of a test in the making.
struct TestStep {
    Event event;
    bool is_refused = false;
    bool operator==(const TestStep&) const = default;
};

/// What it takes to go on with a test.
struct TestPosition {
    Marking marking;
    Tracker::Memory memory = {};
    /// Those that the system has had a value for. A test cannot name any other.
    StandIns stand_ins = {};
};

/// Takes a net through a test, and tells what each possible next step would cover. It serves
/// one thread.
class TrackedSimulator {
public:
    TrackedSimulator(const PreparedNet& net, const Criteria& criteria);

    const PreparedNet& net() const { return net_; }
    Simulator& simulator() { return simulator_; }
    IncrementalRule& rule() { return simulator_.rule(); }

    /// Null begins a test.
    void enter(const TestPosition* position);
    TestPosition position() { return {simulator_.marking(), tracker_.memory(), stand_ins_}; }

    // Each is valid until the next of them is called.
    const ItemGroups& items_of(BindingId binding);
    const ItemGroups& items_of_refusal(const Event& event);
    const ItemGroups& items_of_state();

    void fire(BindingId binding);
    /// Of the last `fire`.
    const std::vector<Change>& change() const { return change_; }

    /// The event itself if it is enabled, and else one that has its label.
    std::optional<BindingId> find_by_label(const Event& event);

    /// Whether a test may ask for the event's label here, and demand that it be refused.
    bool must_be_refused(const Event& event);

    void find_near_misses(const NearMissFinder::Search& search, std::mt19937_64& random,
                          std::vector<Event>& found) {
        near_misses_.find(search, simulator_.marking(), random, found);
    }

    const NearMissFinder& near_misses() const { return near_misses_; }
    Value label_of(const Event& event) { return cache_.label_of(event); }

private:
    std::optional<BindingId> find_label(TransitionId transition, Value label);
    bool has_values_for(Value label) const;
    bool can_be_asked(const Event& event);

    const PreparedNet& net_;
    Simulator simulator_;
    Tracker tracker_;
    EvaluationCache cache_;
    NearMissFinder near_misses_;
    Assumptions assumptions_;
    /// By transition: the next one with its name, in a ring. They share their labels.
    std::vector<TransitionId> namesakes_;
    std::vector<Change> change_;
    StandIns stand_ins_;
};

/// One for each worker, made when it first asks.
class TrackedSimulators {
public:
    TrackedSimulators(const PreparedNet& net, Criteria criteria, unsigned workers)
        : net_(net), criteria_(std::move(criteria)), made_(workers) {}

    TrackedSimulator& operator[](unsigned worker) {
        if (!made_[worker]) {
            made_[worker] = std::make_unique<TrackedSimulator>(net_, criteria_);
        }
        return *made_[worker];
    }

    const Criteria& criteria() const { return criteria_; }

    /// Frees them, with all that they remember.
    void clear() { std::ranges::fill(made_, nullptr); }

private:
    const PreparedNet& net_;
    Criteria criteria_;
    std::vector<std::unique_ptr<TrackedSimulator>> made_;
};

} // namespace tinct
