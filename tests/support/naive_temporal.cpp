// A node of the graph for LTL guesses which temporal parts hold at the next position, as in
// Lichtenstein and Pnueli, "Checking That Finite State Concurrent Programs Satisfy Their Linear
// Specification". For strong fairness, every choice of constraints that stay disabled is tried.

#include "support/naive_temporal.hpp"

#include "cpn/firing/situation.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include <set>

namespace tinct::test {
namespace {

using Flags = NaiveChecker::Flags;
using Successors = std::vector<std::vector<std::size_t>>;

Flags opposite(Flags flags) {
    flags.flip();
    return flags;
}

Flags both(Flags flags, const Flags& others) {
    for (std::size_t index = 0; index < flags.size(); ++index) {
        flags[index] = flags[index] && others[index];
    }
    return flags;
}

Flags either(const Flags& flags, const Flags& others) {
    return opposite(both(opposite(flags), opposite(others)));
}

/// Only those that have a cycle.
std::vector<std::vector<std::size_t>> components_in(const Successors& successors,
                                                    const Flags& region) {
    boost::adjacency_list<> graph(region.size());
    for (std::size_t node = 0; node < region.size(); ++node) {
        for (const std::size_t next : successors[node]) {
            if (region[node] && region[next]) {
                boost::add_edge(node, next, graph);
            }
        }
    }
    std::vector<std::size_t> numbers(region.size());
    Successors components(boost::strong_components(graph, numbers.data()));
    for (std::size_t node = 0; node < region.size(); ++node) {
        const auto stays = [&](std::size_t next) {
            return numbers[next] == numbers[node];
        };
        if (region[node] && std::ranges::any_of(successors[node], stays)) {
            components[numbers[node]].push_back(node);
        }
    }
    std::erase(components, std::vector<std::size_t>());
    return components;
}

Flags able_to_reach(const Successors& successors, const Flags& way, Flags goal) {
    for (Flags before; before != goal;) {
        before = goal;
        for (std::size_t node = 0; node < goal.size(); ++node) {
            const auto is_goal = [&](std::size_t next) -> bool {
                return goal[next];
            };
            goal[node] =
                goal[node] || (way[node] && std::ranges::any_of(successors[node], is_goal));
        }
    }
    return goal;
}

void add_temporal_parts(const PreparedFormula& formula,
                        std::map<const PreparedFormula*, unsigned>& bits) {
    if (formula.connective >= Connective::Next) {
        bits.emplace(&formula, 1U << bits.size());
    }
    for (const PreparedFormula& operand : formula.operands) {
        add_temporal_parts(operand, bits);
    }
}

PreparedFormula without_leads_to(PreparedFormula formula) {
    std::ranges::transform(formula.operands, formula.operands.begin(), without_leads_to);
    if (formula.connective != Connective::LeadsTo) {
        return formula;
    }
    const PreparedFormula later{Connective::Finally, {}, {formula.operands[1]}};
    return {Connective::Globally, {}, {{Connective::Implies, {}, {formula.operands[0], later}}}};
}

} // namespace

NaiveChecker::NaiveChecker(const PreparedNet& net)
    : evaluator_(net), markings_{net.initial_marking} {
    FiringRule rule(net);
    for (std::size_t state = 0; state < markings_.size(); ++state) {
        std::vector<std::size_t>& own = steps_from_.emplace_back();
        for (const Occurrence& occurrence : rule.occurrences(markings_[state])) {
            const auto target = static_cast<std::size_t>(
                std::ranges::find(markings_, occurrence.next) - markings_.begin());
            markings_.resize(std::max(markings_.size(), target + 1), occurrence.next);
            own.push_back(steps_.size());
            steps_.push_back({state, target, occurrence.event});
        }
        if (own.empty()) {
            own.push_back(steps_.size());
            steps_.push_back({state, state, {}});
        }
    }
}

bool NaiveChecker::holds(const PreparedFormula& formula) {
    atoms_.clear();
    return formula.connective == Connective::Ltl
               ? holds_of_all_runs(without_leads_to(formula.operands[0]))
               : states_of(formula).front();
}

std::int64_t NaiveChecker::bound_of(const PreparedFormula& bound) {
    std::set<std::int64_t> values;
    for (const Marking& marking : markings_) {
        values.insert(evaluator_.value(bound.condition, {}, marking, marking).as_int());
    }
    return bound.connective == Connective::Supremum ? *values.rbegin() : *values.begin();
}

bool NaiveChecker::atom(const PreparedFormula& formula, std::size_t state) {
    const auto [known, is_new] = atoms_.try_emplace({&formula, state});
    if (is_new) {
        std::vector<Event> enabled;
        for (const std::size_t step : steps_from_[state]) {
            if (steps_[step].event) {
                enabled.push_back(*steps_[step].event);
            }
        }
        Situation situation(enabled, [&] { return markings_[state]; });
        known->second = tinct::holds(formula, situation, evaluator_);
    }
    return known->second;
}

Flags NaiveChecker::states_of(const PreparedFormula& formula) {
    Flags all(markings_.size(), true);
    if (formula.operands.empty()) {
        for (std::size_t state = 0; state < all.size(); ++state) {
            all[state] = atom(formula, state);
        }
        return all;
    }
    const Flags p = states_of(formula.operands.front());
    const Flags q = formula.operands.size() > 1 ? states_of(formula.operands.back()) : p;
    const auto before = [&](const Flags& states) {
        Flags sources(all.size());
        for (const Step& step : steps_) {
            sources[step.source] = sources[step.source] || (step.event && states[step.target]);
        }
        return sources;
    };
    const std::map<Connective, std::function<Flags()>> definitions{
        {Connective::Not,
         [&] {
             return opposite(p);
         }},
        {Connective::And,
         [&] {
             return both(p, q);
         }},
        {Connective::Or,
         [&] {
             return either(p, q);
         }},
        {Connective::Implies,
         [&] {
             return either(opposite(p), q);
         }},
        {Connective::LeadsTo,
         [&] {
             return opposite(until(all, both(p, always(opposite(q)))));
         }},
        {Connective::EX,
         [&] {
             return before(p);
         }},
        {Connective::AX,
         [&] {
             return opposite(before(opposite(p)));
         }},
        {Connective::EF,
         [&] {
             return until(all, p);
         }},
        {Connective::AF,
         [&] {
             return opposite(always(opposite(p)));
         }},
        {Connective::EG,
         [&] {
             return always(p);
         }},
        {Connective::AG,
         [&] {
             return opposite(until(all, opposite(p)));
         }},
        {Connective::EU,
         [&] {
             return until(p, q);
         }},
        {Connective::AU, [&] {
             return opposite(
                 either(always(opposite(q)), until(opposite(q), opposite(either(p, q)))));
         }}};
    return definitions.at(formula.connective)();
}

Flags NaiveChecker::until(const Flags& way, Flags goal) const {
    Successors successors(markings_.size());
    for (const Step& step : steps_) {
        successors[step.source].push_back(step.target);
    }
    return able_to_reach(successors, way, std::move(goal));
}

Flags NaiveChecker::always(const Flags& region) {
    Graph graph;
    Flags is_within;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        graph.nodes.push_back({step});
        graph.successors.push_back(steps_from_[steps_[step].target]);
        is_within.push_back(region[steps_[step].source]);
    }
    const Flags is_on_cycle = on_fair_cycles(graph, is_within);
    Flags ends(markings_.size());
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        ends[steps_[step].source] = ends[steps_[step].source] || is_on_cycle[step];
    }
    return until(region, ends);
}

