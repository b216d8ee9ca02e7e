from pathlib import Path

import pytest

import tinct
from buffer import Buffer

NET = Path(__file__).with_name("buffer.tinct")


@pytest.mark.tinct(tinct.load(NET).generate("conditions"))
def test_suite(tinct_test):
    tinct_test.run(Buffer)


@pytest.mark.tinct(tinct.load(NET, settings={"Capacity": 20}), seeds=range(3))
def test_on_line(tinct_test):
    tinct_test.run(Buffer, max_steps=500)
