#pragma once

#include "testgen/conformance/specification.hpp"

namespace tinct {

/// The states that the system may be in, and how it may have come there.
///
/// There are several when events share a label and what is observed does not tell them apart.
class StateSet {
public:
    explicit StateSet(const Model& model) : model_(&model) {}

    /// In rising order.
    const std::vector<StateId>& states() const { return states_; }
    bool includes(StateId state) const;
    /// Whether the graph has the arcs of all of them.
    bool are_explored() const;

    std::vector<IncomingArc> arcs_with(LabelId label) const;

    /// The system has taken one of these arcs.
    void move(std::vector<IncomingArc> arcs);
    /// It has not moved, and is in one of these states.
    void narrow(std::vector<StateId> states) { states_ = std::move(states); }

    /// For each move, the arcs that fit all that came after it.
    std::vector<std::vector<IncomingArc>> possible_arcs() const;
    /// One way that it may have come.
    ArcPath walk() const;

private:
    const Model* model_;
    std::vector<StateId> states_{initial_state};
    std::vector<std::vector<IncomingArc>> moves_;
};

} // namespace tinct
