"""A net, and the commands about it."""

import os
import tempfile
from pathlib import Path
from typing import Any

from . import _jobs
from ._model import Model
from ._options import (Clock, Diagram, Engine, Limits, Search, Settings, Strategy, StrPath, Texts,
                       budget_options, choice, count, path_text, selection_options, setting_texts,
                       suite_options, texts)
from ._results import (Comparison, Coverage, Deadlocks, Exploration, RunResult, Verification,
                       comparison_of, coverage_of, deadlocks_of, result_of, verification_of)
from ._running import run_options, run_system
from ._suite import GeneratedSuite, Suite
from ._system import SystemFactory


class Net:
    """One version of a net. `load` and `parse` make one, and a notebook draws it."""

    def __init__(self, model: Model, selection: dict[str, Any]) -> None:
        self._model = model
        self._selection = selection
        self._declared = model.execute("check", selection).report

    @property
    def places(self) -> list[str]:
        return list(self._declared["places"])

    @property
    def transitions(self) -> list[str]:
        return list(self._declared["transitions"])

    @property
    def variants(self) -> list[str]:
        return list(self._declared["variants"])

    @property
    def parameters(self) -> dict[str, str]:
        """The value of each `param`, as CPN ML text."""
        return dict(self._declared["parameters"])

    def explore(self, *, count_only: bool = False, engine: Engine = "auto",
                limits: Limits = Limits()) -> Exploration:
        """Builds the state space. With `count_only` it keeps no graph, and `engine` applies."""
        if engine != "auto" and not count_only:
            raise ValueError("engine is for count_only=True")
        options = {"count_only": bool(count_only), "engine": choice("engine", engine, Engine)}
        outcome = self._model.execute("explore", self._selection | options, limits)
        return result_of(Exploration, outcome)

    def deadlocks(self, *, search: Search = "exhaustive", seed: int = 1, max_findings: int = 10,
                  limits: Limits = Limits()) -> Deadlocks:
        """Looks for ways to get stuck. Only "exhaustive" finds partial deadlocks and livelocks."""
        options = {"search": choice("search", search, Search), "seed": count("seed", seed),
                   "max_findings": count("max_findings", max_findings, least=1)}
        return deadlocks_of(self._model.execute("deadlocks", self._selection | options, limits))

    def verify(self, *queries: str, fairness: Texts = (), formulas: StrPath | None = None,
               engine: Engine = "auto", limits: Limits = Limits()) -> Verification:
        """Checks formulas, or properties by name, or without either all of the net's properties.

        `fairness` adds statements to the net's own, and "none" takes those away. `formulas` is a
        file of the Model Checking Contest.
        """
        options = {"queries": texts("queries", queries), "fairness": texts("fairness", fairness),
                   "formulas": None if formulas is None else path_text(formulas),
                   "engine": choice("engine", engine, Engine)}
        return verification_of(self._model.execute("verify", self._selection | options, limits))

    def generate(self, cover: Texts = (), *, goals: Texts = (), incremental: bool = False,
                 strategy: Strategy | None = None, seed: int | None = None,
                 max_tests: int | None = None, max_steps: int | None = None,
                 max_length: int | None = None, limits: Limits = Limits()) -> GeneratedSuite:
        """Makes a suite for the criteria, by default "pairs", or `incremental` for all levels."""
        options = suite_options(cover, goals, strategy, seed) | {"incremental": bool(incremental)}
        options |= budget_options(max_tests, max_steps, max_length)
        outcome = self._model.execute("generate", self._selection | options, limits)
        return result_of(GeneratedSuite, outcome, _model=self._model, _stored=outcome.native.suite)

    def compare(self, later: StrPath | None = None, *, variants: Texts = (), cover: Texts = (),
                strategy: Strategy | None = None, seed: int | None = None,
                limits: Limits = Limits()) -> Comparison:
        """Compares the net's levels, or some of its variants, or the net with a later file."""
        options = suite_options(cover, (), strategy, seed)
        options |= {"later_file": None if later is None else path_text(later),
                    "variants": texts("variants", variants)}
        return comparison_of(self._model.execute("compare", self._selection | options, limits))

    def coverage(self, suite: Suite, cover: Texts = (), *, goals: Texts = (),
                 limits: Limits = Limits()) -> Coverage:
        """Replays the suite on this net, and counts by its own criteria or by the given ones."""
        if not isinstance(suite, Suite):
            raise TypeError(f"this takes a Suite, as from load_suite, and not {suite!r}")
        options = self._selection | suite_options(cover, goals)
        return coverage_of(self._model.execute("coverage", options, limits, suite._stored))

    def run(self, system: SystemFactory, *, cover: Texts = (), seed: int = 1,
            max_tests: int | None = None, max_steps: int | None = None,
            max_length: int | None = None, settings: Settings | None = None, observe: Texts = (),
            own_events: Texts = (), patience: float = 1, shrink: int = 1000,
            max_failures: int | None = 1, steps: Texts | None = None,
            limits: Limits = Limits()) -> RunResult:
        """Tests `system` on line: it plans each step as it goes, and needs no state space.

        Without a budget or a time limit it takes 5,000 steps. Given `steps`, it runs just those.
        """
        options = self._selection | suite_options(cover, (), seed=seed)
        options |= budget_options(max_tests, max_steps, max_length)
        options |= run_options(observe, own_events, patience, shrink, max_failures, steps)
        options["settings"] = self._selection["settings"] + setting_texts(settings)
        return run_system(system, self._model, None, options, limits)

    def svg(self, diagram: Diagram = "net") -> str:
        """Draws the net with Graphviz, or its agents as a "state" or an "activity" diagram."""
        choice("diagram", diagram, Diagram)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "net.svg")
            options = {"file": str(file), "diagram": None if diagram == "net" else diagram}
            self._model.execute("draw", self._selection | options)
            return file.read_text("utf-8", "replace")

    def _repr_svg_(self) -> str:
        return self.svg("state" if self._declared["has_agents"] else "net")

    def __repr__(self) -> str:
        return f"<Net from {self._model.file or 'text'}>"


def load(path: StrPath, *, variant: str = "", settings: Settings | None = None,
         clock: Clock = "absolute") -> Net:
    """Reads and checks a net. A setting replaces a `param` or an initial marking."""
    return Net(model_in(path), selection_options(variant, settings, clock))


def parse(text: str, *, variant: str = "", settings: Settings | None = None,
          clock: Clock = "absolute") -> Net:
    """Does the same as `load` for the text of a .tinct file."""
    model = Model(_jobs.execute("load", {"text": text}).native.net, None)
    return Net(model, selection_options(variant, settings, clock))


def load_suite(path: StrPath, *, net: StrPath | None = None) -> Suite:
    """Reads a suite, and the net that it names. Give `net` if that has moved."""
    outcome = _jobs.execute("load_suite", {"file": path_text(path)})
    return Suite(model_in(outcome.report["net"] if net is None else net), outcome.native.suite)


def model_in(path: StrPath) -> Model:
    return Model(_jobs.execute("load", {"file": path_text(path)}).native.net, os.path.abspath(path))
