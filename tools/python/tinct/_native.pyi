from collections.abc import Callable
from typing import TypeAlias

_Answer: TypeAlias = str | tuple[str, str] | None

version: str

class Net: ...
class Suite: ...

class Trace:
    def json(self) -> str: ...
    def text(self) -> str: ...
    def svg(self) -> str: ...

class Outcome:
    json: str
    text: str
    warnings: list[str]
    traces: list[Trace]
    net: Net
    suite: Suite

class Call:
    def __init__(self, options: bytes, net: Net | None, suite: Suite | None,
                 answerer: Callable[[str, str | None], _Answer], /) -> None: ...
    def interrupt(self) -> None: ...

def execute(command: str, call: Call, /) -> Outcome: ...
