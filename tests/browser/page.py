"""A report that is open in Chromium, as its reader works it."""

import pathlib

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

ROOT = pathlib.Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1280, 720


class Page:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression):
        """The value of an expression in `element`, for all elements in one call."""
        return self.browser.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map((element) => {expression})",
            selector)

    def texts(self, selector):
        return self.each(selector, "element.textContent")

    def rows(self, selector):
        return self.each(f"{selector} tr", "[...element.cells].map((cell) => cell.textContent)")

    def box(self, selector):
        return self.each(selector, "element.getBoundingClientRect().toJSON()")[0]

    def style(self, selector, name):
        return self.each(selector, f"getComputedStyle(element).{name}")

    def status(self):
        return self.texts("#status")[0]

    def is_in_window(self, selector):
        box = self.box(selector)
        return box["height"] > 0 and self.box("header")["bottom"] <= box["top"] <= (
            HEIGHT - box["height"])

    def lies_in(self, selector, frame_selector):
        box, frame = self.box(selector), self.box(frame_selector)
        return (box["height"] > 0
                and all(frame[side] - 1 <= box[side] for side in ["left", "top"])
                and all(box[side] <= frame[side] + 1 for side in ["right", "bottom"]))

    def click(self, selector):
        self.one(selector).click()

    def choose(self, selector, text):
        Select(self.one(selector)).select_by_visible_text(text)

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def tab_to(self, selector):
        targets = self.all(selector)
        for _ in range(40):
            if self.browser.switch_to.active_element in targets:
                return
            self.press(Keys.TAB)
        pytest.fail(f"the keyboard cannot reach {selector}")

    def go_to_player(self):
        self.click("nav a[href='#net']")

    def wait_until(self, condition, seconds=10):
        WebDriverWait(self.browser, seconds, poll_frequency=0.05).until(lambda _: condition())
