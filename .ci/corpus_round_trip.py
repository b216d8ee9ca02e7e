#!/usr/bin/env python3
"""Converts each net of a corpus manifest, and checks that its figures stay the same.

Then generates an all-pairs suite for it, and has `coverage` confirm 100%.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

FIGURES = ("states", "arcs", "state_pairs", "events", "components", "dead_markings", "complete")


class Failure(Exception):
    pass


def tinct(program: str, *arguments: str) -> dict[str, Any]:
    result = subprocess.run([program, *arguments, "--json"], capture_output=True, text=True)
    if result.returncode != 0:
        raise Failure(f"{arguments[0]} exits with {result.returncode}: {result.stderr[-400:]}")
    report: dict[str, Any] = json.loads(result.stdout)
    return report


def figures(program: str, *arguments: str) -> list[int]:
    report = tinct(program, "explore", *arguments)
    return [report[key] for key in FIGURES]


def check(program: str, net: list[str], has_figures: bool, folder: Path) -> None:
    expected = figures(program, *net) if has_figures else None
    for extension in ("tinct", "cpn"):
        converted = str(folder / f"converted.{extension}")
        tinct(program, "convert", *net, "-o", converted)
        if expected and (found := figures(program, converted)) != expected:
            raise Failure(f"as .{extension} it gives {found}, and not {expected}")
    if has_figures:
        suite = str(folder / "suite.json")
        tinct(program, "generate", *net, "-o", suite)
        if not tinct(program, "coverage", net[0], suite)["complete"]:
            raise Failure("its suite is not complete")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tinct")
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--largest", type=int, default=500_000, help="in states")
    options = parser.parse_args()
    with open(options.manifest, encoding="utf-8") as manifest:
        rows = [row for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
                if row["expect"] != "survives" and int(row["states"] or 0) <= options.largest]
    failed = 0
    for row in rows:
        net = [str(options.manifest.parent / row["file"])]
        net += [f"--set={setting}" for setting in row["set"].split(";") if setting]
        started = time.monotonic()
        try:
            with tempfile.TemporaryDirectory() as folder:
                check(options.tinct, net, row["expect"] == "counts", Path(folder))
        except Failure as failure:
            failed += 1
            print(f"FAIL {row['file']} {row['set']}: {failure}", flush=True)
        if (seconds := time.monotonic() - started) > 10:
            print(f"slow {row['file']} {row['set']}: {seconds:.0f} s", flush=True)
    print(f"round trips: {len(rows) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
