"""These tests need the program as a process of its own: to limit it, to starve it or to kill it."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    path = os.environ.get("TINCT", str(ROOT / "build/tinct"))

    def __init__(self, folder):
        self.folder = folder

    def start(self, *words, limits=(), **streams):
        def set_limits():
            for kind, most in limits:
                resource.setrlimit(kind, (most, most))

        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        return subprocess.Popen([self.path, *words], cwd=self.folder, preexec_fn=set_limits,
                                stdin=subprocess.DEVNULL, encoding="utf-8", **streams)

    def __call__(self, *words, **options):
        process = self.start(*words, **options)
        out, error = process.communicate()
        return subprocess.CompletedProcess(words, process.returncode, out, error)


@pytest.fixture
def tinct(tmp_path):
    (tmp_path / "nets").symlink_to(ROOT / "nets")
    return Program(tmp_path)
