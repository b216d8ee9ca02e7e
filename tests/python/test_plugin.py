import shutil
import textwrap

import pytest


@pytest.fixture
def project(pytester, root):
    shutil.copytree(root / "docs/examples/python", pytester.path, dirs_exist_ok=True)
    return pytester


def run_pytest(project, *words):
    return project.runpytest_inprocess("-p", "tinct.pytest_plugin", "--strict-markers", *words)


def run_test(project, text):
    heading = "import pytest, tinct\nfrom buffer import Buffer\nNET = tinct.load('buffer.tinct')\n"
    return run_pytest(project, project.makepyfile(test_other=heading + textwrap.dedent(text)))


def test_each_test_and_each_seed_is_an_item(project):
    run_pytest(project, "-k", "test_on_line").assert_outcomes(passed=3, deselected=2)
    run_pytest(project, "-k", "test_suite").assert_outcomes(passed=2, deselected=3)


def test_a_failure_is_shown_shrunk(project):
    source = project.path / "buffer.py"
    source.write_text(source.read_text().replace("pop(0)", "pop()"))
    result = run_pytest(project, "-k", "seed0")
    result.assert_outcomes(failed=1, deselected=4)
    result.stdout.fnmatch_lines(["*shrunk from * to 3", "*3  Get", "*replay: steps=*"])


def test_an_inconclusive_test_is_skipped(project):
    run_test(project, """
        import time

        @pytest.mark.tinct(NET.generate())
        def test_slow(tinct_test):
            tinct_test.run(lambda: time.sleep(1.2) or Buffer(2), limits=tinct.Limits(seconds=1))
        """).assert_outcomes(skipped=1)


def test_a_function_that_runs_nothing_fails(project):
    result = run_test(project, """
        @pytest.mark.tinct(NET)
        def test_idle(tinct_test):
            pass
        """)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*did not call tinct_test.run*"])


@pytest.mark.parametrize("marker", ["", "@pytest.mark.tinct('buffer.tinct')",
                                    "@pytest.mark.tinct(NET, seeds=[])"])
def test_a_marker_without_tests_is_an_error(project, marker):
    result = run_test(project, f"{marker}\ndef test_it(tinct_test): tinct_test.run(Buffer)")
    result.assert_outcomes(errors=1)
