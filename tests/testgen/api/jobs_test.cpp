#include "library_support.hpp"
#include "statespace/runtime/process_memory.hpp"

#include <future>
#include <malloc.h>
#include <thread>

namespace tinct::test {
namespace {

PetriNet endless_net() {
    return PetriNet::parse(
        "place A; place B; place C;"
        "transition MoreA out A; transition MoreB out B; transition MoreC out C;");
}

/// Whether the job was cut short, with a partial result or with none.
bool is_stopped(const PetriNet& net) {
    try {
        return !net.explore().complete;
    } catch (const LimitError&) {
        return true;
    }
}

TEST(LibraryJobs, AreCancelledFromAnotherThread) {
    std::atomic<bool> has_begun = false;
    JobControl control;
    control.on_progress = [&](const JobProgress& /*progress*/) {
        has_begun = true;
        has_begun.notify_one();
    };
    const std::jthread canceller([&has_begun, cancellation = control.cancellation] {
        has_begun.wait(false);
        cancellation.cancel();
    });
    const Exploration exploration =
        endless_net().controlled_by(control).explore({.max_states = 50'000'000});
    EXPECT_FALSE(exploration.complete);
    EXPECT_LT(exploration.states, 25'000'000U);
}

TEST(LibraryJobs, AControlHoldsForVariantsAndNotForTheOriginal) {
    const PetriNet net = counter().build().with("Most", "1000");
    const JobControl control;
    const PetriNet controlled = net.controlled_by(control);
    EXPECT_FALSE(is_stopped(controlled));
    control.cancellation.cancel();
    EXPECT_TRUE(is_stopped(controlled));
    EXPECT_TRUE(is_stopped(controlled.with("Most", "2000")));
    EXPECT_FALSE(is_stopped(net));
}

TEST(LibraryJobs, StopAtTheLimitOnMemory) {
    const PetriNet net = counter().build().with("Most", "1000");
    EXPECT_TRUE(is_stopped(net.controlled_by({.max_memory = 1})));
    EXPECT_FALSE(is_stopped(net.controlled_by({.max_memory = std::uint64_t{1} << 40U})));
}

TEST(LibraryJobs, ReportTheirProgress) {
    std::map<std::string, JobProgress> latest;
    JobControl control;
    control.on_progress = [&](const JobProgress& progress) {
        latest[progress.activity] = progress;
    };
    const TestSuite suite =
        PetriNet::load(cell).variant("Assigned").controlled_by(control).generate();
    EXPECT_GT(latest["exploring"].done, 0U);
    EXPECT_EQ(latest["generating"].total, suite.items());
}

TEST(LibraryJobs, RunSideBySideOnOneNet) {
    const PetriNet net = PetriNet::load(cell).variant("Assigned");
    auto other = std::async(std::launch::async, [&] { return net.find_deadlocks(); });
    const DeadlockReport own = net.find_deadlocks();
    EXPECT_EQ(other.get().findings.at(0).trace.marking, own.findings.at(0).trace.marking);
}

std::int64_t live_heap() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

/// Each round makes long texts that no earlier one has made, some 40 kB in each search.
void do_every_job(const PetriNet& net, int round) {
    const ExploreOptions search{.threads = 2};
    const PetriNet fresh = net.with("Round", std::to_string(round));
    EXPECT_EQ(fresh.explore(search).states, 41U);
    EXPECT_EQ(fresh.find_deadlocks({.search = search}).deadlocks, 1U);
    EXPECT_TRUE(fresh.verify({"A<> deadlock"}, search).complete);
    EXPECT_EQ(fresh.coverage(fresh.generate({.search = search})).summary.covered, 40U);
    EXPECT_TRUE(fresh.generate_incremental({.search = search}).complete());
    EXPECT_TRUE(fresh.compare_levels({.search = search}).complete);
    EXPECT_THAT(refusal_of([&] { fresh.verify({"Nonsense"}); }), HasSubstr("Nonsense"));
}

TEST(LibraryJobs, LeaveNothingBehind) {
    if (live_heap() == 0) {
        GTEST_SKIP() << "a sanitizer has replaced the allocator";
    }
    const PetriNet net = PetriNet::parse(R"(
        param Round = 0; param Most = 40;
        colset Number = int; colset Text = string; colset Entry = product Number * Text;
        var n : Number; var text : Text;
        fun doubled 0 text = text | doubled times text = doubled (times - 1) (text ^ text);
        place Log : Entry = (0, "");
        transition Write [n < Most] in Log : (n, text)
            out Log : (n + 1, doubled 8 (Int.toString (1000 * Round + n)));
        level Short with Most = 20; level Long;)");
    constexpr int warm_up = 2;
    constexpr int rounds = 6;
    for (int round = 1; round <= warm_up; ++round) {
        do_every_job(net, round);
    }
    release_free_memory();
    const std::int64_t heap_before = live_heap();
    const std::uint64_t resident_before = resident_memory();
    for (int round = warm_up + 1; round <= rounds; ++round) {
        do_every_job(net, round);
    }
    release_free_memory();
    EXPECT_LT(live_heap() - heap_before, 64 << 10);
    EXPECT_LT(resident_memory(), resident_before + (8U << 20U));
}

} // namespace
} // namespace tinct::test
