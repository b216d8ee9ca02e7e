#include "testgen/suite/checker/replayer.hpp"

#include <fmt/format.h>

namespace tinct {

Replayer::Replayer(const PreparedNet& net, const SuitePart& part)
    : net_(&net), part_(&part), rule_(net), evaluator_(net), events_(part.steps.size()) {
    number_of(net.initial_marking);
    initial_fault_ = compare(part.initial_marking, {}, net.initial_marking);
}

Replayer::Run Replayer::replay(const SuiteTest& test) {
    Run run;
    if (!initial_fault_.empty()) {
        run.fault = {0, "the initial marking differs: " + initial_fault_};
        return run;
    }
    try {
        run_steps(test, run);
    } catch (const InputError& error) {
        throw with_notes(error,
                         {fmt::format("after step {} of test {}", run.moves.size(), test.name)});
    }
    return run;
}

void Replayer::run_steps(const SuiteTest& test, Run& run) {
    MarkingId current = initial_marking;
    for (const std::uint32_t step : test.steps) {
        const std::variant<MoveId, std::string> result = take(current, step);
        if (const auto* cause = std::get_if<std::string>(&result)) {
            run.fault = {run.moves.size() + 1, *cause};
            return;
        }
        run.moves.push_back(std::get<MoveId>(result));
        current = moves_[run.moves.back()].to;
    }
    if (std::string cause = check_ending(test.ending, current); !cause.empty()) {
        run.fault = {run.moves.size(), std::move(cause)};
    } else if (test.loop && moves_[run.moves[*test.loop]].from != current) {
        run.fault = {run.moves.size(),
                     "the test claims to end where its loop begins, but does not"};
    }
}

std::variant<Replayer::MoveId, std::string> Replayer::take(MarkingId from, std::uint32_t step) {
    const std::uint64_t key = (std::uint64_t{from} << 32U) | step;
    if (const auto known = checked_.find(key); known != checked_.end()) {
        return known->second;
    }
    const SuiteStep& expected = part_->steps[step];
    for (const MoveId id : moves_from(from)) {
        const Move& move = moves_[id];
        if (!is_event_of(move.event, step)) {
            continue;
        }
        if (const std::string label = evaluator_.label(move.event); label != expected.label) {
            return fmt::format("the label is '{}', but the test expects '{}'", label,
                               expected.label);
        }
        const std::string fault = compare(expected.change, marking(from), marking(move.to));
        if (!fault.empty()) {
            return fmt::format("'{}' changes the marking differently: {}", expected.label, fault);
        }
        return checked_[key] = id;
    }
    return fmt::format("'{}' is not enabled with the test's binding", expected.label);
}

bool Replayer::is_event_of(const Event& event, std::uint32_t step) {
    const SuiteStep& expected = part_->steps[step];
    if (!events_[step] && net_->transitions[event.transition].name.text == expected.transition &&
        binding_text(*net_, event) == expected.binding) {
        events_[step] = event;
    }
    return events_[step] == event;
}

/// Describes the first token on which the two disagree. Empty when they agree.
std::string Replayer::compare(const std::vector<TokenCount>& expected, const Marking& before,
                              const Marking& after) const {
    std::map<SuiteToken, std::pair<std::int64_t, std::int64_t>> counts;
    for (const auto& [token, count] : expected) {
        const std::int64_t bound = std::int64_t{max_count} + 1; // Keeps the sum from overflowing.
        counts[part_->tokens[token]].first += std::clamp(count, -bound, bound);
    }
    for (const auto& [place, colour, count] : difference(before, after)) {
        counts[{net_->places[place].name.text, to_string(colour)}].second = count;
    }
    for (const auto& [token, sides] : counts) {
        if (sides.first != sides.second) {
            return fmt::format("the net has {:+} of {} on {}, the test expects {:+}", sides.second,
                               token.colour, token.place, sides.first);
        }
    }
    return {};
}

std::string Replayer::check_ending(Ending ending, MarkingId last) {
    if (ending == Ending::Final && !evaluator_.is_final(marking(last))) {
        return "the test claims to end at a final marking, but does not";
    }
    if (ending == Ending::Deadlock && !is_deadlock(last)) {
        return "the test claims to end at a deadlock, but does not";
    }
    return {};
}

bool Replayer::is_deadlock(MarkingId id) {
    return moves_from(id).empty() && !evaluator_.is_final(marking(id));
}

const std::vector<Replayer::MoveId>& Replayer::moves_from(MarkingId id) {
    Visited& visited = markings_[id];
    if (!visited.moves) {
        std::vector<MoveId> moves;
        for (Occurrence& occurrence : rule_.occurrences(*visited.marking)) {
            moves.push_back(static_cast<MoveId>(moves_.size()));
            moves_.push_back({id, occurrence.event, number_of(std::move(occurrence.next))});
        }
        visited.moves = std::move(moves);
    }
    return *visited.moves;
}

Replayer::MarkingId Replayer::number_of(Marking marking) {
    const auto [entry, is_new] =
        numbers_.try_emplace(std::move(marking), static_cast<MarkingId>(markings_.size()));
    if (is_new) {
        markings_.push_back({&entry->first});
    }
    return entry->second;
}

std::optional<Replayer::MarkingId> Replayer::find(const Marking& marking) const {
    const auto found = numbers_.find(marking);
    return found != numbers_.end() ? std::optional(found->second) : std::nullopt;
}

ArcPath trace_of(std::span<const Replayer::MoveId> moves, const Replayer& replayer,
                 const StateGraph& graph) {
    const auto arc_from = [&](StateId state, const Event& event) {
        for (const ArcId arc : graph.arcs_of(state)) {
            if (graph.event(arc) == event) {
                return arc;
            }
        }
        throw std::logic_error("the firing rule and the search disagree about this net");
    };
    ArcPath trace;
    for (const Replayer::MoveId move : moves) {
        trace.push_back(arc_from(end_of(graph, trace), replayer.moves()[move].event));
    }
    return trace;
}

Run run_of(std::span<const Replayer::MoveId> moves, const Replayer& replayer) {
    Run run(replayer.marking(Replayer::initial_marking));
    for (const Replayer::MoveId id : moves) {
        const Replayer::Move& move = replayer.moves()[id];
        run.add({move.event, replayer.marking(move.to)});
    }
    return run;
}

} // namespace tinct
