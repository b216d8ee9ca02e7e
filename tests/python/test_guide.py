import doctest
import re
import sys
from pathlib import Path

import pytest

import tinct


@pytest.fixture
def guide(root):
    return (root / "docs/guides/python.md").read_text()


def saved_files(guide):
    return dict(re.findall(r"Save this as `(.+?)`[^`]*```\w+\n(.*?)```", guide, re.DOTALL))


def test_its_files_are_the_examples(guide, root):
    files = saved_files(guide)
    assert sorted(files) == ["buffer.py", "buffer.tinct", "test_buffer.py"]
    for name, text in files.items():
        assert text == (root / "docs/examples/python" / name).read_text()


def test_its_examples_print_what_it_shows(guide, folder, monkeypatch):
    for name, text in saved_files(guide).items():
        Path(name).write_text(text)
    monkeypatch.syspath_prepend(folder)
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", guide, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    del sys.modules["buffer"]
    assert failed == 0 < attempted


def test_it_names_the_whole_interface(guide):
    assert [name for name in tinct.__all__ if not re.search(rf"\b{name}\b", guide)] == []
