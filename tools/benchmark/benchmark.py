#!/usr/bin/env python3
"""Times the tinct program on the case studies. Each figure is the median of several runs."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from os import wait4, waitstatus_to_exitcode
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TROLLEYS = str(ROOT / "nets/trolleys.tinct")


@dataclass
class Run:
    seconds: float
    peak_bytes: float
    output: str


def run(command: list[str], folder: str) -> Run:
    """Measures the whole process, from its start to its exit."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=output) as process:
            _, status, usage = wait4(process.pid, 0)
            process.returncode = waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - started
        if process.returncode != 0:
            sys.exit(f"{' '.join(command)} failed with status {process.returncode}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss * 1024, output.read())


def median_of(runs: list[Run]) -> Run:
    return Run(statistics.median(each.seconds for each in runs),
               statistics.median(each.peak_bytes for each in runs), runs[0].output)


def time_trolleys(tinct: str, runs: int, folder: str) -> None:
    four = ["--set", "Trolleys=4"]
    jobs = {
        "incremental suite": ["generate", TROLLEYS, "--incremental", "-o", "suite.json"],
        "its coverage": ["coverage", TROLLEYS, "suite.json"],
        "CPN3, all pairs": ["generate", TROLLEYS, "-o", "suite.json"],
        "four trolleys, explore": ["explore", TROLLEYS, *four],
        "four trolleys, all pairs": ["generate", TROLLEYS, *four, "-o", "suite.json"],
    }
    print(f"{'trolleys':28}{'seconds':>9}{'MB':>7}")
    for name, arguments in jobs.items():
        result = median_of([run([tinct, *arguments], folder) for _ in range(runs)])
        print(f"{name:28}{result.seconds:9.2f}{result.peak_bytes / 1e6:7.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tinct", type=Path, default=ROOT / "build/tinct")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        time_trolleys(str(options.tinct.resolve()), options.runs, folder)


if __name__ == "__main__":
    main()
