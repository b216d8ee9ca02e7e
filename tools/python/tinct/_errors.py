"""What Tinct raises, and warns of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Diagnostic:
    """One message about the input. What is not known of its location is None."""

    message: str
    severity: str
    notes: list[str]
    file: str | None = None
    line: int | None = None
    column: int | None = None
    element: str | None = None


class Error(Exception):
    """Bad input. Its text quotes the source, and `diagnostics` has each message and location."""

    __module__ = "tinct"

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class LimitError(Error):
    """A limit has stopped the work before there was even a partial result."""

    __module__ = "tinct"


class NetWarning(UserWarning):
    """Something in the input that is allowed, but may not be meant."""

    __module__ = "tinct"


def error_from(text: str, failure: dict[str, Any]) -> Error:
    kind = LimitError if "limit" in failure else Error
    return kind(text.rstrip(), [Diagnostic(**entry) for entry in failure["errors"]])
