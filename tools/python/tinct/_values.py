"""Between the JSON of the adapter protocol and Python's own values and names."""

import dataclasses
import enum
import keyword
import math
import re
from collections.abc import Collection, Mapping
from typing import Any


def python_name(name: str) -> str:
    """`MoveForward` becomes `move_forward`, and `Return` becomes `return_`."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name))
    identifier = "_".join(words).lower()
    return identifier + "_" if keyword.iskeyword(identifier) else identifier


def from_json(value: Any, data_type: dict[str, Any]) -> Any:
    parts = data_type["parts"]
    match data_type["kind"]:
        case "real":
            return float(value)
        case "list":
            return [from_json(element, parts["0"]) for element in value]
        case "tuple":
            return tuple(map(from_json, value, parts.values()))
        case "record":
            return {key: from_json(part, parts[key]) for key, part in value.items()}
        case "union" if isinstance(value, dict):
            return {"tag": value["tag"], "value": from_json(value["value"], parts[value["tag"]])}
        case _:
            return value


def to_json(value: Any) -> Any:
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, (str, int, float)):
        return value
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return to_json(value.tolist())
    if dataclasses.is_dataclass(value):
        return {member.name: to_json(getattr(value, member.name))
                for member in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {str(key): to_json(part) for key, part in value.items()}
    if isinstance(value, Collection):
        return [to_json(element) for element in value]
    raise TypeError(f"a {type(value).__name__} cannot be compared with a value of the net")
