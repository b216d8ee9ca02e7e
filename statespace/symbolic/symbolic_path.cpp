#include "statespace/symbolic/symbolic_path.hpp"

namespace tinct {
namespace {

/// Nothing if all are met.
std::optional<SymbolicProduct::StepFilter> first_of(const Obligations& obligations) {
    for (std::size_t promise = 0; promise < obligations.postponed().size(); ++promise) {
        if (obligations.postponed()[promise]) {
            return {{promise}};
        }
    }
    const Constraints neglected = obligations.neglected();
    if (neglected.empty()) {
        return std::nullopt;
    }
    return {{{}, neglected.front()}};
}

} // namespace

SymbolicPath::SymbolicPath(SymbolicProduct& product)
    : product_(product),
      graph_(product.graph()), end_{graph_.net().initial, graph_.path_of(graph_.net().initial),
                                    Automaton::initial} {}

void SymbolicPath::step_into(const States& ends, const SymbolicProduct::StepFilter& filter) {
    for (const SymbolicProduct::Edge& edge : product_.edges()) {
        if (edge.source == end_.state && graph_.contains(edge.markings, end_.local_states) &&
            try_edge(edge, ends, filter)) {
            return;
        }
    }
    throw std::logic_error("the diagrams promise a step that the net does not have");
}

bool SymbolicPath::try_edge(const SymbolicProduct::Edge& edge, const States& ends,
                            const SymbolicProduct::StepFilter& filter) {
    const std::optional<TransitionFlags> allowed = product_.transitions_of(edge, filter);
    if (!allowed || ends[edge.target] == empty_set) {
        return false;
    }
    const std::vector<std::size_t> transitions = enabled();
    Position next{end_.marking, end_.local_states, edge.target};
    if (transitions.empty() && edge.allows_no_step && is_in(next, ends)) {
        take(std::move(next), edge, {});
        return true;
    }
    for (const std::size_t transition : transitions) {
        if (!(*allowed)[transition]) {
            continue;
        }
        next.marking = end_.marking;
        fire(graph_.net().transitions[transition], next.marking);
        next.local_states = graph_.path_of(next.marking);
        if (is_in(next, ends)) {
            take(std::move(next), edge, transition);
            return true;
        }
    }
    return false;
}

void SymbolicPath::take(Position next, const SymbolicProduct::Edge& edge,
                        std::optional<std::size_t> transition) {
    end_ = std::move(next);
    if (transition) {
        lasso_.events.push_back(graph_.event_of(*transition));
    }
    if (obligations_) {
        obligations_->add_arc(transition ? constraints_of({*transition}) : Constraints(),
                              edge.postponed);
        obligations_->add_state(constraints_of(enabled()));
    }
}

bool SymbolicPath::go_to(const States& ends, const States& way) {
    if (!ends_in(ends) && !ends_in(product_.reaching(way, ends))) {
        return false;
    }
    std::vector<States> within_steps{ends};
    while (!ends_in(within_steps.back())) {
        const States& nearer = within_steps.back();
        within_steps.push_back(product_.unite(product_.before(way, nearer, {}), nearer));
    }
    for (within_steps.pop_back(); !within_steps.empty(); within_steps.pop_back()) {
        step_into(within_steps.back());
    }
    return true;
}

/// Each attempt that fails ends in a later component, and the last ones are fair.
void SymbolicPath::go_round(const States& core) {
    std::size_t start = lasso_.events.size();
    while (!try_to_go_round(core)) {
        step_into(core);
        start = lasso_.events.size();
    }
    if (start < lasso_.events.size()) {
        lasso_.loop = start;
    }
}

bool SymbolicPath::try_to_go_round(const States& core) {
    States start = product_.with_each_state(empty_set);
    start[end_.state] = graph_.only(end_.local_states);
    obligations_.emplace(graph_.coloured_net(), product_.promises());
    obligations_->add_state(constraints_of(enabled()));
    const std::size_t steps_before = lasso_.events.size();
    do {
        while (const std::optional<SymbolicProduct::StepFilter> filter = first_of(*obligations_)) {
            if (!go_to(product_.helping(core, *filter), core)) {
                return false;
            }
            if (ends_in(product_.before(core, core, *filter))) {
                step_into(core, *filter);
            }
        }
        if (ends_in(start) && lasso_.events.size() > steps_before) {
            return true;
        }
        if (!go_to(product_.before(core, start, {}), core)) {
            return false;
        }
        step_into(start);
    } while (!obligations_->are_met());
    return true;
}

Constraints SymbolicPath::constraints_of(const std::vector<std::size_t>& transitions) {
    Constraints constraints;
    for (const ConstraintId constraint : IdRange(0, graph_.coloured_net().fairness.size())) {
        const TransitionFlags& is_meant = graph_.transitions_of(constraint);
        if (std::ranges::any_of(transitions, [&](std::size_t one) { return is_meant[one]; })) {
            constraints.push_back(constraint);
        }
    }
    return constraints;
}

std::vector<std::size_t> SymbolicPath::enabled() {
    const std::vector<PtTransition>& all = graph_.net().transitions;
    graph_.effort().spend(1 + all.size());
    std::vector<std::size_t> transitions;
    for (std::size_t transition = 0; transition < all.size(); ++transition) {
        if (is_enabled(all[transition], end_.marking)) {
            transitions.push_back(transition);
        }
    }
    return transitions;
}

} // namespace tinct
