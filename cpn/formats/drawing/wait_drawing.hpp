#pragma once

#include <string>
#include <vector>

namespace tinct {

/// Who waits for whom. Processes are known by their names.
struct WaitForGraph {
    struct Stuck {
        std::string name;
        std::string state;
    };

    struct Arrow {
        std::string waiter;
        std::string awaited;
        std::vector<std::string> reasons;
        bool is_for_message;
    };

    std::vector<Stuck> stuck;
    /// They may lead to processes that are not stuck.
    std::vector<Arrow> arrows;
};

/// In Graphviz's language. The nodes of stuck processes have the class "stuck".
std::string wait_diagram(const WaitForGraph& graph);

} // namespace tinct
