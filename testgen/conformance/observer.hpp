#pragma once

#include "cpn/firing/evaluator.hpp"
#include "statespace/system/transition_system.hpp"

#include <unordered_map>

namespace tinct {

/// The JSON text of each of the net's observations.
using Observed = std::vector<std::string>;

/// Tells what an adapter should observe in each state. One observer serves one thread.
class Observer {
public:
    explicit Observer(AnyTransitionSystem system)
        : system_(std::move(system)), evaluator_(system_.net()) {}

    /// Valid until the next call.
    const Observed& at(StateId state);

private:
    Observed observe(StateId state);

    AnyTransitionSystem system_;
    Evaluator evaluator_;
    std::unordered_map<StateId, Observed> known_;
};

} // namespace tinct
