#pragma once

#include "cpn/net/prepared_net.hpp"

namespace tinct {

inline std::vector<std::string> transition_names(const PreparedNet& net,
                                                 const std::vector<TransitionId>& transitions) {
    std::vector<std::string> names;
    for (const TransitionId transition : transitions) {
        names.push_back(net.transitions[transition].name.text);
    }
    return names;
}

} // namespace tinct
