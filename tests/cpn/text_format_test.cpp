#include "support/program.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/source/atomic_file.hpp"

namespace tinct::test {
namespace {

std::size_t error_count(const std::string& text) {
    try {
        prepared(text);
    } catch (const InputError& error) {
        return error.diagnostics().size();
    }
    return 0;
}

std::string initial_marking(const NetPointer& net, PlaceId place = 0) {
    return to_string(net->initial_marking[place]);
}

TEST(TextFormat, AnErrorShowsTheLineWithACaretAndASuggestion) {
    EXPECT_EQ(error_in("val threshold = 20;\nval é = \ttreshold + 1;"),
              "net.tinct:2:10: error: unknown name 'treshold'; did you mean 'threshold'?\n"
              "    2 | val é = \ttreshold + 1;\n"
              "      |         \t^~~~~~~~\n");
}

TEST(TextFormat, SuggestsNamesOfEveryKind) {
    const std::string net = "colset Robot = int; place Dock : Robot; transition Leave;\n";
    EXPECT_THAT(error_in(net + "var r : Robto;"), HasSubstr("did you mean 'Robot'?"));
    EXPECT_THAT(error_in(net + "transition T in dock : 1;"), HasSubstr("did you mean 'Dock'?"));
    EXPECT_THAT(error_in(net + "goal G = Laeve;"), HasSubstr("did you mean 'Leave'?"));
    EXPECT_THAT(error_in(net + "transtion T;"), HasSubstr("did you mean 'transition'?"));
}

TEST(TextFormat, ReportsSeveralSyntaxErrors) {
    const std::string errors =
        error_in("val a = (1 + ;\nplace P : int\nplace Q = \"x;\nvar : int;");
    EXPECT_THAT(errors, HasSubstr("net.tinct:1:14: error: expected an expression, found ';'"));
    EXPECT_THAT(errors, HasSubstr("net.tinct:2:14: error: expected ';', found 'place'"));
    EXPECT_THAT(errors, HasSubstr("net.tinct:3:11: error: this string is not closed"));
    EXPECT_THAT(errors, HasSubstr("net.tinct:4:5: error: expected the name of a variable"));
}

TEST(TextFormat, NamesTheBracketThatIsLeftOpen) {
    EXPECT_THAT(error_in("val a = (1,\n 2;\nplace P;"), HasSubstr("')' (for the '(' on line 1)"));
    EXPECT_THAT(error_in("place P;\n(* (* *)"), HasSubstr("2:1: error: this comment is never"));
}

TEST(TextFormat, ReportsSeveralTypeErrorsAndEachOnlyOnce) {
    EXPECT_EQ(error_count("val a = 1 + (); place P : int = \"x\"; transition T [3] in P : true;"),
              4);
    EXPECT_EQ(error_count("colset C = list D; var c : C; place P : C = [];"
                          "fun f (x : C) = x; transition T in P : f c; final null P;"),
              1);
}

TEST(TextFormat, RefusesMisplacedAndRepeatedNames) {
    EXPECT_THAT(error_in("place P; place P;"), HasSubstr("there is already a place 'P'"));
    EXPECT_THAT(error_in("var n : int; val m = n;"), HasSubstr("'n' is a net variable"));
    EXPECT_THAT(error_in("var n : int; place P : int = n;"), HasSubstr("'n' is a net variable"));
    EXPECT_THAT(error_in("var n : int; transition T label n;"), HasSubstr("has no value here"));
    EXPECT_THAT(error_in("place P : int; transition T in P;"), HasSubstr("needs an inscription"));
    EXPECT_THAT(error_in("final true; final false;"), HasSubstr("a second 'final'"));
    EXPECT_THAT(error_in("colset S = int with 1..2; place P : S = 3;"),
                HasSubstr("the value 3 is outside colour set S"));
}

TEST(TextFormat, ItsKeywordsAreOrdinaryNamesElsewhere) {
    EXPECT_THAT(enabled_in("var level, label : int; place goal : int = 1;"
                           "transition final in goal : level out goal : level;"
                           "transition read in goal : (label);"),
                ElementsAre("final {level=1}", "read {label=1}"));
}

TEST(TextFormat, AnInscriptionIsATokenBeforeItIsAMultiset) {
    const std::string lists = "colset L = list int; place P : L = ";
    EXPECT_EQ(initial_marking(prepared(lists + "[];")), "1`[]");
    EXPECT_EQ(initial_marking(prepared(lists + "0`[];")), "empty");
    EXPECT_THAT(prepared(lists + "[];")->warnings, IsEmpty());
    const NetPointer surprising = prepared(lists + "if true then empty else [1];");
    EXPECT_EQ(initial_marking(surprising), "1`[]");
    EXPECT_THAT(surprising->warnings.at(0).message, HasSubstr("looks like a multiset"));
    EXPECT_EQ(initial_marking(prepared(lists + "[[2], [1], [2]];")), "1`[1] ++ 2`[2]");
    EXPECT_EQ(initial_marking(prepared("place P = 1 + 2;")), "3`()");
    EXPECT_EQ(initial_marking(prepared("place P : int = 2`~1 ++ 0`5;")), "2`(~1)");
}

TEST(TextFormat, ANameThatIsAlsoAPlaceIsExplained) {
    EXPECT_THAT(error_in("val N = 1; place N; final N = 1;"), HasSubstr("here 'N' is the place"));
    const std::string net = "colset S = with Busy; place Busy;";
    EXPECT_THAT(error_in(net + "final size Busy = 1;"), HasSubstr("the place is Place.Busy"));
    EXPECT_EQ(error_in(net + "final size Place.Busy = 1;"), "");
}

TEST(TextFormat, RefusesALaterVersion) {
    EXPECT_EQ(error_in("tinct 1; place P;"), "");
    EXPECT_THAT(error_in("tinct 2; place P;"), HasSubstr("format version 2"));
}

const std::string family = R"(
    param Size = 1;
    val Twice = 2 * Size;
    place P : int = Twice;
    transition A; transition B;
    final true;
    variant Large with Size = 5 without A, final;
    variant Larger = Large with P = Twice + 1 including A;)";

TEST(Variants, BuildOnTheirBase) {
    const NetPointer large = prepared(family, {"Large"});
    EXPECT_EQ(initial_marking(large), "1`10");
    EXPECT_THAT(names_of(large->transitions), ElementsAre("B"));
    const NetPointer larger = prepared(family, {"Larger"});
    EXPECT_EQ(initial_marking(larger), "1`11");
    EXPECT_THAT(names_of(larger->transitions), ElementsAre("A", "B"));
    EXPECT_FALSE(larger->final_marking);
}

TEST(Variants, SettingsApplyAfterTheVariant) {
    EXPECT_EQ(initial_marking(prepared(family, {"Large", {"Size = 1 + 2"}})), "1`6");
    EXPECT_EQ(initial_marking(prepared(family, {"", {"Twice=7"}})), "1`7");
    EXPECT_EQ(initial_marking(prepared(family, {"", {"P=2`Size"}})), "2`1");
    EXPECT_EQ(initial_marking(prepared("val P = 1; place P = P;", {"", {"place:P=P + 1"}})),
              "2`()");
}

TEST(Variants, MistakesAreNamed) {
    const auto error_for = [](const Selection& selection, const std::string& more = "") {
        return error_of([&] { prepared(family + more, selection); });
    };
    EXPECT_THAT(error_for({"large"}), HasSubstr("did you mean 'Large'?"));
    EXPECT_THAT(error_for({"", {"Sise=2"}}), HasSubstr("did you mean 'Size'?"));
    EXPECT_THAT(error_for({"", {"Size"}}), HasSubstr("expected NAME=VALUE"));
    EXPECT_THAT(error_for({"", {"Size=true"}}), HasSubstr("the value for 'Size' has type bool"));
    EXPECT_THAT(error_for({"V"}, "variant V = V;"), HasSubstr("must be declared first"));
    EXPECT_THAT(error_for({"V"}, "level V adds G;"), HasSubstr("unknown goal 'G'"));
}

TEST(Include, ReadsEachFileOnceRelativeToItsIncluder) {
    const Folder folder;
    folder.write("parts/a.tinct", R"(include "b.sml"; include "../net.tinct"; place P = size;)");
    folder.write("parts/b.sml", "val half = 2\nval size = 2 * half\n");
    const auto path =
        folder.write("net.tinct", R"(include "parts/a.tinct"; include "parts/a.tinct";)");
    EXPECT_EQ(initial_marking(prepare(load_net(path))), "4`()");
}

TEST(Include, ErrorsNameTheRightFile) {
    const Folder folder;
    folder.write("part.tinct", "\nval a = b;");
    const auto error_for = [&](const std::string& name) {
        return error_of(
            [&] { prepare(load_net(folder.write("net.tinct", "include " + name + ";"))); });
    };
    EXPECT_THAT(error_for("\"part.tinct\""), HasSubstr("part.tinct:2:9: error"));
    EXPECT_THAT(error_for("\"none.tinct\""), HasSubstr("net.tinct:1:9: error: cannot read"));
    EXPECT_THAT(error_for("\"notes.txt\""), HasSubstr("only .sml, .tinct"));
}

TEST(Files, AreReadInTheEncodingsThatEditorsUse) {
    const Folder folder;
    std::string utf16 = "\xFF\xFE";
    for (const char byte : std::string("place Caf\xE9;\r\n")) {
        utf16 += {byte, '\0'};
    }
    for (const std::string& bytes :
         {std::string("\xEF\xBB\xBFplace Café;\r\n"), std::string("place Caf\xE9;"), utf16}) {
        EXPECT_THAT(names_of(load_net(folder.write("NET.TINCT", bytes)).places),
                    ElementsAre("Café"));
    }
}

TEST(Files, AnUnfinishedWriteLeavesTheOldFile) {
    const Folder folder;
    const std::string path = folder.write("suite.json", "old");
    AtomicFile(path).write("half");
    EXPECT_EQ(folder.read("suite.json"), "old");
    AtomicFile file(path);
    file.write("new");
    file.commit();
    EXPECT_EQ(folder.read("suite.json"), "new");
    EXPECT_THAT(folder.names(), ElementsAre("suite.json"));
}

TEST(TextFormat, APredicateCanNameAnyPlace) {
    const auto is_final = [](const std::string& place, const std::string& mention) {
        const Folder folder;
        const std::string net = "place " + place + " = 1; final size " + mention + " = 1;";
        return tinct({"deadlocks", folder.write("net.tinct", net)}).status == 0;
    };
    EXPECT_TRUE(is_final("\"_p\"", "_p"));
    EXPECT_TRUE(is_final("__1st_in", "__1st_in"));
    EXPECT_TRUE(is_final("_p", "Place._p"));
    EXPECT_TRUE(is_final("\"1st\"", "Place.1st"));
    EXPECT_TRUE(is_final("\"end\"", "Place.end"));
    EXPECT_TRUE(is_final("o", "Place.o"));
    EXPECT_EQ(error_in("fun second _x = x; place P : int = second () 1;"), "");
}

TEST(TextFormat, SaysHowToDeclareTheIndexOfAProcess) {
    EXPECT_THAT(error_in("place P; transition T in P; process Robot id = T;"),
                AllOf(HasSubstr("must be declared with 'var'"), HasSubstr("var id : ")));
}

TEST(TextFormat, PointsFromTheQueriesOfCpnToolsToVerify) {
    EXPECT_THAT(error_in("place P; property A = POS (size P = 1);"),
                AllOf(HasSubstr("'tinct verify'"), HasSubstr("EF condition")));
    EXPECT_THAT(error_in("val n = PredAllNodes (fn _ => true);"), HasSubstr("'tinct verify'"));
    EXPECT_THAT(error_in("val n = Mark.Top'P 1 1;"), HasSubstr("'tinct verify'"));
}

} // namespace
} // namespace tinct::test
