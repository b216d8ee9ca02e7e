// PNML as editors save it: what they add to the standard is honoured, or refused by name.

#include "support/program.hpp"

#include "cpn/formats/load.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

std::string pnml_of(const std::string& content, const std::string& type = "ptnet") {
    return fmt::format(R"(<pnml><net id="n" type="{}">{}</net></pnml>)", type, content);
}

std::string pipe_file(const std::string& content) {
    return pnml_of(content, "P/T net");
}

std::string xml_label(const std::string& name, const std::string& text) {
    return fmt::format("<{0}><text>{1}</text></{0}>", name, text);
}

std::string xml_place(const std::string& id, const std::string& tokens = "0",
                      const std::string& labels = "") {
    return fmt::format(R"(<place id="{}">{}{}</place>)", id, xml_label("initialMarking", tokens),
                       labels);
}

std::string xml_transition(const std::string& id, const std::string& labels = "") {
    return fmt::format(R"(<transition id="{}">{}</transition>)", id, labels);
}

std::string xml_arc(const std::string& source, const std::string& target,
                    const std::string& weight = "1", const std::string& labels = "") {
    return fmt::format(R"(<arc id="{0}_{1}" source="{0}" target="{1}">{2}{3}</arc>)", source,
                       target, xml_label("inscription", weight), labels);
}

/// A transition that moves a token.
std::string xml_step(const std::string& from, const std::string& id, const std::string& to,
                     const std::string& labels = "") {
    return xml_transition(id, labels) + xml_arc(from, id) + xml_arc(id, to);
}

const std::string a_to_b = xml_place("a", "1") + xml_place("b") + xml_step("a", "t", "b");
const std::string inhibits = R"(<type value="inhibitor"/>)";

NetPointer saved_net(const std::string& xml) {
    const Folder folder;
    return prepare(load_net(folder.write("net.xml", xml)));
}

std::size_t states_in(const std::string& xml) {
    return explored(saved_net(xml)).state_count();
}

std::string refusal_of(const std::string& xml) {
    return error_of([&] { saved_net(xml); });
}

std::string remarks_on(const std::string& xml) {
    const NetPointer net = saved_net(xml);
    std::string text;
    for (const Diagnostic& remark : net->warnings) {
        text += render(remark);
    }
    return text;
}

std::vector<std::string> first_steps_in(const std::string& xml) {
    const StateGraph graph = explored(saved_net(xml));
    std::vector<std::string> names;
    for (const ArcId arc : graph.arcs_of(0)) {
        names.push_back(graph.net().transitions[graph.event(arc).transition].name.text);
    }
    return names;
}

int deadlocks_in(const std::string& xml) {
    const Folder folder;
    return tinct({"explore", folder.write("net.xml", xml), "--json"}).json()["deadlocks"];
}

TEST(PnmlFiles, AreKnownByTheirRootElement) {
    const Folder folder;
    for (const char* name : {"net.xml", "net.tapn", "net", "net.cpn", "net.tinct", "net.csv"}) {
        const std::string file = folder.write(name, "<!-- saved -->\n" + pnml_of(a_to_b));
        EXPECT_EQ(load_net(file).places.size(), 2) << name;
        EXPECT_THAT(load_net(file).included_files, ElementsAre(file));
        EXPECT_TRUE(is_net_file(file));
    }
    tinct({"convert", folder.path("net.xml"), "-o", folder.path("made.cpn")});
    EXPECT_EQ(prepare(load_net(folder.write("made.xml", folder.read("made.cpn"))))->places.size(),
              2);
    EXPECT_EQ(load_net(folder.write("own.tinct", "(* <pnml> *) place P;")).places.size(), 1);

    const std::string results = folder.write("results.xml", "<testsuites/>");
    EXPECT_FALSE(is_net_file(results));
    EXPECT_THAT(error_of([&] { load_net(results); }), HasSubstr("its root element must be <pnml>"));
}

TEST(PnmlFiles, AreImportedUnderAnyName) {
    const Folder folder;
    folder.write("net.xml", pnml_of(xml_place("a", "1") + xml_transition("t") + xml_arc("a", "t") +
                                    "<finalmarkings><marking/></finalmarkings>"));
    const auto deadlocks_with = [&](const std::string& text) {
        return tinct({"explore", folder.write("top.tinct", text), "--json"}).json()["deadlocks"];
    };
    EXPECT_EQ(deadlocks_with(R"(import "net.xml";)"), 0);
    EXPECT_EQ(deadlocks_with(R"(import "net.xml"; final false;)"), 1);
    EXPECT_EQ(deadlocks_with(R"(final false; import "net.xml";)"), 1);
    EXPECT_THAT(error_of([&] { load_net(folder.write("top.tinct", R"(import "top.tinct";)")); }),
                HasSubstr("'include' reads .tinct"));
}

