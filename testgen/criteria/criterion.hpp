#pragma once

#include "cpn/firing/evaluator.hpp"
#include "cpn/source/checkpoint.hpp"

namespace tinct {

/// One kind of thing that a suite is to cover. It gives keys to what a test does, and needs no
/// state graph. An *item* is a key within its scope.
///
/// A criterion does not change, so threads share it, each with its own evaluator. To add one,
/// derive a class and enter it in the table of built_in.cpp.
class Criterion {
public:
    /// What it means is up to the criterion. It owes nothing to any numbering of markings, so a
    /// graph, a walk and the suite checker all get the same keys.
    struct Key {
        std::uint64_t number = 0;
        /// Permanent.
        Value value = Value::unit();
        bool operator==(const Key&) const = default;
    };
    using Keys = std::vector<Key>;

    /// Where a key must be met again to be the same item.
    enum class Scope {
        /// Anywhere.
        Net,
        /// On a step between the same two markings.
        StatePair,
        /// In the same marking. These keys belong to states, and all others to steps.
        State,
    };

    struct Step {
        const Event& event;
        /// Both may be left empty unless the criterion reads them for this transition.
        const Marking& before;
        const Marking& after;
    };

    /// A label that a test asks for, and that no binding allows.
    struct RefusedStep {
        TransitionId transition;
        Value label;
        const Marking& marking;
    };

    /// A marking that a test comes to. Either question can be costly, so it waits to be asked.
    class State {
    public:
        virtual ~State() = default;
        virtual bool is_dead() const = 0;
        virtual Marking marking() const = 0;
    };

    Criterion(std::string name, Scope scope) : name_(std::move(name)), scope_(scope) {}
    virtual ~Criterion() = default;

    const std::string& name() const { return name_; }
    Scope scope() const { return scope_; }
    /// Whether one item can be met in many parts of a graph, which makes exact methods NP-hard.
    bool is_scattered() const { return scope_ == Scope::Net; }

    // Each appends any number of keys, and none twice.
    virtual void keys_of_step(const Step& /*step*/, Evaluator& /*evaluator*/,
                              Keys& /*keys*/) const {}
    virtual void keys_of_refusal(const RefusedStep& /*step*/, Evaluator& /*evaluator*/,
                                 Keys& /*keys*/) const {}
    virtual void keys_of_state(const State& /*state*/, Evaluator& /*evaluator*/,
                               Keys& /*keys*/) const {}

    /// If not, an event of the transition always has the same keys, and they can be remembered.
    virtual bool reads_markings(TransitionId /*transition*/) const { return false; }

    /// The key in words. Empty if the state or the step at which it is met says all.
    virtual std::string describe(const Key& /*key*/) const { return {}; }
    /// How many items there are, if the net's text tells. Some of them may never occur.
    virtual std::optional<std::uint64_t> total() const { return std::nullopt; }
    /// What has cut short the work of making the criterion. Its items are then in doubt.
    virtual Limit limit() const { return Limit::None; }

private:
    std::string name_;
    Scope scope_;
};

struct CriterionKeyHash {
    std::size_t operator()(const Criterion::Key& key) const {
        return std::hash<Value>()(key.value) + key.number;
    }
};

using Criteria = std::vector<std::shared_ptr<const Criterion>>;

} // namespace tinct
