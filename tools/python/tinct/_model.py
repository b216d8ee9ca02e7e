"""What a net and its suites share."""

import warnings
from dataclasses import dataclass, field
from typing import Any

from . import _jobs, _native
from ._errors import NetWarning
from ._options import Limits, limit_options


@dataclass
class Model:
    """A net as it is written."""

    native: _native.Net
    # Absolute. A net from text has none.
    file: str | None
    given_warnings: set[str] = field(default_factory=set)

    def execute(self, command: str, options: dict[str, Any], limits: Limits = Limits(),
                suite: _native.Suite | None = None,
                answerer: _jobs.Answerer | None = None) -> _jobs.Outcome:
        options = options | limit_options(limits)
        outcome = _jobs.execute(command, options, self.native, suite, answerer)
        # Each command prepares the net anew, and so finds the same things to warn of.
        for warning in outcome.native.warnings:
            if warning not in self.given_warnings:
                self.given_warnings.add(warning)
                warnings.warn(warning.rstrip(), NetWarning, stacklevel=3)
        return outcome
