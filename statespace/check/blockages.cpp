#include "statespace/check/blockages.hpp"

#include "statespace/graph/components.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tinct {
namespace {

using Kind = Blockage::Kind;
/// One bit for each of up to 64 groups of events.
using Mask = std::uint64_t;

constexpr std::uint32_t mask_width = 64;

/// Sorts states, which come nearest first, into groups by a key.
template <typename Key>
class Grouper {
public:
    Grouper(Kind kind, std::vector<Blockage>& groups) : kind_(kind), groups_(groups) {}

    void add(const Key& key, StateId state, const std::vector<ProcessId>& stuck) {
        const auto [position, is_new] = positions_.try_emplace(key, groups_.size());
        if (is_new) {
            groups_.push_back({kind_, state, state, 0, stuck});
        }
        groups_[position->second].farthest = state;
        ++groups_[position->second].count;
    }

private:
    Kind kind_;
    std::vector<Blockage>& groups_;
    std::map<Key, std::size_t> positions_;
};

void group_deadlocks(Blockages& found, const StateGraph& graph,
                     const std::function<std::vector<ProcessId>(StateId)>& stuck_in) {
    Grouper<std::pair<std::set<PlaceId>, std::vector<ProcessId>>> grouper(Kind::Deadlock,
                                                                          found.groups);
    Holdings holdings;
    for (const StateId state : found.dead.deadlocks) {
        graph.markings().list(state, holdings);
        std::set<PlaceId> marked;
        for (const Holding& holding : holdings) {
            marked.insert(holding.place);
        }
        const std::vector<ProcessId> stuck = stuck_in(state);
        grouper.add({marked, stuck}, state, stuck);
    }
}

class BlockageFinder {
public:
    BlockageFinder(const StateGraph& graph, Context& context)
        : graph_(graph), net_(graph.net()), context_(context),
          components_(find_components(graph, context.workers())),
          members_(members_of(components_)) {}

    Blockages find() {
        found_.dead = find_dead_markings(graph_, context_);
        find_stuck_processes();
        group_deadlocks(found_, graph_, [&](StateId state) { return stuck_in(state); });
        add_partial_deadlocks();
        if (net_.final_marking) {
            add_livelocks();
        }
        if (net_.processes.empty()) {
            add_non_live_transitions();
        }
        return std::move(found_);
    }

private:
    /// For each component, the groups of events that can still occur. Beyond the search, any can.
    std::vector<Mask> futures(const std::vector<Mask>& of_event) const {
        std::vector<Mask> future(components_.count);
        for (const ComponentId component : IdRange(0, components_.count)) {
            for (const StateId state : members_[component]) {
                future[component] |= graph_.is_expanded(state) ? 0 : ~Mask{0};
                for (const ArcId arc : graph_.arcs_of(state)) {
                    future[component] |= of_event[graph_.event_id(arc)] |
                                         future[components_.of_state[graph_.target(arc)]];
                }
            }
        }
        return future;
    }

    void find_stuck_processes() {
        for (std::size_t first = 0; first < net_.processes.size(); first += mask_width) {
            const IdRange processes(first, std::min(first + mask_width, net_.processes.size()));
            std::vector<Mask> of_event(graph_.events().size());
            for (const ProcessId process : processes) {
                const std::vector<bool> is_own =
                    events_of(graph_, net_.processes[process], context_);
                for (const EventId event : IdRange(0, is_own.size())) {
                    of_event[event] |= Mask{is_own[event]} << (process - first);
                }
            }
            const std::vector<Mask> future = futures(of_event);
            for (const ProcessId process : processes) {
                note_where_stuck(process, future, Mask{1} << (process - first));
            }
        }
    }

    void note_where_stuck(ProcessId process, const std::vector<Mask>& future, Mask bit) {
        std::vector<StateId> still;
        for (const StateId state : graph_.states()) {
            if ((future[components_.of_state[state]] & bit) == 0) {
                still.push_back(state);
            }
        }
        const std::vector<bool> is_finished =
            has_finished(graph_, net_.processes[process], still, context_);
        std::vector<bool>& is_stuck = is_stuck_.emplace_back(graph_.state_count());
        for (std::size_t index = 0; index < still.size(); ++index) {
            is_stuck[still[index]] = !is_finished[index];
        }
    }

    std::vector<ProcessId> stuck_in(StateId state) const {
        std::vector<ProcessId> stuck;
        for (const ProcessId process : IdRange(0, is_stuck_.size())) {
            if (is_stuck_[process][state]) {
                stuck.push_back(process);
            }
        }
        return stuck;
    }

