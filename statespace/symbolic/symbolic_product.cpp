#include "statespace/symbolic/symbolic_product.hpp"

namespace tinct {
namespace {

void keep_where(TransitionFlags& transitions, const TransitionFlags& flags, bool value) {
    for (std::size_t transition = 0; transition < transitions.size(); ++transition) {
        transitions[transition] = transitions[transition] && flags[transition] == value;
    }
}

std::vector<Automaton::Edge> all_edges_of(AutomatonState state, Automaton& automaton) {
    constexpr std::size_t most_states = 500;
    constexpr const char* too_large = "the automaton of a formula is too large for the diagrams";
    if (state > most_states) {
        throw Inapplicable{too_large};
    }
    try {
        return automaton.edges_of(state, {});
    } catch (const InputError&) {
        throw Inapplicable{too_large};
    }
}

} // namespace

using ProductStates = SymbolicProduct::States;

SymbolicProduct::SymbolicProduct(SymbolicGraph& graph)
    : graph_(&graph), edges_{{0, 0, graph.all(), graph.all_transitions()}} {}

SymbolicProduct::SymbolicProduct(SymbolicGraph& graph, Automaton& automaton)
    : graph_(&graph), promises_(automaton.promises()) {
    for (AutomatonState state = 0; state < automaton.state_count(); ++state) {
        if (automaton.accepts_all(state)) {
            accepting_all_ = state;
            continue;
        }
        for (const Automaton::Edge& edge : all_edges_of(state, automaton)) {
            add_edge(state, edge, automaton.atoms());
        }
    }
    state_count_ = automaton.state_count();
}

void SymbolicProduct::add_edge(AutomatonState source, const Automaton::Edge& edge,
                               const Atoms& atoms) {
    Edge added{source, edge.target, graph_->all(), graph_->all_transitions(), true, edge.postponed};
    for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
        const bool value = edge.condition.has(atom, true);
        if (!value && !edge.condition.has(atom, false)) {
            continue;
        }
        if (atoms.is_about_a_step(atom)) {
            keep_where(added.transitions, graph_->transitions_of(atoms[atom].events), value);
            added.allows_no_step = added.allows_no_step && !value;
        } else {
            const NodeId where_true = graph_->where(atoms[atom]);
            added.markings = value ? graph_->intersect(added.markings, where_true)
                                   : graph_->subtract(added.markings, where_true);
        }
    }
    if (added.markings != empty_set) {
        edges_.push_back(std::move(added));
    }
}

ProductStates SymbolicProduct::violations() const {
    States states = with_each_state(empty_set);
    if (accepting_all_) {
        states[*accepting_all_] = graph_->all();
    }
    return states;
}

std::optional<TransitionFlags> SymbolicProduct::transitions_of(const Edge& edge,
                                                               const StepFilter& filter) {
    if (filter.promise && edge.postponed[*filter.promise]) {
        return std::nullopt;
    }
    TransitionFlags transitions = edge.transitions;
    if (filter.constraint) {
        graph_->effort().spend(transitions.size() / 4);
        keep_where(transitions, graph_->transitions_of(*filter.constraint), true);
    }
    return transitions;
}

NodeId SymbolicProduct::before(const Edge& edge, NodeId sources, NodeId targets,
                               const StepFilter& filter) {
    if (sources == empty_set || targets == empty_set) {
        return empty_set;
    }
    const std::optional<TransitionFlags> transitions = transitions_of(edge, filter);
    if (!transitions) {
        return empty_set;
    }
    sources = graph_->intersect(sources, edge.markings);
    const NodeId moving =
        graph_->backward_by(*transitions).before(sources, targets, graph_->effort());
    if (!edge.allows_no_step || filter.constraint) {
        return moving;
    }
    const NodeId dead = graph_->intersect(graph_->dead(), sources);
    return graph_->unite(moving, graph_->intersect(dead, targets));
}

ProductStates SymbolicProduct::before(const States& sources, const States& targets,
                                      const StepFilter& filter) {
    States found = with_each_state(empty_set);
    for (const Edge& edge : edges_) {
        const NodeId more = before(edge, sources[edge.source], targets[edge.target], filter);
        found[edge.source] = graph_->unite(found[edge.source], more);
    }
    return found;
}

/// A loop of the automaton is followed to its end at once, by saturation.
ProductStates SymbolicProduct::reaching(const States& way, States targets) {
    States earlier;
    while (earlier != targets) {
        earlier = targets;
        for (auto edge = edges_.rbegin(); edge != edges_.rend(); ++edge) {
            NodeId& found = targets[edge->source];
            if (found == way[edge->source] || targets[edge->target] == empty_set) {
                continue;
            }
            if (edge->source != edge->target) {
                found = graph_->unite(found,
                                      before(*edge, way[edge->source], targets[edge->target], {}));
                continue;
            }
            const NodeId allowed = graph_->intersect(way[edge->source], edge->markings);
            found =
                graph_->backward_by(edge->transitions).reaching(allowed, found, graph_->effort());
        }
    }
    return targets;
}

ProductStates SymbolicProduct::helping(const States& region, const StepFilter& filter) {
    States found = before(region, region, filter);
    if (filter.constraint && !graph_->coloured_net().fairness[*filter.constraint].is_strong) {
        return unite(std::move(found), not_enabling(region, *filter.constraint));
    }
    return found;
}

ProductStates SymbolicProduct::fair_core(States region) {
    const std::vector<FairnessConstraint>& constraints = graph_->coloured_net().fairness;
    States earlier;
    while (earlier != region) {
        earlier = region;
        for (std::size_t promise = 0; promise < promises_.count(); ++promise) {
            region = reaching(region, helping(region, {promise}));
        }
        for (const ConstraintId constraint : IdRange(0, constraints.size())) {
            const States excused = constraints[constraint].is_strong
                                       ? not_enabling(region, constraint)
                                       : with_each_state(empty_set);
            region = unite(reaching(region, helping(region, {{}, constraint})), excused);
        }
        region = before(region, region, {});
    }
    return region;
}

ProductStates SymbolicProduct::not_enabling(States region, ConstraintId constraint) {
    const NodeId enabling = graph_->enabling(graph_->transitions_of(constraint), graph_->all());
    for (NodeId& markings : region) {
        markings = graph_->subtract(markings, enabling);
    }
    return region;
}

ProductStates SymbolicProduct::unite(States some, const States& others) {
    for (std::size_t state = 0; state < some.size(); ++state) {
        some[state] = graph_->unite(some[state], others[state]);
    }
    return some;
}

} // namespace tinct
