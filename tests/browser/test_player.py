"""Stepping, playing, and what a step is shown to change."""

import time

from nets import CELL, MODULES, TROLLEYS
from page import ROOT
from selenium.webdriver.common.keys import Keys


def test_a_deadlock_is_played_from_the_keyboard(report):
    page = report(*CELL)
    page.tab_to("[data-collection]")
    page.press(Keys.ENTER)
    page.press(Keys.HOME)
    assert page.texts(".count text") == ["4", "11"]
    page.press(Keys.ARROW_RIGHT)
    assert page.status() == "Finding 1, step 1 of 10: Start (1,CFP1)"
    assert page.texts(".count text") == ["3", "1", "10"]
    assert len(page.all(".moving")) == 3
    page.press(Keys.END)
    assert "(3,CFP4,7,[5])" in page.texts("#marking .colour")


def test_the_button_of_a_finding_plays_it_at_the_chosen_speed(report):
    page = report(*CELL)
    assert page.texts("[data-collection]")[0] == "Play 10 steps"
    page.click("[data-collection]")
    assert page.is_in_window("#player")
    page.wait_until(lambda: "step 0 of" not in page.status())
    page.choose("#speed", "10×")
    started = time.monotonic()
    page.wait_until(lambda: "step 10 of 10" in page.status())
    assert time.monotonic() - started < 5  # At the usual speed it takes 8 seconds.
    assert page.texts("#play") == ["Play"]


def test_what_a_step_changed_is_beside_the_buttons(report):
    page = report(*TROLLEYS)
    page.go_to_player()
    for _ in range(6):
        page.click("#forward")
        assert page.is_in_window("#forward") and page.is_in_window("#effect")
        assert page.lies_in("#change", "#effect")
        assert page.all("#change .gone") and page.all("#change .new")
    assert page.is_in_window("#pages")
    assert "JoinPlatoon4,132 of 4,132" in page.texts("#coverage tr")
    assert len(set(page.style("#pages .node polygon", "fill"))) > 3


def test_a_token_taken_from_among_its_like_is_marked(report):
    page = report("place Pile : int = 3`7; place Out : int = 1`7;"
                  "transition Take in Pile : 7 out Out : 7;")
    page.go_to_player()
    page.press(Keys.ARROW_RIGHT)
    assert page.rows("#change") == [["Pile", "7"], ["Out", "7"]]
    chips = page.each("#marking .colour", "[element.className, element.textContent]")
    assert chips == [["colour new", "7"], ["colour", "7"], ["colour gone", "7"], ["colour", "2`7"]]


def test_the_values_that_differ_stand_out(report):
    page = report("colset Pair = product int * int; place P : Pair = (1,2);"
                  "transition T in P : (1,2) out P : (1,5);")
    page.go_to_player()
    page.press(Keys.ARROW_RIGHT)
    assert page.texts("#change b") == ["2", "5"]


def test_the_player_follows_a_step_into_its_module(report):
    page = report(*MODULES)
    page.go_to_player()
    for name in ["first", "second.inner", "second"]:
        page.press(Keys.ARROW_RIGHT)
        assert page.texts("#view option:checked") == [name]
        assert page.one(".node.current").is_displayed()


def test_a_page_chosen_during_play_stays_and_marks_the_active_module(report):
    page = report(*MODULES)
    page.go_to_player()
    page.click("#play")
    page.choose("#view", "the net")
    page.wait_until(lambda: "step 3 of 3" in page.status())
    assert page.texts("#view option:checked") == ["the net"]
    page.click("#back")
    assert page.texts(".node.current text") == ["second", "(Line)"]
    page.click("#follow")
    assert page.texts("#view option:checked") == ["second.inner"]


def test_a_control_leads_up_and_a_module_down(report):
    page = report(*MODULES)
    page.go_to_player()
    page.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    page.click("#up")
    assert page.texts("#view option:checked") == ["second"]
    page.press("u")
    assert page.texts("#view option:checked") == ["the net"]
    assert not page.one("#up").is_enabled()
    page.click(".node.current")
    assert page.texts("#view option:checked") == ["second"]


def test_tokens_move_only_where_they_go(report):
    page = report("""place Start = (); place Stop; place Lost; place Kept;
                     transition Send in Start inhibit Stop out Lost : 0 out Kept;""")
    page.go_to_player()
    page.press(Keys.ARROW_RIGHT)
    assert sorted(page.each(".edge:has(.moving)", "element.id")) == ["0-t0-p0-in", "0-t0-p3-out"]


def test_a_refused_step_is_marked_and_moves_nothing(report):
    stored = "tests/tools/stored/version2"
    page = report(f"{stored}.tinct", "--suite", ROOT / f"{stored}.json")
    assert page.texts("#steps .refused") == ["not Return 1", "not Open 1"]
    page.go_to_player()
    page.press(Keys.ARROW_RIGHT)
    assert page.status() == "first, step 1 of 4: not Return 1 (the system must refuse it)"
    assert len(page.all(".node.refused")) == 1
    assert page.all(".moving") == []
    page.press(Keys.ARROW_RIGHT)
    assert page.all(".node.refused") == []