    void add_partial_deadlocks() {
        Grouper<std::vector<ProcessId>> grouper(Kind::PartialDeadlock, found_.groups);
        for (const StateId state : graph_.states()) {
            if (const std::vector<ProcessId> stuck = stuck_in(state);
                !stuck.empty() && !graph_.is_dead(state)) {
                grouper.add(stuck, state, stuck);
            }
        }
    }

    /// The transitions of a component with no way out. None if it has one.
    std::set<TransitionId> trapped_transitions(ComponentId component) const {
        std::set<TransitionId> transitions;
        for (const StateId state : members_[component]) {
            for (const ArcId arc : graph_.arcs_of(state)) {
                if (components_.of_state[graph_.target(arc)] != component) {
                    return {};
                }
                transitions.insert(graph_.event(arc).transition);
            }
        }
        return transitions;
    }

    void add_livelocks() {
        Grouper<std::set<TransitionId>> grouper(Kind::Livelock, found_.groups);
        std::vector<bool> is_final;
        for (const StateId state : graph_.states()) {
            const ComponentId component = components_.of_state[state];
            if (members_[component].front() != state) {
                continue;
            }
            const std::set<TransitionId> transitions = trapped_transitions(component);
            if (transitions.empty()) {
                continue;
            }
            if (is_final.empty()) {
                is_final = final_states(graph_, context_);
            }
            if (std::ranges::none_of(members_[component],
                                     [&](StateId member) { return is_final[member]; })) {
                grouper.add(transitions, state, {});
            }
        }
    }

    bool is_cyclic(ComponentId component) const {
        for (const ArcId arc : graph_.arcs_of(members_[component].front())) {
            if (components_.of_state[graph_.target(arc)] == component) {
                return true;
            }
        }
        return false;
    }

    void add_non_live_transitions() {
        for (std::size_t first = 0; first < net_.transitions.size(); first += mask_width) {
            std::vector<Mask> of_event;
            Mask occurring = 0;
            for (const Event& event : graph_.events()) {
                const std::size_t bit = event.transition - first;
                of_event.push_back(bit < mask_width ? Mask{1} << bit : 0);
                occurring |= of_event.back();
            }
            const std::vector<Mask> future = futures(of_event);
            Mask non_live = 0;
            for (const ComponentId component : IdRange(0, components_.count)) {
                non_live |= is_cyclic(component) ? occurring & ~future[component] : 0;
            }
            for (; non_live != 0; non_live &= non_live - 1) {
                found_.non_live_transitions.push_back(
                    static_cast<TransitionId>(first + std::countr_zero(non_live)));
            }
        }
    }

    const StateGraph& graph_;
    const PreparedNet& net_;
    Context& context_;
    const Components components_;
    const Groups<StateId> members_;
    /// By process and state: whether it is unfinished and can never move again.
    std::vector<std::vector<bool>> is_stuck_;
    Blockages found_;
};

} // namespace

Blockages find_deadlocks_only(const StateGraph& graph, Context& context) {
    Blockages found{find_dead_markings(graph, context), {}, {}};
    group_deadlocks(found, graph, [&](StateId state) {
        return unfinished_processes(graph.net(), graph.marking(state));
    });
    return found;
}

Blockages find_blockages(const StateGraph& graph, Context& context) {
    return BlockageFinder(graph, context).find();
}

Run run_to(const Blockage& blockage, const StateGraph& graph, const ShortestPaths& traces) {
    ArcPath trace = traces.to(blockage.nearest);
    if (blockage.kind != Kind::Livelock) {
        return replay(graph, trace);
    }
    const std::size_t stem = trace.size();
    const auto is_start = [&](StateId state) {
        return state == blockage.nearest;
    };
    std::ranges::copy(shortest_walk(graph, blockage.nearest, is_start, std::not_fn(is_start)),
                      std::back_inserter(trace));
    return replay(graph, trace, stem);
}

std::vector<ProcessId> unfinished_processes(const PreparedNet& net, const Marking& marking) {
    Evaluator evaluator(net);
    std::vector<ProcessId> unfinished;
    for (const ProcessId process : IdRange(0, net.processes.size())) {
        if (!evaluator.has_finished(net.processes[process], marking)) {
            unfinished.push_back(process);
        }
    }
    return unfinished;
}

} // namespace tinct
