#include "support/support.hpp"

#include "cpn/formats/load.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

NetPointer pnml_net(const std::string& type, const std::string& content) {
    const Folder folder;
    return prepare(load_net(folder.write(
        "net.pnml",
        fmt::format(
            R"(<pnml><net id="n" type="http://www.pnml.org/version-2009/grammar/{}">{}</net></pnml>)",
            type, content))));
}

const std::string two_pages = R"(
    <page id="one">
      <place id="p"><name><text>In stock</text></name><initialMarking><text> 5 </text></initialMarking></place>
      <transition id="t"/>
      <page id="two">
        <referencePlace id="r1" ref="r2"/><referencePlace id="r2" ref="p"/><referenceTransition id="rt" ref="t"/>
        <place id="q"/>
        <arc id="a" source="r1" target="rt"><inscription><text>2</text></inscription></arc>
        <arc id="b" source="t" target="q"/>
      </page>
    </page>)";

TEST(Pnml, ReadsAPlaceTransitionNetAcrossPages) {
    const NetPointer net = pnml_net("ptnet", two_pages);
    EXPECT_THAT(names_of(net->places), ElementsAre("In_stock", "q"));
    EXPECT_THAT(listing(explored(net)), HasSubstr("2: | 1`() | 2`()\n"));
}

TEST(Pnml, RefusesWhatItCannotRead) {
    const auto error_after = [](const std::string& from, const std::string& to) {
        return error_of([&] { pnml_net("ptnet", replaced(two_pages, from, to)); });
    };
    EXPECT_THAT(error_after("<text>2</text>", "<text>two</text>"),
                HasSubstr("page two, arc a: error: expected an integer"));
    EXPECT_THAT(error_after("ref=\"p\"", "ref=\"r1\""), HasSubstr("in a circle"));
    EXPECT_THAT(error_after("target=\"q\"", "target=\"t\""),
                HasSubstr("not a place and a transition"));
    EXPECT_THAT(error_after("<inscription>", "<type value=\"reset\"/><inscription>"),
                HasSubstr("with a weight"));
    EXPECT_THAT(error_after("<place id=\"q\"/>", "<place id=\"p\"/>"),
                HasSubstr("another node has this id"));
    EXPECT_THAT(error_after("<arc id=\"b\"", "<transportArc id=\"b\""),
                HasSubstr("this kind of arc"));
    EXPECT_THAT(error_of([] { pnml_net("timednet", ""); }), HasSubstr("are not supported"));
}

std::string term(const std::string& tag, const std::vector<std::string>& operands,
                 const std::string& attributes = "") {
    std::string text;
    for (const std::string& operand : operands) {
        text += "<subterm>" + operand + "</subterm>";
    }
    return fmt::format("<{0} {1}>{2}</{0}>", tag, attributes, text);
}

std::string constant(const std::string& id) {
    return term("useroperator", {}, "declaration=\"" + id + "\"");
}

std::string times(int count, const std::string& colour) {
    return term("numberof", {fmt::format(R"(<numberconstant value="{}"/>)", count), colour});
}

const std::string x = R"(<variable refvariable="x"/>)";
const std::string days = R"(<usersort declaration="Day"/>)";
const std::string all_days = "<all>" + days + "</all>";

/// The declarations come last, and one of them uses a later one.
std::string with_declarations(const std::string& page) {
    return "<page id=\"page\">" + page + R"(</page><declaration><structure><declarations>
        <namedsort id="Shift" name="Shift"><productsort><usersort declaration="Day"/>
          <finiteintrange start="1" end="2"/></productsort></namedsort>
        <namedsort id="Day" name="Day"><finiteenumeration><feconstant id="d1" name="mon"/>
          <feconstant id="d2" name="end"/><feconstant id="d3" name="3"/></finiteenumeration></namedsort>
        <partition id="Half" name="Half"><usersort declaration="Day"/>
          <partitionelement id="early" name="early"><useroperator declaration="d1"/><useroperator declaration="d2"/></partitionelement>
          <partitionelement id="late" name="late"><useroperator declaration="d3"/></partitionelement></partition>
        <variabledecl id="x" name="x"><usersort declaration="Day"/></variabledecl>
        <namedoperator id="twice" name="twice"><parameter><variabledecl id="y" name="y"><usersort declaration="Day"/></variabledecl></parameter>
          <def>)" +
           times(2, R"(<variable refvariable="y"/>)") + R"(</def></namedoperator>
        </declarations></structure></declaration>)";
}

std::string marking_of(const std::string& multiset, const std::string& sort = days) {
    const std::string place = fmt::format(
        R"(<place id="p"><type><structure>{}</structure></type><hlinitialMarking><structure>{}</structure></hlinitialMarking></place>)",
        sort, multiset);
    return to_string(pnml_net("symmetricnet", with_declarations(place))->initial_marking[0]);
}

