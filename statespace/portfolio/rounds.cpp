#include "statespace/portfolio/rounds.hpp"

#include <mutex>

namespace tinct {
namespace {

/// Tells whether the method can go on, and adds the reason if it cannot.
bool can_go_on_after(const std::function<void()>& work, std::vector<std::string>& reasons) {
    try {
        work();
    } catch (const Effort::Spent&) {
        return true;
    } catch (const Inapplicable& refusal) {
        reasons.push_back(refusal.reason);
        return false;
    } catch (const LimitExceeded& limit) {
        reasons.emplace_back(limit.what());
        return false;
    }
    return true;
}

} // namespace

void Rounds::enter(MethodPointer method) {
    const double share = method->traits().share;
    entries_.push_back({std::move(method), std::vector<bool>(questions_.size()), share});
}

bool Rounds::has_exhaustive_methods() const {
    return std::ranges::any_of(
        entries_, [](const Entry& entry) { return entry.method->traits().is_exhaustive; });
}

bool Rounds::has_witness() const {
    return std::ranges::any_of(questions_, [](const Question& question) {
        return question.solution && question.solution->may_have_run();
    });
}

bool Rounds::is_for(const Entry& entry, QuestionId question) const {
    const auto& [solution, is_closed, is_solved_by_wall_time] = questions_[question];
    const bool is_open =
        !solution || (is_solved_by_wall_time && !entry.method->traits().uses_wall_time);
    return is_open && !is_closed && !entry.has_left[question];
}

bool Rounds::has_questions(const Entry& entry) const {
    for (QuestionId question = 0; question < questions_.size(); ++question) {
        if (is_for(entry, question)) {
            return true;
        }
    }
    return false;
}

void Rounds::play(Context& context, const Limits& limits) {
    constexpr double growth = 1.4;
    std::vector<Turn> turns(entries_.size());
    for (Turn& turn : turns) {
        turn.solutions.resize(questions_.size());
        turn.watchdog = std::make_unique<Watchdog>(limits);
    }
    std::mutex mutex;
    context.workers().for_each(turns.size(), [&](std::size_t index, unsigned /*worker*/) {
        Turn& turn = turns[index];
        if (!turn.watchdog->attempt([&] { take_turn(entries_[index], turn); })) {
            entries_[index].has_left.assign(questions_.size(), true);
        }
        const std::lock_guard lock(mutex);
        turn.is_over = true;
        if (is_settled(turns)) {
            for (Turn& other : turns) {
                other.watchdog->stop(Limit::Interrupt);
            }
        }
    });
    for (std::size_t index = 0; index < turns.size(); ++index) {
        take_in(turns[index], entries_[index]);
    }
    choose_among_alternatives();
    std::erase_if(entries_, [&](const Entry& entry) { return !has_questions(entry); });
    context.reclaim_memory();
    work_ += std::exchange(length_, growth * length_);
}

/// Those that stay get the turns of the others.
void Rounds::choose_among_alternatives() {
    constexpr std::size_t most_kept = 2;
    constexpr double share_of_kept = 2;
    std::vector<Entry*> alternatives;
    for (Entry& entry : entries_) {
        if (entry.method->traits().has_alternatives && has_questions(entry)) {
            alternatives.push_back(&entry);
        }
    }
    std::ranges::stable_sort(alternatives, {}, [](const Entry* alternative) {
        return std::pair(!alternative->is_prepared, alternative->work_to_prepare);
    });
    for (std::size_t rank = 0; rank < alternatives.size() && alternatives.front()->is_prepared;
         ++rank) {
        alternatives[rank]->share = share_of_kept;
        if (rank >= most_kept || !alternatives[rank]->is_prepared) {
            alternatives[rank]->has_left.assign(questions_.size(), true);
        }
    }
}

void Rounds::take_turn(Entry& entry, Turn& turn) const {
    checkpoint();
    SearchMethod& method = *entry.method;
    const auto length = static_cast<std::int64_t>(length_ * entry.share);
    Effort preparation(length);
    const auto prepare = [&] {
        method.prepare(preparation);
        entry.is_prepared = true;
    };
    if (!can_go_on_after(prepare, turn.reasons)) {
        entry.has_left.assign(questions_.size(), true);
    }
    entry.work_to_prepare += length - preparation.left();
    std::vector<QuestionId> open;
    for (QuestionId question = 0; entry.is_prepared && question < questions_.size(); ++question) {
        if (is_for(entry, question)) {
            open.push_back(question);
        }
    }
    for (const QuestionId question : open) {
        Effort effort(length / std::ssize(open));
        entry.has_left[question] = !can_go_on_after(
            [&] { turn.solutions[question] = method.solve(question, effort); }, turn.reasons);
    }
    turn.markings_so_far = method.markings_so_far();
}

/// Whether the turns that are not over can no longer change what comes out.
bool Rounds::is_settled(const std::vector<Turn>& turns) const {
    const auto first_running = std::ranges::find(turns, false, &Turn::is_over);
    for (QuestionId question = 0; question < questions_.size(); ++question) {
        const auto solves_it = [&](const Turn& turn) {
            return turn.solutions[question].has_value();
        };
        if (!questions_[question].solution && !questions_[question].is_closed &&
            std::none_of(turns.begin(), first_running, solves_it)) {
            return false;
        }
    }
    return true;
}

void Rounds::add_reason(const std::string& reason) {
    if (!reason.empty() && std::ranges::count(reasons_, reason) == 0) {
        reasons_.push_back(reason);
    }
}

void Rounds::take_in(Turn& turn, const Entry& entry) {
    const bool uses_wall_time = entry.method->traits().uses_wall_time;
    for (QuestionId id = 0; id < questions_.size(); ++id) {
        std::optional<Solution>& found = turn.solutions[id];
        Question& question = questions_[id];
        if (!found) {
            continue;
        }
        if (question.solution && (question.solution->answer() != found->answer() ||
                                  question.solution->bound != found->bound)) {
            throw std::logic_error("two methods contradict each other");
        }
        question.is_solved_by_wall_time =
            uses_wall_time && (!question.solution || question.is_solved_by_wall_time);
        if (!question.solution || (question.solution->lacks_evidence && found->witness)) {
            question.solution = std::move(found);
        }
    }
    for (const std::string& reason : turn.reasons) {
        add_reason(reason);
    }
    markings_so_far_ = std::max(markings_so_far_, turn.markings_so_far);
    if (turn.watchdog->reached() == Limit::Memory) {
        limit_ = Limit::Memory;
    }
}

} // namespace tinct
