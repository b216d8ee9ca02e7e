"""What the run of a suite and an on-line run share."""

from contextlib import closing
from typing import Any

from . import _native
from ._model import Model
from ._options import Limits, Texts, bound, count, duration, texts
from ._results import RunResult, run_result_of
from ._system import SystemAdapter, SystemFactory


def run_options(observe: Texts, own_events: Texts, patience: float, shrink: int,
                max_failures: int | None, steps: Texts | None) -> dict[str, Any]:
    return {"observe": texts("observe", observe),
            "own_events": texts("own_events", own_events),
            "patience": duration("patience", patience),
            "shrink": count("shrink", shrink),
            "max_failures": bound("max_failures", max_failures),
            "steps": None if steps is None else "; ".join(texts("steps", steps))}


def run_system(system: SystemFactory, model: Model, suite: _native.Suite | None,
               options: dict[str, Any], limits: Limits) -> RunResult:
    with closing(SystemAdapter(system)) as adapter:
        return run_result_of(model.execute("run", options, limits, suite, adapter.answer))
