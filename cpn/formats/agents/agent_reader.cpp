#include "cpn/formats/agents/agent_reader.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/net/language/page_reader.hpp"

#include <algorithm>

namespace tinct {
namespace {

constexpr auto resource_words = std::to_array<std::string_view>({"count", "for", "preemptible"});
constexpr auto member_words =
    std::to_array<std::string_view>({"var", "state", "initial", "final", "task"});

class AgentReader {
public:
    AgentReader(Cursor& cursor, Parser& parser) : cursor_(cursor), parser_(parser) {}

    // name [(colour sets)] [to colour set] [broadcast | external | queue capacity]
    Channel channel() {
        Channel result{cursor_.expect_name("the name of the channel")};
        if (cursor_.at("(")) {
            result.parameters = parser_.names();
        }
        if (cursor_.accept("to")) {
            result.address = cursor_.expect_name("the colour set of the receivers' index");
        }
        if (cursor_.accept("queue")) {
            result.kind = Channel::Kind::Queue;
            result.capacity = parser_.expression();
        } else if (cursor_.at("broadcast") || cursor_.at("external")) {
            if (result.address) {
                throw InputError(cursor_.here(), "only a rendezvous or a queue has a 'to'");
            }
            const bool is_broadcast = cursor_.advance().text == "broadcast";
            result.kind = is_broadcast ? Channel::Kind::Broadcast : Channel::Kind::External;
        } else if (!cursor_.accept("rendezvous") && !cursor_.at(";")) {
            cursor_.fail("'rendezvous', 'queue', 'broadcast', 'external' or ';'");
        }
        return result;
    }

    // names {count expression | for expression | preemptible}
    void resources(std::vector<Resource>& all) {
        const std::vector<Name> listed = names("the name of a resource");
        Resource common;
        const auto amount = [&] {
            return parser_.expression_until(resource_words);
        };
        while (!cursor_.at(";")) {
            if (cursor_.at("count") || cursor_.at("for")) {
                only_once(cursor_, cursor_.at("for") ? common.time : common.count, amount);
            } else if (cursor_.accept("preemptible")) {
                common.is_preemptible = true;
            } else {
                refuse_word(cursor_, "'count', 'for', 'preemptible' or ';'", resource_words, "for");
            }
        }
        for (const Name& name : listed) {
            all.emplace_back(common).name = name;
        }
    }

    // name : colour set = expression
    AgentVariable variable() {
        Name name = cursor_.expect_name("the name of the variable");
        cursor_.expect(":");
        Name colour_set = cursor_.expect_name("a colour set");
        cursor_.expect("=");
        Expression initial = parser_.expression();
        return {std::move(name), std::move(colour_set), std::move(initial)};
    }

    // (agent | machine) name [(name : colour set)] {member ;} end
    Agent agent() {
        const Span opening = cursor_.here();
        const bool is_machine = cursor_.advance().text == "machine";
        Agent result{cursor_.expect_name("a name")};
        if (!is_machine && cursor_.accept("(")) {
            Name name = cursor_.expect_name("a name for the index");
            cursor_.expect(":");
            Name colour_set = cursor_.expect_name("a colour set");
            cursor_.expect(")");
            result.index = {std::move(name), std::move(colour_set)};
        }
        while (cursor_.peek().is_alphanumeric_identifier() &&
               !(cursor_.at_line_start() && cursor_.at("agent"))) {
            if (is_machine && cursor_.at("var")) {
                throw InputError(cursor_.here(), "a machine works on the variables of its agent");
            }
            member(result);
            cursor_.expect(";");
        }
        cursor_.expect_closing("end", opening);
        add_ends_of_tasks(result);
        return result;
    }

private:
    std::vector<Name> names(std::string_view what) {
        std::vector<Name> listed;
        do {
            listed.push_back(cursor_.expect_name(what));
        } while (cursor_.accept(","));
        return listed;
    }

    void member(Agent& agent) {
        if (cursor_.at("->", 1) || cursor_.at(",", 1)) {
            agent.edges.push_back(edge());
        } else if (cursor_.accept("var")) {
            agent.variables.push_back(variable());
        } else if (cursor_.accept("task")) {
            read_task(cursor_, parser_, agent);
        } else if (cursor_.at("state") || cursor_.at("initial") || cursor_.at("final")) {
            states(agent.states);
        } else {
            refuse_word(cursor_, "a variable, a state, a task or a transition with '->'",
                        member_words, "end");
        }
    }

