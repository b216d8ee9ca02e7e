"""Answers the requests of the adapter protocol with calls to a plain Python object."""

import inspect
import json
import time
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ._errors import Error
from ._jobs import Answer
from ._values import from_json, python_name, to_json

# A class, or any other function that makes a system in its initial state.
SystemFactory: TypeAlias = Callable[..., object]

NEXT_EVENT = "next_event"


class Refused(Exception):
    """A method of the system raises this to say that it has not performed its event."""

    __module__ = "tinct"


@dataclass(frozen=True)
class Event:
    """An event that the system has made by itself, with the value of its label."""

    transition: str
    label: object = None


class Mismatch(Error):
    """The class does not fit the net. No test can say more than that, so it ends the run."""


class SystemAdapter:
    """Makes a new system for each test. Closing it ends the last one."""

    def __init__(self, factory: SystemFactory) -> None:
        if not callable(factory):
            raise TypeError("each test needs a new system, so give its class or a function that "
                            f"makes one, and not {factory!r}")
        self._factory = factory
        self._interface: dict[str, Any] = {}
        self._system: object = None
        self._exits = ExitStack()

    def close(self) -> None:
        self._exits.close()

    def answer(self, request: str, new_interface: str | None) -> Answer:
        if new_interface is not None:
            self._interface = json.loads(new_interface)
            refuse_shared_names(self._interface)
        try:
            reply = self._carry_out(json.loads(request))
            observed = {name: self._observe(name) for name in self._interface["observations"]}
            return json.dumps(reply | {"observed": observed})
        except Mismatch as mismatch:
            raise Error(str(mismatch)) from None
        except Exception as error:
            return f"the system raised {type(error).__name__}", traceback_text(error)

    def _carry_out(self, request: dict[str, Any]) -> dict[str, Any]:
        match request["do"]:
            case "reset":
                self._reset(from_json(request["parameters"], self._interface["parameters"]))
                return {}
            case "perform":
                return self._wait(0) or self._perform(request["transition"], request["label"])
            case _:
                return self._wait(request["seconds"])

    def _reset(self, parameters: dict[str, Any]) -> None:
        self.close()
        self._system = self._factory(**arguments_for(self._factory, parameters))
        if isinstance(self._system, AbstractContextManager):
            entered = self._exits.enter_context(self._system)
            self._system = self._system if entered is None else entered

    def _perform(self, name: str, label: Any) -> dict[str, Any]:
        transition = self._interface["transitions"][name]
        method = self._member(python_name(name), f"the transition {name}")
        try:
            result = call_with_label(method, label, transition["label"])
        except Refused as refusal:
            return {"refused": str(refusal) or True}
        if transition["returns"]:
            return {"result": to_json(result)}
        return {"refused": result is False}

    def _wait(self, seconds: float) -> dict[str, Any]:
        if not self._interface["has_own_events"]:
            if seconds > 0:
                time.sleep(seconds)
            return {}
        event = synchronous(self._member(NEXT_EVENT, "the system's own events")(seconds))
        if event is None:
            return {}
        if not isinstance(event, Event):
            raise Mismatch(f"{NEXT_EVENT} must return a tinct.Event or None, and not {event!r}")
        return {"event": to_json(event)}

    def _observe(self, name: str) -> Any:
        member = self._member(python_name(name), f"the observation {name}")
        value = synchronous(member()) if callable(member) else member
        try:
            return to_json(value)
        except TypeError as error:
            raise Mismatch(f"in the observation {name}, {error}") from None

    def _member(self, name: str, purpose: str) -> Any:
        try:
            return getattr(self._system, name)
        except AttributeError:
            if hasattr(type(self._system), name):  # A property has raised it.
                raise
            raise Mismatch(f"{type(self._system).__name__} has no '{name}' for {purpose}") from None


def refuse_shared_names(interface: dict[str, Any]) -> None:
    purposes: dict[str, str] = {}
    for kind in ["transition", "observation"]:
        for name in interface[kind + "s"]:
            member = python_name(name)
            if member in purposes:
                raise Error(f"{purposes[member]} and the {kind} {name} would both be '{member}' "
                            "in Python; rename one in the net")
            purposes[member] = f"the {kind} {name}"


def arguments_for(factory: SystemFactory, parameters: dict[str, Any]) -> dict[str, Any]:
    """Those of the net's parameters that the factory asks for."""
    offered = {python_name(name): value for name, value in parameters.items()}
    signature = inspect.signature(factory)
    if any(wanted.kind is wanted.VAR_KEYWORD for wanted in signature.parameters.values()):
        return offered
    arguments = {name: value for name, value in offered.items() if name in signature.parameters}
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise Mismatch(f"the system cannot be made: {error}; the net's parameters are: "
                       f"{', '.join(offered) or 'none'}") from None
    return arguments


def call_with_label(method: Callable[..., object], label: Any,
                    label_type: dict[str, Any]) -> object:
    value = from_json(label, label_type)
    match label_type["kind"]:
        case "unit":
            result = method()
        case "tuple":
            result = method(*value)
        case "record":
            result = method(**{python_name(key): part for key, part in value.items()})
        case _:
            result = method(value)
    return synchronous(result)


def synchronous(result: object) -> object:
    """A coroutine that nobody awaits does nothing, and would seem to accept every event."""
    if inspect.iscoroutine(result):
        result.close()
        raise Mismatch(f"{result.__qualname__} is async; call it from a plain method")
    return result


def traceback_text(error: Exception) -> str:
    """Without the frames of this package that lead to the user's code."""
    frames = error.__traceback__
    while frames and Path(frames.tb_frame.f_code.co_filename).parent == Path(__file__).parent:
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    return text.encode(errors="backslashreplace").decode()
