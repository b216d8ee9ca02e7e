import gc
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tinct

CELL = "nets/manufacturing.tinct"
TROLLEYS = "nets/trolleys.tinct"
COUNTER = """tinct 1;
colset Count = int;
var n : Count;
place P : Count = 0;
transition Add in P : n out P : n + 1;
"""


def test_each_result_has_the_json_of_the_program(program_json):
    net = tinct.load(CELL)
    assert net.explore().json == program_json("explore", CELL)
    assert net.deadlocks().json == program_json("deadlocks", CELL)
    assert net.verify("A<> final").json == program_json("verify", CELL, "--query", "A<> final")
    assert net.generate().json == program_json("generate", CELL)
    assert (net.compare(variants=["Assigned", "Full"]).json
            == program_json("compare", CELL, "--variants", "Assigned,Full"))


def test_settings_are_python_values_or_expressions():
    net = tinct.parse("tinct 1; param A = 1; param B = false; param C = 1.0; param D = [1];"
                      "place P;", settings={"A": -2, "B": True, "C": -1e-20, "D": "[2, 3]"})
    assert net.parameters == {"A": "~2", "B": "true", "C": "~1e~20", "D": "[2,3]"}


def test_explore_counts():
    net = tinct.load("buffer.tinct")
    whole = net.explore()
    assert (whole.states, whole.arcs, whole.deadlocks, whole.complete) == (13, 24, 0, True)
    counts = net.explore(count_only=True, engine="symbolic")
    assert (counts.states, counts.deadlocks, counts.json["method"]) == (13, None, "saturation")


def test_a_trace_outlives_its_net():
    finding = tinct.load(CELL).deadlocks(search="first").findings[0]
    gc.collect()
    assert finding.kind == "deadlock"
    assert finding.trace.steps[0].transition == "Start"
    assert finding.trace.steps[0].label in str(finding.trace)
    assert finding.trace.marking["Working"] != "empty"


def test_a_partial_search_gives_no_verdict():
    net, limits = tinct.parse(COUNTER), tinct.Limits(states=100)
    explored = net.explore(limits=limits)
    assert (explored.complete, explored.limit) == (False, "states")
    assert "PARTIAL" in str(explored)
    assert net.deadlocks(limits=limits).found is None
    assert net.verify("AG (hd P >= 0)", limits=limits).holds is None
    assert not net.generate(limits=limits).complete
    assert net.explore(limits=tinct.Limits(seconds=0.1)).limit == "time"


def test_a_complete_search_rules_deadlocks_out():
    assert tinct.load("buffer.tinct").deadlocks().found is False


def test_a_result_cannot_be_mistaken_for_a_verdict():
    with pytest.raises(TypeError, match="neither true nor false"):
        assert tinct.load(CELL).verify("A<> final")


def test_verify_pairs_each_property_with_its_trace():
    result = tinct.load(CELL).verify("AG (size Done <= 4)", "A<> final", "sup: size Working")
    always, ends, bound = result.properties
    assert result.holds is False
    assert (always.verdict, always.trace) == ("holds", None)
    assert ends.verdict == "fails"
    assert len(ends.trace.steps) == result.json["properties"][1]["steps"]
    assert (bound.verdict, bound.value) == ("exact", 4)


def test_fairness_decides_a_formula_of_ltl():
    net = tinct.load("nets/repeating_cell.tinct", variant="Endless")
    formula = "ltl: G F occurs (Finish where agent = 2)"
    assert net.verify(formula).holds is True
    lasso = net.verify(formula, fairness="none").properties[0].trace
    assert lasso.loop < len(lasso.steps)


def test_formulas_of_the_contest():
    Path("formulas.xml").write_text(
        "<property-set><property><id>most</id><formula><place-bound><place>Done</place>"
        "</place-bound></formula></property></property-set>")
    bound = tinct.load(CELL).verify(formulas=Path("formulas.xml")).properties[0]
    assert (bound.name, bound.value) == ("most", 4)


def test_levels_agree_with_the_incremental_suite():
    net = tinct.load(TROLLEYS, settings={"Trolleys": 2})
    suite = net.generate(incremental=True)
    assert suite.complete
    for level in net.compare().levels:
        tests = [test for test in suite.tests if test.variant == level.name]
        assert (level.tests, level.steps) == (len(tests), sum(len(test.steps) for test in tests))
    assert net.coverage(suite).covered == suite.items


def test_compare_takes_a_later_file_and_conditions():
    Path("later.tinct").write_text(Path("buffer.tinct").read_text().replace("= 2;", "= 3;"))
    net = tinct.load("buffer.tinct")
    assert [level.states for level in net.compare("later.tinct").levels] == [13, 40]
    by_walks = net.compare("later.tinct", cover="conditions").levels
    assert [level.states for level in by_walks] == [None, None]
    assert by_walks[0].tests > 0


