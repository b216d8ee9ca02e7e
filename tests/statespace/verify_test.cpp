#include "support/graph_net.hpp"
#include "support/suites.hpp"
#include "support/support.hpp"

#include "statespace/portfolio/verify.hpp"

namespace tinct::test {
namespace {

Verdict verdict_on(const std::string& net, const std::string& formula,
                   const SearchOptions& options = {}) {
    Context context{on_threads(2)};
    return verify(prepared(net + "\nproperty P = " + formula + ";"), options, context)
        .verdicts.at(0);
}

/// The transitions of the evidence, with a mark where its loop begins.
std::string evidence_for(const Edges& edges, const std::string& formula) {
    const Verdict verdict = verdict_on(graph_net(edges), formula);
    std::string text = verdict.holds.value() ? "holds" : "fails";
    for (std::size_t step = 0; verdict.evidence && step < verdict.evidence->steps.size(); ++step) {
        text += fmt::format("{} E{}", verdict.evidence->loop == step ? " loop" : "",
                            verdict.evidence->steps[step].event.transition);
    }
    return text + (verdict.evidence ? "" : " without a run");
}

TEST(Verify, GivesAShortestRunOrALasso) {
    const Edges edges{{0, 1}, {1, 2}, {2, 1}, {2, 3}, {0, 4}, {4, 3}};
    EXPECT_EQ(evidence_for(edges, "A[] not deadlock"), "fails E4 E5");
    EXPECT_EQ(evidence_for(edges, "E<> hd At = 2"), "holds E0 E1");
    EXPECT_EQ(evidence_for(edges, "A<> deadlock"), "fails E0 loop E1 E2");
    EXPECT_EQ(evidence_for(edges, "A<> hd At = 1"), "fails E4 E5");
    EXPECT_EQ(evidence_for(edges, "hd At = 2 --> deadlock"), "fails E0 E1 loop E2 E1");
    EXPECT_EQ(evidence_for(edges, "AG (hd At > 0 imply AX (hd At = 2))"), "fails E4 E5");
    EXPECT_EQ(evidence_for(edges, "AG EF (hd At = 2)"), "fails E4");
    EXPECT_EQ(evidence_for(edges, "E[hd At < 4 U deadlock]"), "holds E0 E1 E3");
    EXPECT_EQ(evidence_for(edges, "A[hd At < 4 U deadlock]"), "fails E4");
    EXPECT_EQ(evidence_for(edges, "E<> hd At = 9"), "fails without a run");
    EXPECT_EQ(evidence_for({{0, 1}, {1, 1}, {0, 2}, {2, 0}}, "AF deadlock"), "fails loop E2 E3");
}

TEST(Verify, FlagsAPremiseThatNeverHolds) {
    const Verdict verdict = verdict_on(graph_net({{0, 1}}), "hd At = 7 --> false");
    EXPECT_EQ(verdict.holds, true);
    EXPECT_EQ(verdict.idle_premises.at(0).text(), "hd At = 7");
    EXPECT_EQ(verdict_on(graph_net({{0, 1}}), "ltl: hd At = 7 --> X false").idle_premises.size(),
              1);
    const std::string both = "ltl: (occurs E1 --> false) and (occurs E0 --> deadlock)";
    EXPECT_EQ(verdict_on(graph_net({{0, 1}, {2, 0}}), both).idle_premises.at(0).text(),
              "occurs E1");
    EXPECT_THAT(verdict_on(graph_net({{0, 1}}), "hd At = 0 --> deadlock").idle_premises, IsEmpty());
}

TEST(Verify, AnswersOnTheFlyInAnInfiniteNetAndElseSaysUnknown) {
    const std::string net = "place A; transition T out A;";
    EXPECT_EQ(verdict_on(net, "A[] size A < 5").evidence.value().steps.size(), 5);
    EXPECT_EQ(verdict_on(net, "not E<> A <> []").holds, false);
    EXPECT_EQ(verdict_on(net, "A[] size A < 500", {100}).holds, std::nullopt);
    EXPECT_EQ(verdict_on(net, "A<> size A = 500", {100}).holds, std::nullopt);
}

TEST(Verify, AsksAboutParticularEvents) {
    const std::string net = "var n : int; place A : int = 1`1 ++ 1`2; transition T in A : n;";
    EXPECT_EQ(verdict_on(net, "E<> enabled T and not enabled (T where n = 2)")
                  .evidence.value()
                  .steps.size(),
              1);
}

TEST(Formulas, UnclearOrWrongOnesAreRefused) {
    const auto error_for = [](const std::string& formula) {
        return error_in("place A = 1;\nproperty P = " + formula + ";");
    };
    EXPECT_THAT(error_for("AG null A andalso true"), HasSubstr("how far this 'AG' reaches"));
    EXPECT_THAT(error_for("E<> if true then true else true and false"),
                HasSubstr("how far this reaches"));
    EXPECT_THAT(error_for("A [] true"), HasSubstr("without blanks"));
    EXPECT_THAT(error_for("A[] null A --> final"), HasSubstr("how far this 'A[]' reaches"));
    EXPECT_THAT(error_for("A[] size A == 1"), HasSubstr("other values take '='"));
    EXPECT_EQ(error_for("AG (!deadlock -> (AF final) implies null A)"), "");
    EXPECT_EQ(error_for("AG (null A) andalso EF (size A) > 0"), "");
    EXPECT_THAT(error_for("A[] size A"), HasSubstr("net.tinct:2:18"));
    EXPECT_THAT(error_for("A[true deadlock"), HasSubstr("expected 'U'"));
    EXPECT_THAT(error_for("E<> enabled Nothing"), HasSubstr("unknown transition"));
    EXPECT_THAT(error_for(std::string(5000, '(') + "deadlock"), HasSubstr("nested more than"));
}

TEST(Formulas, OfLtlAreReadAsOtherToolsWriteThem) {
    const std::string net = "colset Light = with R | G; place U : Light = R; place A = 1;"
                            "transition T in U : R out U : G;";
    for (const char* formula :
         {"[]<> !enabled T", "[](A <> [] -> <> deadlock)", "(<> deadlock)", "!([] enabled T)",
          "G F occurs T -> G F deadlock", "{hd U = R} U {hd U = G}", "G (size Place.U = 1)",
          "(size (A ++ [])) > 0 W false", "enabled T U deadlock and X deadlock",
          "deadlock R !{null A}", "X (deadlock) <-> occurs T", "true"}) {
        EXPECT_EQ(verdict_on(net, std::string("ltl: ") + formula).holds, true) << formula;
    }
}

TEST(Formulas, MixedLogicsAndUnclearNamesAreRefusedWithAdvice) {
    const auto error_for = [](const std::string& statement) {
        return error_in("place A = 1; place U; transition T in A;\n" + statement + ";");
    };
    EXPECT_THAT(error_for("property P = G F null A"), HasSubstr("begins with 'ltl:'"));
    EXPECT_THAT(error_for("property P = ltl: G EF null A"), HasSubstr("operator of CTL"));
    EXPECT_THAT(error_for("property P = ltl: G null A and F final"), HasSubstr("how far this 'G'"));
    for (const char* unclear :
         {"G occurs T -> F deadlock", "G null A <-> final", "[] null A --> final"}) {
        EXPECT_THAT(error_for(std::string("property P = ltl: ") + unclear),
                    HasSubstr("how far this"));
    }
    EXPECT_THAT(error_for("property P = []<> null A"), HasSubstr("begins with 'ltl:'"));
    EXPECT_THAT(error_for("property P = ltl: GF (null A)"), HasSubstr("the operators are"));
    EXPECT_THAT(error_for("process P = T; weakly fair P"), HasSubstr("write 'process P'"));
    EXPECT_THAT(error_for("property P = ltl: G (size U > 1)"), HasSubstr("in braces"));
    EXPECT_THAT(error_for("property P = ltl: G (null U)"), HasSubstr("in braces"));
    EXPECT_THAT(error_for("property P = sup: A"), HasSubstr("as in: sup: size Queue"));
    EXPECT_THAT(error_for("property P = sup: null A"), HasSubstr("what is bounded"));
    EXPECT_THAT(error_for("fair T"), HasSubstr("'weakly fair' or 'strongly fair'"));
    EXPECT_THAT(error_for("weakly fair Tt"), HasSubstr("unknown transition 'Tt'"));
    EXPECT_THAT(error_for("weakly fair process P"), HasSubstr("unknown process 'P'"));
    EXPECT_THAT(error_for("weakly fair goal G"), HasSubstr("unknown goal 'G'"));
    EXPECT_THAT(error_for("weakly fair each process"), HasSubstr("declares no process"));
}

TEST(Formulas, TheNewWordsStayNames) {
    const std::string net = "val (ltl, sup, weakly, occurs) = (true, false, 1, 2); fun F x = x;"
                            "val X = 1 +\nweakly; place G = 1; transition process in G;"
                            "transition each; weakly fair process, each;";
    EXPECT_EQ(verdict_on(net, "ltl : bool").holds, true);
    EXPECT_EQ(verdict_on(net, "sup : bool orelse F (X = occurs)").holds, true);
    EXPECT_EQ(verdict_on(net, "A<> null G").holds, true);
}

TEST(Verify, ABoundIsExactOnlyAfterAWholeSearch) {
    const std::string net = "place A = 3; place B; transition T in A out B : 2;";
    const Verdict most = verdict_on(net, "sup: size B - size A");
    EXPECT_EQ(most.bound, 6);
    EXPECT_EQ(most.evidence.value().steps.size(), 3);
    EXPECT_EQ(verdict_on(net, "inf: size B - size A").bound, -3);
    const Verdict partial = verdict_on("place A; transition T out A;", "sup: size A", {10});
    EXPECT_FALSE(partial.is_decided());
    EXPECT_GE(partial.bound_so_far.value(), 5);
}

TEST(Verify, AnEngineThatCannotReadAQuerySaysSo) {
    Context context{on_threads(1)};
    const NetPointer net = prepared(graph_net({{0, 1}}) + "property P = sup: hd At;");
    EXPECT_THAT(verify(net, {}, context, EngineChoice::Symbolic).ruled_out,
                ElementsAre(HasSubstr("no sum over the tokens")));
}

TEST(Verify, TheTrolleysMeetTheirRequirementsUntilABatteryRunsFlat) {
    Context context{on_threads(2)};
    for (const Verdict& verdict : verify(bundled_net("trolleys"), {}, context).verdicts) {
        EXPECT_EQ(verdict.holds, true);
    }
    const Verification flat =
        verify(bundled_net("trolleys", {"CPN2", {"Threshold=10"}}), {}, context);
    EXPECT_EQ(flat.verdicts.at(1).evidence.value().steps.size(), 25);
}

} // namespace
} // namespace tinct::test
