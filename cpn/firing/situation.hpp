#pragma once

#include "cpn/firing/evaluator.hpp"

namespace tinct {

/// A marking with its enabled events. The marking is unpacked only if something asks for it.
class Situation {
public:
    Situation(std::span<const Event> events, std::function<Marking()> unpack)
        : enabled(events), unpack_(std::move(unpack)) {}

    const Marking& marking() {
        if (!marking_) {
            marking_ = unpack_();
        }
        return *marking_;
    }

    const std::span<const Event> enabled;

private:
    std::function<Marking()> unpack_;
    std::optional<Marking> marking_;
};

using SituationTest = std::function<bool(Situation&, Evaluator&)>;

bool is_deadlock(Situation& situation, Evaluator& evaluator);

bool is_temporal(const PreparedFormula& formula);

/// For a formula that is not temporal.
bool holds(const PreparedFormula& formula, Situation& situation, Evaluator& evaluator);

} // namespace tinct
