#pragma once

#include "cpn/firing/firing_rule.hpp"
#include "testgen/suite/suite.hpp"

#include <deque>

namespace tinct {

/// Replays the tests of a part with the plain firing rule. It shares nothing with the search that
/// made them: it numbers markings itself, and remembers only what the rule has told it.
class Replayer {
public:
    using MarkingId = std::uint32_t;
    using MoveId = std::uint32_t;

    /// One occurrence that a test has made.
    struct Move {
        MarkingId from;
        Event event;
        MarkingId to;
    };

    /// Why a test is not a run of the net.
    struct Fault {
        /// From 1. Zero is the initial marking.
        std::size_t step;
        std::string cause;
    };

    struct Run {
        std::vector<MoveId> moves;
        std::optional<Fault> fault;
    };

    static constexpr MarkingId initial_marking = 0;

    Replayer(const PreparedNet& net, const SuitePart& part);

    Run replay(const SuiteTest& test);

    const PreparedNet& net() const { return *net_; }
    const std::vector<Move>& moves() const { return moves_; }
    const Marking& marking(MarkingId id) const { return *markings_[id].marking; }
    std::optional<MarkingId> find(const Marking& marking) const;
    bool is_deadlock(MarkingId id);

private:
    struct Visited {
        const Marking* marking;
        std::optional<std::vector<MoveId>> moves = {};
    };

    MarkingId number_of(Marking marking);
    const std::vector<MoveId>& moves_from(MarkingId id);
    std::variant<MoveId, std::string> take(MarkingId from, std::uint32_t step);
    bool is_event_of(const Event& event, std::uint32_t step);
    std::string compare(const std::vector<TokenCount>& expected, const Marking& before,
                        const Marking& after) const;
    std::string check_ending(Ending ending, MarkingId last);
    void run_steps(const SuiteTest& test, Run& run);

    const PreparedNet* net_;
    const SuitePart* part_;
    FiringRule rule_;
    Evaluator evaluator_;
    std::unordered_map<Marking, MarkingId, MarkingHash> numbers_;
    std::deque<Visited> markings_;
    std::vector<Move> moves_;
    std::string initial_fault_;
    /// For each step of the part, its event once that has been met.
    std::vector<std::optional<Event>> events_;
    /// The steps that have been checked, by marking and step.
    std::unordered_map<std::uint64_t, MoveId> checked_;
};

/// The moves as arcs of the net's complete graph.
ArcPath trace_of(std::span<const Replayer::MoveId> moves, const Replayer& replayer,
                 const StateGraph& graph);

/// The moves with their changes.
Run run_of(std::span<const Replayer::MoveId> moves, const Replayer& replayer);

} // namespace tinct
