#include "support/program.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

Outcome verify_cell(const std::vector<std::string>& options) {
    std::vector<std::string> words{"verify", bundled("repeating_cell"), "--variant", "Endless"};
    words.insert(words.end(), options.begin(), options.end());
    return tinct(words);
}

TEST(Liveness, TheRepeatingCellNeedsItsFairness) {
    EXPECT_EQ(verify_cell({}).status, 0);
    const Outcome unfair = verify_cell({"--fairness", "none", "--query", "Served"});
    EXPECT_EQ(unfair.status, 1);
    EXPECT_THAT(unfair.out, HasSubstr("The loop starves Agent 2, Agent 3, Agent 4"));
    EXPECT_THAT(unfair.out, HasSubstr("\n    weakly fair process Agent;\n"));
}

TEST(Liveness, FollowingTheAdviceEndsInAProof) {
    std::vector<std::string> options{"--json", "--query", "AllFinish", "--fairness", "none"};
    for (const char* expected : {"weakly fair process Agent;", "strongly fair process Agent;"}) {
        const nlohmann::json starved = verify_cell(options).json()["properties"][0]["starved"];
        ASSERT_EQ(starved.at(0)["ruled_out_by"], expected);
        options.insert(options.end(), {"--fairness", expected});
    }
    EXPECT_EQ(verify_cell(options).status, 0);
}

TEST(Liveness, ALassoBecomesATest) {
    const Folder folder;
    const std::string suite = folder.path("lasso.json");
    verify_cell({"--fairness", "none", "--query", "AllFinish", "-o", suite});
    EXPECT_THAT(folder.read("lasso.json"), HasSubstr("\"loop\""));
    const Outcome replayed = tinct({"simulate", bundled("repeating_cell"), "--replay", suite});
    EXPECT_EQ(replayed.status, 0) << replayed.error;
    EXPECT_THAT(replayed.out, HasSubstr("Finish 1"));
}

TEST(Liveness, ConversionKeepsFairnessLtlAndBounds) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", R"(
        place A = 1; transition Spin read A; transition "Stop now" in A; transition Gone in A;
        process Rest = Gone; goal Ends = "Stop now";
        weakly fair (Gone, "Stop now" where true), Gone, process Rest, goal Ends, each process,
          each transition;
        property Stops = ltl: F (occurs "Stop now") and not F occurs Gone; property Most = sup: size A;
        variant Less without Gone;)");
    const std::string flat = folder.path("flat.tinct");
    ASSERT_EQ(tinct({"convert", net, "--variant", "Less", "-o", flat}).status, 0);
    const Outcome verified = tinct({"verify", flat, "--json"});
    EXPECT_EQ(verified.status, 0) << verified.error;
    EXPECT_EQ(verified.json()["properties"][1]["value"], 1);
    EXPECT_EQ(tinct({"verify", flat, "--fairness", "none"}).status, 1);
}

TEST(Liveness, CheckCountsTheConstraints) {
    const Folder folder;
    const std::string net = folder.write(
        "net.tinct",
        "place P = (); transition A in P; transition B in P; weakly fair each transition;");
    EXPECT_THAT(tinct({"check", net}).out, HasSubstr("fairness  2 constraints"));
    EXPECT_EQ(tinct({"check", net, "--json"}).json()["fairness_constraints"], 2);
}

TEST(Liveness, SaysWhenAVerdictRestsOnFairnessOrOnIgnoredTime) {
    EXPECT_EQ(verify_cell({"--json"}).json()["fairness_constraints"], 4);
    const Folder folder;
    const std::string net = folder.write(
        "net.tinct",
        "colset U = unit timed; place A : U = (); transition T delay 1 in A : () out A : ();");
    const auto text_for = [&](const std::string& query) {
        return tinct({"verify", net, "--clock", "ignored", "--query", query}).out;
    };
    EXPECT_THAT(text_for("ltl: F G enabled T"), HasSubstr("warning: time is ignored"));
    EXPECT_THAT(text_for("ltl: G F occurs T"), Not(HasSubstr("warning")));
}

TEST(Liveness, TheReportShowsBoundsAndWhoStarves) {
    const Folder folder;
    const std::string net = folder.write(
        "net.tinct",
        "place A = 2; transition Spin read A;"
        "transition Stop in A; property Ends = ltl: F deadlock; property Most = sup: size A;");
    tinct({"report", net, "-o", folder.path("report.html")});
    EXPECT_THAT(folder.read("report.html"),
                AllOf(HasSubstr("weakly fair Stop;"), HasSubstr("Most is 2")));
}

