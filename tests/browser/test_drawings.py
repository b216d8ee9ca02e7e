"""Zoom and pan, the agents' own diagram, and sequence diagrams."""

from nets import SUPPLY_CHAIN
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

SHOWN = ".page:not([hidden])"


def label_pixels(page):
    size = "element.getAttribute('font-size') * element.getScreenCTM().a"
    return min(page.each(f"{SHOWN} .node text", size))


def open_first_trace(report):
    page = report(*SUPPLY_CHAIN)
    page.click("[data-collection]")
    page.press(Keys.HOME)
    return page


def test_a_large_net_is_legible_and_follows_the_step(report):
    page = open_first_trace(report)
    page.choose("#view", "the net")
    assert label_pixels(page) > 9
    assert page.box(f"{SHOWN} svg")["width"] > 3 * page.box("#pages")["width"]
    for _ in range(8):
        page.press(Keys.ARROW_RIGHT)
        assert page.lies_in(".node.current", "#pages")


def test_a_drawing_is_zoomed_dragged_and_fitted(report):
    page = open_first_trace(report)
    usual = label_pixels(page)
    page.click("#zoom-in")
    assert label_pixels(page) > 1.2 * usual
    left = page.box(f"{SHOWN} svg")["left"]
    ActionChains(page.browser, duration=0).drag_and_drop_by_offset(
        page.one("#pages"), -120, 0).perform()
    assert abs(page.box(f"{SHOWN} svg")["left"] - (left - 120)) < 2
    page.click("#fit")
    assert page.lies_in(f"{SHOWN} svg", "#pages")


def test_agents_are_played_on_their_diagram_and_in_their_words(report):
    page = open_first_trace(report)
    assert page.texts("#view option:checked") == ["the agents"]
    assert label_pixels(page) > 9
    page.press(Keys.ARROW_RIGHT)
    assert page.status().endswith(": Customer 0 sends Proposal(0) to Logistics 0")
    assert page.rows("#change")[:2] == [
        ["Customer 0", "Start → Proposed"], ["Logistics 0", "Start → ProposalReceived"]]
    assert page.each(".edge.current", "element.id") == ["a0-e0", "a1-e0"]
    assert page.texts(".node.occupied text").count("ProposalReceived") == 1
    assert ["Customer 1", "Start"] in page.rows("#marking")
    assert page.texts("#steps li")[3] == "Customer 1 sends Order(1, Both) to Logistics 1"
    page.press(Keys.END)
    assert page.lies_in(".edge.current[id^=a2] text", "#pages")


def test_a_sequence_diagram_is_whole_down_to_its_verdict(report):
    page = report(*SUPPLY_CHAIN)
    page.click("#deadlocks details details summary")
    assert page.box("svg.sequence")["height"] > 720
    assert page.lies_in("svg.sequence", ".figure")
    assert page.texts("svg.sequence text:last-of-type")[0] == "deadlock"
    assert page.lies_in("svg.sequence .outcome", ".figure")
