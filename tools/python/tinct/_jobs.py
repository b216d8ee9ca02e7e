"""Runs one command of the extension module.

The command works on a thread of its own, without the interpreter's lock. The calling thread only
waits, and so it can take Ctrl-C, and can make the calls to a system under test. That system
therefore stays on the thread that its owner knows, as a database connection or an event loop must.
"""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

from . import _native
from ._errors import error_from

# A line of the adapter protocol, or the cause of an error with its details.
Answer: TypeAlias = str | tuple[str, str]
# It is given a request, and the net's interface whenever the net changes.
Answerer: TypeAlias = Callable[[str, str | None], Answer]

# An interrupt that comes without a signal does not end a wait, and is seen after this long.
POLLING_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome:
    report: Any
    native: _native.Outcome


class Exchange:
    """Passes the command's requests to the calling thread, and its answers back."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[tuple[str, str | None] | None] = SimpleQueue()
        self._answers: SimpleQueue[Answer | None] = SimpleQueue()

    def ask(self, request: str, interface: str | None) -> Answer | None:
        self._requests.put((request, interface))
        answer = self._answers.get()
        if answer is None:
            self.end_answers()  # For the requests that follow.
        return answer

    def requests(self) -> Iterator[tuple[str, str | None]]:
        while True:
            try:
                request = self._requests.get(timeout=POLLING_SECONDS)
            except Empty:
                continue
            if request is None:
                return
            yield request

    def answer(self, answer: Answer) -> None:
        self._answers.put(answer)

    def end_requests(self) -> None:
        self._requests.put(None)

    def end_answers(self) -> None:
        self._answers.put(None)


def execute(command: str, options: dict[str, Any], net: _native.Net | None = None,
            suite: _native.Suite | None = None, answerer: Answerer | None = None) -> Outcome:
    exchange = Exchange()
    call = _native.Call(json.dumps(options, ensure_ascii=False).encode(), net, suite, exchange.ask)
    with ThreadPoolExecutor(1, "tinct") as executor:
        try:
            future = executor.submit(_native.execute, command, call)
            future.add_done_callback(lambda _: exchange.end_requests())
            for request, interface in exchange.requests():
                assert answerer is not None
                exchange.answer(answerer(request, interface))
        finally:
            call.interrupt()
            exchange.end_answers()
    native = future.result()
    report = json.loads(native.json)
    if report and "failure" in report:
        raise error_from(native.text, report["failure"])
    return Outcome(report, native)