TEST(PnmlArcs, AWeightedInhibitorIsExplainedWithItsWeight) {
    const Folder folder;
    const std::string net =
        pnml_of(xml_place("p", "3") + xml_transition("t") + xml_arc("p", "t", "2", inhibits));
    EXPECT_THAT(tinct({"deadlocks", folder.write("net.pnml", net)}).out,
                HasSubstr("p has 2 or more tokens"));
}

TEST(PnmlFiles, MayHaveNamespacePrefixes) {
    EXPECT_EQ(states_in(R"(<pn:pnml xmlns:pn="http://www.pnml.org/version-2009/grammar/pnml">
        <pn:net id="n" type="http://www.pnml.org/version-2009/grammar/ptnet"><pn:page id="g">
          <pn:place id="p"><pn:initialMarking><pn:text>2</pn:text></pn:initialMarking></pn:place>
          <pn:transition id="t"/><pn:arc id="x" source="p" target="t"/>
        </pn:page></pn:net></pn:pnml>)"),
              3);
}

TEST(PnmlLabels, ThoseThatChangeBehaviourAreRefusedByName) {
    const auto refusal_with = [](const std::string& labels) {
        return refusal_of(pnml_of(xml_transition("t", labels)));
    };
    EXPECT_THAT(refusal_with(xml_label("priority", "2")),
                HasSubstr("transition t: error: <priority> (2) changes the net's behaviour"));
    EXPECT_THAT(refusal_with("<delay><interval><cn>1</cn><cn>2</cn></interval></delay>"),
                HasSubstr("<delay>"));
    EXPECT_THAT(refusal_with(xml_label("splitType", "XOR")), HasSubstr("<splitType> (XOR)"));
    EXPECT_THAT(refusal_with(xml_label("condition", "x > 1")), HasSubstr("<condition>"));
    EXPECT_THAT(refusal_with(R"(<toolspecific tool="X"><a><guard>no</guard></a></toolspecific>)"),
                HasSubstr("<guard> (no)"));
    EXPECT_THAT(refusal_of(pnml_of(xml_place("p", "1", xml_label("initialMarking", "2")))),
                HasSubstr("<initialMarking> (2)"));
    EXPECT_THAT(
        refusal_of(pnml_of(R"(<place id="p"><initialMarking><token/></initialMarking></place>)")),
        HasSubstr("<initialMarking> has no <text>"));
}

TEST(PnmlLabels, AKindOfArcIsRefusedInAnySpellingThatIsNotRead) {
    for (const char* labels :
         {"<inhibitor/>", "<kind>Inhibitor</kind>", R"(<toolspecific tool="X" as="reset"/>)"}) {
        EXPECT_THAT(refusal_of(pnml_of(a_to_b + xml_arc("b", "t", "1", labels))),
                    HasSubstr("changes the net's behaviour"));
    }
    const std::string twice = inhibits + R"(<toolspecific tool="X"><inhibitor/></toolspecific>)";
    EXPECT_EQ(states_in(pnml_of(a_to_b + xml_arc("a", "t", "1", twice))), 1);
    EXPECT_THAT(refusal_of(pnml_of(xml_place("p", "0", "<token/>"))), HasSubstr("<token>"));
}

TEST(PnmlLabels, ThoseThatAreNotKnownAreNamedOnce) {
    const std::string labels = R"(<mood/><toolspecific tool="Mine"><x/></toolspecific>)";
    const std::string remarks = remarks_on(
        pnml_of(xml_place("p", "0", labels) + xml_place("q", "0", labels) +
                R"(<transition id="t"/><arc id="x" source="p" target="t" color="Red"/><extra/>)"));
    EXPECT_THAT(remarks, HasSubstr("place p: warning: <mood> is not known"));
    EXPECT_THAT(remarks, HasSubstr("sections of 'Mine' are not known"));
    EXPECT_THAT(remarks, HasSubstr("arc x: warning: the attribute 'color' is not known"));
    EXPECT_THAT(remarks, HasSubstr("net n: warning: <extra> is not known"));
    EXPECT_THAT(remarks, Not(HasSubstr("place q")));
    EXPECT_EQ(remarks_on(pnml_of(a_to_b)), "");
}