/// How many values of x satisfy the condition.
std::size_t solutions_of(const std::string& condition) {
    const std::string transition = "<transition id=\"t\"><condition><structure>" + condition +
                                   "</structure></condition></transition>";
    return explored(pnml_net("symmetricnet", with_declarations(transition))).arc_count();
}

TEST(Pnml, TranslatesMultisetTerms) {
    EXPECT_EQ(marking_of(times(2, all_days)), "2`mon ++ 2`end_ ++ 2`Day_3");
    EXPECT_EQ(marking_of(term("add", {term("successor", {constant("d3")}),
                                      times(1, term("predecessor", {constant("d1")}))})),
              "1`mon ++ 1`Day_3");
    EXPECT_EQ(marking_of(term("subtract", {all_days, times(2, constant("d2"))})),
              "1`mon ++ 1`Day_3");
    EXPECT_EQ(marking_of(term("useroperator", {constant("d1")}, "declaration=\"twice\"")), "2`mon");
    EXPECT_EQ(
        marking_of(term("tuple", {constant("early"), R"(<finiteintrangeconstant value="2"/>)"}),
                   R"(<usersort declaration="Shift"/>)"),
        "1`(mon,2) ++ 1`(end_,2)");
    EXPECT_THAT(error_of([] { marking_of(term("listappend", {all_days})); }),
                HasSubstr("place p: error: the term <listappend>"));
}

TEST(Pnml, TranslatesConditions) {
    EXPECT_EQ(solutions_of(term("lessthan", {x, constant("d3")})), 2);
    EXPECT_EQ(solutions_of(term("not", {term("inequality", {x, constant("d2")})})), 1);
    EXPECT_EQ(solutions_of(term("imply", {term("greaterthan", {x, constant("d1")}),
                                          term("equality", {x, constant("d3")})})),
              2);
    EXPECT_EQ(solutions_of(term("equality", {x, constant("early")})), 2);
    EXPECT_EQ(
        solutions_of(term("equality", {term("partitionelementof", {x}, "refpartition=\"Half\""),
                                       constant("late")})),
        1);
}

TEST(Pnml, OrdersTheElementsOfAPartition) {
    const std::string half_of_x = term("partitionelementof", {x}, "refpartition=\"Half\"");
    EXPECT_EQ(solutions_of(term("ltp", {constant("early"), constant("late")})), 1);
    EXPECT_EQ(solutions_of(term("gtp", {constant("early"), constant("late")})), 0);
    EXPECT_EQ(solutions_of(term("ltp", {half_of_x, constant("late")})), 2);
    EXPECT_THAT(error_of([] {
                    solutions_of(term("ltp", {x, constant("late")}));
                }),
                HasSubstr("<ltp> between a colour and an element of a partition"));
}

TEST(Pnml, NamesASortThatTheFileLeavesOpen) {
    const std::string net = R"(
        <declaration><structure><declarations><arbitrarysort id="s" name="Node"/></declarations></structure></declaration>
        <place id="a"><type><structure><usersort declaration="s"/></structure></type></place>)";
    EXPECT_THAT(error_of([&] { pnml_net("highlevelnet", net); }),
                HasSubstr("place a: error: 'Node' is an <arbitrarysort>"));
}

/// The markings of a place that a transition fills with `token` until the inhibitor stops it.
std::size_t markings_until(const std::string& inhibitor, const std::string& sort,
                           const std::string& token) {
    const std::string page = fmt::format(
        R"(<place id="p"><type><structure>{}</structure></type></place><transition id="t"/>
        <arc id="a" source="t" target="p"><hlinscription><structure>{}</structure></hlinscription></arc>
        <arc id="b" source="p" target="t" type="inhibitor"><hlinscription><structure>{}</structure></hlinscription></arc>)",
        sort, token, inhibitor);
    return explored(pnml_net("symmetricnet", with_declarations(page))).state_count();
}

TEST(Pnml, ReadsInhibitorsOfHighLevelNetsThatIgnoreColours) {
    const std::string dot = "<dotconstant/>";
    EXPECT_EQ(markings_until(times(1, dot), "<dot/>", dot), 2);
    EXPECT_EQ(markings_until(times(3, dot), "<dot/>", dot), 4);
    EXPECT_EQ(markings_until(times(2, dot), days, x), 1 + 3 + 6);
    EXPECT_EQ(markings_until(all_days, days, x), 1 + 3);
    EXPECT_THAT(error_of([] { markings_until(times(1, x), days, x); }),
                HasSubstr("arc b: error: an inhibitor arc that tests for some colours"));
}

} // namespace
} // namespace tinct::test
