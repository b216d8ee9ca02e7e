"""A run of a net, as the evidence for a result."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from . import _native


@dataclass(frozen=True)
class Step:
    """One event. The values of its variables are CPN ML text."""

    label: str
    transition: str
    binding: dict[str, str]
    refused: bool


class Trace:
    """Steps from the initial marking. A notebook draws it as a sequence diagram."""

    def __init__(self, native: _native.Trace) -> None:
        self._native = native

    @cached_property
    def _report(self) -> dict[str, Any]:
        return dict(json.loads(self._native.json()))

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(step["label"], step["transition"], step["binding"], "refused" in step)
                for step in self._report["trace"]]

    @property
    def marking(self) -> dict[str, str]:
        """The tokens on each place after the last step, as CPN ML text."""
        return dict(self._report["marking"])

    @property
    def loop(self) -> int | None:
        """If the run goes on for ever, the position of the first of the steps that repeat."""
        return self._report.get("loop")

    def svg(self) -> str:
        """The sequence diagram."""
        return self._native.svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._native.text().rstrip()

    def __repr__(self) -> str:
        return f"<Trace: {self._report['outcome']}, at step {self._report['steps']}>"