def test_a_saved_suite_is_that_of_the_program(program_json):
    suite = tinct.load("buffer.tinct").generate("conditions")
    assert any(step.startswith("not ") for test in suite.tests for step in test.steps)
    assert suite.save("suite.json") == Path("suite.json")
    program_json("generate", "buffer.tinct", "--cover", "conditions", "-o", "same.json")
    assert Path("suite.json").read_text() == Path("same.json").read_text()
    assert tinct.load_suite("suite.json").tests == suite.tests


def test_a_partial_suite_does_not_replace_a_complete_one():
    net = tinct.load("buffer.tinct")
    complete = net.generate().save("suite.json").read_text()
    with pytest.warns(tinct.NetWarning):
        assert net.generate(limits=tinct.Limits(states=5)).save("suite.json") != Path("suite.json")
    assert Path("suite.json").read_text() == complete


def test_a_suite_is_not_saved_over_its_net_or_without_one():
    with pytest.raises(tinct.Error, match="saved as a .json"):
        tinct.load("buffer.tinct").generate().save("buffer.tinct")
    with pytest.raises(tinct.Error, match="this net has none"):
        tinct.parse(Path("buffer.tinct").read_text()).generate().save("suite.json")


def test_coverage_names_the_tests_that_a_changed_net_forbids():
    suite = tinct.load("buffer.tinct").generate()
    result = tinct.load("buffer.tinct", settings={"Capacity": 1}).coverage(suite)
    assert result.invalid_tests[0].name == suite.tests[0].name
    assert "INVALID" in str(result)


def test_an_error_has_its_location():
    Path("bad.tinct").write_text("tinct 1;\nplace P : Nothing;\n")
    with pytest.raises(tinct.Error, match="bad.tinct:2:11: error") as caught:
        tinct.load("bad.tinct")
    first = pickle.loads(pickle.dumps(caught.value)).diagnostics[0]
    assert (first.file, first.line, first.column) == ("bad.tinct", 2, 11)
    assert "Nothing" in first.message


def test_an_error_during_a_search_has_its_location():
    with pytest.raises(tinct.Error) as caught:
        tinct.parse(COUNTER.replace("n + 1", "n + 1 div (1 - n)")).explore()
    assert caught.value.diagnostics[0].line == 5


@pytest.mark.parametrize("call, kind, words", [
    (lambda net: tinct.load("absent.tinct"), tinct.Error, "absent.tinct"),
    (lambda net: tinct.load(CELL, variant="Ful"), tinct.Error, "did you mean 'Full'"),
    (lambda net: tinct.load(CELL, settings={"Paths": [1]}), TypeError, "string of CPN ML"),
    (lambda net: tinct.load(CELL, variant=3), TypeError, "variant must be a name"),
    (lambda net: net.coverage("suite.json"), TypeError, "load_suite"),
    (lambda net: net.verify("AG Nowhere"), tinct.Error, "Nowhere"),
    (lambda net: net.verify(["AG true"]), TypeError, "must be strings"),
    (lambda net: net.generate("pears"), tinct.Error, "pears"),
    (lambda net: net.generate(strategy="best"), ValueError, "hotspot, minimal"),
    (lambda net: net.generate(max_tests=-1), ValueError, "max_tests must be from 1"),
    (lambda net: net.deadlocks(search="fast"), ValueError, "exhaustive, first"),
    (lambda net: tinct.Limits(states=1e6), TypeError, "states must be an integer"),
    (lambda net: tinct.Limits(seconds=float("nan")), ValueError, "seconds must be from 0"),
    (lambda net: net.generate().save("a\0.json"), ValueError, "null character"),
    (lambda net: net.verify("\udc80"), UnicodeEncodeError, "surrogates not allowed"),
])
def test_bad_arguments_are_refused(call, kind, words):
    with pytest.raises(kind, match=words):
        call(tinct.load("buffer.tinct"))


def test_ctrl_c_ends_a_search_while_other_threads_run():
    net = tinct.parse(COUNTER)
    threads = threading.active_count()
    # The timer needs the interpreter's lock.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    outer_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    started = time.monotonic()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        net.explore(limits=tinct.Limits(seconds=60))
    signal.signal(signal.SIGINT, outer_handler)
    timer.join()
    assert time.monotonic() - started < 10
    assert threading.active_count() == threads
    assert net.explore(limits=tinct.Limits(states=10)).limit == "states"


def test_threads_share_a_net():
    net = tinct.load(CELL)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: net.explore(), range(4))) == [net.explore()] * 4
