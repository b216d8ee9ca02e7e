"""Each limit of docs/reference/limits.md holds, in a process that may use little."""

import json
import os
import resource
import signal
from pathlib import Path

import pytest

CAPS = [(resource.RLIMIT_AS, 2 << 30), (resource.RLIMIT_CPU, 60)]
FOUR_DRAWS = ("colset N = int; var a, b, c, d : N; place P : N = List.tabulate (1000, fn n => n);"
              "transition T {} in P : 1`a ++ 1`b ++ 1`c ++ 1`d;")
SHARED_TREE = ("datatype tree = Leaf | Node of tree * tree;"
               "fun grow 0 = Leaf | grow n = let val t = grow (n - 1) in Node (t, t) end;")
LONG_LIST = "val l = List.tabulate (30000, fn n => n);"


def series(first, step, count):
    """In the step, {0} is the number before and {1} the new one."""
    return first + "".join(step.format(number, number + 1) for number in range(count))


NETS = {
    "brackets.tinct": ("val x = " + "(" * 100_000, "nested more than 600 deep"),
    "operators.tinct": ("val x = " + "1 + " * 100_000 + "1;", "nested more than 600 deep"),
    "formula.tinct": ("property P = " + "not " * 100_000 + "final;", "nested more than 200 deep"),
    "elements.pnml": ("<a>" * 100_000 + "</a>" * 100_000, "nested more than 500 deep"),
    "entities.cpn": ('<!DOCTYPE a [<!ENTITY a "b">]><a/>', "entity declarations"),
    "states.puml": (series("@startuml\n", "state S{0} {{\n", 100_000), "nested more than 100 deep"),
    "machines.csv": (series("Agent,Machines\nA", ",M{0}", 20_000), "more than 10,000 states"),
    "meetings.puml": (series("", "@startuml A{0}\n[*] --> S\nS --> S : / m\nS --> S : m\n@enduml\n",
                             1200), "more than 100,000 pairs"),
    "long string.tinct": ('colset S = string; var s : S; place P : S = "a";'
                          "transition T in P : s out P : s ^ s;", "more than 8,000,000 parts"),
    "deep modules.tinct": (series("instance top = M0; module M300 end;",
                                  "module M{0} instance a = M{1}; end;", 300),
                           "nested more than 200 deep"),
    "many modules.tinct": (series("instance top = M0; module M60 place P = 1; end;",
                                  "module M{0} instance a = M{1}; instance b = M{1}; end;", 60),
                           "more than 2,000,000 places and transitions"),
    "deep colours.tinct": (series("colset C0 = bool;", "colset C{1} = list C{0};", 600),
                           "nested more than 500 deep"),
    "wide colours.tinct": (series("colset C0 = bool;", "colset C{1} = product C{0} * C{0};", 60),
                           "more than 100,000 parts"),
    "types.tinct": (series("fun f0 x = (x, x);", "fun f{1} x = f{0} (f{0} x);", 30),
                    "the type of this is too large"),
    "loop.tinct": ("fun f n = f n; val x : int = f 1;", "more than 50,000,000 calls"),
    "recursion.tinct": ("fun f n = 1 + f n; val x = f 1;", "calls are nested too deeply"),
    "memory.tinct": ('fun f s = f (s ^ s); val x : int = f "a";', "more than 512 MiB"),
    "lengths.tinct": (LONG_LIST + "val x = map (fn _ => length l) l;", "200,000,000 elements"),
    "positions.tinct": (LONG_LIST + "val x = map (fn n => List.nth (l, n)) l;",
                        "200,000,000 elements"),
    "kept value.tinct": (SHARED_TREE + "val x = grow 100;", "more than 8,000,000 parts"),
    "compared value.tinct": (SHARED_TREE + "val x = grow 100 = grow 100;", "8,000,000 parts"),
    "printed value.tinct": (SHARED_TREE + "val x = Colour.toString (grow 100);", "8,000,000 parts"),
    "deep value.tinct": ("datatype n = Zero | Next of n; fun f 0 = Zero | f n = Next (f (n - 1));"
                         "val x = f 5000;", "nested more than 2,000 deep"),
    "all values.tinct": ("colset N = int with 1..2000000; val x = N.all ();",
                         "more than 1,000,000 values"),
    "tokens.tinct": ("place P = 2000000000; transition T in P out P : 1000000000;",
                     "more than 2,147,483,647 tokens"),
    "read tokens.tinct": ("place P = 2000000000; final size P = 0;", "more than 10,000,000 tokens"),
    "free variable.tinct": ("colset N = int with 1..200000; var n : N; place P : N;"
                            "transition T out P : n;", "too large to try every value"),
    "free variables.tinct": ("colset N = int with 1..1000; var a, b, c, d : N; place P : N;"
                             "transition T out P : a + b + c + d;", "more than 2,000,000 bindings"),
    "bindings.tinct": (FOUR_DRAWS.format(""), "T has more than 2,000,000 bindings"),
    "tries.tinct": (FOUR_DRAWS.format("[a + b + c + d < 0]"), "10,000,000 combinations"),
}


