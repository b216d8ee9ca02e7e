#include "statespace/check/evidence.hpp"

#include "cpn/firing/situation.hpp"
#include "statespace/graph/components.hpp"
#include "statespace/graph/traces.hpp"

#include <algorithm>

namespace tinct {
namespace {

class EvidenceFinder {
public:
    explicit EvidenceFinder(CtlChecker& checker) : checker_(checker), graph_(checker.graph) {}

    /// Extends the trace from its end. Tells whether a run can show the formula's value there.
    bool explain(const PreparedFormula& formula) {
        if (!is_temporal(formula)) {
            return true;
        }
        const bool value = checker_.states_of(formula)[here()];
        switch (formula.connective) {
        case Connective::Not:
            return explain(formula.operands[0]);
        case Connective::And:
        case Connective::Or:
        case Connective::Implies:
            return explain_connective(formula, value);
        default:
            if (value != is_existential(formula.connective)) {
                return false;
            }
            explain_path(formula, value);
            return true;
        }
    }

    Run run() const { return replay(graph_, trace_, loop_); }

private:
    static bool is_existential(Connective connective) {
        return connective == Connective::EX || connective == Connective::EF ||
               connective == Connective::EG || connective == Connective::EU;
    }

    StateId here() const { return end_of(graph_, trace_); }

    StateFlags where(const PreparedFormula& formula, bool value) {
        return value ? checker_.states_of(formula) : complement(checker_.states_of(formula));
    }

    /// Follows the last operand that bears on the value and that a run can show.
    bool explain_connective(const PreparedFormula& formula, bool value) {
        bool is_shown_here = false;
        for (auto operand = formula.operands.rbegin(); operand != formula.operands.rend();
             ++operand) {
            const bool is_premise =
                formula.connective == Connective::Implies && &*operand == formula.operands.data();
            if ((checker_.states_of(*operand)[here()] != is_premise) != value) {
                continue;
            }
            if (!is_temporal(*operand)) {
                is_shown_here = true;
            } else if (explain(*operand)) {
                return true;
            }
        }
        // Where one operand decides, the marking itself may be the reason.
        return is_shown_here && value != (formula.connective == Connective::And);
    }

    /// For an existential formula that is true, or a universal one that is false.
    void explain_path(const PreparedFormula& formula, bool value) {
        const PreparedFormula& first = formula.operands.front();
        const PreparedFormula& last = formula.operands.back();
        const StateFlags anywhere(graph_.state_count(), true);
        switch (formula.connective) {
        case Connective::EX:
        case Connective::AX:
            append(walk(here(), where(first, value), anywhere));
            break;
        case Connective::EF:
        case Connective::AG:
            go_to(where(first, value), anywhere);
            break;
        case Connective::EU:
            go_to(where(last, true), where(first, true));
            break;
        case Connective::EG:
        case Connective::AF:
            return stay_in(where(formula, value));
        case Connective::AU:
            if (!go_to(intersection(where(first, false), where(last, false)), where(last, false))) {
                stay_in(where(formula, false));
            }
            return;
        default:
            const StateFlags can_avoid = complement(checker_.inevitably(where(last, true)));
            go_to(intersection(where(first, true), can_avoid), anywhere);
            return stay_in(can_avoid);
        }
        explain(last);
    }

    ArcPath walk(StateId start, const StateFlags& ends, const StateFlags& way) const {
        return shortest_walk(
            graph_, start, [&](StateId state) { return ends[state]; },
            [&](StateId state) { return way[state]; });
    }

    void append(const ArcPath& arcs) { trace_.insert(trace_.end(), arcs.begin(), arcs.end()); }

    bool go_to(const StateFlags& ends, const StateFlags& way) {
        if (!ends[here()]) {
            append(walk(here(), ends, way));
        }
        return ends[here()];
    }

    /// Each state of the region is dead, or has a successor in it. Goes to the nearest dead one,
    /// and failing that round the nearest loop.
    void stay_in(const StateFlags& region) {
        StateFlags dead(graph_.state_count());
        for (const StateId state : graph_.states()) {
            dead[state] = region[state] && graph_.is_dead(state);
        }
        if (go_to(dead, region)) {
            return;
        }
        go_to(states_on_cycles(graph_, region), region);
        StateFlags start(graph_.state_count());
        start[here()] = true;
        loop_ = trace_.size();
        append(walk(here(), start, region));
    }

    CtlChecker& checker_;
    const StateGraph& graph_;
    ArcPath trace_;
    std::optional<std::size_t> loop_;
};

} // namespace

std::optional<Run> find_evidence(const PreparedFormula& formula, CtlChecker& checker) {
    EvidenceFinder finder(checker);
    return finder.explain(formula) ? std::optional(finder.run()) : std::nullopt;
}

} // namespace tinct
