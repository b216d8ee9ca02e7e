#!/usr/bin/env python3
"""Measures what suites for the trolleys catch, and prints the table of docs/effectiveness.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NET = str(ROOT / "nets/trolleys.tinct")

SUITES = {
    "transitions": ["--variant", "CPN3", "--cover", "transitions"],
    "events": ["--variant", "CPN3", "--cover", "events"],
    "incremental": ["--incremental"],
    "all pairs": ["--variant", "CPN3", "--cover", "pairs"],
}


@dataclass
class Result:
    tests: int
    steps: int
    missed_faults: list[str]
    killed: int
    counted: int


@dataclass
class Experiment:
    build: Path
    suite: str

    def tinct(self, command: str, *words: str) -> Any:
        done = subprocess.run([self.build / "tinct", command, "--json", *words],
                              capture_output=True, text=True)
        if done.returncode > 1:
            sys.exit(done.stderr)
        return json.loads(done.stdout)

    def faults(self) -> list[str]:
        adapter = self.build / "fleet_adapter"
        return subprocess.check_output([adapter, "--faults"], text=True).split()

    def run(self, fault: str, options: list[str]) -> Any:
        return self.tinct("run", self.suite, "--max-failures", "1", "--shrink", "0", "--jobs", "2",
                          *options, "--", str(self.build / "fleet_adapter"), "--fault", fault)

    def measure(self, options: list[str]) -> Result:
        correct = self.run("none", options)
        if correct["passed"] != correct["tests"]:
            sys.exit("the correct controller does not pass")
        missed = [fault for fault in self.faults() if self.run(fault, options)["failed"] == 0]
        score = self.tinct("mutate", NET, self.suite, *options)
        return Result(correct["tests"], correct["steps"], missed, score["killed"], score["counted"])

    def generate(self, *options: str) -> None:
        self.tinct("generate", NET, "-o", self.suite, *options)

    def print_row(self, name: str, results: list[Result]) -> None:
        faults = len(self.faults())
        cells = [spread([f"{one.tests:,}" for one in sorted(results, key=lambda r: r.tests)]),
                 spread([f"{one.steps:,}" for one in sorted(results, key=lambda r: r.steps)]),
                 spread([str(count) for count in
                         sorted(faults - len(one.missed_faults) for one in results)]),
                 spread([f"{score:.1%}" for score in
                         sorted(one.killed / one.counted for one in results)])]
        print("|", " | ".join([name, *cells]), "|", flush=True)
        for one in results:
            print(f"{name}: kills {one.killed} of {one.counted}, misses {one.missed_faults}",
                  file=sys.stderr)


def spread(ascending: list[str]) -> str:
    least, most = ascending[0], ascending[-1]
    return least if least == most else f"{least} to {most}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--seeds", type=int, default=3, help="for the random walks")
    options = parser.parse_args()
    print("| suite | tests | steps | faults caught | mutation score |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        experiment = Experiment(options.build, f"{folder}/suite.json")
        for name, generation in SUITES.items():
            experiment.generate("--strategy", "minimal", *generation)
            planned = experiment.measure([])
            experiment.print_row(name, [planned])
            if name != "all pairs":
                experiment.print_row(f"{name}, `--negative`", [experiment.measure(["--negative"])])
            walks = []
            for seed in range(1, options.seeds + 1):
                experiment.generate("--variant", "CPN3", "--cover", "arcs", "--strategy", "random",
                                    "--seed", str(seed), "--max-steps", str(planned.steps))
                walks.append(experiment.measure([]))
            experiment.print_row("random, as many steps", walks)


if __name__ == "__main__":
    main()