@pytest.mark.parametrize("name", NETS)
def test_a_net_beyond_a_limit_is_refused(tinct, name):
    text, cause = NETS[name]
    (tinct.folder / name).write_text(text)
    result = tinct("explore", name, "--threads", "2", limits=CAPS)
    assert result.returncode == 2
    assert result.stderr.startswith(name) and cause in result.stderr.splitlines()[0]


@pytest.mark.parametrize("words, cause", [(["check", "huge.cpn"], "256 MiB"),
                                          (["check", "endless.tinct"], "256 MiB"),
                                          (["export", "huge.json", "-o", "steps.md"], "2000 MiB")])
def test_a_huge_file_is_refused(tinct, words, cause):
    (tinct.folder / "endless.tinct").symlink_to("/dev/zero")
    for name in ["huge.cpn", "huge.json"]:
        with open(tinct.folder / name, "wb") as file:
            file.truncate(3 << 30)
    result = tinct(*words, limits=CAPS)
    assert result.returncode == 2
    assert f"it is larger than {cause}" in result.stderr


def test_a_deeply_nested_suite_is_refused(tinct):
    nest = "[" * 1_000_000 + "]" * 1_000_000
    (tinct.folder / "deep.json").write_text(f'{{"format":"tinct-suite","version":1,"net":{nest}}}')
    result = tinct("export", "deep.json", "-o", "steps.md", limits=CAPS)
    assert result.returncode == 2
    assert "expected a string" in result.stderr


def test_an_endless_net_stops_before_the_memory_runs_out(tinct):
    (tinct.folder / "endless.tinct").write_text("place P; transition Add out P; place Q;"
                                                "transition Move in P out Q;")
    result = tinct("explore", "endless.tinct", "--threads", "2",
                   limits=[(resource.RLIMIT_AS, 512 << 20)])
    assert result.returncode == 3
    assert "PARTIAL: the search stopped at the limit on memory" in result.stdout


def interrupt_when_busy(process):
    """The handler is installed at once, so it is there after a tenth of a second's work."""
    while int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) < 10:
        assert process.poll() is None
    process.send_signal(signal.SIGINT)
    return process.communicate()


SPIN = "fun spin 0 = 0 | spin n = spin (n - 1);"
SLOW_TO_LOAD = SPIN + "val x = spin 40000000;" * 1000
ENDLESS = "place P; place Q; transition Add out P; transition Move in P out Q;"
# So that no partial result depends on the speed of the machine.
PATIENT = ["--grace", "600"]


def test_one_interrupt_ends_the_loading(tinct):
    (tinct.folder / "slow.tinct").write_text(SLOW_TO_LOAD)
    process = tinct.start("explore", "slow.tinct", limits=CAPS)
    assert "the work was interrupted; there is no result" in interrupt_when_busy(process)[1]
    assert process.returncode == 3


def test_an_interrupted_search_gives_what_it_has(tinct):
    (tinct.folder / "endless.tinct").write_text(ENDLESS)
    process = tinct.start("explore", "endless.tinct", "--threads", "2", *PATIENT, limits=CAPS)
    assert "PARTIAL: the search was interrupted" in interrupt_when_busy(process)[0]
    assert process.returncode == 3


@pytest.mark.parametrize("words", ["check", "convert -o out.cpn", "explore", "deadlocks",
                                   "simulate", "generate -o out.json", "export -o out.dot",
                                   "report -o out.html"])
