#include "cpn/formats/agents/plantuml/reachability.hpp"

#include "cpn/formats/agents/plantuml/expressions.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace tinct {
namespace {

using KnownValue = std::optional<std::int64_t>;

KnownValue result_of(const std::string& symbol, std::int64_t left, std::int64_t right) {
    const std::map<std::string_view, bool> comparisons{{"=", left == right}, {"<>", left != right},
                                                       {"<", left < right},  {"<=", left <= right},
                                                       {">", left > right},  {">=", left >= right}};
    if (comparisons.contains(symbol)) {
        return comparisons.at(symbol) ? 1 : 0;
    }
    // With operands below this nothing overflows, and division rounds down as in CPN ML.
    constexpr std::int64_t limit = 1'000'000'000;
    if (std::abs(left) > limit || std::abs(right) > limit) {
        return std::nullopt;
    }
    if (symbol == "div" || symbol == "mod") {
        const bool is_plain = left >= 0 && right > 0;
        return is_plain ? KnownValue(symbol == "div" ? left / right : left % right) : std::nullopt;
    }
    if (symbol == "*") {
        return left * right;
    }
    return symbol == "+" ? left + right : left - right;
}

class ReachabilityFinder {
public:
    ReachabilityFinder(std::span<const Agent> agents, UmlReachability start)
        : agents_(agents), result_(std::move(start)) {}

    UmlReachability find() {
        for (std::size_t agent = 0; agent < agents_.size(); ++agent) {
            for (const Edge& edge : agents_[agent].edges) {
                edges_from_[{agent, edge.from[0].text}].push_back(&edge);
            }
            for (const AgentState& state : agents_[agent].states) {
                if (state.is_initial) {
                    reach(agent, state.name.text);
                }
            }
        }
        while (take_possible_edges()) {
            checkpoint();
        }
        for (const auto& [agent, edge] : waiting_) {
            if (are_sources_reached(agent, *edge)) {
                result_.blocked.push_back(edge);
            }
        }
        return std::move(result_);
    }

private:
    using AgentEdge = std::pair<std::size_t, const Edge*>;

    void reach(std::size_t agent, const std::string& state) {
        if (result_.states[agent].insert(state).second) {
            for (const Edge* edge : edges_from_[{agent, state}]) {
                waiting_.emplace_back(agent, edge);
            }
        }
    }

    /// Tells whether anything is known now that was not before.
    bool take_possible_edges() {
        const std::size_t facts = result_.unchanged.size() + result_.unsent.size();
        const std::size_t taken = taken_.size();
        std::vector<AgentEdge> impossible;
        while (!waiting_.empty()) {
            const auto [agent, edge] = waiting_.back();
            waiting_.pop_back();
            if (!is_possible(agent, *edge)) {
                impossible.emplace_back(agent, edge);
                continue;
            }
            taken_.push_back(edge);
            for (const Name& target : edge->to) {
                reach(agent, target.text);
            }
        }
        waiting_.assign(impossible.rbegin(), impossible.rend());
        // An assignment that changed nothing may do so now that another variable has changed.
        for (const Edge* edge : taken_) {
            std::ranges::for_each(edge->actions, [&](const EdgeAction& action) { run(action); });
        }
        return taken_.size() > taken || result_.unchanged.size() + result_.unsent.size() < facts;
    }

    bool are_sources_reached(std::size_t agent, const Edge& edge) const {
        return std::ranges::all_of(edge.from, [&](const Name& source) {
            return result_.states[agent].contains(source.text);
        });
    }

    bool is_possible(std::size_t agent, const Edge& edge) const {
        const auto& [timer, trigger, guards] = edge.condition;
        const auto is_false = [&](const Expression& guard) {
            return value_of(guard) == 0;
        };
        return are_sources_reached(agent, edge) && std::ranges::none_of(guards, is_false) &&
               !(trigger && result_.unsent.contains(trigger->channel.text));
    }

    void run(const EdgeAction& action) {
        const auto* assignment = std::get_if<Assignment>(&action);
        if (assignment == nullptr) {
            result_.unsent.erase(std::get<Message>(action).channel.text);
        } else if (result_.unchanged.contains(assignment->variable.text) &&
                   value_of(assignment->value) != 0) {
            result_.unchanged.erase(assignment->variable.text);
        }
    }

    /// A truth value is 0 or 1.
    KnownValue value_of(const Expression& expression) const {
        if (expression.kind == Expression::Kind::Constant && expression.constant.is_int()) {
            return expression.constant.as_int();
        }
        if (expression.kind == Expression::Kind::Name) {
            const bool is_zero =
                expression.name == "false" || result_.unchanged.contains(expression.name);
            return is_zero || expression.name == "true" ? KnownValue(is_zero ? 0 : 1)
                                                        : std::nullopt;
        }
        const auto [symbol, operands] = operation_in(expression);
        std::vector<KnownValue> values;
        for (const Expression* operand : operands) {
            values.push_back(value_of(*operand));
        }
        const bool is_connective = symbol == "andalso" || symbol == "orelse";
        const std::int64_t decisive = symbol == "orelse" ? 1 : 0;
        if (is_connective && std::ranges::count(values, KnownValue(decisive)) > 0) {
            return decisive;
        }
        if (values.empty() || std::ranges::count(values, KnownValue()) > 0) {
            return std::nullopt;
        }
        if (is_connective) {
            return 1 - decisive;
        }
        if (values.size() == 1) {
            return symbol == "not" ? 1 - *values[0] : -*values[0];
        }
        return result_of(symbol, *values[0], *values[1]);
    }

    std::span<const Agent> agents_;
    UmlReachability result_;
    /// By the agent and the first source.
    std::map<std::pair<std::size_t, std::string>, std::vector<const Edge*>> edges_from_;
    std::vector<AgentEdge> waiting_;
    std::vector<const Edge*> taken_;
};

} // namespace

UmlReachability find_reachable(std::span<const Agent> agents,
                               const std::vector<AgentVariable>& variables,
                               const std::set<std::string>& own_events) {
    UmlReachability start{std::vector<std::set<std::string>>(agents.size()), {}, {}, own_events};
    for (const AgentVariable& variable : variables) {
        start.unchanged.insert(variable.name.text);
    }
    return ReachabilityFinder(agents, std::move(start)).find();
}

} // namespace tinct