TEST(PnmlArcs, AnInhibitorsWeightIsTheNumberOfTokensThatInhibit) {
    const std::string producer = xml_place("p") + xml_transition("t") + xml_arc("t", "p");
    EXPECT_EQ(states_in(pnml_of(producer + xml_arc("p", "t", "3", inhibits))), 4);
    EXPECT_EQ(states_in(pnml_of(producer + xml_arc("p", "t", "", inhibits))), 2);
    EXPECT_EQ(
        states_in(pnml_of(producer + xml_arc("p", "t", "2", xml_label("arctype", "Inhibitor")))),
        3);
    EXPECT_EQ(states_in(pnml_of(producer + R"(<inhibitorArc source="p" target="t" weight="4"/>)")),
              5);
    EXPECT_THAT(refusal_of(pnml_of(producer + xml_arc("p", "t", "0", inhibits))),
                HasSubstr("at least 1"));
}

TEST(PnmlArcs, AResetIsRefusedWhereItsOrderWouldShow) {
    const std::string reset = xml_arc("b", "t", "1", xml_label("arctype", "reset"));
    EXPECT_THAT(refusal_of(pnml_of(a_to_b + reset)), HasSubstr("a reset arc and an output arc"));
    EXPECT_EQ(states_in(pnml_of(xml_place("b", "5") + xml_transition("t") + reset)), 2);
}

TEST(Pipe, ASingleTokenClassIsNoColour) {
    const NetPointer net = saved_net(pipe_file(R"(
        <token id="Default" enabled="true" red="0" green="0" blue="0"/>
        <place id="a"><initialMarking><value>Default,4</value></initialMarking>
          <capacity><value>0</value></capacity></place>
        <transition id="t"><rate><value>1.0</value></rate><timed><value>false</value></timed>
          <infiniteServer><value>false</value></infiniteServer></transition>
        <arc id="x" source="a" target="t"><inscription><value>Default,2</value></inscription>
          <tagged><value>false</value></tagged><arcpath id="0"/><type value="normal"/></arc>)"));
    EXPECT_EQ(to_string(net->initial_marking[0]), "4`()");
    EXPECT_EQ(explored(net).state_count(), 3);
    EXPECT_THAT(net->warnings, IsEmpty());
}

const std::string red_and_blue = R"(<token id="Red"/><tokenclass id="Dark blue" enabled="true"/>
                                    <token id="Green" enabled="false"/>)";

TEST(Pipe, SeveralTokenClassesAreColours) {
    const std::string net = red_and_blue + xml_place("a", "Red,2,Dark blue,1,Green,0") +
                            xml_transition("t") + xml_arc("a", "t", "Red,2,Dark blue,0");
    EXPECT_EQ(listing(explored(saved_net(pipe_file(net + xml_arc("t", "a", "Dark blue,3"))))),
              "limit: none\n0: | 2`Red ++ 1`Dark_blue\n  0 t -> 1\n1: | 4`Dark_blue\n");
    EXPECT_THAT(refusal_of(pipe_file(net + xml_arc("t", "a", "Green,1"))),
                HasSubstr("the token class 'Green' is not declared, or is switched off"));
    EXPECT_THAT(refusal_of(pipe_file(xml_place("a", "1,000"))), HasSubstr("found '1,000'"));
}

TEST(Pipe, ACapacityBoundsTheMarkingAfterAStep) {
    const std::string place = xml_place("p", "1", xml_label("capacity", "5")) + xml_transition("t");
    EXPECT_EQ(states_in(pipe_file(place + xml_arc("t", "p"))), 5);
    EXPECT_EQ(states_in(pipe_file(place + xml_arc("t", "p", "3"))), 2);
    EXPECT_EQ(states_in(pipe_file(place + xml_arc("t", "p", "7"))), 1);
    EXPECT_EQ(states_in(pipe_file(place + xml_arc("p", "t") + xml_arc("t", "p", "3"))), 3);
    EXPECT_THAT(first_steps_in(pipe_file(xml_place("p", "1", xml_label("capacity", "1")) +
                                         xml_step("p", "t", "p"))),
                ElementsAre("t"));
    EXPECT_THAT(refusal_of(pipe_file(xml_place("p", "2", xml_label("capacity", "1")))),
                HasSubstr("exceeds the capacity"));
}

