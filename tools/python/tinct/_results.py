"""The results of the commands. A field has the name of its key in the command's JSON."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NoReturn, TypeVar

from ._jobs import Outcome
from ._trace import Trace

Record = TypeVar("Record")


@dataclass(frozen=True)
class Result:
    """`complete` tells that nothing is missing, and `limit` names what has stopped the work.

    `json` is all that the command prints with `--json`, and `str` gives its text.
    """

    complete: bool
    limit: Literal["states", "memory", "time", "interrupt"] | None
    json: dict[str, Any] = field(repr=False, compare=False)
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    def __bool__(self) -> NoReturn:
        # Or else `assert net.verify()` would always pass.
        raise TypeError("a result is neither true nor false; test one of its fields")

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/plain": self._text}


@dataclass(frozen=True)
class Exploration(Result):
    """The size of the state space. `deadlocks` is None if only the counts were asked for."""

    states: int
    arcs: int
    dead_markings: int
    deadlocks: int | None


@dataclass(frozen=True)
class Finding:
    """One way to get stuck. `count` says how many like it are known."""

    kind: Literal["deadlock", "partial_deadlock", "livelock"]
    count: int
    processes: list[str]
    trace: Trace


@dataclass(frozen=True)
class Deadlocks(Result):
    """`found` is None if the search has found nothing, but cannot rule it out."""

    found: bool | None
    findings: list[Finding]


@dataclass(frozen=True)
class Property:
    """The answer to one query. That of a bound has the verdict "exact", and a `value`."""

    name: str
    formula: str
    verdict: Literal["holds", "fails", "exact", "unknown"]
    value: int | None
    warnings: list[str]
    trace: Trace | None


@dataclass(frozen=True)
class Verification(Result):
    """`holds` is None if no property fails, but some verdict is unknown."""

    holds: bool | None
    properties: list[Property]


@dataclass(frozen=True)
class InvalidTest:
    """A test that the net does not allow. Its steps are numbered from 1."""

    name: str
    step: int
    cause: str


@dataclass(frozen=True)
class Coverage(Result):
    """What the valid tests of a suite cover."""

    items: int
    covered: int
    invalid_tests: list[InvalidTest]


@dataclass(frozen=True)
class Level:
    """`tests` and `steps` are those of the level's own part of an incremental suite."""

    name: str
    states: int | None
    tests: int
    steps: int


@dataclass(frozen=True)
class Comparison(Result):
    """Versions of a net side by side."""

    levels: list[Level]


@dataclass(frozen=True)
class Failure:
    """The tests that have not passed for one cause, and the shrunk steps of one of them.

    The kind "error" is an exception, and `details` then has the lines of its traceback. `trace`
    lacks a last step that the net forbids.
    """

    kind: Literal["failure", "error"]
    cause: str
    tests: list[str]
    variant: str
    steps: list[str]
    details: list[str]
    trace: Trace


@dataclass(frozen=True)
class RunResult(Result):
    """How a system has done. `items`, `covered` and `complete` are about what it has covered."""

    verdict: Literal["passed", "failed", "inconclusive"]
    tests: int
    passed: int
    steps: int
    items: int
    covered: int
    failures: list[Failure]


def record_of(kind: type[Record], report: dict[str, Any], **given: Any) -> Record:
    """The fields that are not given come from the report, and are None if it lacks them."""
    return kind(**{member.name: report.get(member.name) for member in fields(kind)} | given)


def result_of(kind: type[Record], outcome: Outcome, **given: Any) -> Record:
    text = outcome.native.text.strip("\n")
    return record_of(kind, outcome.report, json=outcome.report, _text=text, **given)


def deadlocks_of(outcome: Outcome) -> Deadlocks:
    report = outcome.report
    findings = [record_of(Finding, entry, trace=Trace(trace))
                for entry, trace in zip(report["findings"], outcome.native.traces, strict=True)]
    if findings:
        return result_of(Deadlocks, outcome, found=True, findings=findings)
    return result_of(Deadlocks, outcome, found=False if report["complete"] else None, findings=[])


def verification_of(outcome: Outcome) -> Verification:
    traces = map(Trace, outcome.native.traces)
    properties = [record_of(Property, entry, trace=next(traces) if "trace" in entry else None)
                  for entry in outcome.report["properties"]]
    return result_of(Verification, outcome, holds=all_hold(properties), properties=properties)


def all_hold(properties: list[Property]) -> bool | None:
    verdicts = {checked.verdict for checked in properties}
    if "fails" in verdicts:
        return False
    return None if "unknown" in verdicts else True


def coverage_of(outcome: Outcome) -> Coverage:
    invalid = [record_of(InvalidTest, entry) for entry in outcome.report["invalid_tests"]]
    return result_of(Coverage, outcome, invalid_tests=invalid)


def comparison_of(outcome: Outcome) -> Comparison:
    return result_of(Comparison, outcome, levels=list(map(level_of, outcome.report["levels"])))


def level_of(entry: dict[str, Any]) -> Level:
    suite = entry.get("suite") or entry.get("goal_suite") or entry["all_pairs"]
    return record_of(Level, entry, tests=suite["tests"], steps=suite["steps"])


def run_result_of(outcome: Outcome) -> RunResult:
    causes = zip(outcome.report["causes"], outcome.native.traces, strict=True)
    failures = [record_of(Failure, entry, trace=Trace(trace)) for entry, trace in causes]
    return result_of(RunResult, outcome, failures=failures)
