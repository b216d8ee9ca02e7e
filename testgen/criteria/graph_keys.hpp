#pragma once

#include "statespace/runtime/context.hpp"
#include "testgen/criteria/criterion.hpp"
#include "testgen/criteria/id_lists.hpp"

namespace tinct {

/// A position among the distinct keys of one criterion.
using KeyId = std::uint32_t;

/// The keys that a criterion gives to the arcs or the states of a graph. It is asked once for each
/// event, unless it reads markings. A failure is thrown with a trace to it.
class GraphKeys {
public:
    GraphKeys(const StateGraph& graph, const Criterion& criterion, Context& context);

    /// By `KeyId`.
    const Criterion::Keys& distinct() const { return distinct_; }

    template <typename Visitor>
    void visit_arc(ArcId arc, const Visitor& visit) const {
        lists_.visit(is_by_event_ ? graph_.event_id(arc) : arc, visit);
    }
    template <typename Visitor>
    void visit_state(StateId state, const Visitor& visit) const {
        lists_.visit(state, visit);
    }

private:
    using KeyFinder = std::function<void(std::uint32_t index, Evaluator&, Criterion::Keys&)>;
    using StateOfIndex = std::function<StateId(std::uint32_t index)>;

    void ask_for_states(const Criterion& criterion, Context& context);
    void ask_for_events(const Criterion& criterion, Context& context);
    void ask_for_arcs(const Criterion& criterion, const std::vector<bool>& reads_markings,
                      Context& context);
    void ask_for_each(std::size_t count, const KeyFinder& find, const StateOfIndex& state_of,
                      Context& context);
    KeyId id_of(const Criterion::Key& key);

    const StateGraph& graph_;
    bool is_by_event_ = false;
    /// By state, event or arc.
    IdLists lists_;
    Criterion::Keys distinct_;
    std::unordered_map<Criterion::Key, KeyId, CriterionKeyHash> ids_;
};

} // namespace tinct
