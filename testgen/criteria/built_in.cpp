#include "testgen/criteria/built_in.hpp"

#include "cpn/source/suggestion.hpp"
#include "testgen/criteria/conditions.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <sstream>

namespace tinct {
namespace {

/// What a criterion is made from.
struct CriterionSource {
    const std::string& name;
    const PreparedNet& net;
    const KnownLabelFinder& find_known_labels;
};

class TransitionsCriterion final : public Criterion {
public:
    explicit TransitionsCriterion(const CriterionSource& source)
        : Criterion(source.name, Scope::Net), net_(source.net) {}

    void keys_of_step(const Step& step, Evaluator& /*evaluator*/, Keys& keys) const override {
        keys.push_back({step.event.transition});
    }
    std::string describe(const Key& key) const override {
        return net_.transitions[key.number].name.text;
    }
    bool has_known_items() const override { return true; }

private:
    const PreparedNet& net_;
};

class EventsCriterion final : public Criterion {
public:
    explicit EventsCriterion(const CriterionSource& source)
        : Criterion(source.name, Scope::Net), net_(source.net) {}

    void keys_of_step(const Step& step, Evaluator& /*evaluator*/, Keys& keys) const override {
        keys.push_back({step.event.transition, step.event.binding});
    }
    std::string describe(const Key& key) const override {
        return tinct::describe(net_, Event{static_cast<TransitionId>(key.number), key.value});
    }

private:
    const PreparedNet& net_;
};

class LabelsCriterion final : public Criterion {
public:
    explicit LabelsCriterion(const CriterionSource& source)
        : Criterion(source.name, Scope::Net), net_(source.net) {}

    void keys_of_step(const Step& step, Evaluator& evaluator, Keys& keys) const override {
        const Value label = evaluator.label_value(step.event);
        keys.push_back({step.event.transition, label.is_defined() ? label : step.event.binding});
    }
    std::string describe(const Key& key) const override {
        const PreparedTransition& transition = net_.transitions[key.number];
        return transition.label
                   ? label_text(transition, key.value)
                   : tinct::describe(net_, Event{static_cast<TransitionId>(key.number), key.value});
    }

private:
    const PreparedNet& net_;
};

class StatesCriterion final : public Criterion {
public:
    explicit StatesCriterion(const CriterionSource& source)
        : Criterion(source.name, Scope::State) {}

    void keys_of_state(const State& /*state*/, Evaluator& /*evaluator*/,
                       Keys& keys) const override {
        keys.emplace_back();
    }
};

class PairsCriterion final : public Criterion {
public:
    PairsCriterion() : Criterion("pairs", Scope::StatePair) {}
    explicit PairsCriterion(const CriterionSource& /*source*/) : PairsCriterion() {}

    void keys_of_step(const Step& /*step*/, Evaluator& /*evaluator*/, Keys& keys) const override {
        keys.emplace_back();
    }
};

class ArcsCriterion final : public Criterion {
public:
    explicit ArcsCriterion(const CriterionSource& source)
        : Criterion(source.name, Scope::StatePair) {}

    void keys_of_step(const Step& step, Evaluator& /*evaluator*/, Keys& keys) const override {
        keys.push_back({step.event.transition, step.event.binding});
    }
};

class DeadlocksCriterion final : public Criterion {
public:
    explicit DeadlocksCriterion(const CriterionSource& source)
        : Criterion(source.name, Scope::State) {}

    void keys_of_state(const State& state, Evaluator& evaluator, Keys& keys) const override {
        if (state.is_dead() &&
            !(evaluator.net().final_marking && evaluator.is_final(state.marking()))) {
            keys.emplace_back();
        }
    }
};

/// The state pairs with a label that the level before does not have.
class NewLabelsCriterion final : public Criterion {
public:
    explicit NewLabelsCriterion(const CriterionSource& source)
        : Criterion(source.name, Scope::StatePair),
          known_(source.find_known_labels ? source.find_known_labels() : KnownLabels()) {}

    void keys_of_step(const Step& step, Evaluator& evaluator, Keys& keys) const override {
        if (!known_.labels.contains(evaluator.label(step.event))) {
            keys.emplace_back();
        }
    }
    Limit limit() const override { return known_.limit; }

private:
    KnownLabels known_;
};

/// The state pairs on which the goal is met.
class GoalCriterion final : public Criterion {
public:
    explicit GoalCriterion(const PreparedGoal& goal)
        : Criterion(goal.name.text, Scope::StatePair), goal_(goal) {}