def test_a_time_limit_ends_the_loading(tinct, words):
    (tinct.folder / "slow.tinct").write_text(SLOW_TO_LOAD)
    result = tinct(*words.split(), "slow.tinct", "--time-limit", "0", "--json", limits=CAPS)
    assert result.returncode == 3
    assert json.loads(result.stdout)["errors"][0]["message"] == (
        "the work stopped at the time limit; there is no result")
    assert not list(tinct.folder.glob("out*"))


def test_a_time_limit_ends_the_wait_for_a_pipe(tinct):
    os.mkfifo(tinct.folder / "silent.tinct")
    result = tinct("check", "silent.tinct", "--time-limit", "0")
    assert result.returncode == 3
    assert "there is no result" in result.stderr


@pytest.mark.parametrize("words", ["explore", "explore --count", "deadlocks", "deadlocks --first",
                                   "verify --query E<>deadlock", "generate -o out.json",
                                   "export -o out.dot", "report -o out.html"])
@pytest.mark.parametrize("option, value, limit", [("--time-limit", "0", "time"),
                                                  ("--max-memory", "24M", "memory")])
def test_a_limit_leaves_a_partial_result(tinct, words, option, value, limit):
    (tinct.folder / "endless.tinct").write_text(ENDLESS)
    result = tinct(*words.split(), "endless.tinct", option, value, *PATIENT, "--threads", "2",
                   "--json", limits=CAPS)
    assert result.returncode == 3
    report = json.loads(result.stdout)
    assert (report["complete"], report["limit"]) == (False, limit)
    if "file" in report:
        assert "partial" in (tinct.folder / report["file"]).read_text().lower()


def test_a_suite_that_does_not_fit_the_memory_is_partial_and_valid(tinct):
    net = ["nets/trolleys.tinct", "--set", "Trolleys=4"]
    result = tinct("generate", *net, "--max-memory", "40M", "--threads", "2", "-o", "suite.json")
    assert result.returncode == 3
    assert "PARTIAL" in result.stdout
    result = tinct("coverage", *net, "suite.json", "--max-states", "1", "--json")
    checked = json.loads(result.stdout)
    assert checked["tests"] > 0 and checked["invalid_tests"] == []


def test_the_time_limit_ends_a_wait_for_the_adapter(tinct):
    (tinct.folder / "once.tinct").write_text("place P = 1; transition Go in P; observe P;")
    assert tinct("generate", "once.tinct", "-o", "suite.json").returncode == 0
    result = tinct("run", "suite.json", "--timeout", "600", "--time-limit", "0.3", *PATIENT,
                   "--", "sleep", "600")
    assert result.returncode == 3
    assert "the time limit was reached" in result.stdout


def run_on_line_with_one_hang(tinct, *options):
    """After its first step, a test waits ten minutes to ask for the next."""
    (tinct.folder / "loop.tinct").write_text(
        "colset Tick = unit timed; place P : Tick = (); time unit 600 +- 1;"
        "transition Again in P : () out P : () @+ 1;")
    adapter = "mkdir started && sleep 600; while read -r line; do echo '{}'; done"
    result = tinct("run", "loop.tinct", "--json", *options, *PATIENT, "--", "sh", "-c", adapter)
    return json.loads(result.stdout)


def test_a_hang_at_the_time_limit_is_no_pass(tinct):
    report = run_on_line_with_one_hang(tinct, "--timeout", "600", "--time-limit", "2")
    assert (report["passed"], report["inconclusive"]) == (0, 1)


def test_a_hang_is_not_held_against_a_later_test(tinct):
    report = run_on_line_with_one_hang(tinct, "--timeout", "1.1", "--max-failures", "2",
                                       "--time-limit", "3")
    assert (report["errors"], report["inconclusive"]) == (1, 0)


def test_a_run_that_a_limit_ends_is_shown_from_its_start(tinct):
    (tinct.folder / "loop.tinct").write_text("place P = 1; transition Again in P out P;")
    result = tinct("simulate", "loop.tinct", "--seed", "1", "--max-steps", "4000000000",
                   "--max-memory", "40M", *PATIENT)
    assert result.returncode == 3
    assert "After 10,000 steps the run was stopped." in result.stdout
