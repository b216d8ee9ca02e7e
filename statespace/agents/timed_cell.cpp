#include "statespace/agents/timed_cell.hpp"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

class TimedCell {
public:
    TimedCell(const std::vector<Task>& tasks, const AgentStructure& structure)
        : tasks_(tasks), next_stay_(tasks.size()), holdings_(tasks.size()) {
        for (std::size_t task = 0; task < tasks.size(); ++task) {
            agenda_.emplace(tasks[task].start, task);
            for (const Stay& stay : tasks[task].path->stays) {
                for (const std::size_t resource : stay.held) {
                    free_.try_emplace(resource, structure.capacity(resource));
                }
            }
        }
    }

    TimedRun play() {
        while (!agenda_.empty() && !run_.deadlock_time) {
            now_ = agenda_.begin()->first;
            // Sums of decimal times that should be equal differ in their last digits.
            const double same_moment = now_ + 1e-9 * std::max(1.0, now_);
            std::set<std::size_t> newcomers;
            const std::size_t earlier_finished_holders = finished_holders_.size();
            while (!agenda_.empty() && agenda_.begin()->first <= same_moment) {
                const std::size_t task = agenda_.extract(agenda_.begin()).value().second;
                waiting_.push_back(task);
                newcomers.insert(task);
                serve_waiting();
            }
            for (const std::size_t task : waiting_) {
                if (newcomers.contains(task)) {
                    note(task, LogEntry::Kind::Waits).resources = lacking(task);
                }
            }
            for (const std::size_t task : waiting_) {
                if ((newcomers.contains(task) ||
                     finished_holders_.size() > earlier_finished_holders) &&
                    !run_.deadlock_time) {
                    enquire(task);
                }
            }
        }
        return std::move(run_);
    }

private:
    LogEntry& note(std::size_t task, LogEntry::Kind kind) {
        return run_.log.emplace_back(LogEntry{now_, actor_of(task), kind});
    }

    ActorId actor_of(std::size_t task) const { return tasks_[task].path->actor; }

    /// Null at the end of the path.
    const Stay* next_of(std::size_t task) const {
        const std::vector<Stay>& stays = tasks_[task].path->stays;
        return next_stay_[task] < stays.size() ? &stays[next_stay_[task]] : nullptr;
    }

    /// How many more of the resource it needs than it has.
    std::int64_t shortfall(std::size_t task, std::size_t resource) const {
        return std::ranges::count(next_of(task)->held, resource) -
               std::ranges::count(holdings_[task], resource);
    }

    std::vector<std::size_t> lacking(std::size_t task) const {
        std::vector<std::size_t> resources;
        if (const Stay* stay = next_of(task)) {
            std::ranges::copy_if(stay->held, std::back_inserter(resources),
                                 [&](std::size_t resource) {
                                     return shortfall(task, resource) > free_.at(resource);
                                 });
        }
        return resources;
    }

    void serve_waiting() {
        const auto can_go_on = [&](std::size_t task) {
            return lacking(task).empty();
        };
        for (auto first = std::ranges::find_if(waiting_, can_go_on); first != waiting_.end();
             first = std::ranges::find_if(waiting_, can_go_on)) {
            const std::size_t task = *first;
            waiting_.erase(first);
            go_on(task);
        }
    }

    void go_on(std::size_t task) {
        const Stay* stay = next_of(task);
        if (stay == nullptr && tasks_[task].path->ends_for_good && !holdings_[task].empty()) {
            finished_holders_.insert(task);
            note(task, LogEntry::Kind::Finishes);
            return;
        }
        for (const std::size_t resource : std::exchange(holdings_[task], {})) {
            ++free_[resource];
        }
        if (stay == nullptr) {
            note(task, LogEntry::Kind::Finishes);
            return;
        }
        holdings_[task] = stay->held;
        for (const std::size_t resource : stay->held) {
            --free_[resource];
        }
        if (!stay->acquired.empty()) {
            note(task, LogEntry::Kind::Acquires).resources = stay->acquired;
        }
        ++next_stay_[task];
        agenda_.emplace(now_ + stay->time, task);
    }

    /// The dependency set: those who hold what it lacks.
    std::set<std::size_t> awaited_by(std::size_t task) const {
        std::set<std::size_t> holders;
        for (const std::size_t resource : lacking(task)) {
            for (std::size_t other = 0; other < holdings_.size(); ++other) {
                if (other != task && std::ranges::count(holdings_[other], resource) > 0) {
                    holders.insert(other);
                }
            }
        }
        return holders;
    }

    /// Each passes a query on once. `idle` gathers those whom the replies name as idle.
    void query_for(std::size_t task, std::set<std::size_t>& idle) {
        idle.insert(task);
        for (const std::size_t holder : awaited_by(task)) {
            note(task, LogEntry::Kind::Queries).others = {actor_of(holder)};
            const bool is_idle =
                std::ranges::count(waiting_, holder) > 0 || finished_holders_.contains(holder);
            if (is_idle && !idle.contains(holder)) {
                query_for(holder, idle);
            }
            note(holder, is_idle ? LogEntry::Kind::RepliesIdle : LogEntry::Kind::RepliesActive)
                .others = {actor_of(task)};
        }
    }

    /// Whether it could go on if all but these gave up what they hold.
    bool may_go_on(std::size_t task, const std::set<std::size_t>& idle) const {
        if (finished_holders_.contains(task)) {
            return false;
        }
        return std::ranges::all_of(lacking(task), [&](std::size_t resource) {
            std::int64_t obtainable = free_.at(resource);
            for (std::size_t other = 0; other < holdings_.size(); ++other) {
                obtainable +=
                    idle.contains(other) ? 0 : std::ranges::count(holdings_[other], resource);
            }
            return shortfall(task, resource) <= obtainable;
        });
    }

    void enquire(std::size_t task) {
        std::set<std::size_t> idle;
        query_for(task, idle);
        while (std::erase_if(idle, [&, before = idle](std::size_t one) {
                   return may_go_on(one, before);
               }) > 0) {
        }
        if (idle.contains(task)) {
            LogEntry& declaration = note(task, LogEntry::Kind::DeclaresDeadlock);
            std::ranges::transform(idle, std::back_inserter(declaration.others),
                                   [&](std::size_t one) { return actor_of(one); });
            run_.deadlock_time = now_;
        }
    }

    const std::vector<Task>& tasks_;
    // By the position of a task.
    std::vector<std::size_t> next_stay_;
    std::vector<std::vector<std::size_t>> holdings_;
    /// When each that is at work comes to its next request.
    std::set<std::pair<double, std::size_t>> agenda_;
    std::vector<std::size_t> waiting_;
    /// Those who have ended in a state that holds something.
    std::set<std::size_t> finished_holders_;
    std::map<std::size_t, std::int64_t> free_;
    double now_ = 0;
    TimedRun run_;
};

} // namespace

TimedRun play(const std::vector<Task>& tasks, const AgentStructure& structure) {
    return TimedCell(tasks, structure).play();
}

} // namespace tinct
