#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// What stands between @startuml and @enduml, once the preprocessor has run.
struct UmlText {
    /// The line "@startuml".
    Span heading;
    std::vector<Span> lines = {};
    /// Whether it has its @enduml.
    bool is_closed = false;
};

/// One for each diagram of the file. The net gets the included files and the warnings.
std::vector<UmlText> preprocess_plantuml(const SourcePointer& source, Net& net);

} // namespace tinct
