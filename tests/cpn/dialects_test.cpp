// Where a .tinct file and CPN Tools read the same text differently.

#include "support/program.hpp"
#include "support/property.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/ml/syntax/grouping.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

/// A net whose one transition takes the token of From and gives tokens to To.
struct Step {
    std::string declarations;
    std::string colour_set;
    std::string marking;
    std::string input;
    std::string output;
};

const std::string step_declarations =
    "colset L = list int; colset T = int timed; var n : int; var l : L; var t : T;";

std::string as_tinct(const Step& step) {
    return fmt::format("{} {}; place From : {} = {}; place To : {};"
                       "transition Go in From : {} out To : {};",
                       step_declarations, step.declarations, step.colour_set, step.marking,
                       step.colour_set, step.input, step.output);
}

std::string as_cpn(const Step& step) {
    return fmt::format(R"(<workspaceElements><generator format="6"/><cpnet>
        <globbox><ml><![CDATA[{0} {1}]]></ml></globbox><page id="g"><pageattr name="Top"/>
        <place id="p"><text>From</text><type><text>{2}</text></type>
          <initmark><text><![CDATA[{3}]]></text></initmark></place>
        <place id="q"><text>To</text><type><text>{2}</text></type></place>
        <trans id="t"><text>Go</text></trans>
        <arc orientation="PtoT"><transend idref="t"/><placeend idref="p"/>
          <annot><text><![CDATA[{4}]]></text></annot></arc>
        <arc orientation="TtoP"><transend idref="t"/><placeend idref="q"/>
          <annot><text><![CDATA[{5}]]></text></annot></arc></page></cpnet></workspaceElements>)",
                       step_declarations, step.declarations, step.colour_set, step.marking,
                       step.input, step.output);
}

class Dialects : public testing::Test {
protected:
    std::string tinct_file(const Step& step) const {
        return folder.write("net.tinct", as_tinct(step));
    }
    std::string cpn_file(const Step& step) const { return folder.write("net.cpn", as_cpn(step)); }

    static std::string tokens_given(const std::string& file) {
        const StateGraph graph = explored(prepare(load_net(file)));
        return graph.state_count() == 2 ? to_string(graph.marking(1)[1]) : "no step";
    }

    /// The text of the converted file, which must do what the original does.
    std::string converted(const std::string& file, const std::string& name) const {
        const Outcome outcome = tinct({"convert", file, "-o", folder.path(name)});
        EXPECT_EQ(outcome.status, 0) << outcome.error;
        EXPECT_EQ(tokens_given(folder.path(name)), tokens_given(file)) << folder.read(name);
        return folder.read(name);
    }

    void expect_in_both(const Step& step, const std::string& tokens) const {
        for (const std::string& file : {tinct_file(step), cpn_file(step)}) {
            EXPECT_EQ(tokens_given(file), tokens) << step.output << " in " << file;
            converted(file, "copy.tinct");
            converted(file, "copy.cpn");
        }
    }

    Folder folder;
};

TEST_F(Dialects, WhatHasATypeInOnlyOneIsReadInBoth) {
    expect_in_both({"", "int", "3", "n", "1`n + 1"}, "1`4");
    expect_in_both({"", "int", "3", "n", "n - 1`2 * n ++ 1`0"}, "1`0 ++ 2`6");
    expect_in_both({"", "int", "3", "n", "1`n ^^ 1`0"}, "1`0 ++ 1`3");
    expect_in_both({"", "L", "1`[1]", "l", "1`2 :: l"}, "1`[2,1]");
    expect_in_both({"", "L", "1`[1]", "l", "1`l @ 2 :: l"}, "1`[1,2,1]");
    expect_in_both({"fun onlyOne ms = ms = 1`7", "int", "7", "n", "if onlyOne [n] then 1 else 0"},
                   "1`1");
    expect_in_both({"fun nothingLeft (a, b) = a -- b = empty", "int", "7", "n",
                    "[nothingLeft ([n], [7])] % n"},
                   "1`7");
}

