"""Browsers for a GM, phones and a TV. Any script error or policy violation fails the test."""

import os
import re
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.server import HOST_NAME

PHONE, LAPTOP, TV = (360, 740), (1280, 720), (1920, 1080)
FLAGS = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
SPLIT_WORDS = Path(__file__).with_name("split_words.js").read_text()
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def chromium():
    # The headless shell has no interface of its own to draw, so each page costs less.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium(), args=FLAGS)


class Devices:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def url(self, path):
        return f"http://{HOST_NAME}:{self.server.port}{path}"

    def open(self, path, size, scheme="dark", **options):
        """A new browser, with no cookies, at a path."""
        context = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]}, color_scheme=scheme, **options
        )
        context.set_default_timeout(15_000)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)
        page.goto(self.url(path))
        return page

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def phone(self, path, **options):
        return self.open(path, PHONE, has_touch=True, **options)

    def laptop(self, path, **options):
        return self.open(path, LAPTOP, **options)

    def tv(self, path, **options):
        return self.open(path, TV, **options)

    def join(self, link, name):
        page = self.phone(link)
        page.get_by_label("Your name").fill(name)
        button(page, "Join").click()
        return live(page)

    def close(self):
        for context in self.contexts:
            context.close()


def live(page):
    """Wait until a page's socket is connected."""
    expect(page.locator("html")).to_have_attribute("data-link", "live")
    return page


def live_on(page, transport):
    """Wait until it is connected by "socket", or by "polling"."""
    expect(page.locator("html")).to_have_attribute("data-transport", transport)
    return live(page)


def button(scope, start):
    """The first button whose accessible name starts so."""
    return scope.get_by_role(
        "button", name=re.compile("^" + re.escape(start).replace("/", r"\/"))
    ).first


def menu(page, name):
    """Choose from the menu, by way of More if the screen has no room for it."""
    item = page.locator(".menu").get_by_text(name, exact=True)
    if not item.is_visible():
        button(page.locator(".menu"), "More").click()
        item = page.locator("#more").get_by_text(name, exact=True)
    item.click()
    page.evaluate("document.getElementById('more')?.close()")
    loaded(page)


def loaded(page):
    """Wait until no open panel is still being fetched."""
    expect(page.locator(".panel-note", has_text="Loading")).to_have_count(0)
    return page


def everything_on(page):
    """A page's HTML and that of all its panels, for showing that a secret is in none of them."""
    fetch = """async () => {
      const url = new URL(location);
      url.searchParams.set("panel", "*");
      return (await fetch(url)).text();
    }"""
    return page.content() + page.evaluate(fetch)


def agree(page):
    """Say yes to the question that a tap has raised."""
    page.locator("#question [value=yes]").click()


def journal(page):
    return page.get_by_role("log")


# Axe calls a target too small if it is half scrolled under the dock, or anything else that sticks.
# Which one is there depends on the dice, so these rest in their own places while it looks. An
# animation holds them, because a patch would take a style attribute away.
UNSTICK = """() => [...document.querySelectorAll("*")]
  .filter((each) => getComputedStyle(each).position === "sticky")
  .map((each) => each.animate({ inset: ["auto", "auto"] }, { fill: "forwards" }))"""


def check_accessible(page):
    """No axe violation, and no sideways scroll even at 320 px."""
    loaded(page)
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    held = page.evaluate_handle(UNSTICK)
    found = Axe().run(
        page, options={"runOnly": WCAG, "preload": False, "resultTypes": ["violations"]}
    )
    held.evaluate("(all) => all.forEach((each) => each.cancel())")
    problems = [
        (each["id"], node["html"][:160], node["failureSummary"])
        for each in found.response["violations"]
        for node in each["nodes"][:3]
    ]
    assert not problems, problems
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    page.set_viewport_size(size)
    assert overflow <= 0, f"{overflow} px too wide"


def check_words_whole(page):
    split = page.evaluate(SPLIT_WORDS)
    assert not split, split


def shot(page, name, full_page=False):
    """Save a screenshot, if SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        path = Path(folder) / f"{name}.png"
        loaded(page).screenshot(path=path, full_page=full_page, animations="disabled")
