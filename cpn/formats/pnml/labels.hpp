#pragma once

// A label is a property of a net, a node or an arc. The standard writes it as a child element, and
// some editors as an attribute. Whoever reads a label takes it out of the document, so that all
// that nobody has read is still there for `report_unread_labels`.

#include "cpn/formats/common/xml.hpp"

#include <optional>

namespace tinct {

/// A fault in a label, a sort or a term. `within` adds where it is.
class PnmlFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Runs the step, and records its fault or its error.
template <typename Step>
void within(const Span& span, DiagnosticList& diagnostics, const Step& step) {
    try {
        diagnostics.attempt(step);
    } catch (const PnmlFault& fault) {
        diagnostics.add(InputError(span, fault.what()));
    }
}

/// The standard has a <text> in it; editors write a <value>, an attribute, or the bare text.
std::string label_text(pugi::xml_node label);

/// Whether the element holds no more than a text and the way to draw it.
bool is_plain_label(pugi::xml_node label);

/// Removes the label and returns its text, if the object has it.
std::optional<std::string> take_label(pugi::xml_node object, const char* name);

std::int64_t integer_in(std::string_view text);
pugi::xml_node only_element_in(pugi::xml_node parent);
std::string without_blanks(std::string text);

} // namespace tinct
