#include "testgen/api/commands/survey_waits.hpp"

#include "cpn/agents/agent_view.hpp"
#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <map>

namespace tinct {
namespace {

void add_want(StuckProcess& process, Want want) {
    if (std::ranges::count(process.wants, want.what, &Want::what) == 0) {
        process.wants.push_back(std::move(want));
    }
}

void add_wanted_resources(StuckProcess& process, const AgentView& view, const Chart& chart,
                          const ChartStep& step, const Marking& marking) {
    for (const std::size_t resource : chart.wanted_by(step)) {
        const std::optional<PlaceId> place = view.place_of_resource(resource);
        if (!place || !marking[*place].empty()) {
            continue;
        }
        Want want{view.agents().resources[resource].name.text};
        for (const ActorId holder : view.holders_of(resource, marking)) {
            want.others.push_back(view.actors()[holder].name);
        }
        add_want(process, std::move(want));
    }
}

Want wanted_message(const AgentView& view, const Actor& actor, const ChartStep& step) {
    const auto is_other_end = [&](const ChartStep& other) {
        return other.role != ChartStep::Role::Alone && other.role != step.role &&
               other.channel == step.channel;
    };
    const char* verb = step.role == ChartStep::Role::Sends ? "to send " : "to receive ";
    Want want{verb + view.agents().channels[step.channel].name.text, {}, true};
    for (const Actor& other : view.actors()) {
        if (&other != &actor && std::ranges::any_of(other.chart->steps, is_other_end)) {
            want.others.push_back(other.name);
        }
    }
    return want;
}

/// The sender of a broadcast never waits, and the environment is always ready.
bool may_wait_for_message(const AgentNet& agents, const ChartStep& step) {
    if (step.role == ChartStep::Role::Alone) {
        return false;
    }
    const Channel::Kind kind = agents.channels[step.channel].kind;
    return kind != Channel::Kind::External &&
           (kind != Channel::Kind::Broadcast || step.role == ChartStep::Role::Receives);
}

std::vector<StuckProcess> stuck_agents(const PreparedNet& net, const Finding& finding) {
    const AgentView view(net);
    std::vector<StuckProcess> stuck;
    for (const Standstill& standstill : standstills(view, finding.run.last, finding.stuck)) {
        const Actor& actor = view.actors()[standstill.actor];
        const auto is_its = [&](const ChartState& state) {
            return state.name.text == standstill.state;
        };
        StuckProcess& process = stuck.emplace_back(StuckProcess{actor.name, standstill.state});
        for (const std::size_t exit : std::ranges::find_if(actor.chart->states, is_its)->steps) {
            const ChartStep& step = actor.chart->steps[exit];
            add_wanted_resources(process, view, *actor.chart, step, finding.run.last);
            if (may_wait_for_message(view.agents(), step)) {
                add_want(process, wanted_message(view, actor, step));
            }
        }
    }
    return stuck;
}

Count count_of_colour(const Multiset& tokens, Value colour) {
    Count count = 0;
    for (const Multiset::Entry& entry : tokens.entries()) {
        count += colour_of(entry.colour) == colour ? entry.count : 0;
    }
    return count;
}

/// Which tokens of the initial marking each process holds at the end of a run.
class HeldTokens {
public:
    HeldTokens(const PreparedNet& net, const Run& run) : net_(net), run_(run), rule_(net) {
        for (const auto& [place, tokens] : run.first.marked()) {
            for (const Multiset::Entry& entry : tokens.entries()) {
                loans_[key_of(place, entry.colour)].token = entry.colour;
            }
        }
        for (const Run::Step& step : run.steps) {
            checkpoint();
            add(step);
        }
    }

    StuckProcess wants_of(ProcessId process) {
        StuckProcess stuck{net_.processes[process].name};
        for (const Candidate& candidate : enabled_after_return(process)) {
            for (const Tokens& tokens : candidate.demand) {
                const Count present = count_of_colour(run_.last[tokens.place], tokens.colour);
                if (present < needed(candidate.demand, tokens)) {
                    add_want(stuck, {text_of(tokens), holders_of(tokens, process)});
                }
            }
        }
        return stuck;
    }

private:
    using Key = std::pair<PlaceId, std::uint64_t>;

    struct Loan {
        /// With its initial stamp, if it has one.
        Value token;
        /// How many more each process has taken than it has put back.
        std::map<ProcessId, std::int64_t> taken;
    };

    static Key key_of(PlaceId place, Value token) { return {place, colour_of(token).bits()}; }

    bool belongs(ProcessId process, TransitionId transition, std::span<const Value> binding) {
        return rule_.binder().evaluator().belongs(net_.processes[process], transition, binding);
    }

    void add(const Run::Step& step) {
        for (ProcessId process = 0; process < net_.processes.size(); ++process) {
            if (!belongs(process, step.event.transition, step.event.values())) {
                continue;
            }
            for (const auto& [place, token, count] : step.change) {
                const auto loan = loans_.find(key_of(place, token));
                if (loan != loans_.end() && place != net_.clock) {
                    loan->second.taken[process] -= count;
                }
            }
        }
    }

    Marking after_return_to(ProcessId process) const {
        Marking marking = run_.last;
        for (const auto& [key, loan] : loans_) {
            for (const auto& [holder, count] : loan.taken) {
                if (holder != process && count > 0) {
                    marking.add(key.first, loan.token, checked_count(count));
                }
            }
        }
        return marking;
    }

    /// That marking need not be reachable, so an inscription that fails in it is no error.
    std::vector<Candidate> enabled_after_return(ProcessId process) {
        try {
            std::vector<Candidate> candidates = rule_.enabled(after_return_to(process)).candidates;
            std::erase_if(candidates, [&](const Candidate& candidate) {
                const Event event = rule_.binder().event_of(candidate);
                return !belongs(process, event.transition, event.values());
            });
            return candidates;
        } catch (const InputError&) {
            return {};
        }
    }

    std::vector<std::string> holders_of(const Tokens& tokens, ProcessId waiter) {
        std::vector<std::string> names;
        for (const auto& [holder, count] : loans_[key_of(tokens.place, tokens.colour)].taken) {
            if (holder != waiter && count > 0) {
                names.push_back(net_.processes[holder].name);
            }
        }
        return names;
    }

    std::string text_of(const Tokens& tokens) const {
        const std::string& place = net_.places[tokens.place].name.text;
        return tokens.colour == Value::unit() ? place : excerpt(tokens.colour) + " on " + place;
    }

    const PreparedNet& net_;
    const Run& run_;
    FiringRule rule_;
    std::map<Key, Loan> loans_;
};

} // namespace

std::vector<StuckProcess> stuck_processes(const PreparedNet& net, const Finding& finding) {
    if (finding.kind == Blockage::Kind::Livelock) {
        return {};
    }
    if (net.agents) {
        return stuck_agents(net, finding);
    }
    HeldTokens held(net, finding.run);
    std::vector<StuckProcess> stuck;
    for (const ProcessId process : finding.stuck) {
        checkpoint();
        stuck.push_back(held.wants_of(process));
    }
    return stuck;
}

} // namespace tinct