/// Its nodes have names that differ from their ids. It is dead after two steps.
const std::string two_steps =
    R"(<pnml><net id="n" type="http://www.pnml.org/version-2009/grammar/ptnet"><page id="g">
  <place id="p-1"><name><text>size</text></name><initialMarking><text>2</text></initialMarking></place>
  <place id="size"><name><text>1st done</text></name></place>
  <transition id="t"><name><text>where</text></name></transition>
  <arc id="a" source="p-1" target="t"/>
  <arc id="b" source="t" target="size"><inscription><text>3</text></inscription></arc>
</page></net></pnml>)";

/// The elements, each inside the one before.
std::string nested(const std::vector<std::string>& elements, std::string content) {
    for (auto element = elements.rbegin(); element != elements.rend(); ++element) {
        content = fmt::format("<{0}>{1}</{0}>", *element, content);
    }
    return content;
}

const std::string fireable = nested({"is-fireable", "transition"}, "t");

Outcome verify_formulas(const std::vector<std::pair<std::string, std::string>>& formulas) {
    std::string xml = "<property-set xmlns=\"http://mcc.lip6.fr/\">\n";
    for (const auto& [id, formula] : formulas) {
        xml += nested({"property"}, nested({"id"}, id) + nested({"formula"}, formula)) + "\n";
    }
    const Folder folder;
    return tinct({"verify", folder.write("model.pnml", two_steps), "--json", "--formulas",
                  folder.write("formulas.xml", xml + "</property-set>")});
}

TEST(ContestFormulas, NameNodesByTheirIdsAndEachGetsItsAnswer) {
    const std::string six_done =
        nested({"integer-le"},
               nested({"integer-constant"}, "6") + nested({"tokens-count", "place"}, "size"));
    const std::string until = nested({"before"}, fireable) + nested({"reach"}, six_done);
    const std::string bound = nested({"place-bound"}, "<place>p-1</place><place>size</place>");
    const nlohmann::json properties =
        verify_formulas({{"a", nested({"exists-path", "finally"}, six_done)},
                         {"b", nested({"exists-path", "finally"}, six_done)},
                         {"c", nested({"all-paths", "until"}, until)},
                         {"d", nested({"all-paths", "globally", "finally"}, fireable)},
                         {"e", nested({"exists-path", "finally", "all-paths", "next"}, "<false/>")},
                         {"f", nested({"all-paths", "finally", "next"}, "<false/>")},
                         {"g", bound}})
            .json()["properties"];
    std::vector<std::string> answers;
    for (const nlohmann::json& property : properties) {
        answers.push_back(property["name"].get<std::string>() + " " +
                          property["verdict"].get<std::string>());
    }
    EXPECT_THAT(answers, ElementsAre("a holds", "b holds", "c holds", "d fails", "e holds",
                                     "f fails", "g exact"));
    EXPECT_EQ(properties[6]["value"], 6);
}

TEST(ContestFormulas, NameThePlacesOfInstancesAsOtherCommandsDo) {
    const Folder folder;
    const std::string net =
        folder.write("net.tinct", "module M place A = 2; end; instance one = M; instance two = M;");
    const std::string bound =
        nested({"formula", "place-bound"}, "<place>one.A</place><place>M'A 2</place>");
    const std::string formulas =
        folder.write("formulas.xml", nested({"property-set", "property"}, "<id>a</id>" + bound));
    EXPECT_THAT(tinct({"verify", net, "--formulas", formulas}).out, HasSubstr("a is 4"));
}

TEST(ContestFormulas, WhatCannotBeReadIsRefusedWhereItStands) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {nested({"exists-path", "globally", "finally"}, fireable), "CTL* is not supported"},
        {nested({"is-fireable", "transition"}, "u"), "unknown transition 'u'"},
        {nested({"place-bound", "place"}, "t"), "unknown place 't'"},
        {nested({"negation"}, fireable + fireable), "must hold one element, and holds 2"},
        {nested({"integer-le"}, "<integer-sum/><integer-sum/>"), "<integer-sum> is not supported"},
        {nested({"integer-le"}, "<integer-constant>1.5</integer-constant><a/>"), "a whole number"},
        {"<is-live/>", "<is-live> is not supported"},
        {"<conjunction/>", "holds no formula"}};
    for (const auto& [formula, message] : cases) {
        const Outcome outcome = verify_formulas({{"fine", fireable}, {"bad", formula}});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.error, AllOf(HasSubstr("formulas.xml:3:"), HasSubstr(message)));
    }
    EXPECT_THAT(verify_formulas({}).error, HasSubstr("no file of formulas"));
}

} // namespace
} // namespace tinct::test
