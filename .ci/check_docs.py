#!/usr/bin/env python3
"""Runs the commands that the manual and --help print, and follows the manual's links.

  sh       each line must succeed, or end with the status that its comment names
  console  each command must print exactly what follows it
  (plain)  each line must be among what the last sh block printed

A block after "Save this as `FILE`" is written to that file, and one after "Add" is appended.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"((?:[^\n]+\n)+)\n```(\w*)\n(.*?)```\n", re.DOTALL)
# Other stages run these, or they take many minutes, or they change the machine.
LEFT_OUT = ("tools/scripts/", "tools/benchmark/", "RC_PARAMS=", "sudo ", "mpirun ", "sbatch ")


class Workplace:
    """A folder that looks like the checkout."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in ["build", "docs", "nets", "tools"]:
            (folder / name).symlink_to(ROOT / name)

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
        if named := re.search(r"Save this as `(.+?)`", paragraph):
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


def main() -> None:
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    faults = []
    for page in pages:
        with tempfile.TemporaryDirectory() as folder:
            found = [*broken_links(page), *Page(Workplace(Path(folder))).faults(page.read_text())]
            faults += [f"{page.name}: {fault}" for fault in found]
    with tempfile.TemporaryDirectory() as folder:
        faults += [f"--help: {fault}" for fault in help_faults(Workplace(Path(folder)))]
    print(*faults, f"{len(pages)} pages and --help: {len(faults)} faults", sep="\n")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
