"""Two hard ways to go through the pages: with every tap doubled, and on a slow line that is lost once.

A journey says the same to both. `then` waits for what a tap brings about. `drops` marks the tap during which a slow
line is lost, and `shows` is what must be on the page before it is back.
"""

import contextlib
import itertools
import time

from playwright.sync_api import Error, expect

from tests.support.relay import Relay

#: Longer than the shield lies over a tap.
_PAUSE_MS = 700


def _middle(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class DoubleTapper:
    """The page's clock stands still between the two taps, so the gap is exact however busy the machine is."""

    def __init__(self, page, server, _leaving):
        self.page, self.url = page, server.url
        self._gaps = itertools.cycle([300, 150, 220])
        page.clock.install(time=time.time())

    def open(self, path, ready="body"):
        self.page.goto(self.url + path)
        self.page.wait_for_selector(ready)

    def tap(self, target, then=None, *, drops=False, shows=None):
        expect(target).to_be_visible()
        self._stop_the_clock()
        point = _middle(target)
        self.page.touchscreen.tap(*point)
        # The worst case: whatever the first tap brings is under the finger already.
        if then:
            then()
        self.page.clock.run_for(next(self._gaps))
        self.page.touchscreen.tap(*point)
        self.page.clock.resume()

    def submit(self, target):
        def arrived():
            self.page.wait_for_function("() => !window.isOld && document.readyState === 'complete'")

        self.page.evaluate("window.isOld = true")
        self.tap(target, arrived)

    def _stop_the_clock(self):
        for ahead_ms in (_PAUSE_MS, 2000, 10_000):
            with contextlib.suppress(Error):  # The moment has passed already.
                return self.page.clock.pause_at((self.page.evaluate("Date.now()") + ahead_ms) / 1000)
        raise AssertionError("the clock could not be stopped")


class SlowLine:
    LATENCY = 0.6

    def __init__(self, page, server, leaving):
        self.page, self._relay = page, leaving.enter_context(Relay(server.port))
        self.url = f"http://127.0.0.1:{self._relay.port}"

    def open(self, path, ready="body"):
        """The line turns slow once the journey's page is there."""
        self._relay.latency = 0
        self.page.goto(self.url + path)
        self.page.wait_for_selector(ready)
        self._relay.latency = self.LATENCY

    def tap(self, target, then=None, *, drops=False, shows=None):
        expect(target).to_be_visible()
        if drops:
            self._relay.go_silent()
        target.tap()
        if drops:
            if shows:
                expect(shows).to_be_visible()
            self.page.wait_for_timeout(200)
            self._relay.come_back()
        if then:
            then()

    def submit(self, target):
        """The connection has been lost since the form was loaded. Nothing seems to happen, so the person taps again."""
        self._relay.come_back()
        self.page.wait_for_selector(".tap-shield", state="detached")
        point = _middle(target)
        with self.page.expect_navigation(timeout=60_000), self._relay.holding_answers():
            self.page.touchscreen.tap(*point)
            self.page.wait_for_timeout(_PAUSE_MS)
            self.page.touchscreen.tap(*point)