bool NaiveChecker::holds_of_all_runs(const PreparedFormula& formula) {
    guess_of_.clear();
    add_temporal_parts(formula, guess_of_);
    Graph graph{{}, {}, std::vector<Flags>(guess_of_.size())};
    // By a state, and by the guesses that a node there makes true.
    std::map<std::pair<std::size_t, unsigned>, std::vector<std::size_t>> confirming;
    for (std::size_t index = 0; index < steps_.size() << guess_of_.size(); ++index) {
        const Node node{index % steps_.size(), static_cast<unsigned>(index / steps_.size())};
        unsigned confirmed = 0;
        auto accepting = graph.accepting.begin();
        for (const auto& [part, bit] : guess_of_) {
            const bool is_next = part->connective == Connective::Next;
            const bool value = value_at(is_next ? part->operands[0] : *part, node);
            confirmed |= value ? bit : 0;
            // What a part claims for ever must at times rest on its operands, and not on a guess.
            const bool is_greatest = part->connective == Connective::Globally ||
                                     part->connective >= Connective::WeakUntil;
            const Node contrary{node.step, node.guesses ^ bit};
            accepting++->push_back(is_next || value == is_greatest ||
                                   value == value_at(*part, contrary));
        }
        confirming[{steps_[node.step].source, confirmed}].push_back(index);
        graph.nodes.push_back(node);
    }
    for (const Node node : graph.nodes) {
        graph.successors.push_back(confirming[{steps_[node.step].target, node.guesses}]);
    }
    const Flags all(graph.nodes.size(), true);
    const Flags begins_a_run = able_to_reach(graph.successors, all, on_fair_cycles(graph, all));
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Node node = graph.nodes[index];
        if (steps_[node.step].source == 0 && begins_a_run[index] && !value_at(formula, node)) {
            return false;
        }
    }
    return true;
}

