"""Checks the arguments of the commands, and puts them as the extension module reads them."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

StrPath: TypeAlias = str | os.PathLike[str]
Texts: TypeAlias = str | Iterable[str]
Settings: TypeAlias = Mapping[str, str | int | float | bool]

Clock: TypeAlias = Literal["absolute", "relative", "ignored"]
Diagram: TypeAlias = Literal["net", "state", "activity"]
Engine: TypeAlias = Literal["auto", "explicit", "symbolic", "stubborn", "structural"]
Search: TypeAlias = Literal["exhaustive", "first", "auto", "guided", "random"]
Strategy: TypeAlias = Literal["hotspot", "minimal", "random", "walk"]

MOST_COUNT = 2**63 - 1
MOST_SECONDS = 1e9
MOST_THREADS = 1024


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one command may use. At a limit its result is partial, and says so.

    `memory` is in bytes, for the whole process. By default there is a thread for each core.
    """

    states: int | None = None
    seconds: float | None = None
    memory: int | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        bound("states", self.states)
        bound("memory", self.memory)
        bound("threads", self.threads, most=MOST_THREADS)
        if self.seconds is not None:
            duration("seconds", self.seconds)


def limit_options(limits: Limits) -> dict[str, Any]:
    return {"max_states": limits.states, "time_limit": limits.seconds,
            "max_memory": limits.memory, "threads": limits.threads}


def count(name: str, value: int, least: int = 0, most: int = MOST_COUNT) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise TypeError(f"{name} must be an integer, and not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, and not {value}")
    return value


def bound(name: str, value: int | None, most: int = MOST_COUNT) -> int | None:
    return None if value is None else count(name, value, 1, most)


def duration(name: str, value: float) -> float:
    if not 0 <= value <= MOST_SECONDS:
        raise ValueError(f"{name} must be from 0 to {MOST_SECONDS:g}, and not {value}")
    return float(value)


def choice(name: str, value: str, literal: object) -> str:
    if value not in get_args(literal):
        raise ValueError(f"{name} must be one of {', '.join(get_args(literal))}, and not {value!r}")
    return value


def texts(name: str, value: Texts) -> list[str]:
    """One string is one text, and not a text for each letter."""
    items = [value] if isinstance(value, str) else list(value)
    if not all(isinstance(item, str) for item in items):
        raise TypeError(f"{name} must be strings, and not {value!r}")
    return items


def path_text(path: StrPath) -> str:
    if not os.fspath(path):
        raise ValueError("the name of the file is empty")
    if "\0" in os.fspath(path):
        raise ValueError("the name of the file has a null character")
    return os.fspath(path)


def suite_options(cover: Texts, goals: Texts, strategy: Strategy | None = None,
                  seed: int | None = None) -> dict[str, Any]:
    return {"cover": texts("cover", cover), "goals": texts("goals", goals),
            "strategy": None if strategy is None else choice("strategy", strategy, Strategy),
            "seed": None if seed is None else count("seed", seed)}


def budget_options(tests: int | None, steps: int | None, length: int | None) -> dict[str, Any]:
    return {"max_tests": bound("max_tests", tests), "max_steps": bound("max_steps", steps),
            "max_length": bound("max_length", length)}


def selection_options(variant: str, settings: Settings | None,
                      clock: Clock = "absolute") -> dict[str, Any]:
    if not isinstance(variant, str):
        raise TypeError(f"variant must be a name, and not {variant!r}")
    choice("clock", clock, Clock)
    return {"variant": variant, "settings": setting_texts(settings),
            "clock": None if clock == "absolute" else clock}


def setting_texts(settings: Settings | None) -> list[str]:
    return [f"{name}={expression_for(name, value)}" for name, value in (settings or {}).items()]


def expression_for(name: str, value: object) -> str:
    """In CPN ML, where a string is that already."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return str(value).replace("-", "~").replace("+", "")
    raise TypeError(f"the setting {name} must be a number, a bool or a string of CPN ML, "
                    f"and not {value!r}")
