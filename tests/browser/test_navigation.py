"""Find, the browser's history, and the themes."""

from nets import CELL, LEVELS
from selenium.webdriver.common.keys import Keys


def find(page, text):
    page.one("#search").clear()
    page.one("#search").send_keys(text)


def test_the_keys_work_after_find(report):
    page = report(*CELL)
    page.go_to_player()
    page.press("/")
    page.press("ADVANCE (3,9", Keys.ENTER)
    found = page.status()
    assert found.endswith(": Advance (3,9)")
    page.press(Keys.ARROW_RIGHT)
    assert page.status() != found
    page.press(Keys.ARROW_LEFT)
    assert page.status() == found


def test_find_counts_the_tests_of_every_suite(report, tinct, tmp_path):
    net = tmp_path / "net.tinct"
    net.write_text(LEVELS[0])
    summary = tinct("generate", net, "--incremental")
    tests = int(next(line for line in summary.splitlines() if "total" in line).split()[3])
    page = report(*LEVELS)
    page.go_to_player()
    find(page, "rest")
    assert page.texts("#matches") == [f"{tests} tests"]
    suites = set()
    for _ in range(tests):
        page.press(Keys.ENTER)
        assert page.status().endswith(": Rest")
        suites.update(page.texts("#collection option:checked"))
    assert suites == {"Slow for pairs", "Fast for new-labels"}
    assert page.texts("#matches") == [f"1 of {tests} tests"]
    find(page, "nowhere")
    assert page.texts("#matches") == ["No test"]


def test_reload_and_back_keep_the_place(report):
    page = report(*CELL)
    page.go_to_player()
    page.press("n", "n", Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    in_suite = page.status()
    page.click("nav a[href='#deadlocks']")
    page.click("#deadlocks > details:nth-of-type(2) > summary")
    button = "#deadlocks > details:nth-of-type(2) [data-collection]"
    page.each(button, "element.scrollIntoView({block: 'center'})")
    page.click(button)
    page.press(Keys.END, Keys.ARROW_LEFT)
    in_trace = page.status()
    step = in_trace.split()[3]
    page.wait_until(lambda: f"step={step}&" in page.browser.current_url)

    page.browser.refresh()
    assert page.status() == in_trace
    page.wait_until(lambda: page.is_in_window("#player"))
    page.browser.back()
    page.wait_until(lambda: page.status() == in_suite)
    page.wait_until(lambda: page.is_in_window(button))
    page.browser.forward()
    page.wait_until(lambda: page.status() == in_trace)


def test_an_address_names_a_step(report):
    page = report(*CELL, fragment="#net?show=2&test=1&step=1")
    assert page.status() == "Finding 1, step 1 of 10: Start (1,CFP1)"
    assert page.is_in_window("#player")
    page = report(*CELL, fragment="#net?show=99&test=x&page=-4")
    assert page.status().endswith("the initial marking")


def brightness(page, selector, name):
    colour = page.style(selector, name)[0]
    return sum(map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))) / 3


def is_dark(page):
    """Fails unless the drawings have the same theme as the page."""
    is_dark_ground = {brightness(page, selector, name) < 100 for selector, name in [
        ("section", "backgroundColor"), ("#pages ellipse", "fill"), (".sequence .step", "fill")]}
    is_light_text = {brightness(page, selector, name) > 150 for selector, name in [
        ("body", "color"), ("#pages .node text", "fill"), (".sequence text", "fill")]}
    (answer,) = is_dark_ground | is_light_text
    return answer


def test_the_theme_is_the_systems_until_it_is_chosen(report):
    page = report(*CELL)
    assert not is_dark(page)
    try:
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": "dark"}]})
        assert is_dark(page)
        page.click("#theme")
        assert not is_dark(page)
        page.browser.refresh()
        assert not is_dark(page)
    finally:
        page.browser.execute_script("localStorage.clear()")
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