bool NaiveChecker::value_at(const PreparedFormula& formula, Node node) {
    const Step& step = steps_[node.step];
    if (formula.connective == Connective::Occurs) {
        const Marking& marking = markings_[step.source];
        return step.event && evaluator_.meets(formula.events, *step.event, marking, marking);
    }
    if (formula.operands.empty()) {
        return atom(formula, step.source);
    }
    const bool p = value_at(formula.operands.front(), node);
    const bool q = formula.operands.size() > 1 ? value_at(formula.operands.back(), node) : p;
    const bool next = guess_of_.contains(&formula) && (node.guesses & guess_of_[&formula]) != 0;
    switch (formula.connective) {
    case Connective::Not:
        return !p;
    case Connective::And:
        return p && q;
    case Connective::Or:
        return p || q;
    case Connective::Implies:
        return !p || q;
    case Connective::Equivalent:
        return p == q;
    case Connective::Next:
        return next;
    case Connective::Finally:
        return p || next;
    case Connective::Globally:
        return p && next;
    case Connective::Release:
        return q && (p || next);
    default:
        return q || (p && next);
    }
}

bool NaiveChecker::meets(const FairnessConstraint& constraint, const Step& step) {
    return step.event && evaluator_.meets(constraint, *step.event, markings_[step.source],
                                          markings_[step.target]);
}

bool NaiveChecker::is_enabled(const FairnessConstraint& constraint, std::size_t state) {
    return std::ranges::any_of(steps_from_[state],
                               [&](std::size_t step) { return meets(constraint, steps_[step]); });
}

Flags NaiveChecker::on_fair_cycles(const Graph& graph, const Flags& region) {
    std::vector<Flags> regions{region};
    for (const FairnessConstraint& constraint : evaluator_.net().fairness) {
        Flags is_disabled;
        for (std::size_t node = 0; node < region.size() && constraint.is_strong; ++node) {
            is_disabled.push_back(!is_enabled(constraint, steps_[graph.nodes[node].step].source));
        }
        for (const Flags& larger : constraint.is_strong ? regions : std::vector<Flags>()) {
            regions.push_back(both(larger, is_disabled));
        }
    }
    Flags is_on_cycle(region.size());
    for (const Flags& part : regions) {
        for (const std::vector<std::size_t>& component : components_in(graph.successors, part)) {
            if (is_fair(graph, component)) {
                std::ranges::for_each(component,
                                      [&](std::size_t node) { is_on_cycle[node] = true; });
            }
        }
    }
    return is_on_cycle;
}

bool NaiveChecker::is_fair(const Graph& graph, const std::vector<std::size_t>& component) {
    const auto is_visited = [&](const Flags& accepting) {
        return std::ranges::any_of(component, [&](std::size_t node) { return accepting[node]; });
    };
    const auto is_heeded = [&](const FairnessConstraint& constraint) {
        const auto takes = [&](std::size_t node) {
            return meets(constraint, steps_[graph.nodes[node].step]);
        };
        const auto enables = [&](std::size_t node) {
            return is_enabled(constraint, steps_[graph.nodes[node].step].source);
        };
        return std::ranges::any_of(component, takes) ||
               !(constraint.is_strong ? std::ranges::any_of(component, enables)
                                      : std::ranges::all_of(component, enables));
    };
    return std::ranges::all_of(graph.accepting, is_visited) &&
           std::ranges::all_of(evaluator_.net().fairness, is_heeded);
}

} // namespace tinct::test