    void keys_of_step(const Step& step, Evaluator& evaluator, Keys& keys) const override {
        if (evaluator.meets(goal_, step.event, step.before, step.after)) {
            keys.emplace_back();
        }
    }
    bool reads_markings(TransitionId transition) const override {
        return tinct::reads_markings(goal_) && concerns(goal_, transition);
    }

private:
    const PreparedGoal& goal_;
};

struct BuiltInCriterion {
    std::string_view name;
    std::shared_ptr<const Criterion> (*make)(const CriterionSource&);
};

template <typename Derived>
std::shared_ptr<const Criterion> make_criterion(const CriterionSource& source) {
    return std::make_shared<Derived>(source);
}

std::shared_ptr<const Criterion> make_conditions(const CriterionSource& source) {
    return conditions_criterion(source.net);
}

constexpr std::array built_in_criteria{
    BuiltInCriterion{"transitions", make_criterion<TransitionsCriterion>},
    BuiltInCriterion{"events", make_criterion<EventsCriterion>},
    BuiltInCriterion{"labels", make_criterion<LabelsCriterion>},
    BuiltInCriterion{"states", make_criterion<StatesCriterion>},
    BuiltInCriterion{"pairs", make_criterion<PairsCriterion>},
    BuiltInCriterion{"arcs", make_criterion<ArcsCriterion>},
    BuiltInCriterion{"deadlocks", make_criterion<DeadlocksCriterion>},
    BuiltInCriterion{conditions_name, make_conditions},
    BuiltInCriterion{new_labels_name, make_criterion<NewLabelsCriterion>},
};

/// Nets had goals of these names before there were such criteria, so a goal hides the criterion.
constexpr std::array<std::string_view, 2> names_open_to_goals{"labels", "conditions"};

std::vector<std::string> criterion_names_of(const PreparedNet& net) {
    std::vector<std::string> names = built_in_criterion_names();
    for (const PreparedGoal& goal : net.goals) {
        const std::string& name = goal.name.text;
        if (std::ranges::count(names_open_to_goals, name) > 0) {
            std::erase(names, name);
        } else if (std::ranges::count(built_in_criteria, name, &BuiltInCriterion::name) > 0) {
            throw InputError(goal.name.span, "a goal cannot have the name of a built-in criterion");
        }
        names.push_back(name);
    }
    return names;
}

/// Each name once. All are checked before any criterion is made, which can take long.
std::vector<std::string> checked_names(const PreparedNet& net, const std::string& text) {
    const std::vector<std::string> offered = criterion_names_of(net);
    std::vector<std::string> names;
    for (const std::string& name : criterion_names_in(text)) {
        if (std::ranges::count(offered, name) == 0) {
            throw InputError(
                whole(net.file),
                fmt::format("unknown criterion '{}'{}", name, suggestion(name, offered)),
                {fmt::format("this net has {}", fmt::join(offered, ", "))});
        }
        if (std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return names;
}

std::shared_ptr<const Criterion> criterion_from(const CriterionSource& source) {
    for (const PreparedGoal& goal : source.net.goals) {
        if (goal.name.text == source.name) {
            return std::make_shared<GoalCriterion>(goal);
        }
    }
    return std::ranges::find(built_in_criteria, source.name, &BuiltInCriterion::name)->make(source);
}

} // namespace

std::vector<std::string> built_in_criterion_names() {
    std::vector<std::string> names;
    for (const BuiltInCriterion& criterion : built_in_criteria) {
        names.emplace_back(criterion.name);
    }
    return names;
}

std::vector<std::string> criterion_names_in(const std::string& text) {
    std::vector<std::string> names;
    std::istringstream list(text + ",");
    for (std::string name; std::getline(list >> std::ws, name, ',');) {
        names.push_back(name.erase(name.find_last_not_of(' ') + 1));
    }
    return names;
}

Criteria find_criteria(const PreparedNet& net, const std::string& names,
                       const KnownLabelFinder& find_known_labels) {
    Criteria criteria;
    for (const std::string& name : checked_names(net, names)) {
        criteria.push_back(criterion_from({name, net, find_known_labels}));
    }
    return criteria;
}

Criteria only_pairs() {
    return {std::make_shared<PairsCriterion>()};
}

std::string to_string(const Criteria& criteria) {
    std::string text;
    for (const auto& criterion : criteria) {
        text += (text.empty() ? "" : ",") + criterion->name();
    }
    return text;
}

bool is_goal(const Criterion& criterion) {
    return dynamic_cast<const GoalCriterion*>(&criterion) != nullptr;
}

} // namespace tinct