TEST_F(Dialects, ADelayBelongsToTheWholeArc) {
    expect_in_both({"", "T", "3", "t", "t + 1 @+ 2 * t + 1"}, "1`4@7");
    expect_in_both({"", "T", "3", "t", "1`t ++ 1`t + 1 @+ 5"}, "1`3@5 ++ 1`4@5");
    expect_in_both({"", "T", "3", "t", "if t > 0 then 1`t else empty @+ t + 1"}, "1`3@4");
    expect_in_both({"", "T", "3", "t", "(1`t ++ 1`0)@+1 +++ 1`t@+2"}, "1`0@1 ++ 1`3@1 ++ 1`3@2");
    expect_in_both({"", "T", "3@9", "t @+ 4 + 5", "t"}, "1`3@0");
    EXPECT_THAT(
        converted(tinct_file({"", "T", "3@9", "1`t @+ 4 + 5", "t + 1 @+ 2 * t"}), "copy.cpn"),
        AllOf(HasSubstr(">1`t @+ (4 + 5)<"), HasSubstr(">(t + 1) @+ (2 * t)<")));
}

TEST_F(Dialects, WhatHasATypeInBothKeepsThatOfItsFile) {
    const std::string push = "fun push (x, rest) = 1`x :: rest";
    const std::string in_tinct = tinct_file({push, "L", "1`[1]", "l", "push (2, l)"});
    EXPECT_EQ(tokens_given(in_tinct), "1`[2,1]");
    EXPECT_THAT(converted(in_tinct, "copy.cpn"), HasSubstr("1`(x :: rest)"));
    const std::string in_cpn = cpn_file({push, "L", "1`[1]", "l", "push (2, [l])"});
    EXPECT_EQ(tokens_given(in_cpn), "1`[1] ++ 1`[2]");
    EXPECT_THAT(converted(in_cpn, "copy.tinct"), HasSubstr("(1`x) :: rest"));
}

TEST_F(Dialects, AChainThatTypesCannotSettleIsThatOfCpnTools) {
    const Step step{"", "L", "1`[7, 8]", "l", "l ^^ [7, 9] -- [7]"};
    expect_in_both(step, "1`[7,8,9]");
    EXPECT_THAT(tinct({"check", tinct_file(step)}).error, HasSubstr("add parentheses"));
    EXPECT_EQ(tinct({"check", cpn_file(step)}).error, "");
    EXPECT_THAT(converted(tinct_file(step), "copy.tinct"), HasSubstr("l ^^ ([7, 9] -- [7])"));
    EXPECT_EQ(tinct({"check", folder.path("copy.tinct")}).error, "");
}

