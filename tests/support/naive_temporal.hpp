#pragma once

#include "cpn/firing/firing_rule.hpp"

namespace tinct::test {

/// Evaluates CTL and LTL under the net's fairness, by their definitions and with the plain firing
/// rule. It shares no algorithm with the product, and is for nets of a few dozen states.
class NaiveChecker {
public:
    explicit NaiveChecker(const PreparedNet& net);

    bool holds(const PreparedFormula& formula);
    std::int64_t bound_of(const PreparedFormula& bound);

    /// For each state or step of a graph.
    using Flags = std::vector<bool>;

private:
    /// An arc, or the repetition of a dead marking.
    struct Step {
        std::size_t source;
        std::size_t target;
        std::optional<Event> event;
    };

    /// A step, with what is guessed of the next position.
    struct Node {
        std::size_t step;
        unsigned guesses = 0;
    };

    struct Graph {
        std::vector<Node> nodes;
        std::vector<std::vector<std::size_t>> successors;
        /// A cycle must have a node of each.
        std::vector<Flags> accepting = {};
    };

    Flags states_of(const PreparedFormula& formula);
    bool atom(const PreparedFormula& formula, std::size_t state);
    Flags until(const Flags& way, Flags goal) const;
    Flags always(const Flags& region);

    bool holds_of_all_runs(const PreparedFormula& formula);
    bool value_at(const PreparedFormula& formula, Node node);

    bool meets(const FairnessConstraint& constraint, const Step& step);
    Flags on_fair_cycles(const Graph& graph, const Flags& region);
    bool is_fair(const Graph& graph, const std::vector<std::size_t>& component);
    bool is_enabled(const FairnessConstraint& constraint, std::size_t state);

    Evaluator evaluator_;
    std::vector<Marking> markings_;
    std::vector<Step> steps_;
    std::vector<std::vector<std::size_t>> steps_from_;
    /// The temporal parts of the formula of LTL, each with its bit among the guesses.
    std::map<const PreparedFormula*, unsigned> guess_of_;
    std::map<std::pair<const PreparedFormula*, std::size_t>, bool> atoms_;
};

} // namespace tinct::test
