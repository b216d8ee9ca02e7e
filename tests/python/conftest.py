"""These tests need the package on the path, as in PYTHONPATH=build/python."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytest_plugins = ["pytester"]

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, beside the nets and the example."""
    (tmp_path / "nets").symlink_to(ROOT / "nets")
    shutil.copy(ROOT / "docs/examples/python/buffer.tinct", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def program_json():
    def run(*words):
        program = os.environ.get("TINCT", ROOT / "build/tinct")
        return json.loads(subprocess.run([program, *words, "--json"], capture_output=True).stdout)

    return run
