#!/usr/bin/env python3
"""Runs the commands that the manual and --help print, and follows the manual's links.

  sh       each line must succeed, or end with the status that its comment names
  console  each command must print exactly what follows it
  (plain)  each line must be among what the last sh block printed

A block after "Save this as `FILE`" is written to that file, and one after "Add" is appended.

Given some pages, it checks just those. Otherwise it also checks --help, the index, the pages that
sources name, and the words of the grammar for editors.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from check_grammar import grammar_faults

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"((?:[^\n]+\n)+)\n```(\w*)\n(.*?)```\n", re.DOTALL)
# Other stages run these, or they take many minutes, or they change the machine.
LEFT_OUT = ("tools/scripts/", "tools/benchmark/", "RC_PARAMS=", "sudo ", "mpirun ", "sbatch ",
            "cmake --install ", "cpack ")


class Workplace:
    """A folder that looks like the checkout. What a page writes into build/ stays its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in ["docs", "nets", "tools"]:
            (folder / name).symlink_to(ROOT / name)
        (folder / "build").mkdir()
        for name in ["tinct", "fleet_adapter", "python"]:
            (folder / "build" / name).symlink_to(ROOT / "build" / name)

    def run(self, command: str) -> subprocess.CompletedProcess[str]:
        variables = {"HOME": str(self.folder), "PATH": f"{ROOT / 'build'}:{os.environ['PATH']}"}
        return subprocess.run(command, shell=True, cwd=self.folder, env=os.environ | variables,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True)


class Page:
    def __init__(self, workplace: Workplace) -> None:
        self.workplace = workplace
        self.printed: list[str] = []
        self.file = workplace.folder

    def faults(self, text: str) -> Iterator[str]:
        for paragraph, language, body in BLOCK.findall(text):
            if language == "sh":
                yield from self.run_script(body)
            elif language == "console":
                yield from self.run_session(body)
            elif not language:
                yield from (f"nothing printed '{line}'" for line in body.splitlines()
                            if line not in self.printed)
            else:
                self.save(paragraph, body)

    def run_script(self, script: str) -> Iterator[str]:
        self.printed = []
        for command in script.splitlines():
            if not command.startswith(LEFT_OUT):
                result = self.workplace.run(command)
                self.printed += result.stdout.splitlines()
                named = re.search(r"#.*status (\d)", command)
                if result.returncode != (int(named[1]) if named else 0):
                    yield f"{command}: status {result.returncode}\n{result.stderr}"

    def run_session(self, session: str) -> Iterator[str]:
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            result = self.workplace.run(command)
            if result.stdout + result.stderr != expected:
                yield f"{command}: printed\n{result.stdout}{result.stderr}"

    def save(self, paragraph: str, body: str) -> None:
        if named := re.search(r"Save\s+this\s+as\s+`(.+?)`", paragraph):
            self.file = self.workplace.folder / named[1]
            self.file.write_text(body)
        elif re.search(r"\bAdd\b", paragraph):
            self.file.write_text(self.file.read_text() + body)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"the link to {path}#{anchor} leads nowhere"


def help_faults(workplace: Workplace) -> Iterator[str]:
    """An example may use the files of those before it, and may show a finding."""
    listing = workplace.run("tinct --help").stdout.split("Subcommands:")[1]
    for command in re.findall(r"^  (\w+)", listing, re.MULTILINE):
        examples = re.findall(r"^  (tinct .*)", workplace.run(f"tinct {command} --help").stdout,
                              re.MULTILINE)
        if not examples:
            yield f"{command} has no example"
        for example in examples:
            result = workplace.run(example)
            if result.returncode not in (0, 1):
                yield f"{example}: status {result.returncode}\n{result.stderr}"


def unlisted(pages: list[Path]) -> Iterator[str]:
    index = (ROOT / "docs/README.md").read_text()
    for page in pages:
        if page.name != "README.md" and f"]({page.relative_to(ROOT / 'docs')})" not in index:
            yield f"docs/README.md does not list {page.relative_to(ROOT)}"


def stale_mentions() -> Iterator[str]:
    found = subprocess.run(["git", "grep", "-oE", r"docs/[a-z/-]+\.md"], cwd=ROOT,
                           capture_output=True, text=True)
    for source, page in (line.split(":") for line in found.stdout.splitlines()):
        if not (ROOT / page).exists():
            yield f"{source} names {page}, which does not exist"


def check_page(page: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        found = [*broken_links(page), *Page(Workplace(Path(folder))).faults(page.read_text())]
    return [f"{page.relative_to(ROOT)}: {fault}" for fault in found]


def check_help() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        return [f"--help: {fault}" for fault in help_faults(Workplace(Path(folder)))]


def main() -> None:
    chosen = [Path(argument).resolve() for argument in sys.argv[1:]]
    pages = chosen or [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    faults = [] if chosen else [*unlisted(pages), *stale_mentions(), *grammar_faults()]
    # Most commands leave a core idle for much of their time.
    with ThreadPoolExecutor(2) as pool:
        checks = [] if chosen else [pool.submit(check_help)]
        checks += [pool.submit(check_page, page) for page in pages]
        faults += [fault for check in checks for fault in check.result()]
    print(*faults, f"{len(pages)} pages: {len(faults)} faults", sep="\n")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
