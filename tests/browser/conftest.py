"""One Chromium for all tests, and each report written once."""

import functools
import itertools
import os
import shutil
import subprocess

import pytest
from page import HEIGHT, ROOT, WIDTH, Page
from selenium import webdriver
from selenium.webdriver.chrome.service import Service


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-background-networking",
                 "disable-component-update", "disable-dev-shm-usage"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": WIDTH, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": False})
    yield driver
    driver.quit()


@pytest.fixture(scope="session")
def tinct():
    def run(*words, status=0):
        program = os.environ.get("TINCT", ROOT / "build/tinct")
        result = subprocess.run([program, *words], cwd=ROOT, capture_output=True, text=True,
                                timeout=120)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout

    return run


@pytest.fixture(scope="session")
def written_report(tinct, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    numbers = itertools.count()

    @functools.cache
    def write(net, *options, status):
        """The net is a file, or the text of one."""
        page = folder / f"{next(numbers)}.html"
        if not net.endswith(".tinct"):
            page.with_suffix(".tinct").write_text(net)
            net = page.with_suffix(".tinct")
        tinct("report", net, "-o", page, *options, status=status)
        return page

    return write


@pytest.fixture
def open_file(browser):
    def open_page(file, fragment=""):
        # Otherwise the same file would keep its history.
        browser.get("about:blank")
        browser.get(file.as_uri() + fragment)
        return Page(browser)

    yield open_page
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


@pytest.fixture
def report(open_file, written_report):
    def open_report(net, *options, status=0, fragment=""):
        return open_file(written_report(net, *options, status=status), fragment)

    return open_report
