#!/usr/bin/env python3
"""Measures what suites catch, and prints the table in docs/reference/measurements.md."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TROLLEYS = str(ROOT / "nets/trolleys.tinct")
PLANTS = {"fleet3": "3 trolleys", "fleet12": "12 trolleys", "lifts": "lifts"}
LAB_REQUESTS = (1000, 5000)


@dataclass
class Method:
    name: str
    generation: list[str]
    # Refusals for each marking, which the runner adds.
    refusals: int = 0
    is_seeded: bool = False
    # The options for a suite that has no budget, if there is such a suite.
    whole: list[str] | None = field(default_factory=lambda: ["--strategy", "minimal"])

    def negative(self) -> list[str]:
        return ["--negative", "--max-refusals", str(self.refusals)] if self.refusals else []

    def budget(self, requests: int, seed: int) -> list[str]:
        seeded = ["--seed", str(seed)] if self.is_seeded else []
        return ["--max-steps", str(requests // (1 + self.refusals)), *seeded]


METHODS = [
    Method("transitions", ["--cover", "transitions"]),
    Method("events", ["--cover", "events"]),
    Method("events, `--negative`", ["--cover", "events"], refusals=2),
    Method("pairs", ["--cover", "pairs"]),
    Method("incremental pairs", ["--incremental"]),
    Method("incremental pairs, `--negative`", ["--incremental"], refusals=2),
    Method("random walks", ["--cover", "events", "--strategy", "random"], is_seeded=True,
           whole=None),
    Method("`conditions`", ["--cover", "conditions"], is_seeded=True, whole=[]),
    Method("incremental `conditions`", ["--incremental", "--cover", "conditions"], is_seeded=True,
           whole=[]),
]


@dataclass
class Experiment:
    build: Path
    lab: Path
    seeds: int
    suite: Path

    def tinct(self, command: str, *words: str) -> Any:
        done = subprocess.run([self.build / "tinct", command, "--json", *words],
                              capture_output=True, text=True)
        if done.returncode not in (0, 1, 3):
            sys.exit(done.stderr)
        return json.loads(done.stdout)

    def generate(self, net: list[str], *options: str) -> None:
        self.suite.unlink(missing_ok=True)
        self.tinct("generate", *net, "-o", str(self.suite), *options)

    def run(self, fault: str, options: list[str]) -> Any:
        return self.tinct("run", str(self.suite), "--max-failures", "1", "--shrink", "0", *options,
                          "--", str(self.build / "fleet_adapter"), "--fault", fault)

    def steps_passed(self, options: list[str]) -> int:
        correct = self.run("none", options)
        if correct["passed"] != correct["tests"]:
            sys.exit("the correct controller does not pass")
        return int(correct["steps"])

    def faults_caught(self, options: list[str]) -> int:
        faults = subprocess.check_output([self.build / "fleet_adapter", "--faults"], text=True)
        return sum(self.run(fault, options)["failed"] > 0 for fault in faults.split())

    def mutation_score(self, options: list[str]) -> float:
        return float(self.tinct("mutate", TROLLEYS, str(self.suite), *options)["score"])

    def lab_scores(self, *words: str) -> list[float]:
        """The percentage of all faults that is caught within each number of requests."""
        output = subprocess.check_output(
            [sys.executable, str(self.lab / "tools/fault-lab"), words[0], "--most", "5000",
             *words[1:]], text=True)
        rows = [[float(cell.rstrip("%")) for cell in line.split()]
                for line in output.splitlines()[1:]]
        return [[row for row in rows if row[0] <= requests][-1][-1] for requests in LAB_REQUESTS]

    def catalogue(self, plant: str) -> Path:
        return self.lab / "lab" / f"{plant}.json"

    def net_of(self, plant: str) -> list[str]:
        content = json.loads(self.catalogue(plant).read_text())
        site = content["parameters"]
        if "Fleet" not in site:
            return [str(self.catalogue(plant).with_suffix(".tinct"))]
        fleet = ", ".join(f"{{id = {number}, start = ({at}, {lane}), target = {target}}}"
                          for number, (at, lane, target) in enumerate(site["Fleet"], 1))
        obstacles = ", ".join(f"({at}, {lane})" for at, lane in site["Obstacles"])
        return [TROLLEYS, "--set", f"Segments={site['Segments']}",
                "--set", f"Trolleys={site['Trolleys']}", "--set", f"Obstacles=[{obstacles}]",
                "--set", f"fleet=[{fleet}]"]

    def medians(self, is_seeded: bool, measure: Callable[[int], list[float]]) -> list[float]:
        samples = [measure(seed) for seed in range(1, (self.seeds if is_seeded else 1) + 1)]
        print(samples, file=sys.stderr)
        return [statistics.median(values) for values in zip(*samples)]


def whole_suite_cells(experiment: Experiment, method: Method) -> list[str]:
    if method.whole is None:
        return ["", "", ""]
    experiment.generate([TROLLEYS], *method.generation, *method.whole)
    options = ["--negative"] if method.refusals else []
    return [f"{experiment.steps_passed(options):,}", str(experiment.faults_caught(options)),
            f"{experiment.mutation_score(options):.1f}"]


def budget_cells(experiment: Experiment, method: Method) -> list[str]:
    def measure(seed: int) -> list[float]:
        experiment.generate([TROLLEYS], *method.generation, *method.budget(500, seed))
        experiment.steps_passed(method.negative())
        faults = experiment.faults_caught(method.negative())
        experiment.generate([TROLLEYS], *method.generation, *method.budget(2000, seed))
        return [faults, experiment.mutation_score(method.negative())]

    faults, score = experiment.medians(method.is_seeded, measure)
    return [f"{faults:g}", f"{score:.1f}"]


def lab_cell(experiment: Experiment, method: Method, plant: str) -> str:
    def measure(seed: int) -> list[float]:
        search = [] if method.is_seeded else ["--max-states", "200000"]
        experiment.generate(experiment.net_of(plant), *method.generation, *search,
                            *method.budget(max(LAB_REQUESTS), seed))
        return experiment.lab_scores("score", str(experiment.catalogue(plant)), "--",
                                     str(experiment.build / "tinct"), "run", str(experiment.suite),
                                     *method.negative())

    # The lab's controllers have no levels.
    if "--incremental" in method.generation:
        return ""
    return percentages(experiment.medians(method.is_seeded, measure))


def random_tester_cell(experiment: Experiment, plant: str) -> str:
    catalogue = str(experiment.catalogue(plant))
    return percentages(experiment.medians(
        True, lambda seed: experiment.lab_scores("random", "--seed", str(seed), catalogue)))


def percentages(values: list[float]) -> str:
    return ", ".join(f"{value:.1f}" for value in values)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--lab", type=Path, default=ROOT.parent / "shared",
                        help="the folder of the fault lab; without it those columns are left out")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", help="just the rows with this in their names")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        experiment = Experiment(options.build, options.lab, options.seeds, Path(folder, "s.json"))
        plants = [plant for plant in PLANTS if experiment.catalogue(plant).exists()]
        print_row("suite", "whole: steps", "faults", "mutants", "faults in 500",
                  "mutants in 2,000", *(PLANTS[plant] for plant in plants))
        for method in METHODS:
            if (options.only or "") in method.name:
                print_row(method.name, *whole_suite_cells(experiment, method),
                          *budget_cells(experiment, method),
                          *(lab_cell(experiment, method, plant) for plant in plants))
        if plants and (options.only or "") in "random tester":
            print_row("random tester", *[""] * 5,
                      *(random_tester_cell(experiment, plant) for plant in plants))


if __name__ == "__main__":
    main()
