#!/usr/bin/env python3
"""Records what every command prints and writes, so that two builds can be compared.

  record_outputs.py old/build before && record_outputs.py build after && diff -r before after

It runs on the bundled nets, and on a sample of the corpus if that lies beside the project. Times
are left out. No command meets a limit on time or memory, so two records of one build are equal.
"""

import argparse
import csv
import os
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT.parent / "shared/corpus"
TIMES = re.compile(r'("seconds": |"steps_per_second": | time="| timestamp="| in )[-+:\d.,eTZ]+'
                   r'(?= s\b|[",\n])|[\d,]+ steps a second')

ON_ANY_NET = """
check NET
explore NET LIMIT
explore NET LIMIT --count
deadlocks NET LIMIT -o deadlock.json -o deadlock.mmd
deadlocks NET LIMIT --first
deadlocks NET --search guided --max-states 3000
deadlocks NET --search random --max-states 3000
verify NET LIMIT --query 'A[] not deadlock' --query 'A[] E<> final' -o evidence.json
simulate NET --seed 3 --max-steps 40 -o walk.json
simulate NET --runs 50 --max-steps 60
simulate NET --replay walk.json
generate NET LIMIT -o pairs.json
generate NET LIMIT --strategy minimal --cover arcs,deadlocks -o minimal.json
generate NET LIMIT --strategy random --cover states --max-steps 2000 -o random.json
generate NET LIMIT --cover events,transitions --max-length 20 --max-tests 5 -o short.json
generate NET LIMIT --cover transitions --open-ended -o few.json
generate NET LIMIT --since few.json --cover events -o more.json
coverage NET pairs.json LIMIT
coverage NET minimal.json LIMIT
coverage NET few.json LIMIT --cover pairs,events,states
export few.json -o steps.md
export few.json --format itf -o traces
export few.json --format pytest -o pytest --negative --max-refusals 2
export NET --max-states 200 -o graph.json
export NET --max-states 200 -o graph.dot
convert NET -o converted.tinct
"""

ON_BUNDLED_NETS = """
verify NET
mutate NET few.json --max-states 30000 --show 1000
report NET --max-states 3000 -o report.html
convert NET -o converted.cpn
convert NET -o drawing.svg
compare NET --max-states 30000
waits NET -o wait.json
play NET
play NET --runs 500
"""

ON_THE_TROLLEYS = """
generate NET --incremental -o suite.json
generate NET --incremental --max-steps 300 -o budget.json
generate NET --since suite.json --set Threshold=18 -o updated.json
generate NET --variant CPN1 --max-states 300 -o partial.json
coverage NET suite.json
compare NET --strategy minimal --incremental
report NET --suite budget.json --variant CPN1 -o given.html
mutate NET budget.json --negative --show 1000
export budget.json --format googletest -o googletest
run suite.json --junit junit.xml -- ADAPTER
run suite.json --variant CPN0 --negative --max-failures 1 -- ADAPTER --fault ignores-trolley-ahead
run suite.json --variant CPN3 --max-failures 3 -o failed.json -- ADAPTER --fault split-keeps-tail
run suite.json --variant CPN2 --max-failures 3 -- ADAPTER --fault charge-forgets-turn
run suite.json --variant CPN0 --system 'ChangeLane, MoveForward, Park' -- ADAPTER --self-driving 1
run suite.json --variant CPN0 --steps 'AssignMission 1; not Park 1' -- ADAPTER
run partial.json --max-states 500 --negative -- ADAPTER --fault charges-short
"""


def run(words: list[str], build: Path, folder: Path) -> str:
    result = subprocess.run([build / "tinct", *words], cwd=folder, capture_output=True,
                            stdin=subprocess.DEVNULL, text=True, errors="replace")
    return f"$ {shlex.join(words)}\n{result.stdout}{result.stderr}status {result.returncode}\n\n"


def record(net: Path, commands: str, build: Path, output: Path) -> None:
    folder = output / net.name
    folder.mkdir(parents=True)
    (folder / "adapter").symlink_to(build / "fleet_adapter")
    meanings = {"NET": [str(net)], "ADAPTER": ["./adapter"], "LIMIT": ["--max-states", "3000"]}
    log = ""
    for line in filter(None, commands.splitlines()):
        words = [part for word in shlex.split(line) for part in meanings.get(word, [word])]
        log += run(words, build, folder) + run([words[0], "--json", *words[1:]], build, folder)
    (folder / "adapter").unlink()
    (folder / "log").write_text(log)
    for file in [folder / "log", *folder.glob("*.xml")]:
        file.write_text(TIMES.sub(r"\1", file.read_text()).replace(f"{build}/", ""))


def corpus_sample(every: int) -> list[Path]:
    if not CORPUS.is_dir():
        return []
    with open(CORPUS / "manifest.tsv") as manifest:
        files = {row["file"] for row in csv.DictReader(manifest, delimiter="\t")}
    return [CORPUS / file for file in sorted(files)[::every]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="the folder with tinct and fleet_adapter")
    parser.add_argument("output", type=Path, help="a folder, which is replaced")
    parser.add_argument("--every", type=int, default=8, help="take every n-th net of the corpus")
    arguments = parser.parse_args()
    if (arguments.output / "trolleys.tinct/log").exists():
        shutil.rmtree(arguments.output)

    bundled = ON_ANY_NET + ON_BUNDLED_NETS
    work = [(net, bundled + (ON_THE_TROLLEYS if net.stem == "trolleys" else ""))
            for net in sorted((ROOT / "nets").glob("*.tinct"), reverse=True)]
    work += [(net, ON_ANY_NET) for net in corpus_sample(arguments.every)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for job in [pool.submit(record, net, commands, arguments.build.resolve(), arguments.output)
                    for net, commands in work]:
            job.result()


if __name__ == "__main__":
    main()
