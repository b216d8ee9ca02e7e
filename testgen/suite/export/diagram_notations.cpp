// Sequence diagrams as text for Mermaid and for PlantUML, which differ only in spelling.

#include "cpn/text/quoting.hpp"
#include "testgen/suite/export/sequence_diagram.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// Format strings, with lifelines by number.
struct Notation {
    std::string_view opening;
    std::string_view lifeline;
    std::string_view message;
    std::string_view step;
    std::string_view outcome;
    std::string_view closing;
    std::string (*quoted)(std::string_view);
};

std::string text_in(const Notation& notation, const SequenceDiagram& diagram) {
    std::string text(notation.opening);
    const auto add_line = [&](std::string_view format, const auto&... arguments) {
        text += "  " + fmt::format(fmt::runtime(format), arguments...) + "\n";
    };
    for (std::size_t lifeline = 0; lifeline < diagram.lifelines.size(); ++lifeline) {
        add_line(notation.lifeline, lifeline, notation.quoted(diagram.lifelines[lifeline]));
    }
    for (std::size_t position = 0; position < diagram.steps.size(); ++position) {
        const SequenceDiagram::Step& step = diagram.steps[position];
        text += diagram.loop == position ? "  loop for ever\n" : "";
        for (const auto& [from, to, tokens] : step.messages) {
            add_line(notation.message, from, to, notation.quoted(tokens));
        }
        for (const SequenceDiagram::Lifeline lifeline : step.lifelines) {
            add_line(notation.step, lifeline, notation.quoted(step.text));
        }
    }
    text += diagram.loop ? "  end\n" : "";
    if (!diagram.outcome.empty()) {
        const std::size_t last = diagram.lifelines.size() - 1;
        add_line(notation.outcome, last == 0 ? "L0" : fmt::format("L0,L{}", last),
                 notation.quoted(diagram.outcome));
    }
    return text + std::string(notation.closing);
}

} // namespace

std::string mermaid_text(const SequenceDiagram& diagram) {
    return text_in({"sequenceDiagram\n", "participant L{} as {}", "L{}->>L{}: {}",
                    "Note over L{}: {}", "Note over {}: {}", "", mermaid_quoted},
                   diagram);
}

std::string plantuml_text(const SequenceDiagram& diagram) {
    return text_in({"@startuml\n", R"(participant "{1}" as L{0})", "L{} -> L{} : {}",
                    "rnote over L{} : {}", "note over {} : {}", "@enduml\n", plantuml_quoted},
                   diagram);
}

} // namespace tinct
