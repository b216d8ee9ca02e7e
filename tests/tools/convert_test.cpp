#include "support/program.hpp"
#include "support/property.hpp"
#include "support/random_net.hpp"
#include "support/support.hpp"

#include "cpn/formats/load.hpp"

namespace tinct::test {
namespace {

std::vector<int> figures_of(std::vector<std::string> net) {
    net.insert(net.begin(), {"explore", "--json", "--max-states", "6000"});
    const nlohmann::json report = tinct(net).json();
    return {report.value("states", -1), report.value("arcs", -1), report.value("events", -1),
            report.value("dead_markings", -1)};
}

/// Converts to .cpn, and from there to .tinct. Both must explore to the same figures.
bool survives_conversion(const std::vector<std::string>& net) {
    const Folder folder;
    const auto converted = [&](std::vector<std::string> from, const std::string& name) {
        from.insert(from.begin(), {"convert", "-o", folder.path(name)});
        EXPECT_EQ(tinct(from).status, 0) << tinct(from).error;
        return figures_of({folder.path(name)});
    };
    const std::vector<int> expected = figures_of(net);
    return converted(net, "a.tinct") == expected && converted(net, "b.cpn") == expected &&
           converted({folder.path("b.cpn")}, "c.tinct") == expected;
}

TEST(Convert, BuildsTheSelectionIn) {
    EXPECT_TRUE(
        survives_conversion({bundled("trolleys"), "--variant", "CPN2", "--set", "Threshold=10"}));
    EXPECT_TRUE(survives_conversion({bundled("manufacturing"), "--set", "Idle=1`1 ++ 1`2"}));
}

TEST(Convert, KeepsModulesTimeAndAwkwardNames) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", R"(
        time real;
        colset T = int with 0..3 timed; colset E = unit with e; colset B = bool with (no, yes);
        colset I = index i with 1..2; colset S = string with "a".."b" and 0..1;
        colset R = record a : I * b : bool; colset U = union One : R + None; colset L = list U with 0..1;
        var label, out : T;
        module "1st"
          port "in" : T; place Shared : E fusion F = e; place Lists : L = [None];
          transition "a b" [label < 3] delay 1.5 priority P_LOW
            in "in" : (label) read Shared out "in" : (out) @+ 1 code out = (label + 1) reset Lists;
        end;
        place A : T = 0; place Z : T = 1; place Never;
        instance x = "1st" with "in" = A; instance y = "1st" with "in" = Z;
        transition Top inhibit Never in A : 3;)");
    EXPECT_GT(figures_of({net})[0], 5);
    EXPECT_TRUE(survives_conversion({net}));
    EXPECT_TRUE(survives_conversion({net, "--set", "y.Lists=1`[]"}));
}

TEST(Convert, KeepsGoalsAndLevelsInTextAndSaysWhatACpnFileLacks) {
    const Folder folder;
    tinct({"convert", bundled("trolleys"), "-o", folder.path("net.tinct")});
    EXPECT_EQ(tinct({"explore", folder.path("net.tinct"), "--variant", "CPN1", "--json"})
                  .json()["goals"]["R1"],
              68);
    EXPECT_THAT(tinct({"convert", bundled("trolleys"), "-o", folder.path("net.cpn")}).out,
                HasSubstr("It leaves out 'final', the goals, the processes, the properties, the "
                          "variants, the labels, the observations."));
    EXPECT_EQ(tinct({"convert", bundled("trolleys"), "-o", folder.path("net.txt")}).status, 2);
}

TEST(Convert, IsNotMisledByANetsOwnStandardNames) {
    const Folder folder;
    EXPECT_TRUE(survives_conversion({folder.write("net.tinct", R"(
        colset INT = int with 0..1; var x : int; place P : int = 0;
        transition T [x < 3] in P : x out P : x + 1;)")}));
}

TEST(Convert, GivesEveryNodeItsOwnPosition) {
    const Folder folder;
    tinct({"convert", bundled("trolleys"), "-o", folder.path("net.cpn")});
    const Module page = load_net(folder.path("net.cpn")).modules.at(0);
    std::set<std::pair<double, double>> positions;
    for (const Place& place : page.places) {
        positions.emplace(place.position.value().x, place.position.value().y);
    }
    for (const Transition& transition : page.transitions) {
        positions.emplace(transition.position.value().x, transition.position.value().y);
    }
    EXPECT_EQ(positions.size(), 3 + 7);
}

RC_GTEST_PROP(Convert, KeepsTheGraphOfRandomNets, ()) {
    const Folder folder;
    const std::string text = with_patterns(random_net());
    RC_LOG() << text;
    std::string expected;
    RC_PRE(error_of([&] { expected = listing(explored(prepared(text), 1, {20})); }).empty());
    tinct({"convert", folder.write("net.tinct", text), "-o", folder.path("copy.tinct")});
    RC_ASSERT(listing(explored(prepare(load_net(folder.path("copy.tinct"))), 1, {20})) == expected);
}

TEST(Convert, RefusesAWeightedInhibitorForCpnTools) {
    const Folder folder;
    const std::string net =
        folder.write("net.tinct", "place P = 1; transition T inhibit P : 3 out P;");
    EXPECT_THAT(tinct({"convert", net, "-o", folder.path("net.cpn")}).error,
                HasSubstr("no inhibitor arcs with a weight"));
    EXPECT_THAT(folder.names(), ElementsAre("net.tinct"));
    EXPECT_TRUE(survives_conversion(
        {folder.write("net.tinct", "place P; transition T inhibit P : 1 out P;")}));
}

} // namespace
} // namespace tinct::test
