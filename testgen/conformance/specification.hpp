#pragma once

#include "cpn/firing/evaluator.hpp"
#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/graph/traces.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/search/search_options.hpp"
#include "testgen/execute/adapter/messages.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

using LabelId = std::uint32_t;

/// What a test sees of an event.
struct Label {
    /// Such as "Park 1".
    std::string text;
    TransitionId transition;
    std::string json;
    /// Whether the system makes it of its own accord.
    bool is_own;
};

/// A net's behaviour as a test sees it: a graph with a label on each arc.
class Model {
public:
    explicit Model(StateGraph graph);

    const StateGraph& graph() const { return graph_; }
    const PreparedNet& net() const { return graph_.net(); }
    const std::vector<Label>& labels() const { return labels_; }
    LabelId label_of(ArcId arc) const { return label_of_event_[graph_.event_id(arc)]; }
    bool is_own(ArcId arc) const { return labels_[label_of(arc)].is_own; }
    bool allows(StateId state, LabelId label) const;
    bool has_own_event(StateId state) const;
    const std::string& transition_name(LabelId label) const {
        return net().transitions[labels_[label].transition].name.text;
    }

    /// The label of the system's event that the reply reports, or `none`.
    LabelId reported_in(const Reply& reply) const;

private:
    StateGraph graph_;
    std::vector<Label> labels_;
    std::vector<LabelId> label_of_event_;
    std::map<std::pair<std::string, std::string>, LabelId> own_labels_;
};

/// The whole state space if it can be had, and else the part of it around the tests.
StateGraph graph_for(const NetPointer& net, const SuitePart& part, SearchOptions search,
                     Context& context);

/// The walk of each test. One that is no run of the net is refused, as a part of the suite `file`.
std::vector<ArcPath> walks_of(const SuitePart& part, const StateGraph& graph,
                              const std::string& file);

/// Tells what should be observed in each state. One observer serves one thread.
class Observer {
public:
    explicit Observer(const StateGraph& graph) : graph_(graph), evaluator_(graph.net()) {}

    /// Valid until the next call.
    const Observed& at(StateId state);

private:
    const StateGraph& graph_;
    Evaluator evaluator_;
    std::unordered_map<StateId, Observed> known_;
};

} // namespace tinct
