"""A write that fails or is cut short leaves the old file, and no other."""

import os
import resource
import signal
from pathlib import Path

import pytest

CELL = "nets/manufacturing.tinct"
WRITERS = {
    "suite.json": ["generate", CELL],
    "steps.csv": ["generate", CELL],
    "trace.svg": ["deadlocks", CELL],
    "net.cpn": ["convert", CELL],
    "states.dot": ["export", CELL],
    "levels.md": ["compare", CELL],
    "report.html": ["report", Path(__file__).parents[1] / "fuzz/seeds/small.pnml"],
}


def files_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != "nets"}


@pytest.mark.parametrize("name", WRITERS)
def test_running_out_of_room_keeps_the_old_file(tinct, name):
    (tinct.folder / name).write_text("old")
    # Graphviz talks through files too, and the report is far larger than those.
    room = 8000 if name == "report.html" else 500
    words = [*WRITERS[name], "-o", name]
    result = tinct(*words, limits=[(resource.RLIMIT_FSIZE, room)])
    assert result.returncode == 2
    assert f"{name}: error: cannot write the file: File too large" in result.stderr
    assert files_in(tinct.folder) == {name: "old"}


def test_a_full_device_is_an_error(tinct):
    (tinct.folder / "suite.json").symlink_to("/dev/full")
    result = tinct("generate", CELL, "-o", "suite.json")
    assert result.returncode == 2
    assert "No space left on device" in result.stderr
    with open("/dev/full", "w") as full:
        result = tinct("explore", CELL, stdout=full)
    assert result.returncode == 2
    assert "cannot write to standard output" in result.stderr


def test_a_closed_pipe_leaves_the_file_whole(tinct):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    result = tinct("generate", CELL, "-o", "suite.json", stdout=writing_end)
    os.close(writing_end)
    assert result.returncode == -signal.SIGPIPE
    assert "(100%)" in tinct("coverage", CELL, "suite.json").stdout


def is_writing_into(folder, process):
    for link in Path(f"/proc/{process.pid}/fd").iterdir():
        try:
            if link.readlink().parent == folder and link.stat().st_size > 0:
                return True
        except FileNotFoundError:
            continue
    return False


def has_nameless_files(folder):
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        return False
    return True


def test_a_kill_while_writing_keeps_the_old_file(tinct):
    (tinct.folder / "states.dot").write_text("old")
    process = tinct.start("export", "nets/trolleys.tinct", "-o", "states.dot")
    while not is_writing_into(tinct.folder, process):
        assert process.poll() is None
    process.kill()
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    files = files_in(tinct.folder)
    assert files.pop("states.dot") == "old"
    assert not files or not has_nameless_files(tinct.folder)


def test_a_replaced_file_keeps_its_permissions_and_its_link(tinct):
    target = tinct.folder / "target.json"
    target.write_text("old")
    target.chmod(0o640)
    (tinct.folder / "link.json").symlink_to(target)
    assert tinct("generate", CELL, "-o", "link.json").returncode == 0
    assert "tinct-suite" in target.read_text()
    assert target.stat().st_mode & 0o777 == 0o640


def test_a_link_to_no_file_is_kept(tinct):
    (tinct.folder / "link.json").symlink_to("new.json")
    (tinct.folder / "loop.json").symlink_to("loop.json")
    assert tinct("generate", CELL, "-o", "link.json").returncode == 0
    assert "tinct-suite" in (tinct.folder / "new.json").read_text()
    assert "symbolic links" in tinct("generate", CELL, "-o", "loop.json").stderr
    assert (tinct.folder / "loop.json").is_symlink()
