#include "testgen/conformance/oracle.hpp"

#include "testgen/execute/adapter/process.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::optional<Fault> Oracle::judge_reset(const Reply& reply) {
    return stay({initial_state}, reply, "a reset");
}

std::optional<Fault> Oracle::judge(const Action& action, const Reply& reply) {
    if (reply.kind == Reply::Kind::OwnEvent) {
        return judge_own_event(reply);
    }
    if (action.kind == Action::Kind::Wait) {
        return judge_silence(reply);
    }
    return reply.kind == Reply::Kind::Refused ? judge_refusal(action.label, reply)
                                              : judge_performance(action.label, reply);
}

std::optional<Fault> Oracle::judge_performance(LabelId label, const Reply& reply) {
    std::vector<IncomingArc> arcs = state_set_.arcs_with(label);
    if (arcs.empty()) {
        return Fault{model_.transition_name(label) + " is performed where the net forbids it"};
    }
    return move(std::move(arcs), reply);
}

std::optional<Fault> Oracle::judge_refusal(LabelId label, const Reply& reply) {
    std::vector<StateId> states = state_set_.states();
    std::erase_if(states, [&](StateId state) { return model_.allows(state, label); });
    if (!states.empty()) {
        return stay(std::move(states), reply, "a refused " + model_.transition_name(label));
    }
    Fault fault{model_.transition_name(label) + " is refused where the net allows it"};
    if (!reply.reason.empty()) {
        fault.details.push_back("the system says: " + reply.reason);
    }
    return fault;
}

std::optional<Fault> Oracle::judge_own_event(const Reply& reply) {
    std::vector<IncomingArc> arcs = state_set_.arcs_with(model_.reported_in(reply));
    if (!arcs.empty()) {
        return move(std::move(arcs), reply);
    }
    const std::string transition = shortened(reply.transition);
    return Fault{
        fmt::format("the system makes {} where the net forbids it", transition),
        {fmt::format("it made {} {}", transition, shortened(reply.label)), allowed_own_events()}};
}

std::optional<Fault> Oracle::judge_silence(const Reply& reply) {
    std::vector<StateId> states = state_set_.states();
    std::erase_if(states, [&](StateId state) { return model_.has_own_event(state); });
    if (states.empty()) {
        return Fault{"the system is silent where an event of its own is due",
                     {allowed_own_events()}};
    }
    return stay(std::move(states), reply, "silence");
}

std::optional<Fault> Oracle::move(std::vector<IncomingArc> arcs, const Reply& reply) {
    const LabelId label = model_.label_of(arcs[0].arc);
    std::vector<StateId> ruled_out;
    std::erase_if(arcs, [&](const IncomingArc& candidate) {
        const StateId target = model_.graph().target(candidate.arc);
        if (fits(target, reply)) {
            return false;
        }
        ruled_out.push_back(target);
        return true;
    });
    if (arcs.empty()) {
        return mismatch(ruled_out, reply, model_.transition_name(label));
    }
    state_set_.move(std::move(arcs));
    return std::nullopt;
}

std::optional<Fault> Oracle::stay(std::vector<StateId> states, const Reply& reply,
                                  const std::string& moment) {
    const auto fits_reply = [&](StateId state) {
        return fits(state, reply);
    };
    if (std::ranges::none_of(states, fits_reply)) {
        return mismatch(states, reply, moment);
    }
    std::erase_if(states, std::not_fn(fits_reply));
    state_set_.narrow(std::move(states));
    return std::nullopt;
}

bool Oracle::fits(StateId state, const Reply& reply) {
    return differences(observer_.at(state), reply.observed, model_.net()).empty();
}

/// Of several states that were possible, it speaks of the one that is nearest to the reply.
Fault Oracle::mismatch(const std::vector<StateId>& states, const Reply& reply,
                       const std::string& moment) {
    std::vector<Difference> fewest;
    for (const StateId state : states) {
        auto found = differences(observer_.at(state), reply.observed, model_.net());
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

std::string Oracle::allowed_own_events() const {
    std::set<std::string> texts;
    for (const StateId state : state_set_.states()) {
        for (const ArcId arc : model_.graph().arcs_of(state)) {
            if (model_.is_own(arc)) {
                texts.insert(model_.labels()[model_.label_of(arc)].text);
            }
        }
    }
    return texts.empty() ? "the net allows it no event of its own here"
                         : shortened(fmt::format("the net allows: {}", fmt::join(texts, ", ")));
}

} // namespace tinct
