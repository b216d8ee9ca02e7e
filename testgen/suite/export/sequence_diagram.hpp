#pragma once

#include "cpn/firing/run.hpp"

namespace tinct {

struct SequenceDiagram {
    using Lifeline = std::size_t;

    /// Tokens that a step takes, and that a step on another lifeline has made.
    struct Message {
        Lifeline from;
        Lifeline to;
        std::string text;
    };

    struct Step {
        std::vector<Message> messages;
        /// In rising order.
        std::vector<Lifeline> lifelines;
        std::string text;
    };

    /// There is at least one.
    std::vector<std::string> lifelines;
    std::vector<Step> steps;
    /// The steps from this position on repeat for ever.
    std::optional<std::size_t> loop;
    /// What the run has come to. May be empty.
    std::string outcome;
};

/// A step lies on the lifelines of its processes, or else on that of its module. A net with
/// neither gets a lifeline for each transition. A stuck process ends with the tokens that it lacks.
SequenceDiagram diagram_of(const PreparedNet& net, const Run& run, std::string outcome,
                           const std::vector<ProcessId>& stuck = {});

/// What `diagram_of` makes of a net of agents: their changes of state, and their messages.
SequenceDiagram agent_diagram_of(const PreparedNet& net, const Run& run,
                                 const std::vector<ProcessId>& stuck);

std::string mermaid_text(const SequenceDiagram& diagram);
std::string plantuml_text(const SequenceDiagram& diagram);
std::string svg_text(const SequenceDiagram& diagram);

} // namespace tinct
