#!/usr/bin/env python3
"""Measures on-line runs, and prints their figures for docs/reference/measurements.md."""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TROLLEYS = str(ROOT / "nets/trolleys.tinct")
REDIS = ROOT / "docs/examples/redis"
REDIS_ADAPTER = ["--", "/usr/bin/python3", str(REDIS / "adapter.py")]
OWN_EVENTS = "ChangeLane, MoveForward, Park, Charge, JoinPlatoon, LeavePlatoon"


def tinct(build: Path, command: str, *words: str) -> Any:
    return json.loads(subprocess.run([build / "tinct", command, "--json", *words],
                                     capture_output=True, text=True).stdout)


def requests_to_failure(report: Any) -> int:
    return int(report["requests"] - report["shrinking_requests"])


def print_failures(title: str, reports: list[Any]) -> None:
    failed = [report for report in reports if report["failed"] > 0]
    requests = sorted(map(requests_to_failure, failed))
    steps = sorted(len(report["causes"][0]["steps"]) for report in failed)
    print(f"{title}: {len(failed)} of {len(reports)} fail, after a median of "
          f"{statistics.median(requests):g} requests and at most {requests[-1]}; "
          f"shrunk to {steps[0]} to {steps[-1]} steps", flush=True)


def measure_controller(build: Path) -> None:
    adapter = str(build / "fleet_adapter")
    faults = subprocess.check_output([adapter, "--faults"], text=True).split()
    print_failures("faults of the controller", [
        tinct(build, "run", TROLLEYS, "--", adapter, "--fault", fault) for fault in faults])


def measure_redis(build: Path, seeds: int) -> None:
    long = tinct(build, "run", str(REDIS / "streams.tinct"), "--max-requests", "20000",
                 *REDIS_ADAPTER)
    print(f"Redis: {long['passed']} of {long['tests']} tests pass, with {long['requests']} "
          f"requests and {long['parts'][0]['refused_steps']} refusals", flush=True)
    reports = [tinct(build, "run", str(REDIS / "lag.tinct"), "--seed", str(seed), *REDIS_ADAPTER)
               for seed in range(1, seeds + 1)]
    for cause in sorted({cause["cause"] for report in reports for cause in report["causes"]}):
        print_failures(cause, [report for report in reports
                               if report["causes"] and report["causes"][0]["cause"] == cause])


def measure_self_driving(build: Path, suite: str) -> None:
    system = ["--system", OWN_EVENTS, "--", str(build / "fleet_adapter"), "--self-driving", "1"]
    for criterion in ["R3", "conditions"]:
        choice = ["--variant", "CPN3", "--cover", criterion]
        tinct(build, "generate", TROLLEYS, *choice, "-o", suite)
        fixed = tinct(build, "run", suite, *system)
        online = tinct(build, "run", TROLLEYS, *choice, "--max-steps", str(fixed["steps"]), *system)
        print(f"self-driving, {criterion}: in {fixed['steps']} steps the suite covers "
              f"{fixed['covered']} items, and an on-line run {online['covered']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    measure_controller(options.build)
    measure_redis(options.build, options.seeds)
    with tempfile.TemporaryDirectory() as folder:
        measure_self_driving(options.build, str(Path(folder, "suite.json")))


if __name__ == "__main__":
    main()