TEST(Pipe, ACapacityCountsAllTokenClassesTogether) {
    EXPECT_EQ(states_in(pipe_file(red_and_blue + xml_place("p", "", xml_label("capacity", "2")) +
                                  xml_transition("r") + xml_arc("r", "p", "Red,1") +
                                  xml_transition("b") + xml_arc("b", "p", "Dark blue,1"))),
              6);
}

TEST(Pipe, ImmediateTransitionsGoFirstByTheirPriority) {
    const auto rival = [](const char* id, const char* timed, const char* priority) {
        return xml_step("a", id, "b", xml_label("timed", timed) + xml_label("priority", priority));
    };
    const std::string timed =
        xml_place("a", "1") + xml_place("b") + rival("t1", "true", "1") + rival("t9", "true", "9");
    EXPECT_THAT(first_steps_in(pipe_file(timed)), ElementsAre("t1", "t9"));
    EXPECT_THAT(first_steps_in(pipe_file(timed + rival("i0", "false", "0"))), ElementsAre("i0"));
    EXPECT_THAT(first_steps_in(pipe_file(timed + rival("i1", "false", "1") +
                                         rival("i2", "false", "2") + rival("j2", "false", "2"))),
                ElementsAre("i2", "j2"));
}

TEST(Pipe, WithTokenClassesAnyTokenInhibits) {
    const std::string net = pipe_file(xml_place("p") + xml_transition("t") + xml_arc("t", "p") +
                                      xml_arc("p", "t", "Default,3", inhibits));
    EXPECT_EQ(states_in(net), 2);
    EXPECT_THAT(remarks_on(net), HasSubstr("the weight 'Default,3' is ignored"));
}

TEST(Pipe, AFunctionalWeightIsRefusedAndARateIsNoted) {
    EXPECT_THAT(refusal_of(pipe_file(a_to_b + xml_arc("b", "t", "Default,#(a@Default)"))),
                HasSubstr("the weight '#(a@Default)' depends on the marking"));
    EXPECT_THAT(remarks_on(pipe_file(xml_transition("t", xml_label("rate", "2*#(a)")))),
                HasSubstr("note: <rate> does not decide which steps can occur"));
}

std::string final_markings(const std::vector<std::map<std::string, int>>& markings) {
    std::string text;
    for (const auto& marking : markings) {
        text += "<marking>";
        for (const auto& [id, count] : marking) {
            text += fmt::format(R"(<place idref="{}"><text>{}</text></place>)", id, count);
        }
        text += "</marking>";
    }
    return "<finalmarkings>" + text + "</finalmarkings>";
}

TEST(ProcessMining, AFinalMarkingIsNoDeadlock) {
    EXPECT_EQ(deadlocks_in(pnml_of(a_to_b)), 1);
    EXPECT_EQ(deadlocks_in(pnml_of(a_to_b + final_markings({{{"a", 0}, {"b", 1}}}))), 0);
    EXPECT_EQ(deadlocks_in(pnml_of(a_to_b + final_markings({{{"b", 2}}}))), 1);
    EXPECT_EQ(deadlocks_in(pnml_of(a_to_b + xml_place("left", "1") + final_markings({{{"b", 1}}}))),
              1);
    EXPECT_THAT(refusal_of(pnml_of(a_to_b + final_markings({{{"z", 1}}}))),
                HasSubstr("no place has the id 'z'"));
}

TEST(ProcessMining, ThereMayBeSeveralFinalMarkings) {
    const std::string choice = a_to_b + xml_step("a", "u", "c");
    EXPECT_EQ(deadlocks_in(pnml_of(choice + xml_place("c") + final_markings({{{"b", 1}}}))), 1);
    EXPECT_EQ(
        deadlocks_in(pnml_of(choice + xml_place("c") + final_markings({{{"b", 1}}, {{"c", 1}}}))),
        0);
    EXPECT_EQ(deadlocks_in(pnml_of(choice + xml_place("c", "0", xml_label("finalMarking", "1")))),
              1);
}

TEST(ProcessMining, TheEmptyFinalMarkingCountsOnlyIfAStepCanLeadToIt) {
    const std::string none = final_markings({{{"a", 0}}});
    EXPECT_FALSE(saved_net(pnml_of(a_to_b + none))->final_marking);
    EXPECT_EQ(deadlocks_in(pnml_of(a_to_b + xml_transition("u") + xml_arc("b", "u") + none)), 0);
}

