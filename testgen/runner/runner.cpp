#include "testgen/runner/runner.hpp"

#include <algorithm>
#include <thread>

namespace tinct {
namespace {

/// After so many in a row, the other tests would only take long to say the same.
constexpr unsigned most_hopeless_errors = 5;

bool is_hopeless(const TestResult& result) {
    return result.error && (result.steps.empty() || result.error == AdapterError::Kind::Timeout);
}

std::vector<FaultGroup> groups_of(const std::vector<TestReport>& tests) {
    std::vector<FaultGroup> groups;
    std::map<std::string, std::size_t> by_cause;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const TestResult& result = tests[index].result;
        if (!result.is_faulty()) {
            continue;
        }
        const auto [entry, is_new] = by_cause.try_emplace(result.fault.cause, groups.size());
        FaultGroup& group = is_new ? groups.emplace_back() : groups[entry->second];
        group.tests.push_back(index);
        if (is_new || result.steps.size() < group.shrunk.result.steps.size()) {
            group.example = index;
            group.shrunk.result = result;
        }
    }
    std::ranges::stable_sort(groups, std::greater<>(),
                             [](const FaultGroup& group) { return group.tests.size(); });
    return groups;
}

class Campaign {
public:
    Campaign(std::deque<Stage>& stages, const CampaignOptions& options) : options_(options) {
        for (Stage& stage : stages) {
            for (const Trial& trial : stage.trials) {
                report_.tests.push_back({&stage, &trial});
                stage_of_test_.push_back(&stage);
            }
        }
        for (unsigned job = 0; job < options.jobs; ++job) {
            seats_.emplace_back(options.adapter, job);
        }
    }

    RunReport run() {
        const auto started = std::chrono::steady_clock::now();
        share_out(report_.tests.size(),
                  [&](std::size_t test, Seat& seat) { run_test(test, seat); });
        report_.time = std::chrono::steady_clock::now() - started;
        report_.groups = groups_of(report_.tests);
        if (options_.shrinking_attempts > 0) {
            share_out(
                std::min(report_.groups.size(), options_.shrunk_groups),
                [&](std::size_t group, Seat& seat) { shrink_group(report_.groups[group], seat); });
        }
        for (Seat& seat : seats_) {
            report_.bad_endings.insert(seat.adapter.finish());
        }
        report_.bad_endings.erase("");
        if (report_.count(TestVerdict::NotRun) == 0) {
            report_.stop_reason.clear();
        }
        return std::move(report_);
    }

private:
    /// What one job keeps from test to test.
    struct Seat {
        Seat(const AdapterOptions& options, unsigned job) : adapter(options, job) {}

        TestResult run(const Trial& trial, Stage& stage) {
            if (std::exchange(observed_stage, &stage) != &stage) {
                observer.emplace(stage.model.graph());
            }
            return run_trial(trial, stage, *observer, adapter);
        }

        Adapter adapter;
        const Stage* observed_stage = nullptr;
        std::optional<Observer> observer;
    };

    /// These threads mostly wait, so they are not the `Workers`, who are as many as the cores.
    void share_out(std::size_t tasks, const std::function<void(std::size_t, Seat&)>& task) {
        std::atomic<std::size_t> next = 0;
        std::exception_ptr failure;
        const auto work = [&](Seat& seat) {
            try {
                for (std::size_t index = next++; index < tasks; index = next++) {
                    task(index, seat);
                }
            } catch (...) {
                const std::scoped_lock lock(mutex_);
                failure = std::current_exception();
                next = tasks;
            }
        };
        std::vector<std::jthread> threads;
        for (Seat& seat : seats_) {
            threads.emplace_back(work, std::ref(seat));
        }
        threads.clear();
        if (failure) {
            std::rethrow_exception(failure);
        }
    }

    void run_test(std::size_t index, Seat& seat) {
        if (const std::scoped_lock lock(mutex_); !report_.stop_reason.empty()) {
            return;
        }
        TestReport& test = report_.tests[index];
        test.result = seat.run(*test.trial, *stage_of_test_[index]);
        note(test.result);
    }

    void note(const TestResult& result) {
        const std::scoped_lock lock(mutex_);
        faulty_ += result.is_faulty() ? 1 : 0;
        hopeless_in_a_row_ = is_hopeless(result) ? hopeless_in_a_row_ + 1 : 0;
        if (result.verdict == TestVerdict::NotRun) {
            report_.stop_reason = "the run was interrupted";
        } else if (faulty_ >= options_.max_failures) {
            report_.stop_reason = "the limit on failures was reached";
        } else if (hopeless_in_a_row_ >= most_hopeless_errors) {
            report_.stop_reason = "the adapter hung, or failed to reset, five times in a row";
        }
        if (options_.on_progress) {
            options_.on_progress(++done_, faulty_);
        }
    }

    void shrink_group(FaultGroup& group, Seat& seat) {
        if (group.shrunk.result.steps.empty()) {
            return;
        }
        Stage& stage = *stage_of_test_[group.example];
        const std::string& name = report_.tests[group.example].trial->name;
        const Attempt attempt = [&](const Script& script) {
            return seat.run({name, script}, stage);
        };
        group.shrunk =
            shrink(group.shrunk.result, stage.model, attempt, options_.shrinking_attempts);
    }

    const CampaignOptions& options_;
    RunReport report_;
    std::vector<Stage*> stage_of_test_;
    std::deque<Seat> seats_;
    std::mutex mutex_;
    std::size_t done_ = 0;
    std::size_t faulty_ = 0;
    unsigned hopeless_in_a_row_ = 0;
};

} // namespace

std::size_t RunReport::count(TestVerdict verdict) const {
    return std::ranges::count_if(
        tests, [&](const TestReport& test) { return test.result.verdict == verdict; });
}

std::uint64_t RunReport::steps() const {
    std::uint64_t total = 0;
    for (const TestReport& test : tests) {
        total += test.result.steps.size();
    }
    return total;
}

SuiteFigures RunReport::figures_of(const Stage& stage) const {
    SuiteFigures figures =
        tinct::figures_of(stage.steering.achieved(), find_gaps(stage.items, stage.steering.made()));
    for (const TestReport& test : tests) {
        if (test.stage == &stage && test.result.verdict != TestVerdict::NotRun) {
            ++figures.tests;
            figures.steps += test.result.steps.size();
        }
    }
    return figures;
}

SuiteFigures RunReport::total_of(const std::deque<Stage>& stages) const {
    std::vector<SuiteFigures> figures;
    for (const Stage& stage : stages) {
        figures.push_back(figures_of(stage));
    }
    return sum_of(figures);
}

RunReport run_stages(std::deque<Stage>& stages, const CampaignOptions& options) {
    return Campaign(stages, options).run();
}

} // namespace tinct
