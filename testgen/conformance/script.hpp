#pragma once

#include "cpn/firing/run.hpp"
#include "testgen/conformance/specification.hpp"

namespace tinct {

/// One thing that a test does to the system.
struct Action {
    enum class Kind {
        Perform,
        /// Asks for an event that the net forbids.
        Refusal,
        /// Lets the system act. The label, if there is one, is what it is hoped to do.
        Wait,
    };

    Kind kind;
    LabelId label = none;
    /// The arc that it is meant to take, where that matters.
    ArcId arc = none;

    bool is_move() const { return kind != Kind::Refusal && label != none; }
    bool operator<(const Action& other) const {
        return std::tie(kind, label) < std::tie(other.kind, other.label);
    }
};

inline bool is_same_step(const Action& one, const Action& other) {
    return one.kind == other.kind && one.label == other.label;
}

using Script = std::vector<Action>;

Action action_for(const Specification& specification, ArcId arc);
Script script_of(const Specification& specification, std::span<const ArcId> walk);

/// "Park 1", "not Park 1", "wait Park 1" or "wait".
std::string to_string(const Action& action, const Specification& specification);
/// The same with "; " between them.
std::string to_string(const Script& script, const Specification& specification);
/// Refuses what is unknown, and what the net does not allow.
Script read_script(const SourcePointer& source, const Specification& specification);

/// The actions that the net allows when the others are left out, and a walk that they can take.
struct ValidPart {
    Script script;
    ArcPath walk;
    /// The position of each action that was left out.
    std::vector<std::size_t> dropped;
};

ValidPart valid_part(const Script& script, const Specification& specification);

/// The valid part of the script as the plain rule fires it, with the refusals that hold on its way.
Run run_of(const Script& script, const Specification& specification);

} // namespace tinct
