#include "testgen/execute/runner/reply_judge.hpp"

#include "testgen/execute/adapter/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace tinct {
namespace {

constexpr std::size_t most_shown_values = 8;

void add_side(std::vector<std::string>& lines, std::string heading,
              const std::vector<std::string>& values) {
    if (values.empty()) {
        lines.push_back(fmt::format("  {:8} nothing more", heading));
    }
    for (std::size_t index = 0; index < std::min(values.size(), most_shown_values); ++index) {
        lines.push_back(fmt::format("  {:8} {}", std::exchange(heading, {}), values[index]));
    }
    if (values.size() > most_shown_values) {
        lines.push_back(fmt::format("  {:8} and {} more", "", values.size() - most_shown_values));
    }
}

} // namespace

std::optional<Fault> ReplyJudge::judge_reset(const Reply& reply) {
    return fault_in({Answer::Kind::Unasked}, reply);
}

std::optional<Fault> ReplyJudge::judge(const Action& action, const Reply& reply) {
    if (reply.kind == Reply::Kind::OwnEvent) {
        return fault_in({Answer::Kind::Occurred, test_model_.reported_in(reply)}, reply);
    }
    if (action.kind == Action::Kind::Wait) {
        return fault_in({Answer::Kind::Silent}, reply);
    }
    const bool is_refused = reply.kind == Reply::Kind::Refused;
    return fault_in({is_refused ? Answer::Kind::Refused : Answer::Kind::Occurred, action.label},
                    reply);
}

std::optional<Fault> ReplyJudge::fault_in(Answer answer, const Reply& reply) {
    answer.fits = [&](StateId state) {
        return differences(observer_.at(state), reply.observed, specification_.net()).empty();
    };
    const Judgement judgement = state_set_.follow(answer);
    if (judgement.is_allowed()) {
        return std::nullopt;
    }
    return judgement.kind == Judgement::Kind::Forbidden
               ? forbidden(answer, reply)
               : mismatch(judgement.states, reply, moment_of(answer));
}

Fault ReplyJudge::forbidden(const Answer& answer, const Reply& reply) const {
    if (reply.kind == Reply::Kind::OwnEvent) {
        const std::string transition = shortened(reply.transition);
        return {fmt::format("the system makes {} where the net forbids it", transition),
                {fmt::format("it made {} {}", transition, shortened(reply.label)),
                 allowed_own_events()}};
    }
    if (answer.kind == Answer::Kind::Silent) {
        return {"the system is silent where an event of its own is due", {allowed_own_events()}};
    }
    const std::string& transition = specification_.transition_name(answer.label);
    if (answer.kind == Answer::Kind::Occurred) {
        return {transition + " is performed where the net forbids it"};
    }
    Fault fault{transition + " is refused where the net allows it"};
    if (!reply.reason.empty()) {
        fault.details.push_back("the system says: " + reply.reason);
    }
    return fault;
}

std::string ReplyJudge::moment_of(const Answer& answer) const {
    switch (answer.kind) {
    case Answer::Kind::Occurred:
        return specification_.transition_name(answer.label);
    case Answer::Kind::Refused:
        return "a refused " + specification_.transition_name(answer.label);
    case Answer::Kind::Silent:
        return "silence";
    default:
        return "a reset";
    }
}

/// Of several states that were possible, it speaks of the one that is nearest to the reply.
Fault ReplyJudge::mismatch(const StateIds& states, const Reply& reply, const std::string& moment) {
    std::vector<Difference> fewest;
    for (const StateId state : states) {
        auto found = differences(observer_.at(state), reply.observed, specification_.net());
        if (fewest.empty() || found.size() < fewest.size()) {
            fewest = std::move(found);
        }
    }
    std::vector<std::string> subjects;
    std::vector<std::string> lines;
    for (const auto& [subject, expected, actual] : fewest) {
        subjects.push_back(subject);
        lines.push_back(subject + ":");
        add_side(lines, "expected", expected);
        add_side(lines, "actual", actual);
    }
    if (states.size() > 1) {
        lines.push_back(fmt::format("this is the nearest of the {} outcomes that the net allows",
                                    states.size()));
    }
    return {fmt::format("{} differ{} after {}", fmt::join(subjects, " and "),
                        subjects.size() == 1 ? "s" : "", moment),
            lines};
}

std::string ReplyJudge::allowed_own_events() const {
    std::set<std::string> texts;
    for (const StateId state : state_set_.states()) {
        for (const ArcId arc : specification_.system().arcs_of(state)) {
            if (specification_.is_own(arc)) {
                texts.insert(specification_.labels()[specification_.label_of(arc)].text);
            }
        }
    }
    return texts.empty() ? "the net allows it no event of its own here"
                         : shortened(fmt::format("the net allows: {}", fmt::join(texts, ", ")));
}

} // namespace tinct
