#include "support/support.hpp"

#include "statespace/check/explicit_engines.hpp"
#include "statespace/check/temporal_engines.hpp"

namespace tinct::test {
namespace {

class Engines : public testing::Test {
protected:
    Context context{on_threads(1)};
    NetPointer net = prepared(R"(
        colset I = int; var n : I;
        place C : I = 0;
        transition Up [n < 3] in C : n out C : n + 1;
        property Two = C == 1`2;
        property Nine = C == 1`9;
        property Ends = A<> deadlock;)");
    Query two = ReachabilityQuery{&net->properties[0].formula};
    Query nine = ReachabilityQuery{&net->properties[1].formula};
    Query ends = CtlQuery{&net->properties[2].formula};
};

/// Denies everything, having looked at nothing but the deadlocks.
class HastyEngine final : public Engine {
public:
    std::string_view name() const override { return "hasty"; }
    Preserves preserves() const override { return Preserves::Deadlocks; }
    bool accepts(const Query& /*query*/) const override { return true; }

private:
    Answers search(const std::vector<Query>& queries, Context& /*context*/) const override {
        return {std::vector(queries.size(), Verdict{false})};
    }
};

TEST_F(Engines, EachQueryGoesToTheFirstThatAcceptsIt) {
    const OnTheFlyEngine on_the_fly(net, {});
    const GraphEngine on_the_graph(net, {});
    const CountingEngine counting(net, {});
    const std::vector<Verdict> verdicts =
        answer_in_turn({&on_the_fly, &on_the_graph, &counting},
                       {ends, two, CountQuery(), nine, DeadlockQuery()}, context,
                       {std::vector<Verdict>(5)})
            .verdicts;
    EXPECT_EQ(verdicts[0].holds, true);
    EXPECT_EQ(verdicts[0].method, on_the_graph.name());
    EXPECT_EQ(verdicts[1].evidence.value().steps.size(), 2U);
    EXPECT_EQ(verdicts[2].count.value().arcs, 3U);
    EXPECT_EQ(verdicts[3].holds, false);
    EXPECT_EQ(verdicts[3].method, on_the_fly.name());
    EXPECT_EQ(verdicts[4].evidence.value().steps.size(), 3U);
}

TEST_F(Engines, ALimitLeavesUndecidedWhatNoRunShows) {
    const Answers answers = OnTheFlyEngine(net, {2}).answer({nine}, context);
    EXPECT_EQ(answers.limit, Limit::States);
    EXPECT_FALSE(answers.verdicts[0].is_decided());
    EXPECT_THAT(answers.verdicts[0].method, IsEmpty());
    EXPECT_FALSE(CountingEngine(net, {2}).answer({CountQuery()}, context).verdicts[0].is_decided());
}

TEST_F(Engines, WalksFindADeadlockAndNeverDenyOne) {
    const auto verdict_on = [&](const NetPointer& walked) {
        const WalkEngine engine(walked, WalkStyle::Random, 1, {100});
        return engine.answer({DeadlockQuery()}, context).verdicts[0];
    };
    EXPECT_EQ(verdict_on(net).holds, true);
    const NetPointer endless =
        prepared("colset U = unit; place P : U = (); transition T in P : () out P : ();");
    EXPECT_FALSE(verdict_on(endless).is_decided());
}

TEST_F(Engines, NoneMayClaimMoreThanItPreserves) {
    EXPECT_EQ(HastyEngine().answer({DeadlockQuery()}, context).verdicts[0].holds, false);
    EXPECT_THROW(HastyEngine().answer({nine}, context), std::logic_error);
    EXPECT_THROW(HastyEngine().answer({ends}, context), std::logic_error);
    EXPECT_THROW(OnTheFlyEngine(net, {}).answer({ends}, context), std::logic_error);
}

} // namespace
} // namespace tinct::test