TEST(ProcessMining, AFinalMarkingSurvivesAnyPlaceNameAndConversion) {
    const Folder folder;
    const std::string file = folder.write(
        "net.pnml", pnml_of(xml_place("1st", "1") + xml_place("end") + xml_place("size") +
                            xml_place("o") + xml_place("({'a'}, {'b'})") +
                            xml_step("1st", "t", "end") + final_markings({{{"end", 1}}})));
    EXPECT_THAT(names_of(load_net(file).places), ElementsAre("1st", "end", "size", "o", "'a'_'b'"));
    ASSERT_EQ(tinct({"convert", file, "-o", folder.path("net.tinct")}).status, 0);
    EXPECT_EQ(tinct({"explore", folder.path("net.tinct"), "--json"}).json()["deadlocks"], 0);
}

TEST(ProcessMining, AGuardOnDataIsRefusedByName) {
    const auto with_guard = [](const std::string& guard) {
        return pnml_of(fmt::format(R"(<transition id="t" guard="{}">
            <writeVariable>x</writeVariable></transition>)",
                                   guard));
    };
    EXPECT_THAT(refusal_of(with_guard("false")),
                HasSubstr("transition t: error: the attribute 'guard' (false)"));
    EXPECT_THAT(refusal_of(with_guard("x &gt; 1")), HasSubstr("'guard' (x > 1)"));
    EXPECT_THAT(remarks_on(with_guard("true")), HasSubstr("note: <writeVariable>"));
}

