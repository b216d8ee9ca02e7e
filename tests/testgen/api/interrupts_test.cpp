#include "support/support.hpp"

#include "testgen/api/commands/compare.hpp"
#include "testgen/api/commands/coverage.hpp"
#include "testgen/api/commands/deadlocks.hpp"
#include "testgen/api/commands/explore.hpp"
#include "testgen/api/commands/generate.hpp"
#include "testgen/api/commands/survey.hpp"
#include "testgen/api/commands/verify.hpp"
#include "testgen/suite/first_tests.hpp"

#include <mutex>

namespace tinct::test {
namespace {

using Command = std::function<Json(Context&)>;

NetInput two_counters() {
    return {std::make_shared<const Net>(parsed(R"(
        param Most = 14; var n : int;
        place A : int = 0; place B : int = 0;
        transition StepA [n < Most] in A : n out A : n + 1;
        transition StepB [n < Most] in B : n out B : n + 1;
        goal Late = StepA where n > 13;
        property Ends = A[] E<> deadlock;
        level Small; level Large = Small with Most = 15 adds Late;)"))};
}

/// Presses Ctrl-C as the job enters one of its phases, and ends the attempt that is under way.
class Interrupter {
public:
    explicit Interrupter(int phase) : phases_left_(phase) {}

    Json run(const Command& command) {
        ContextOptions options = on_threads(2, {.interrupt = &is_pressed_});
        options.on_progress = [this](const Progress& progress) {
            note(progress);
        };
        Context context(options);
        last_resort_ = Watching::signal();
        return command(context);
    }

    bool has_pressed() const { return is_pressed_; }

private:
    void note(const Progress& progress) {
        const std::lock_guard lock(mutex_);
        const std::pair phase(progress.activity, std::string(progress.phase));
        if (std::exchange(phase_, phase) != phase && phases_left_-- == 0) {
            is_pressed_ = true;
            if (Watching::signal() != last_resort_) {
                Watching::signal()->reached = Limit::Interrupt;
            }
        }
    }

    std::mutex mutex_;
    const StopSignal* last_resort_ = nullptr;
    int phases_left_;
    std::optional<std::pair<Progress::Activity, std::string>> phase_;
    std::atomic<bool> is_pressed_ = false;
};

/// Wherever the interrupt comes, there is a result. It says that it is partial, or it is the whole.
void expect_honest_results(const Command& command) {
    const Json whole = Interrupter(-1).run(command);
    int partial_results = 0;
    for (int phase = 0;; ++phase) {
        Interrupter interrupter(phase);
        const Json result = interrupter.run(command);
        if (!interrupter.has_pressed()) {
            break;
        }
        if (result != whole) {
            EXPECT_EQ(result["complete"], false) << "in phase " << phase;
            EXPECT_EQ(result["limit"], "interrupt") << "in phase " << phase;
            ++partial_results;
        }
    }
    EXPECT_GT(partial_results, 0);
}

TEST(Interrupts, LeaveAResultOfExplore) {
    expect_honest_results(
        [](Context& context) { return json_of(explore(ExploreRequest{two_counters()}, context)); });
}

TEST(Interrupts, LeaveAResultOfDeadlocks) {
    expect_honest_results(
        [](Context& context) { return json_of(find_deadlocks({two_counters()}, context)); });
}

TEST(Interrupts, LeaveAResultOfVerify) {
    expect_honest_results(
        [](Context& context) { return json_of(verify(VerifyRequest{two_counters()}, context)); });
}

TEST(Interrupts, LeaveAValidSuite) {
    for (const Strategy strategy : {Strategy::Hotspot, Strategy::Minimal}) {
        expect_honest_results([&](Context& context) {
            GenerateRequest request{two_counters()};
            request.choices.strategy = strategy;
            GenerateResult result = generate(request, context);
            Json report = json_of(result);
            Context unlimited(on_threads(1));
            const Suite suite{"net.tinct", result.take_parts()};
            EXPECT_FALSE(check_coverage({two_counters(), suite}, unlimited).has_fault());
            return report;
        });
    }
}

TEST(FirstTests, AreAValidPartialSuite) {
    Context context(on_threads(1));
    Suite suite{"net.tinct", generate(GenerateRequest{two_counters()}, context).take_parts()};
    EXPECT_EQ(keep_first_tests(suite, 3 * 28 + 27), 3) << "each test has 28 steps";
    EXPECT_TRUE(suite.is_partial);
    EXPECT_FALSE(suite.parts[0].complete);
    const CoverageResult checked = check_coverage({two_counters(), suite}, context);
    EXPECT_FALSE(checked.has_fault());
    EXPECT_EQ(checked.total.steps, 3 * 28);
}

TEST(Interrupts, LeaveAResultOfCoverage) {
    Context unlimited(on_threads(1));
    const Suite suite{"net.tinct",
                      generate(GenerateRequest{two_counters()}, unlimited).take_parts()};
    expect_honest_results([&](Context& context) {
        return json_of(check_coverage({two_counters(), suite}, context));
    });
}

TEST(Interrupts, LeaveAResultOfCompare) {
    expect_honest_results(
        [](Context& context) { return json_of(compare({two_counters()}, context)); });
}

TEST(Interrupts, LeaveAResultOfTheSurvey) {
    expect_honest_results(
        [](Context& context) { return json_of(survey({two_counters()}, context)); });
}

} // namespace
} // namespace tinct::test
