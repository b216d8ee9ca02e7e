import collections
import contextlib
import dataclasses
import enum
import runpy
import threading
from pathlib import Path

import pytest

import tinct

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"
Buffer = runpy.run_path(EXAMPLES / "python/buffer.py")["Buffer"]
Cell = runpy.run_path(EXAMPLES / "manufacturing/cell.py")["Cell"]


class Stack(Buffer):
    def get(self):
        self.items.reverse()
        return super().get()


class Unbounded(Buffer):
    def __init__(self):
        super().__init__(capacity=1000)


class Fragile(Buffer):
    def put(self, item):
        return super().put(item) and 1 // (3 - item) >= 0


@pytest.fixture
def net():
    return tinct.load("buffer.tinct")


def replayed(runner, system, result):
    return eval(f"runner.run(system, {result.json['causes'][0]['replay']})")


def test_a_class_that_knows_nothing_of_nets_passes():
    suite = tinct.load("nets/manufacturing.tinct", variant="Assigned").generate()
    result = suite.run(Cell, negative=True)
    assert (result.verdict, result.passed) == ("passed", len(suite.tests))
    assert result.covered == result.items == suite.items


@pytest.mark.parametrize("on_line", [False, True])
def test_a_failure_is_shrunk_and_can_be_replayed(net, on_line):
    runner = net if on_line else net.generate()
    result = runner.run(Stack)
    failure = result.failures[0]
    assert (result.verdict, failure.kind) == ("failed", "failure")
    assert [step.split()[0] for step in failure.steps] == ["Put", "Put", "Get"]
    assert [step.label for step in failure.trace.steps] == failure.steps
    assert failure.cause in failure.trace.svg()
    assert replayed(runner, Stack, result).failures[0].cause == failure.cause
    assert runner.run(Buffer, steps=failure.steps).verdict == "passed"


def test_only_negative_steps_find_a_missing_check(net):
    suite = net.generate()
    assert suite.run(Unbounded).verdict == "passed"
    result = suite.run(Unbounded, negative=True)
    assert result.failures[0].steps[-1].startswith("not Put")
    assert replayed(suite, Unbounded, result).verdict == "failed"


def test_an_exception_is_shrunk_and_shows_its_traceback(net):
    result = net.run(Fragile)
    failure = result.failures[0]
    assert (failure.kind, failure.steps) == ("error", ["Put 3"])
    assert failure.cause == "the system raised ZeroDivisionError, at Put"
    assert __file__ in failure.details[1]
    assert "1 // (3 - item)" in str(result)


def test_a_run_that_stops_early_has_not_passed(net):
    class Slow(Buffer):
        def size(self):
            threading.Event().wait(0.1)
            return super().size()

    result = net.generate().run(Slow, limits=tinct.Limits(seconds=1))
    assert (result.verdict, result.limit, result.complete) == ("inconclusive", "time", False)


def test_each_system_is_on_the_calling_thread_and_is_closed(net):
    log = []

    @contextlib.contextmanager
    def system(capacity):
        log.append(("open", threading.get_ident()))
        yield Buffer(capacity)
        log.append(("close", threading.get_ident()))

    result = net.run(system, max_tests=3, max_length=5)
    assert result.verdict == "passed"
    assert log == [("open", threading.get_ident()), ("close", threading.get_ident())] * result.tests


@pytest.mark.parametrize("kind", [KeyboardInterrupt, SystemExit])
def test_an_interrupt_in_the_system_ends_the_run(net, kind):
    calls = []

    class Interrupted(Buffer):
        def get(self):
            calls.append("get")
            raise kind

    with pytest.raises(kind):
        net.run(Interrupted)
    assert calls == ["get"]


def test_labels_and_observations_are_python_values():
    net = tinct.parse("""tinct 1;
        colset Lane = with Inner | Outer;
        colset Small = int with 1..1;
        colset Cell = product Small * Small;
        colset Pose = record lane : Lane * cell : Cell;
        var homeCell : Cell;
        place Poses : Pose;
        place Ready;
        place Start : Cell = (1, 1);
        transition GoTo label ((1, 1), [0.0]) in Start : (1, 1) out Ready;
        transition Return in Ready out Poses : {lane = Inner, cell = homeCell};
        observe Poses;""")
    calls = []
    lane = enum.Enum("Lane", ["Inner", "Outer"])
    pose = dataclasses.make_dataclass("Pose", ["lane", "cell"], frozen=True)

    class Robot:
        poses = frozenset()

        def go_to(self, cell, speeds):
            calls.append(repr((cell, speeds)))

        def return_(self, *, home_cell):
            self.poses = {pose(lane.Inner, home_cell)}

    assert net.generate().run(Robot).verdict == "passed"
    assert calls == ["((1, 1), [0.0])"]


def test_sampled_values_are_shrunk_and_can_be_replayed():
    net = tinct.parse("""tinct 1;
        colset Reading = int with 0..1000000;
        var reading : Reading sample;
        transition Report label reading returns reading > 250;""")

    class Meter:
        def report(self, reading):
            return 250 < reading < 65536

    result = net.run(Meter)
    assert result.failures[0].steps == ["Report 65536"]
    assert replayed(net, Meter, result).verdict == "failed"


def test_a_system_reports_its_own_events():
    net = tinct.parse("""tinct 1;
        colset Job = int with 1..2;
        var job : Job;
        place Waiting : Job = Job.all ();
        place Running : Job;
        transition Submit label job in Waiting : job out Running : job;
        transition Finish label job in Running : job;
        final null Waiting andalso null Running;
        observe Running;""")

    class Scheduler:
        def __init__(self):
            self.running = collections.deque()

        def submit(self, job):
            self.running.append(job)

        def next_event(self, seconds):
            if seconds > 0 and self.running:
                return tinct.Event("Finish", self.running.popleft())

    class Silent(Scheduler):
        def next_event(self, seconds):
            return None

    suite = net.generate("transitions")
    assert suite.run(Scheduler, own_events="Finish").verdict == "passed"
    assert suite.run(Silent, own_events="Finish").verdict == "failed"


class Asynchronous(Buffer):
    async def put(self, item):
        pass


class Opaque(Buffer):
    size = object()


@pytest.mark.parametrize("system, options, words", [
    (lambda: object(), {}, "object has no 'size' for the observation Size"),
    (lambda depth: None, {}, "'depth'; the net's parameters are: capacity"),
    (Buffer, {"own_events": "Get"}, "no 'next_event'"),
    (Buffer, {"observe": "Put = 1"}, "would both be 'put'"),
    (Asynchronous, {}, "Asynchronous.put is async"),
    (Opaque, {}, "in the observation Size"),
])
def test_a_class_that_does_not_fit_is_refused(net, system, options, words):
    with pytest.raises(tinct.Error, match=words):
        net.run(system, **options)


def test_an_instance_is_refused(net):
    with pytest.raises(TypeError, match="each test needs a new system"):
        net.run(Buffer(2))
