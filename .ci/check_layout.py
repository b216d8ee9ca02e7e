#!/usr/bin/env python3
"""Checks that no source lies loose at the top of a layer, and that includes form no circle."""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LAYERS = ["cpn", "statespace", "testgen", "tools"]

Include = tuple[Path, Path]


def sources() -> list[Path]:
    return sorted(file.relative_to(ROOT) for layer in LAYERS
                  for file in (ROOT / layer).rglob("*.[ch]pp"))


def includes() -> Iterator[Include]:
    for source in sources():
        for header in re.findall(r'^#include "(.+)"', (ROOT / source).read_text(), re.MULTILINE):
            yield source, Path(header)


def circle_at(depth: int, all_includes: list[Include]) -> Iterator[str]:
    """Each folder at this depth counts as one with the folders in it."""
    examples: dict[str, dict[str, Include]] = defaultdict(dict)
    for source, header in all_includes:
        user, used = ("/".join(file.parent.parts[:depth]) for file in (source, header))
        if user != used:
            examples[user][used] = source, header
    try:
        graphlib.TopologicalSorter(examples).prepare()
    except graphlib.CycleError as error:
        folders = error.args[1]
        links = [examples[user][used] for used, user in zip(folders, folders[1:])]
        yield "these folders include each other:" + "".join(
            f"\n  {source} includes {header}" for source, header in reversed(links))


def main() -> None:
    faults = [f"{source} lies loose at the top of its layer"
              for source in sources() if len(source.parts) == 2]
    all_includes = list(includes())
    for depth in range(1, max(len(source.parts) for source in sources())):
        faults += circle_at(depth, all_includes)
    if faults:
        sys.exit("\n".join(dict.fromkeys(faults)))


if __name__ == "__main__":
    main()