    // (state | initial [final] | final) names [= machine] [uses resources] [for expression]
    void states(std::vector<AgentState>& all) {
        AgentState common;
        common.is_initial = cursor_.accept("initial");
        common.is_final = cursor_.accept("final");
        cursor_.accept("state");
        const std::vector<Name> listed = names("the name of a state");
        if (cursor_.accept("=")) {
            common.machine = cursor_.expect_name("the name of a machine");
        }
        if (cursor_.accept("uses")) {
            common.uses = names("the name of a resource");
        }
        if (!common.machine && cursor_.accept("for")) {
            common.time = parser_.expression();
        }
        for (const Name& name : listed) {
            all.emplace_back(common).name = name;
        }
    }

    static void add_ends_of_tasks(Agent& agent) {
        if (std::ranges::all_of(agent.edges, [](const Edge& edge) { return edge.task.empty(); })) {
            return;
        }
        const std::vector<std::string> declared = names_of(agent.states);
        if (std::ranges::count(declared, idle_state) == 0) {
            const bool is_initial = std::ranges::none_of(agent.states, &AgentState::is_initial);
            agent.states.insert(agent.states.begin(), {{idle_state, agent.name.span}, is_initial});
        }
        if (std::ranges::count(declared, done_state) == 0) {
            agent.states.push_back({{done_state, agent.name.span}, false, true});
        }
    }

    // states -> states [: [trigger] [guard] [/ action {, action}]]
    Edge edge() {
        Edge result{cursor_.here(), names("a state"), {}};
        cursor_.expect("->");
        result.to = names("a state");
        result.span = cursor_.since(result.span);
        if (!cursor_.accept(":")) {
            return result;
        }
        const Span start = cursor_.here();
        trigger(result.condition);
        if (cursor_.at("[") && cursor_.at("else", 1)) {
            cursor_.advance();
            cursor_.advance();
            cursor_.expect("]");
            result.is_else = true;
        } else if (cursor_.at("[")) {
            result.condition.guards = parser_.bracketed_list().operands;
        }
        for (bool more = cursor_.accept("/"); more; more = cursor_.accept(",")) {
            result.actions.push_back(action());
        }
        result.text = on_one_line(cursor_.since(start).text());
        return result;
    }

    // trigger ::= timeout | after (duration) | channel [(patterns)]
    void trigger(EdgeCondition& condition) {
        if (cursor_.accept("timeout")) {
            condition.timer = EdgeCondition::Timer::Timeout;
        } else if (cursor_.accept("after")) {
            condition.timer = EdgeCondition::Timer::After;
            if (arguments().size() != 1) {
                throw InputError(cursor_.here(), "'after' takes a duration, as in after(5)");
            }
        } else if (cursor_.peek().is_alphanumeric_identifier()) {
            Name channel = cursor_.expect_name("a channel");
            std::vector<Expression> patterns = arguments();
            condition.trigger = {std::move(channel), std::move(patterns)};
        }
    }

    // action ::= variable := expression | channel [(expressions)] [to expression]
    EdgeAction action() {
        Name name = cursor_.expect_name("a variable to assign, or a channel to send on");
        if (cursor_.accept(":=")) {
            Expression value = parser_.expression();
            return Assignment{std::move(name), std::move(value)};
        }
        if (cursor_.at("=")) {
            cursor_.fail("':='");
        }
        Message message{std::move(name)};
        message.arguments = arguments();
        if (cursor_.accept("to")) {
            message.address = parser_.expression();
        }
        return message;
    }

    std::vector<Expression> arguments() {
        std::vector<Expression> values;
        const Span opening = cursor_.here();
        if (!cursor_.accept("(") || cursor_.accept(")")) {
            return values;
        }
        do {
            const Span span = cursor_.here();
            values.push_back(cursor_.accept("_") ? Expression{Expression::Kind::Wildcard, span}
                                                 : parser_.expression());
        } while (cursor_.accept(","));
        cursor_.expect_closing(")", opening);
        return values;
    }

    Cursor& cursor_;
    Parser& parser_;
};

} // namespace

bool read_agent_statement(Cursor& cursor, Parser& parser, AgentModel& model) {
    AgentReader reader(cursor, parser);
    if (cursor.at("agent") || cursor.at("machine")) {
        std::vector<Agent>& group = cursor.at("agent") ? model.agents : model.machines;
        group.push_back(reader.agent());
    } else if (cursor.accept("channel")) {
        model.channels.push_back(reader.channel());
    } else if (cursor.accept("resource")) {
        reader.resources(model.resources);
    } else if (cursor.accept("shared")) {
        model.shared.push_back(reader.variable());
    } else {
        return false;
    }
    return true;
}

} // namespace tinct
