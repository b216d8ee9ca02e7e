// Runs in which the system does not go where the tests lead, or beyond what was explored.

#include "support/program.hpp"

namespace tinct::test {
namespace {

const std::string retrying = "place Busy = 1; place Done; transition Retry read Busy;"
                             "transition Finish label () in Busy out Done;";

/// A system that answers every request but a reset with the event.
std::string always_making(const std::string& event) {
    return R"(while read -r line; do case $line in
                  *reset*) echo '{"observed":{}}';;
                  *) echo '{"event":{"transition":")" +
           event + R"("},"observed":{}}';;
              esac; done)";
}

class GivingUp : public testing::Test {
protected:
    using Options = std::vector<std::string>;

    void generate(const std::string& net, Options options = {}) const {
        options.insert(options.begin(), {"generate", folder.write("net.tinct", net), "-o", suite});
        ASSERT_NE(tinct(options).status, 2);
    }

    Outcome run(const std::string& adapter, Options options = {}) const {
        options.insert(options.begin(), {"run", suite});
        options.insert(options.end(), {"--", "sh", "-c", adapter});
        return tinct(options);
    }

    std::string cause_with(const std::string& adapter, Options options = {}) const {
        options.emplace_back("--json");
        const Outcome outcome = run(adapter, options);
        EXPECT_EQ(outcome.status, 3) << outcome.out << outcome.error;
        return outcome.json()["inconclusive_causes"].at(0)["cause"];
    }

    Folder folder;
    std::string suite = folder.path("suite.json");
};

TEST_F(GivingUp, ASystemThatNeverFinishesIsInconclusive) {
    generate(retrying + "final size Done = 1; system Retry, Finish;");
    const std::string cause = "the runner gave up, as the system did not come to an end";
    EXPECT_EQ(cause_with(always_making("Retry")), cause);
    const Outcome outcome = run(always_making("Retry"), {"--junit", folder.path("r.xml")});
    EXPECT_THAT(outcome.out, HasSubstr("INCONCLUSIVE in 1 test: " + cause));
    EXPECT_THAT(outcome.out, HasSubstr("0 passed, 1 inconclusive"));
    EXPECT_THAT(folder.read("r.xml"), HasSubstr("<skipped message=\"inconclusive: " + cause));
}

TEST_F(GivingUp, SoIsOneThatNeverMakesAnEventOfATestWithoutEnd) {
    generate(retrying + "transition Again in Done out Busy; system Retry, Finish;");
    EXPECT_EQ(cause_with(always_making("Retry")), "the runner gave up waiting for Finish");
}

TEST_F(GivingUp, SoIsOneThatForestallsEveryRequest) {
    generate(retrying + "transition Again in Done out Busy; system Retry;");
    EXPECT_EQ(cause_with(always_making("Retry")), "the runner gave up steering toward Finish");
}

TEST_F(GivingUp, SoIsOneThatGoesWhereNoEndIs) {
    generate(R"(place Busy = 1; place Done; place Lost;
                transition Finish in Busy out Done; transition Stray in Busy out Lost;
                transition Wander read Lost;
                final size Done = 1; goal Good = Finish; system Finish, Stray;)",
             {"--cover", "Good"});
    const std::string strays = R"(read -r line; echo '{"observed":{}}'; read -r line
        echo '{"event":{"transition":"Stray"},"observed":{}}'
        while read -r line; do echo '{"observed":{}}'; done)";
    EXPECT_EQ(cause_with(strays), "the runner gave up, as the system went where no end is known");
}

TEST_F(GivingUp, SoIsOneThatLeavesTheExploredPartWithItsLastStep) {
    generate(R"(colset Way = int with 1..2; var w : Way; var n : int; place P : int = 0;
                transition Go label () in P : n out P : 2 * n + w;
                observe P;)",
             {"--cover", "transitions", "--max-states", "3"});
    const std::string goes_right = R"(read -r line; echo '{"observed":{"P":[0]}}'
        while read -r line; do echo '{"observed":{"P":[2]}}'; done)";
    EXPECT_THAT(cause_with(goes_right, {"--max-states", "2"}), HasSubstr("has left the part"));
}

TEST_F(GivingUp, AFailureIsShrunkInAPartOfTheStateSpace) {
    generate(R"(var n : int; place A : int = 0; place B : int = 0;
                transition Up label () in A : n out A : n + 1;
                transition Over label () in B : n out B : n + 1;
                observe A; observe B;)",
             {"--max-states", "60"});
    const std::string skips = R"(while read -r line; do
        case $line in
            *reset*) a=0; b=0;;
            *Up*) a=$((a+1));;
            *) [ $b = 3 ] && [ $a -ge 1 ] && b=4; b=$((b+1));;
        esac
        echo "{\"observed\":{\"A\":[$a],\"B\":[$b]}}"; done)";
    const Outcome outcome = run(skips, {"--max-states", "10", "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.json()["causes"][0]["steps"].size(), 5);
}

} // namespace
} // namespace tinct::test
