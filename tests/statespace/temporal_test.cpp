// Each engine is compared with the naive evaluators, on random nets with random fairness.

#include "support/graph_net.hpp"
#include "support/naive_temporal.hpp"
#include "support/property.hpp"
#include "support/random_net.hpp"
#include "support/suites.hpp"
#include "support/support.hpp"

#include "statespace/portfolio/verify.hpp"
#include "statespace/temporal/starvation.hpp"

namespace tinct::test {
namespace {

using Texts = std::vector<std::string>;

const Texts ctl_shapes{"not ({0})",       "({0}) andalso ({1})",
                       "({0}) or ({1})",  "({0}) imply ({1})",
                       "({0}) --> ({1})", "EX ({0})",
                       "AX ({0})",        "EF ({0})",
                       "AF ({0})",        "EG ({0})",
                       "AG ({0})",        "E<> ({0})",
                       "A<> ({0})",       "E[] ({0})",
                       "A[] ({0})",       "E[{0} U {1}]",
                       "A[{0} U {1}]"};
const Texts ltl_shapes{"not ({0})",       "({0}) and ({1})", "({0}) or ({1})", "({0}) -> ({1})",
                       "({0}) <-> ({1})", "({0}) --> ({1})", "X ({0})",        "F ({0})",
                       "G ({0})",         "<> ({0})",        "[] ({0})",       "G F ({0})",
                       "F G ({0})",       "({0}) U ({1})",   "({0}) W ({1})",  "({0}) R ({1})"};

/// With so many of the shapes.
std::string random_formula(int size, const Texts& shapes, const Texts& atoms) {
    if (size == 0) {
        return pick(atoms);
    }
    const std::string shape = pick(shapes);
    const int of_second = shape.find("{1}") != std::string::npos ? pick(0, size - 1) : 0;
    const std::string first = random_formula(size - 1 - of_second, shapes, atoms);
    return fmt::format(fmt::runtime(shape), first, random_formula(of_second, shapes, atoms));
}

/// What random formulas and fairness can say about a kind of net.
struct Vocabulary {
    Texts conditions;
    Texts events;
    Texts numbers;
};

std::string random_requirements(const Vocabulary& words) {
    Texts ctl_atoms = words.conditions;
    Texts ltl_atoms{"deadlock"};
    for (const std::string& condition : words.conditions) {
        ltl_atoms.push_back(condition == "final" ? condition : "{" + condition + "}");
    }
    ctl_atoms.emplace_back("deadlock");
    for (const std::string& events : words.events) {
        ctl_atoms.push_back("enabled (" + events + ")");
        ltl_atoms.push_back(pick({"enabled (", "occurs (", "occurs ("}) + events + ")");
    }
    std::string text;
    for (int left = pick(0, 3); left > 0; --left) {
        text += fmt::format("\n{} fair ({});", pick({"weakly", "weakly", "strongly"}),
                            pick(words.events));
    }
    for (int number = 0; number < 4; ++number) {
        text += fmt::format("\nproperty C{} = {};", number,
                            random_formula(pick(1, 4), ctl_shapes, ctl_atoms));
        text += fmt::format("\nproperty L{} = ltl: {};", number,
                            random_formula(pick(1, 3), ltl_shapes, ltl_atoms));
    }
    return text + fmt::format("\nproperty B = {}: {};", pick({"sup", "inf"}), pick(words.numbers));
}

/// Whether the loop neglects none of the net's constraints, by the plain rule.
bool is_fair(const Run& run, const PreparedNet& net) {
    FiringRule rule(net);
    Evaluator evaluator(net);
    return std::ranges::all_of(net.fairness, [&](const FairnessConstraint& constraint) {
        std::size_t times_enabled = 0;
        Marking marking = run.last;
        for (const Run::Step& step : std::span(run.steps).subspan(run.loop.value())) {
            const auto is_meant = [&](const Occurrence& occurrence) {
                return evaluator.meets(constraint, occurrence.event, marking, occurrence.next);
            };
            const Occurrence taken = fire_event(rule, step.event, marking).value();
            if (is_meant(taken)) {
                return true;
            }
            times_enabled += std::ranges::any_of(rule.occurrences(marking), is_meant) ? 1 : 0;
            marking = taken.next;
        }
        return times_enabled < (constraint.is_strong ? 1 : run.steps.size() - *run.loop);
    });
}

void compare_verdict(const Verdict& verdict, const Verdict& expected,
                     const PreparedFormula& formula, const PreparedNet& net) {
    RC_ASSERT(verdict.holds == expected.holds);
    RC_ASSERT(verdict.bound == expected.bound);
    RC_ASSERT(verdict.idle_premises.size() == expected.idle_premises.size());
    if (formula.connective == Connective::Ltl || verdict.bound) {
        RC_ASSERT(verdict.evidence.has_value() == (verdict.holds != true));
    }
    if (verdict.evidence && verdict.evidence->loop) {
        RC_ASSERT(is_fair(*verdict.evidence, net));
    }
}

void compare_with_naive(const std::string& net_text, const Vocabulary& words) {
    const std::string text = net_text + random_requirements(words);
    RC_LOG() << text;
    const NetPointer net = prepared(text);
    Context context{on_threads(1)};
    std::vector<Verdict> expected = verify(net, {}, context).verdicts;
    NaiveChecker naive(*net);
    for (std::size_t index = 0; index < expected.size(); ++index) {
        const PreparedFormula& formula = net->properties[index].formula;
        if (is_bound(formula.connective)) {
            expected[index].bound = naive.bound_of(formula);
        } else {
            expected[index].holds = naive.holds(formula);
        }
    }
    for (const EngineChoice engine :
         {EngineChoice::Auto, EngineChoice::Explicit, EngineChoice::Symbolic}) {
        const Verification verification = verify(net, {.max_states = 10'000}, context, engine);
        for (std::size_t index = 0; index < expected.size(); ++index) {
            RC_LOG() << "\nengine " << static_cast<int>(engine) << ", property " << index;
            if (verification.verdicts[index].is_decided() || verification.ruled_out.empty()) {
                compare_verdict(verification.verdicts[index], expected[index],
                                net->properties[index].formula, *net);
            }
        }
    }
}

void require_small(const std::string& text) {
    bool is_small = false;
    error_of([&] {
        const StateGraph graph = explored(prepared(text), 1, {30});
        is_small = graph.is_complete() && graph.arc_count() <= 1000;
    });
    RC_PRE(is_small);
}

RC_GTEST_PROP(Temporal, AgreesWithNaiveEvaluatorsOnRandomGraphs, ()) {
    const int nodes = pick(2, 6);
    Edges edges;
    Texts events;
    for (int edge = pick(nodes, 3 * nodes); edge > 0; --edge) {
        edges.emplace_back(edges.empty() ? 0 : pick(0, nodes - 1), pick(0, nodes - 1));
        events.push_back(
            fmt::format("E{}, E{}", edges.size() - 1, pick(0, static_cast<int>(edges.size()) - 1)));
    }
    compare_with_naive(graph_net(edges, {1}),
                       {{"hd At < 2", "hd At mod 2 = 0", "mem At 3", "final", "true"},
                        events,
                        {"hd At", "2 * cf (1, At) - cf (2, At) + 7"}});
}

RC_GTEST_PROP(Temporal, AgreesWithNaiveEvaluatorsOnRandomNets, ()) {
    const std::string text = with_patterns(random_net());
    // With all of that place's colours, ordering the variables would take most of the time.
    RC_PRE(text.find("out W") == std::string::npos);
    require_small(text);
    const std::string other = text.find("transition T2") != std::string::npos ? "T2" : "T1";
    compare_with_naive(text, {{"null S", "(size U) > 1", "size P < size W"},
                              {"T1", "T1 where null S", "where size U > 1", other},
                              {"size P - size W", "size U * size S"}});
}

RC_GTEST_PROP(Temporal, AgreesWithNaiveEvaluatorsOnRandomNetsWithoutColours, ()) {
    const std::string text = random_pt_net();
    RC_PRE(text.find("transition T2") != std::string::npos);
    require_small(text);
    compare_with_naive(text, {{"null P0", "size P1 > 0", "size P0 <= size P2"},
                              {"T0", "T1", "T2", "T0, T2"},
                              {"size P0 + size P1", "size P2 - size P1"}});
}

/// One of the clients can be served at a time. The one that leaves may come straight back.
const std::string counter = R"(
    param Clients = 3;
    colset Client = int with 1..Clients;
    var c : Client;
    place Away : Client = Client.all ();
    place Waiting : Client;
    place Served : Client;
    place Free = 1;
    transition Come in Away : c out Waiting : c;
    transition Enter in Waiting : c in Free out Served : c;
    transition Leave in Served : c out Away : c out Free;
    process Customer c = Come, Enter, Leave;
    goal Entries = where size Served' > size Served andalso mem Served' 1;
)";

Verdict verdict_at_counter(const std::string& fairness, const std::string& formula,
                           const Selection& selection = {},
                           EngineChoice engine = EngineChoice::Auto) {
    Context context{on_threads(2)};
    const std::string text = counter + fairness + "\nproperty P = " + formula + ";";
    return verify(prepared(text, selection), {}, context, engine).verdicts.at(0);
}

TEST(Fairness, IsDeclaredForTransitionsCasesGoalsAndProcesses) {
    const std::vector<std::pair<std::string, bool>> cases{
        {"", false},
        {"weakly fair each process;", false},
        {"strongly fair each process;", true},
        {"strongly fair process Customer;", true},
        {"strongly fair Enter;", false},
        {"strongly fair Enter where c = 1;", true},
        {"strongly fair goal Entries;", true},
        {"strongly fair Enter where c = 2, Enter where c = 1;", true},
        {"strongly fair (Enter where c = 2, Enter where c = 1);", false}};
    for (const auto& [fairness, holds] : cases) {
        for (const char* formula : {"mem Waiting 1 --> mem Served 1",
                                    "ltl: G (mem Waiting 1 -> F occurs (Enter where c = 1))"}) {
            EXPECT_EQ(verdict_at_counter(fairness, formula).holds, holds) << fairness << formula;
        }
    }
}

TEST(Fairness, IsForEachInstanceOfATransitionUnlessItIsInParentheses) {
    const auto holds_under = [](const std::string& fairness) {
        Context context{on_threads(1)};
        const std::string net =
            "module M place A = 1; transition Go read A; end; instance one = M;"
            "instance two = M; property P = ltl: G F occurs two.Go; weakly fair ";
        return verify(prepared(net + fairness + ";"), {}, context).verdicts.at(0).holds;
    };
    EXPECT_EQ(holds_under("Go"), true);
    EXPECT_EQ(holds_under("each transition"), true);
    EXPECT_EQ(holds_under("(Go)"), false);
}

TEST(Fairness, ACounterexampleTellsWhomItStarves) {
    const auto starved_under = [](const std::string& net_text) {
        const NetPointer net = prepared(net_text, {"", {"Clients=2"}});
        Context context{on_threads(1)};
        Texts names;
        const Verdict verdict = verify(net, {}, context).verdicts.at(0);
        for (const auto& [process, transition, is_always_enabled] :
             find_starvation(*net, verdict.evidence.value())) {
            names.push_back(
                (process ? net->processes[*process].name : net->transitions[transition].name.text) +
                (is_always_enabled ? " always" : " at times"));
        }
        return names;
    };
    const std::string served = "property P = ltl: G F mem Served 1;";
    EXPECT_THAT(starved_under(counter + served), ElementsAre("Customer 1 always"));
    EXPECT_THAT(starved_under(counter + served + "weakly fair each process;"),
                ElementsAre("Customer 1 at times"));
    EXPECT_THAT(starved_under("param Clients = 1; place A = 1; transition Spin read A;"
                              "transition Stop in A; property P = A<> deadlock;"),
                ElementsAre("Stop always"));
}

TEST(Fairness, IsDecidedOnTheDiagramsOfANetTooLargeToEnumerate) {
    const Selection many{"", {"Clients=25"}};
    for (const char* formula :
         {"mem Waiting 7 --> mem Served 7", "ltl: G F occurs (Leave where c = 7)"}) {
        const Verdict strong = verdict_at_counter("strongly fair each process;", formula, many,
                                                  EngineChoice::Symbolic);
        EXPECT_EQ(strong.holds, true);
        const Verdict weak =
            verdict_at_counter("weakly fair each process;", formula, many, EngineChoice::Symbolic);
        EXPECT_EQ(weak.holds, false);
        EXPECT_TRUE(weak.evidence.value().loop.has_value());
    }
}

/// The transitions of the counterexample, with a mark where its loop begins.
std::string lasso_for(const Edges& edges, const std::string& formula) {
    Context context{on_threads(1)};
    const Verdict verdict =
        verify(prepared(graph_net(edges) + "property P = ltl: " + formula + ";"), {}, context)
            .verdicts[0];
    std::string text = verdict.holds.value() ? "holds" : "fails";
    for (std::size_t step = 0; verdict.evidence && step < verdict.evidence->steps.size(); ++step) {
        text += fmt::format("{} E{}", verdict.evidence->loop == step ? " loop" : "",
                            verdict.evidence->steps[step].event.transition);
    }
    return text;
}

TEST(Ltl, FailsByAShortLassoOrAsSoonAsNothingCanMendIt) {
    const Edges edges{{0, 1}, {1, 2}, {2, 1}, {2, 3}, {0, 4}, {4, 3}};
    EXPECT_EQ(lasso_for(edges, "F deadlock"), "fails E0 loop E1 E2");
    EXPECT_EQ(lasso_for(edges, "F G (hd At <> 1)"), "fails E0 loop E1 E2");
    EXPECT_EQ(lasso_for(edges, "G (occurs E1 -> X occurs E3)"), "fails E0 E1 E2");
    EXPECT_EQ(lasso_for(edges, "X X (hd At = 2)"), "fails E4 E5");
    EXPECT_EQ(lasso_for(edges, "G F occurs E1 or F G deadlock"), "holds");
}

TEST(Ltl, ADeadMarkingRepeatsWithNothingOccurring) {
    EXPECT_EQ(lasso_for({{0, 1}}, "X X X (hd At = 1)"), "holds");
    EXPECT_EQ(lasso_for({{0, 1}}, "X X false"), "fails E0");
    EXPECT_EQ(lasso_for({{0, 1}}, "G F occurs (where true)"), "fails E0");
    EXPECT_EQ(lasso_for({{0, 1}}, "occurs E0 and X G not occurs E0"), "holds");
}

TEST(Ltl, FindsACounterexampleInAnInfiniteNetAndProvesNothingFromAPart) {
    const auto verdict_of = [](const std::string& formula, const SearchOptions& options) {
        Context context{on_threads(2)};
        const std::string net =
            "place A : int = 0; var n : int; transition Grow in A : n out A : n + 1;"
            "transition Rest [n > 40] read A : n; property P = ltl: ";
        return verify(prepared(net + formula + ";"), options, context).verdicts.at(0);
    };
    EXPECT_EQ(verdict_of("G F occurs Grow", {}).evidence.value().loop, 41);
    EXPECT_EQ(verdict_of("G F occurs Grow", {100}).evidence.value().loop, 41);
    EXPECT_EQ(verdict_of("G F occurs Grow", {20}).holds, std::nullopt);
    EXPECT_EQ(verdict_of("F (hd A = 30)", {100}).holds, true);
    EXPECT_EQ(verdict_of("F G (hd A > 5)", {100}).holds, std::nullopt);
}

TEST(Ltl, FairnessWrittenAsManyPremisesNeedsNoLargeAutomaton) {
    Texts premises;
    Edges loops;
    for (int edge = 0; edge < 30; ++edge) {
        premises.push_back(fmt::format("G F occurs E{}", edge));
        loops.emplace_back(0, 0);
    }
    const std::string all = fmt::format("({})", fmt::join(premises, " and "));
    EXPECT_EQ(lasso_for(loops, all + " -> F occurs E29"), "holds");
    EXPECT_THAT(lasso_for(loops, all + " -> F deadlock"), testing::StartsWith("fails loop"));
}

TEST(Ltl, AnErrorInAnAtomComesWithItsTrace) {
    EXPECT_THAT(error_of([] {
                    lasso_for({{0, 1}, {1, 2}}, "G F (1 div (2 - hd At) >= 0)");
                }),
                HasSubstr("after 2 steps"));
}

} // namespace
} // namespace tinct::test
