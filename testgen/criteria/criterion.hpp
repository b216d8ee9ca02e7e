#pragma once

#include "cpn/firing/evaluator.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>

namespace tinct {

class Follower;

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
        Value other = Value::unit();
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
    virtual void keys_of_state(const State& /*state*/, Evaluator& /*evaluator*/,
                               Keys& /*keys*/) const {}

    /// If not, an event of the transition always has the same keys, and they can be remembered.
    virtual bool reads_markings(TransitionId /*transition*/) const { return false; }

    /// The key in words. Empty if the state or the step at which it is met says all.
    virtual std::string describe(const Key& /*key*/) const { return {}; }
    /// Whether the net's text tells all its items, of which some may never occur.
    virtual bool has_known_items() const { return false; }
    /// What has cut short the work of making the criterion. Its items are then in doubt.
    virtual Limit limit() const { return Limit::None; }

    // Without a graph, a `Follower` gives the items, in groups that share a key.

    /// The usual one asks for the keys above.
    virtual std::unique_ptr<Follower> follower(const PreparedNet& net) const;
    /// Whether it has items that only its follower gives, so that no graph can index it.
    virtual bool needs_walks() const { return false; }
    /// What an item is worth to a suite. `peers` is how many have been found with its key's number
    /// and its facet.
    virtual double weight(const Key& /*key*/, unsigned /*facet*/, std::size_t /*peers*/) const {
        return 1;
    }
    /// Whether such items are few, and tell of new behaviour, so that walks go on from them.
    virtual bool is_principal(const Key& /*key*/) const { return false; }
    /// Those facets with this key that mean here what they mean to the same criterion for another
    /// variant of the net.
    virtual std::uint64_t facets_shared_with(const Criterion& /*other*/, const Key& /*key*/) const {
        return 0;
    }
    virtual std::string describe_item(const Key& key, unsigned /*facet*/) const {
        return describe(key);
    }
    /// The piece of the net's text that an item is about, if there is one.
    virtual Span span_of(const Key& /*key*/, unsigned /*facet*/) const { return {}; }
    /// If its items are of several kinds: their names in the plural, and the position of one's.
    virtual std::vector<std::string> kinds() const { return {}; }
    virtual std::size_t kind_of(const Key& /*key*/, unsigned /*facet*/) const { return 0; }

private:
    std::string name_;
    Scope scope_;
};

struct CriterionKeyHash {
    std::size_t operator()(const Criterion::Key& key) const {
        constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
        const std::hash<Value> hash;
        return (key.number * multiplier + hash(key.value)) * multiplier + hash(key.other);
    }
};

using Criteria = std::vector<std::shared_ptr<const Criterion>>;

inline bool needs_walks(const Criteria& criteria) {
    return std::ranges::any_of(criteria, &Criterion::needs_walks);
}

} // namespace tinct
