#pragma once

#include "cpn/firing/firing_rule.hpp"
#include "statespace/graph/state_graph.hpp"

#include <deque>

namespace tinct {

/// A net as a test would meet it if it were the real system. One view serves one thread, unless
/// `learn_all` has been called.
///
/// Labels and observations are permanent values, so those of different nets can be compared.
class OutsideView {
public:
    struct Move {
        /// The label's text.
        Value label;
        /// `none` when the net fails in the step.
        StateId target;
    };

    /// What `observed` gives when the net fails, or when the observation does.
    static constexpr Value failure = {};

    /// The observations are those of `original`. If it has none, they are the whole marking.
    /// The model time is one too.
    OutsideView(const StateGraph& graph, const PreparedNet& original);
    /// For a net that cannot be explored: it is fired on demand, by the plain rule.
    OutsideView(const PreparedNet& net, const PreparedNet& original);

    bool is_explored(StateId state) const {
        return graph_ == nullptr || graph_->is_expanded(state);
    }
    const std::vector<Move>& moves(StateId state);
    bool allows(StateId state, Value label);
    /// Whether the label is anywhere in its graph.
    bool ever_allows(Value label) const;
    Value observed(StateId state);

    void learn_all();

private:
    struct Known {
        std::optional<std::vector<Move>> moves;
        std::optional<Value> observed;
    };

    Move fire(Candidate candidate, const Marking& marking, Value now);
    StateId number_of(Marking marking);
    Value observe(const Marking& marking);

    Evaluator observer_;
    Heap heap_;
    std::deque<Known> known_;

    const StateGraph* graph_ = nullptr;
    std::vector<Value> label_of_event_;

    std::optional<FiringRule> rule_;
    std::unordered_map<Marking, StateId, MarkingHash> numbers_;
    std::vector<const Marking*> markings_;
};

} // namespace tinct
