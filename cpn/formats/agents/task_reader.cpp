// A task is short for a chain of states, each of which uses some resources.

#include "cpn/agents/chart.hpp"
#include "cpn/formats/agents/agent_reader.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

class TaskReader {
public:
    TaskReader(Cursor& cursor, Parser& parser, Agent& agent)
        : cursor_(cursor), parser_(parser), agent_(agent) {}

    // task ::= name [guard] = sequence
    void read() {
        const Name name = cursor_.expect_name("the name of the task");
        Edge start{name.span, {{idle_state, name.span}}, {}};
        start.task = name.text;
        add_guard({&start, 1});
        cursor_.expect("=");
        close(sequence({start}, name.text, 0), {done_state, name.span});
    }

private:
    /// Transitions that still lack their target.
    using Ends = std::vector<Edge>;

    // sequence ::= item {, item}
    Ends sequence(Ends ends, const std::string& prefix, unsigned depth) {
        do {
            ends = cursor_.at("(") ? branches(ends, depth + 1) : stage(std::move(ends), prefix);
        } while (cursor_.accept(","));
        return ends;
    }

    // item ::= resource {+ resource} [for expression]
    Ends stage(Ends ends, const std::string& prefix) {
        AgentState state{{prefix, cursor_.here()}};
        do {
            state.uses.push_back(cursor_.expect_name("a resource"));
            state.name.text += (state.uses.size() == 1 ? "." : "_") + state.uses.back().text;
        } while (cursor_.accept("+"));
        if (cursor_.accept("for")) {
            state.time = parser_.expression();
        }
        if (const int uses = ++uses_of_names_[state.name.text]; uses > 1) {
            state.name.text += fmt::format("_{}", uses);
        }
        close(std::move(ends), state.name);
        agent_.states.push_back(state);
        return {Edge{state.name.span, {state.name}, {}}};
    }

    // item ::= ( name [guard] : sequence {| name [guard] : sequence} )
    Ends branches(const Ends& before, unsigned depth) {
        constexpr unsigned deepest = 100;
        const Span opening = cursor_.here();
        if (depth > deepest) {
            throw InputError(opening, "this is nested more than 100 deep");
        }
        cursor_.advance();
        Ends after;
        do {
            const Name name = cursor_.expect_name("the name of the branch");
            Ends ends = before;
            for (Edge& end : ends) {
                end.branch += (end.branch.empty() ? "" : "/") + name.text;
            }
            add_guard(ends);
            cursor_.expect(":");
            std::ranges::move(sequence(std::move(ends), name.text, depth),
                              std::back_inserter(after));
        } while (cursor_.accept("|"));
        cursor_.expect_closing(")", opening);
        return after;
    }

    void add_guard(std::span<Edge> ends) {
        if (!cursor_.at("[")) {
            return;
        }
        const Expression guard = parser_.bracketed_list();
        for (Edge& end : ends) {
            std::ranges::copy(guard.operands, std::back_inserter(end.condition.guards));
            end.text += on_one_line(guard.span.text());
        }
    }

    void close(Ends ends, const Name& target) {
        for (Edge& end : ends) {
            end.to = {target};
            agent_.edges.push_back(std::move(end));
        }
    }

    Cursor& cursor_;
    Parser& parser_;
    Agent& agent_;
    std::map<std::string, int> uses_of_names_;
};

} // namespace

void read_task(Cursor& cursor, Parser& parser, Agent& agent) {
    TaskReader(cursor, parser, agent).read();
}

} // namespace tinct
