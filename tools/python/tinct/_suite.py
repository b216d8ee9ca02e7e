"""Test suites."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from . import _native
from ._errors import Error
from ._model import Model
from ._options import Limits, Settings, StrPath, Texts, path_text, selection_options, texts
from ._results import Result, RunResult
from ._running import run_options, run_system
from ._system import SystemFactory


@dataclass(frozen=True)
class Test:
    """Its steps are labels, with "not" before an event that the system must refuse."""

    __test__ = False  # For pytest, which collects classes by their names.

    name: str
    variant: str
    steps: list[str]


@dataclass(frozen=True, eq=False)
class Suite:
    """Tests for a net. `Net.generate` and `load_suite` make one."""

    _model: Model = field(repr=False)
    _stored: _native.Suite = field(repr=False)

    @cached_property
    def tests(self) -> list[Test]:
        report = self._model.execute("list_tests", {}, suite=self._stored).report
        return [Test(**test) for test in report["tests"]]

    def save(self, path: StrPath) -> Path:
        """Writes a .json file, or for people a .md or .csv file, and returns its path.

        A partial suite does not replace a complete one, and is written beside it.
        """
        if Path(path).suffix not in (".json", ".md", ".csv"):
            raise Error(f"{path}: error: a suite is saved as a .json, .md or .csv file")
        if self._model.file is None:
            raise Error(f"{path}: error: a suite names the file of its net, and this net has none")
        options = {"file": path_text(path), "net_file": self._model.file}
        return Path(self._model.execute("save_suite", options, suite=self._stored).report["file"])

    def run(self, system: SystemFactory, *, tests: Texts = (), variant: str = "",
            settings: Settings | None = None, negative: bool = False, observe: Texts = (),
            own_events: Texts = (), patience: float = 1, shrink: int = 1000,
            max_failures: int | None = None, steps: Texts | None = None,
            limits: Limits = Limits()) -> RunResult:
        """Runs each test against a new `system()`, and shrinks those that fail.

        `tests` and `variant` choose among the tests, and `steps` are run in place of any. With
        `negative` the system must also refuse the events that the net forbids.
        """
        options = run_options(observe, own_events, patience, shrink, max_failures, steps)
        options |= selection_options(variant, settings)
        options |= {"tests": texts("tests", tests), "negative": bool(negative)}
        return run_system(system, self._model, self._stored, options, limits)

    def __repr__(self) -> str:
        return f"<Suite for {self._model.file or 'a net from text'}>"


@dataclass(frozen=True, eq=False)
class GeneratedSuite(Suite, Result):
    """A suite with its figures. It is `complete` if it covers every item that there is."""

    steps: int
    items: int
    covered: int

    __eq__ = object.__eq__
    __hash__ = object.__hash__
