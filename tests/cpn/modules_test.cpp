#include "support/support.hpp"

namespace tinct::test {
namespace {

const std::string two_stages = R"(
    var n : int;
    module Stage
      port From : int = 99;
      port To : int;
      place Busy : int;
      place Power fusion Mains = 1;
      transition Load in From : n in Power out Busy : n;
      transition Unload in Busy : n out To : n + 1 out Power;
    end;
    place Raw : int = 1`0 ++ 1`10; place Half : int; place Done : int;
    instance first = Stage with From = Raw, To = Half;
    instance second = Stage with From = Half, To = Done;
)";

TEST(Modules, PortsAndFusionSetsMergeAndTheRestIsCopied) {
    const NetPointer net = prepared(two_stages);
    EXPECT_THAT(names_of(net->places), ElementsAre("Raw", "Half", "Done", "Stage'Busy 1",
                                                   "Stage'Power 1", "Stage'Busy 2"));
    EXPECT_THAT(names_of(net->transitions),
                ElementsAre("Stage'Load 1", "Stage'Unload 1", "Stage'Load 2", "Stage'Unload 2"));
    EXPECT_EQ(to_string(net->initial_marking[0]), "1`0 ++ 1`10") << "the socket's marking counts";
    EXPECT_EQ(explored(net).state_count(), 21);
}

TEST(Modules, ElementsHaveShortNamesWhereThoseAreClear) {
    const NetPointer net =
        prepared(two_stages + "final second.Busy == Stage'Busy_2 andalso size Power = 1;"
                              "goal Any = Load; goal One = \"Stage'Load 2\";"
                              "variant V with first.Busy = 5 without second.Unload;",
                 {"V"});
    EXPECT_EQ(net->goals[0].cases.size(), 2);
    EXPECT_EQ(net->goals[1].cases.size(), 1);
    EXPECT_EQ(net->transitions.size(), 3);
    EXPECT_EQ(to_string(net->initial_marking[3]), "1`5");
    EXPECT_THAT(error_in(two_stages + "final null Busy;"),
                HasSubstr("several places have this name"));
    EXPECT_THAT(error_of([] {
                    prepared(two_stages, {"", {"Busy=1"}});
                }),
                HasSubstr("several places are called"));
}

TEST(Modules, MistakesAreNamed) {
    EXPECT_THAT(error_in(two_stages + "instance x = Stag;"), HasSubstr("did you mean 'Stage'?"));
    EXPECT_THAT(error_in(two_stages + "instance x = Stage with Busy = Raw;"),
                HasSubstr("unknown port 'Busy'"));
    EXPECT_THAT(error_in(two_stages + "instance x = Stage with To = Raw, To = Half;"),
                HasSubstr("connected twice"));
    EXPECT_THAT(error_in(two_stages + "place \"Stage'Busy 1\";"),
                HasSubstr("there is already a place"));
    EXPECT_THAT(prepared("module M end;")->warnings.at(0).message, HasSubstr("has no instance"));
    EXPECT_THAT(error_in("module M instance m = M; end; instance m = M;"),
                HasSubstr("contains itself"));
    EXPECT_THAT(error_in("place P; module M transition T in P; end; instance m = M;"),
                HasSubstr("unknown place 'P'"));
}

} // namespace
} // namespace tinct::test