TEST_F(Dialects, ConvertWritesWhatBothReadAlike) {
    const std::string net = folder.write("net.tinct", R"(
        param Start = 1`1 + 1; colset Few = subset int with 1`2 + 2 ++ Start;
        colset Answer = bool with (no, yes); colset T = int timed; var t : T;
        fun weight(yes) = 1 | weight no = length ([1] @ [2]);
        place P : T = 1`0 + 0;
        transition Up [[t] <> 1`3] delay t + 1 in P : t out P : 1`t + weight yes;
        final P = 1`3; property Ends = AF (P = 1`3); goal G = Up where P' = 1`2;
        variant V with Start = 1`2 * 2;)");
    ASSERT_EQ(
        tinct({"convert", net, "--set", "Start=2`1 + 2", "-o", folder.path("a.tinct")}).status, 0);
    for (const char* expected :
         {"Start = 2`(1 + 2);", "with 1`(2 + 2) ++ Start;", "weight(true) = 1 | weight false",
          "[1] ^^ [2]", "= 1`(0 + 0);", "[[t] <> (1`3)]", "1`(t + weight yes);", "final P = (1`3);",
          "AF (P = (1`3));", "P' = (1`2);", "Start = 1`(2 * 2);"}) {
        EXPECT_THAT(folder.read("a.tinct"), HasSubstr(expected));
    }
    ASSERT_EQ(tinct({"convert", net, "-o", folder.path("a.cpn")}).status, 0);
    EXPECT_THAT(folder.read("a.cpn"),
                AllOf(HasSubstr("<ml>1`(2 + 2) ++ Start</ml>"), HasSubstr(">@+ (t + 1)<"),
                      HasSubstr("<layout>colset Few = subset INT with 1`(2 + 2) ++ Start;")));
}

TEST_F(Dialects, ANetMayRedefineAnOperator) {
    expect_in_both({"fun a ++ b = a", "int", "3", "n", "1`n ++ 1`0 ++ 1`1"}, "1`3");
    expect_in_both({"fun % (a, b) = a mod b", "int", "7", "n", "% (n, 4)"}, "1`3");
    expect_in_both({"infix 7 //; fun a // b = a div b", "int", "7", "n", "1 + n // 2"}, "1`4");
    expect_in_both({"structure S = struct infix 9 + end", "int", "7", "n", "n + 1 * 2"}, "1`9");
}

TEST_F(Dialects, AnInscriptionSeesAVariableBehindAFunction) {
    expect_in_both({"fun n (a : int) = a + 1; val four = n 3", "int", "3", "n", "n + four"}, "1`7");
    expect_in_both({"fun n (a : int) = a + 1", "int", "3", "n", "map n [5]"}, "1`6");
    expect_in_both(
        {"var length : int; fun two () = length [1, 2]", "int", "3", "length", "length + two ()"},
        "1`5");
}

TEST_F(Dialects, OnlyInFormatOneDoesAValueHideAVariable) {
    const Step step{"val n = 5", "int", "1`3 ++ 0`n", "n", "n"};
    EXPECT_EQ(tokens_given(cpn_file(step)), "1`3");
    converted(cpn_file(step), "copy.tinct");
    EXPECT_EQ(tokens_given(tinct_file(step)), "no step");
    EXPECT_THAT(tinct({"check", tinct_file(step)}).error, HasSubstr("hides the earlier 'var'"));
    EXPECT_THAT(tinct({"convert", tinct_file(step), "-o", folder.path("copy.cpn")}).error,
                HasSubstr("a later value hides this variable"));
}

TEST_F(Dialects, ANetsOwnStructureHidesThatOfTheLibrary) {
    expect_in_both({"val day = 5; structure Date = struct val week = 7 end; open Date", "int", "3",
                    "n", "day + week"},
                   "1`12");
}

/// Whatever the chain means in a file, its converted text needs no second reading.
RC_GTEST_FIXTURE_PROP(Dialects, ConversionKeepsTheMeaningOfAnyChain, ()) {
    const auto term =
        rc::gen::element<std::string>("[1, 2]", "1`2", "2`1 + 1", "2 ** [1]", "1 :: [2]",
                                      "[true] % 1", "[false] // [2]", "[1, 1, 2, 2]");
    std::string chain = *term;
    for (int count = *rc::gen::inRange(1, 4); count > 0; --count) {
        chain += *rc::gen::element<std::string>(" ++ ", " -- ", " ^^ ", " @ ") + *term;
    }
    const Step step{"val v = (" + chain + ") handle Subtract => [0]", "L", "1`[]", "l", "1`v"};
    const std::string file = *rc::gen::arbitrary<bool>() ? tinct_file(step) : cpn_file(step);
    RC_LOG() << chain << " in " << file;
    RC_PRE(tinct({"check", file}).status == 0);
    converted(file, "copy.cpn");
    converted(file, "copy.tinct");
    for (const char* copy : {"copy.cpn", "copy.tinct"}) {
        const Net net = load_net(folder.path(copy));
        for (const NetDeclaration& entry : net.declarations) {
            if (const auto* declaration = std::get_if<Declaration>(&entry.content)) {
                RC_ASSERT(!dialect_difference(*declaration).groups_differently);
            }
        }
    }
}

} // namespace
} // namespace tinct::test
