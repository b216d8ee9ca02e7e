"""Tinct explores Coloured Petri nets, verifies them, and tests real systems against them.

Begin with `load`. The names in `__all__` are the whole interface.
"""

from ._errors import Diagnostic, Error, LimitError, NetWarning
from ._native import version as __version__
from ._net import Net, load, load_suite, parse
from ._options import Limits
from ._results import (Comparison, Coverage, Deadlocks, Exploration, Failure, Finding, InvalidTest,
                       Level, Property, Result, RunResult, Verification)
from ._suite import GeneratedSuite, Suite, Test
from ._system import Event, Refused
from ._trace import Step, Trace

__all__ = [
    "Comparison", "Coverage", "Deadlocks", "Diagnostic", "Error", "Event", "Exploration", "Failure",
    "Finding", "GeneratedSuite", "InvalidTest", "Level", "LimitError", "Limits", "Net",
    "NetWarning", "Property", "Refused", "Result", "RunResult", "Step", "Suite", "Test", "Trace",
    "Verification", "__version__", "load", "load_suite", "parse",
]
