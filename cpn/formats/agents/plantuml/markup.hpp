#pragma once

#include "cpn/source/span.hpp"

namespace tinct {

/// A label or a description as it is drawn: without colours, emphasis and links, with `\n` for
/// each kind of line break, and with signs such as "≥" in ASCII.
Span without_markup(const Span& text);

} // namespace tinct
