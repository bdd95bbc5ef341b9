"""One window of each engine, behind the few calls that a `Screen` needs.

Playwright needs its own builds of WebKit and Firefox, so the system's are driven by Selenium and by
Marionette. Each window has its own cookies and storage, as a device does.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys

from tests.support.server import HOST_NAME

# Loopback, written so that a browser does not trust it as it does localhost. It needs no resolver.
UNTRUSTED_LOOPBACK = "[::ffff:7f00:1]"
KEYS = {"Enter": Keys.RETURN, "Escape": Keys.ESCAPE}
BROWSER_BARS = "return [outerWidth - innerWidth, outerHeight - innerHeight]"


class Chromium:
    host = HOST_NAME

    def __init__(self, browser):
        self.page = browser.new_context().new_page()
        self.version = browser.version

    def go(self, url):
        self.page.goto(url)

    def back(self):
        self.page.go_back()

    def run(self, script, *arguments):
        return self.page.evaluate(f"(all) => (function () {{{script}}})(...all)", list(arguments))

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def type(self, text):
        self.page.keyboard.type(text)

    def key(self, name):
        self.page.keyboard.press(name)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def save_picture(self, path):
        self.page.screenshot(path=path)

    def close(self):
        self.page.context.close()


class _WebDriver:
    """What Selenium and Marionette spell alike."""

    host = UNTRUSTED_LOOPBACK

    def key(self, name):
        self.type(KEYS[name])

    def resize(self, width, height):
        wider, taller = self.run(BROWSER_BARS)
        self.driver.set_window_rect(x=0, y=0, width=width + wider, height=height + taller)


class Firefox(_WebDriver):
    # Marionette's own preferences turn off updates, telemetry and the other background requests.
    PREFERENCES = (
        ("network.dns.disabled", True),
        ("network.proxy.type", 0),
        # With no sound card, its audio clock would never start.
        ("media.cubeb.force_mock_context", True),
        ("ui.useOverlayScrollbars", 1),
        ("dom.ipc.processPrelaunch.enabled", False),
    )

    @staticmethod
    def program():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    def __init__(self, folder):
        # It is installed only on Linux.
        self.driver = pytest.importorskip("marionette_driver.marionette").Marionette(
            bin=self.program(),
            app="fxdesktop",
            port=0,
            headless=True,
            prefs=dict(self.PREFERENCES),
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        self.version = self.driver.start_session()["browserVersion"]
        with self.driver.using_context("chrome"):
            # Its toolbar would keep the window wider than a phone.
            self.driver.execute_script("document.documentElement.style.minWidth = '0'")

    def go(self, url):
        self.driver.navigate(url)

    def back(self):
        self.driver.go_back()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def click(self, x, y):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()

    def type(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def save_picture(self, path):
        path.write_bytes(self.driver.screenshot(format="binary", full=False))

    def close(self):
        self.driver.quit(in_app=False, clean=True)
        self.driver.cleanup()


class WebKit(_WebDriver):
    """WebKitGTK's MiniBrowser, which asks the network for nothing but its page.

    It has no headless mode. With a display to itself, its window always has the focus.
    """

    @staticmethod
    def program():
        found = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
        needed = all(map(shutil.which, ("WebKitWebDriver", "Xvfb", "openbox")))
        return needed and next(map(str, found), None)

    def __init__(self, folder):
        # Its toolbar would keep the window wider than a phone.
        (folder / "gtk-3.0").mkdir(exist_ok=True)
        (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = self.program()
        options.add_argument("--automation")
        with ExitStack() as running:
            log = running.enter_context((folder / "webkit.log").open("w"))

            def start(command, **more):
                process = running.enter_context(subprocess.Popen(command, stderr=log, **more))
                running.callback(process.terminate)
                return process

            xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2000x1200x24"]
            self.display = f":{int(start(xvfb, stdout=subprocess.PIPE).stdout.readline())}"
            env = os.environ | {
                "DISPLAY": self.display,
                "GDK_BACKEND": "x11",
                "GIO_USE_PROXY_RESOLVER": "dummy",
                "NO_AT_BRIDGE": "1",
                "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
                "XDG_CONFIG_HOME": str(folder),
            }
            # A window can be resized only once there is a window manager.
            ready = ["openbox", "--sm-disable", "--startup", "echo"]
            start(ready, env=env, stdout=subprocess.PIPE).stdout.readline()
            service = webdriver.WebKitGTKService(env=env, log_output=log)
            self.driver = running.enter_context(webdriver.WebKitGTK(options, service))
            self.version = self.driver.capabilities["browserVersion"]
            self.close = running.pop_all().close

    def go(self, url):
        self.driver.get(url)

    def back(self):
        self.driver.back()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def click(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        self.driver.switch_to.active_element.send_keys(text)

    def save_picture(self, path):
        width, height = self.run("return [outerWidth, outerHeight]")
        ImageGrab.grab((0, 0, width + 2, height + 24), xdisplay=self.display).save(path)