TEST(ProcessMining, InvisibleTransitionsAndStochasticPrioritiesAreNamed) {
    const std::string remarks = remarks_on(pnml_of(xml_transition("t", R"(
        <toolspecific tool="ProM" activity="$invisible$"/>
        <toolspecific tool="StochasticPetriNet"><property key="priority">1</property></toolspecific>)")));
    EXPECT_THAT(remarks, HasSubstr("note: invisible transitions"));
    EXPECT_THAT(remarks, HasSubstr("warning: the priorities of 'StochasticPetriNet' are ignored"));
}

/// A transition between two places, and the page that refines it.
std::string subprocess(const std::string& from, const std::string& id, const std::string& to,
                       const std::string& content) {
    return xml_step(from, id, to,
                    R"(<toolspecific tool="WoPeD"><subprocess>true</subprocess></toolspecific>)") +
           fmt::format(R"(<page id="{}"><net>{}{}{}</net></page>)", id, xml_place(from),
                       xml_place(to), content);
}

TEST(Woped, ASubprocessIsReplacedByItsPage) {
    const std::string ends = xml_place("a", "1") + xml_place("b");
    const std::string first_half = xml_place("m") + xml_step("a", "u", "m");
    const std::string nested = first_half + subprocess("m", "inner", "b", xml_step("m", "v", "b"));
    EXPECT_EQ(listing(explored(saved_net(pnml_of(ends + subprocess("a", "s", "b", nested))))),
              "limit: none\n0: | 1`() | empty | empty\n  0 u -> 1\n"
              "1: | empty | empty | 1`()\n  1 v -> 2\n2: | empty | 1`() | empty\n");

    const Folder folder;
    const std::string stuck = pnml_of(ends + subprocess("a", "s", "b", first_half));
    EXPECT_EQ(
        tinct({"verify", folder.write("net.pnml", stuck), "--query", "A<> size b = 1"}).status, 1);
}

TEST(Woped, ASubprocessWithoutTransitionsIsOneStep) {
    EXPECT_THAT(first_steps_in(
                    pnml_of(xml_place("a", "1") + xml_place("b") + subprocess("a", "s", "b", ""))),
                ElementsAre("s"));
}

TEST(Woped, ASubprocessMustFitItsTransition) {
    const std::string net =
        xml_place("a", "1") + xml_place("b") + subprocess("a", "s", "b", xml_step("a", "u", "b"));
    EXPECT_THAT(refusal_of(pnml_of(net + xml_place("c") + xml_arc("c", "s"))),
                HasSubstr("the place 'c', which its page lacks"));
    EXPECT_THAT(refusal_of(pnml_of(net + xml_arc("a", "s", "2"))),
                HasSubstr("a weight on an arc of a subprocess"));
    EXPECT_THAT(refusal_of(pnml_of(R"(<page id="g"><net/></page>)")),
                HasSubstr("a net within a net"));
}

const std::string tapaal_model = R"xml(<pnml>
    <shared-place name="Buffer" initialMarking="0" invariant="&lt; inf"/>
    <constant name="Room" value="3"/>
    <net active="true" id="Producer" type="P/T net">
      <place id="P0" name="Buffer" initialMarking="0" invariant="&lt; inf" positionX="1"/>
      <transition id="T0" name="Put" urgent="false" priority="0" player="0" angle="0"/>
      <arc id="A0" source="T0" target="P0" type="normal" inscription="1" weight="1"/>
      <arc id="A1" source="P0" target="T0" type="tapnInhibitor" inscription="[0,inf)" weight="Room"/>
    </net>
    <net active="true" id="Consumer" type="P/T net">
      <place id="Buffer" name="Buffer" initialMarking="0"/>
      <place id="P0" name="Ready" initialMarking="1" invariant="&lt; inf"/>
      <transition id="T0" name="Take"/>
      <arc id="A0" source="Buffer" target="T0" type="timed" inscription="[0,inf)" weight="2"/>
      <arc id="A1" source="P0" target="T0" type="transport" inscription="[0,inf):1" weight="1"/>
      <arc id="A2" source="T0" target="P0" type="transport" inscription="[0,inf):1" weight="1"/>
    </net>
    <net active="false" id="Spare" type="P/T net"><transition id="T0" name="Off"/></net>
    <k-bound bound="3"/></pnml>)xml";

TEST(Tapaal, ActiveComponentsAreJoinedAtTheirSharedPlaces) {
    const NetPointer net = saved_net(tapaal_model);
    EXPECT_THAT(names_of(net->places), ElementsAre("Buffer", "Consumer_Ready"));
    EXPECT_THAT(names_of(net->transitions), ElementsAre("Producer_Put", "Consumer_Take"));
    EXPECT_EQ(explored(net).state_count(), 4);
    EXPECT_EQ(explored(net).arc_count(), 5);
    EXPECT_THAT(net->warnings, IsEmpty());
}

TEST(Tapaal, ASharedTransitionHasTheArcsOfAllComponents) {
    const std::string joint =
        replaced(replaced(tapaal_model, R"(name="Take")", R"(name="Put")"), "<constant",
                 R"(<shared-transition name="Put" urgent="false"/><constant)");
    EXPECT_THAT(names_of(saved_net(joint)->transitions), ElementsAre("Put"));
    EXPECT_EQ(states_in(joint), 1);
}

TEST(Tapaal, TheFileSaysWhetherNumbersOrTermsCount) {
    const auto dots = [](int count) {
        return fmt::format(R"(<structure><numberof><subterm><numberconstant value="{}"/></subterm>
            <subterm><useroperator declaration="dot"/></subterm></numberof></structure>)",
                           count);
    };
    const auto model_with = [&](const std::string& feature) {
        return fmt::format(
            R"(<pnml><declaration><namedsort id="dot" name="dot"><dot/></namedsort></declaration>
            <net active="true" id="n" type="P/T net">
              <place id="p" initialMarking="6"><type><structure><usersort declaration="dot"/></structure></type>
                <hlinitialMarking>{}</hlinitialMarking></place>
              <transition id="t" distribution="constant" value="1.0" firingMode="Random" weight="1.0"/>
              <arc id="x" source="p" target="t" type="timed" weight="3"><hlinscription>{}</hlinscription></arc>
            </net>{}</pnml>)",
            dots(6), dots(1), feature);
    };
    EXPECT_EQ(states_in(model_with(R"(<feature isColored="false"/>)")), 3);
    EXPECT_EQ(states_in(model_with(R"(<feature isColored="true"/>)")), 7);
    EXPECT_EQ(remarks_on(model_with(R"(<feature isColored="true"/>)")), "");
    EXPECT_THAT(refusal_of(model_with("")),
                HasSubstr("arc x: error: the number 3 contradicts the term 1`()"));
}

TEST(Tapaal, TimeConstraintsAreRefusedByName) {
    EXPECT_THAT(refusal_of(replaced(tapaal_model, "[0,inf):1", "[2,5]:1")),
                HasSubstr("net Consumer, arc A1: error: the time interval [2,5] is not"));
    EXPECT_THAT(refusal_of(replaced(tapaal_model, "&lt; inf", "&lt;= 4")),
                HasSubstr("shared-place Buffer: error: the attribute 'invariant' (<= 4)"));
}

} // namespace
} // namespace tinct::test
