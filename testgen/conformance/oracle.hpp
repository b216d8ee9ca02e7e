#pragma once

#include "testgen/conformance/script.hpp"
#include "testgen/conformance/state_set.hpp"

namespace tinct {

/// Why a test did not pass.
struct Fault {
    /// Faults with the same words here are taken to have the same cause.
    std::string cause;
    /// Lines about this one, such as what was expected and what was found.
    std::vector<std::string> details = {};
};

/// Judges the answers of a system in one test. It accepts all that some run of the net explains.
///
/// This is input-output conformance, as in Tretmans, "Test Generation with Inputs, Outputs and
/// Repetitive Quiescence", except that a system may, and must, refuse what the net forbids.
class Oracle {
public:
    Oracle(const Model& model, Observer& observer)
        : model_(model), observer_(observer), state_set_(model) {}

    std::optional<Fault> judge_reset(const Reply& reply);
    std::optional<Fault> judge(const Action& action, const Reply& reply);

    const StateSet& state_set() const { return state_set_; }

private:
    std::optional<Fault> judge_performance(LabelId label, const Reply& reply);
    std::optional<Fault> judge_refusal(LabelId label, const Reply& reply);
    std::optional<Fault> judge_own_event(const Reply& reply);
    std::optional<Fault> judge_silence(const Reply& reply);

    std::optional<Fault> move(std::vector<IncomingArc> arcs, const Reply& reply);
    std::optional<Fault> stay(std::vector<StateId> states, const Reply& reply,
                              const std::string& moment);
    bool fits(StateId state, const Reply& reply);
    Fault mismatch(const std::vector<StateId>& states, const Reply& reply,
                   const std::string& moment);

    std::string allowed_own_events() const;

    const Model& model_;
    Observer& observer_;
    StateSet state_set_;
};

} // namespace tinct
