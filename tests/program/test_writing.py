"""A write that fails or is cut short leaves the old file, and no other."""

import json
import os
import resource
import signal
import time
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


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link.json"])
def test_standard_output_is_appended_to_and_holds_only_the_file(tinct, name):
    (tinct.folder / "link.json").symlink_to("/dev/stdout")
    log = tinct.folder / "log"
    log.write_text("old\n")
    with log.open("a") as stream:
        result = tinct("generate", CELL, "-o", name, stdout=stream)
    old, suite = log.read_text().split("\n", 1)
    assert old == "old"
    assert Path(json.loads(suite)["net"]).samefile(tinct.folder / CELL)
    assert "(100%)" in result.stderr


@pytest.mark.parametrize("words", [
    ["generate", CELL, "--json"],
    ["deadlocks", CELL],
    ["export", CELL, "--format", "json"],
    ["export", "trace.json", "--format", "itf"],
    ["compare", CELL, "--json"],
])
def test_a_pipe_gets_nothing_but_the_file(tinct, words):
    tinct("deadlocks", CELL, "-o", "trace.json")
    result = tinct(*words, "-o", "/dev/stdout")
    assert json.loads(result.stdout)
    assert "/dev/stdout" in result.stderr


def test_another_descriptor_leaves_the_summary_where_it_is(tinct):
    log = tinct.folder / "log"
    log.write_text("old\n")
    with log.open("a") as stream:
        number = stream.fileno()
        assert "(100%)" in tinct("generate", CELL, "-o", "/dev/stderr", stderr=stream).stdout
        assert "(100%)" in tinct("generate", CELL, "-o", f"/dev/fd/{number}",
                                 pass_fds=[number]).stdout
    assert log.read_text().startswith("old\n{")
    assert log.read_text().count("tinct-suite") == 2
    assert "Bad file descriptor" in tinct("generate", CELL, "-o", "/dev/fd/77").stderr


def test_standard_output_is_not_appended_to_the_net(tinct):
    net = tinct.folder / "net.tinct"
    net.write_text("place P;")
    with net.open("a") as stream:
        assert tinct("generate", net, "-o", "/dev/stdout", stdout=stream).returncode == 2
    assert net.read_text() == "place P;"


def test_an_adapter_on_the_path_is_not_written_over(tinct):
    adapter = tinct.folder / "bin/adapter"
    adapter.parent.mkdir()
    adapter.touch(0o755)
    tinct("deadlocks", CELL, "-o", "trace.json")
    result = tinct("run", "trace.json", "--junit", adapter, "--", "adapter",
                   env={"PATH": str(adapter.parent)})
    assert "would overwrite the adapter" in result.stderr


def test_an_interrupted_run_keeps_the_complete_results(tinct):
    (tinct.folder / "net.tinct").write_text("place P = 1; transition T in P;")
    tinct("generate", "net.tinct", "-o", "suite.json")
    words = ["run", "suite.json", "--junit", "results.xml", "--", "sh", "-c"]
    assert tinct(*words, """while read -r _; do echo '{"observed":{}}'; done""").returncode == 0
    complete = (tinct.folder / "results.xml").read_text()
    process = tinct.start(*words, "touch started; sleep 60")
    while not (tinct.folder / "started").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert "Wrote results.partial.xml" in process.communicate()[0]
    assert process.returncode == 3
    assert (tinct.folder / "results.xml").read_text() == complete
    assert "<skipped" in (tinct.folder / "results.partial.xml").read_text()
