// What the language has for tests of real systems.

#include "support/support.hpp"

#include "cpn/prepare/prepare.hpp"

namespace tinct::test {
namespace {

std::vector<std::string> sample_in(const std::string& text, const Selection& selection = {}) {
    const NetPointer net = prepared(text, selection);
    std::vector<std::string> values;
    for (const Value value : samples_in_use(*net).at(0)->values) {
        values.push_back(to_string(value));
    }
    return values;
}

TEST(Sample, HasTheBoundariesAndTheConstantsThatTheNetComparesWith) {
    EXPECT_THAT(sample_in(R"(
        param Most = 500; colset Big = int with 0..99999; colset Box = record load : Big;
        var v : Big sample; var box : Box; var other : int;
        place Boxes : Box; place Others : int;
        fun isHeavy (box : Box) = #load box > Most - 100;
        transition Pack out Boxes : {load = v};
        transition Lift [isHeavy box] in Boxes : box;
        transition Count [other < 77] in Others : other;)"),
                ElementsAre("0", "1", "399", "400", "401", "99999"));
}

TEST(Sample, FollowsTheKindOfItsColourSet) {
    const auto sample_of = [](const std::string& colour_set, const std::string& guard = "") {
        return sample_in("colset Few = int with 3..4; colset C = " + colour_set +
                         "; var v : C sample; transition T [" + guard + "] label v returns v;");
    };
    EXPECT_THAT(sample_of("int"), ElementsAre("~2147483648", "~1", "0", "1", "2147483647"));
    EXPECT_THAT(sample_in("var v : int sample; var y : int; place A : int; transition T label v "
                          "code (y) = if v > 77 then discrete (0, 1) else 0 out A : y;"),
                testing::Contains("78"));
    EXPECT_THAT(sample_of("real with 0.5..2.0"), ElementsAre("0.5", "1.0", "2.0"));
    EXPECT_THAT(sample_of("string", "v <> \"root\""),
                ElementsAre("\"\"", "\"a\"", "\"az\"", "\"root\""));
    EXPECT_THAT(sample_of("list Few"), ElementsAre("[]", "[3]", "[3,4]", "[4]"));
    EXPECT_THAT(sample_of("product Few * string"),
                ElementsAre("(3,\"\")", "(3,\"az\")", "(4,\"a\")"));
    EXPECT_THAT(sample_of("int", "case v of 42 => true | _ => false"), testing::Contains("42"));
}

TEST(Sample, CanBeListedAndSet) {
    const std::string net = "colset C = int with 0..999999; var v : C sample [9, 7, 9];"
                            "place P : C = 5; transition Put out P : v; transition Get in P : v;";
    EXPECT_THAT(enabled_in(net), ElementsAre("Put {v=7}", "Put {v=9}", "Get {v=5}"));
    EXPECT_THAT(sample_in(net, {"", {"v=[1]"}}), ElementsAre("1"));
    EXPECT_THAT(error_in(replaced(net, "7", "~7")),
                HasSubstr("the value ~7 is outside colour set C"));
    EXPECT_THAT(error_in(replaced(net, "9, 7, 9", "")), HasSubstr("needs at least one value"));
}

TEST(StandIns, TheLowestThatIsInNoTokenIsPicked) {
    EXPECT_THAT(enabled_in(R"(
        colset Id = picked int; colset Ids = list Id; colset Note = union Named : Ids + Blank;
        var id : Id; place Notes : Note = Named [Id 1, Id 4]; place Held : Id = Id 2;
        transition Open out Held : id;)"),
                ElementsAre("Open {id=Id(3)}"));
}

TEST(StandIns, WhatCannotBePickedIsRefused) {
    const std::string start = "colset Id = picked int; var a, b : Id; place P : Id;";
    EXPECT_THAT(error_in(start + "transition T out P : [a, b];"),
                HasSubstr("T picks several values of Id"));
    EXPECT_THAT(error_in(start + "colset Ids = list Id; colset Other = fresh Ids;"),
                HasSubstr("a value that the system picks cannot hold another"));
}

TEST(Latitude, FaultsInItAreLocated) {
    EXPECT_THAT(error_in("place P; observe N = size P +- 1;"),
                HasSubstr("net.tinct:1:32: error: a tolerance is for reals"));
    EXPECT_THAT(error_in("place P; observe N where true;"), HasSubstr("does not give 'actual'"));
    EXPECT_THAT(error_in("place P; observe N where actual + 1;"), HasSubstr("this condition"));
    EXPECT_THAT(error_in("place P; observe P within 0;"), HasSubstr("must be above 0"));
    EXPECT_THAT(error_in("place P; time unit 1 +- 1;"), HasSubstr("the net has no timed place"));
    EXPECT_THAT(error_in("place P; time unit 1;"), HasSubstr("'+-' and the tolerance"));
}

TEST(NewWords, YieldToTheNamesOfANet) {
    EXPECT_THAT(enabled_in(R"(
        colset fresh = int with 1..1 timed; colset picked = fresh timed; colset sample = picked;
        val returns = 1; fun within x = x; infix +-; fun a +- b = a + b;
        var v : sample; place P : int;
        transition T out P : within returns +- v;
        observe N = within returns +- 2;)"),
                ElementsAre("T {v=1}"));
    EXPECT_EQ(prepared("place within; observe N = size within;")->observations.size(), 1U);
    EXPECT_TRUE(
        prepared("place returns; transition T in returns returns 1;")->transitions[0].result);
}

} // namespace
} // namespace tinct::test
