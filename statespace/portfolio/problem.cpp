#include "statespace/portfolio/problem.hpp"

namespace tinct {
namespace {

std::variant<PtTarget, Inapplicable> target_of(const Query& query, const Unfolding& unfolding) {
    if (std::holds_alternative<DeadlockQuery>(query)) {
        return deadlock_target(unfolding);
    }
    try {
        if (const auto* wanted = std::get_if<ReachabilityQuery>(&query)) {
            return formula_target(*wanted->condition, wanted->sought, unfolding);
        }
        if (const auto* wanted = std::get_if<BoundQuery>(&query)) {
            return PtTarget{false, number_of(*wanted->bound, unfolding)};
        }
    } catch (const Inapplicable& refusal) {
        return refusal;
    }
    return Inapplicable{};
}

} // namespace

Problem::Problem(Unfolding unfolding, const std::vector<Query>& queries)
    : unfolding_(std::move(unfolding)), queries_(queries) {
    for (const Query& query : queries) {
        targets_.push_back(target_of(query, unfolding_));
        if (std::holds_alternative<CountQuery>(query) && !fusion_) {
            fusion_ = fuse(unfolding_.net);
        }
        if (is_about_runs(query) && !exact_) {
            exact_ = without_constants(unfolding_.net);
        }
    }
    if (!unfolding_.failures.empty()) {
        targets_.emplace_back(failure_target(unfolding_));
    }
    std::vector<bool> is_observed(unfolding_.net.place_count());
    bool has_target = false;
    for (const auto& entry : targets_) {
        if (const PtTarget* target = std::get_if<PtTarget>(&entry)) {
            mark_read_places(target->condition, is_observed);
            has_target = true;
        }
    }
    if (has_target) {
        reduction_ = reduce(unfolding_.net, is_observed);
    }
}

const PtTarget& Problem::target(QuestionId question) const {
    if (query_if<BoundQuery>(question) != nullptr) {
        throw Inapplicable{};
    }
    return translation_of(question);
}

const PtCondition& Problem::number(QuestionId question) const {
    return translation_of(question).condition;
}

std::string Problem::obstacle_to(QuestionId question) const {
    const auto* refusal = std::get_if<Inapplicable>(&targets_.at(question));
    return refusal != nullptr ? refusal->reason : "";
}

const PtTarget& Problem::translation_of(QuestionId question) const {
    if (const auto* refusal = std::get_if<Inapplicable>(&targets_.at(question))) {
        throw Inapplicable(*refusal);
    }
    return std::get<PtTarget>(targets_[question]);
}

std::vector<Event> Problem::events_of(const FiringSequence& run, QuestionId question) const {
    std::vector<Event> events;
    for (const std::uint32_t transition :
         lift(run, translation_of(question).is_dead, reduction(), unfolding_.net)) {
        events.push_back(unfolding_.events[transition]);
    }
    return events;
}

} // namespace tinct
