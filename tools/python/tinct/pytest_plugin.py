"""Makes pytest's tests of a suite, or of on-line runs.

    @pytest.mark.tinct(suite)
    def test_cell(tinct_test):
        tinct_test.run(Cell)
"""

from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import Any

import pytest

from ._net import Net
from ._results import RunResult
from ._suite import Suite
from ._system import SystemFactory

__all__ = ["TinctTest"]


class TinctTest:
    """The value of the fixture `tinct_test`: one test of a suite, or one on-line run."""

    def __init__(self, name: str, runner: Callable[..., RunResult]) -> None:
        self.name = name
        self._runner = runner
        self._has_run = False

    def run(self, system: SystemFactory, **options: Any) -> RunResult:
        """Takes the options of `Suite.run` or `Net.run`. An inconclusive test is skipped."""
        self._has_run = True
        result = self._runner(system, **options)
        if result.verdict == "failed":
            pytest.fail(str(result), pytrace=False)
        if result.verdict == "inconclusive":
            pytest.skip(str(result))
        return result


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "tinct(suite_or_net, seeds=[1]): gives the fixture "
                            "tinct_test each test of the suite, or an on-line run for each seed")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if marker := metafunc.definition.get_closest_marker("tinct"):
        tests = _tests_of(*marker.args, **marker.kwargs)
        if not tests:
            pytest.fail("the marker 'tinct' has a suite without tests, or no seeds", pytrace=False)
        metafunc.parametrize("tinct_test", tests, ids=[test.name for test in tests], indirect=True)


@pytest.fixture
def tinct_test(request: pytest.FixtureRequest) -> TinctTest:
    """One of the tests that the marker `tinct` stands for. Call its method `run`."""
    if not hasattr(request, "param"):
        pytest.fail("tinct_test needs @pytest.mark.tinct(suite_or_net)", pytrace=False)
    return TinctTest(request.param.name, request.param._runner)


@pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    """A function that forgets to call `run` has tested nothing, and must not pass."""
    report = (yield).get_result()
    test = getattr(item, "funcargs", {}).get("tinct_test")
    if report.when == "call" and report.passed and test and not test._has_run:
        report.outcome = "failed"
        report.longrepr = "the test did not call tinct_test.run"


def _tests_of(suite_or_net: Suite | Net, seeds: Iterable[int] | None = None) -> list[TinctTest]:
    if isinstance(suite_or_net, Net):
        return [TinctTest(f"seed{seed}", partial(suite_or_net.run, seed=seed))
                for seed in ([1] if seeds is None else seeds)]
    if not isinstance(suite_or_net, Suite) or seeds is not None:
        pytest.fail("the marker 'tinct' takes a Suite, or a Net and seeds", pytrace=False)
    return [TinctTest(test.name, partial(suite_or_net.run, tests=test.name))
            for test in suite_or_net.tests]
