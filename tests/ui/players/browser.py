"""A real Chromium as a small phone with touch."""

import copy
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import Error, expect, sync_playwright

from companion.model.rules.script import parse_command

_HOLD_TIMERS = """() => {
    const [later, cancel, held] = [setTimeout, clearTimeout, []];
    window.setTimeout = (work, ms) => ms < 1000 ? -held.push([work, ms]) : later(work, ms);
    window.clearTimeout = (id) => id < 0 ? delete held[-id - 1] : cancel(id);
    window.releaseTimers = () => {
        Object.assign(window, {setTimeout: later, clearTimeout: cancel});
        held.forEach(([work, ms]) => later(work, ms));
    };
}"""


class Browser:
    """Playwright blocks, so it has a thread of its own while the window goes on turning."""

    def __init__(self, qtbot, chromium):
        self._qtbot, self._thread, self.errors = qtbot, ThreadPoolExecutor(1), []
        self.do(lambda: (self._start(chromium), self._open_a_page()))

    def _start(self, chromium):
        self._playwright = sync_playwright().start()
        self._browser = self._playwright.chromium.launch(executable_path=chromium)

    def _open_a_page(self):
        self.page = self._browser.new_page(
            viewport={"width": 360, "height": 560}, has_touch=True, is_mobile=True
        )
        self.page.on("pageerror", self.errors.append)
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line.text)
        )
        self._input = self.page.context.new_cdp_session(self.page)

    def another(self):
        """A phone of its own, which closes with this one."""
        other = copy.copy(self)
        self.do(other._open_a_page)
        return other

    def do(self, work):
        outcome = self._thread.submit(work)
        self._qtbot.waitUntil(outcome.done, timeout=60_000)
        return outcome.result()

    def open(self, link):
        self.do(lambda: (self.page.goto(link), self.page.wait_for_selector(".slot")))

    def tap(self, *selectors):
        def tap_each():
            for selector in selectors:
                # Playwright would scroll the page to get out from under a shield.
                self.page.wait_for_selector("body:not(:has(.shield))")
                self.page.tap(selector)

        self.do(tap_each)

    def sees(self, selector, text):
        self.do(lambda: expect(self.page.locator(selector)).to_contain_text(text, timeout=15_000))

    def swipe(self, source, goal, hold=False, rest_ms=0):
        """`goal` is a selector, or how far to move down."""

        touch = self._touch

        def move():
            start = self._box_within_reach(source)
            end = (
                self.page.locator(goal).bounding_box()
                if isinstance(goal, str)
                else start | {"y": start["y"] + goal}
            )
            points = [
                {axis: start[axis] + (end[axis] - start[axis]) * step / 8 + 20 for axis in "xy"}
                for step in range(9)
            ]
            # Unless it is a hold, the page's clock stands still, so that a slow machine makes none.
            self.page.evaluate(
                "hold => { window.later = setTimeout; if (!hold) window.setTimeout = () => 0 }", hold
            )
            touch("touchStart", points[0])
            self.page.evaluate("() => { window.setTimeout = later }")
            if hold:
                self.page.wait_for_selector(".ghost")
            for point in points[1:]:
                touch("touchMove", point)
            self.page.wait_for_timeout(rest_ms)
            touch("touchEnd")

        self.do(move)

    def drag(self, source, goal, rest_ms=0):
        self.swipe(source, goal, hold=True, rest_ms=rest_ms)

    def _touch(self, kind, *points):
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    def _wait_until_ready(self):
        self.page.wait_for_selector("body:not(.waiting, :has(.shield))")

    def _box_within_reach(self, selector):
        """Another phone's move may redraw it meanwhile, and then it is looked for again."""
        self.page.wait_for_selector(selector)
        for _attempt in range(5):
            self.page.evaluate("toast.click()")
            self._wait_until_ready()
            try:
                self.page.locator(selector).scroll_into_view_if_needed()
            except Error as error:
                if "not attached" not in error.message:
                    raise
            else:
                if box := self.page.locator(selector).bounding_box():
                    return box
        raise AssertionError(f"{selector} never stood still")

    def hold_timers(self):
        self.settle()
        self.asks(_HOLD_TIMERS)

    def release_timers(self):
        self.asks("() => releaseTimers()")

    def fill(self, number):
        self.do(lambda: self.page.fill("dialog input", str(number)))

    def hammer(self, selector, times=2):
        """Taps one point of the screen in haste, whatever is there by then."""

        def tap():
            box = self._box_within_reach(selector)
            # The page's timers stand still meanwhile, so that the taps are quick on a slow machine too.
            self.page.evaluate(_HOLD_TIMERS)
            for _tap in range(times):
                self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                self.page.wait_for_timeout(120)
            self.page.evaluate("() => releaseTimers()")

        self.do(tap)

    def network(self, lag_ms=0, offline=False):
        conditions = {"offline": offline, "latency": lag_ms, "downloadThroughput": -1, "uploadThroughput": -1}
        self.do(
            lambda: [
                self._input.send("Network.enable"),
                self._input.send("Network.emulateNetworkConditions", conditions),
            ]
        )

    def settle(self):
        self.do(self._wait_until_ready)

    def has_in_view(self, *selectors):
        self.do(
            lambda: [
                expect(self.page.locator(one)).to_be_in_viewport(ratio=0.99, timeout=15_000)
                for one in selectors
            ]
        )

    def lacks(self, selector):
        self.do(lambda: expect(self.page.locator(selector)).to_be_hidden(timeout=15_000))

    def texts(self, selector):
        return self.do(self.page.locator(selector).all_inner_texts)

    def asks(self, script):
        return self.do(lambda: self.page.evaluate(script))

    def close(self):
        self.do(self._playwright.stop)
        self._thread.shutdown()
        assert not self.errors


def gm(table, do, dice=(), **fields):
    assert table.desk.run(parse_command({"do": do, **fields}), dice), table.said


def by_players(table):
    return [entry.events[0].code for entry in table.desk.session.entries if entry.by]


def face(number):
    return f"[data-face='{number}']"


def button(text, within="dialog"):
    return f"{within} button:has-text('{text}')"


def on_card(text):
    return button(text, "#picked")


def slot(area, number):
    return f"[data-area={area}][data-slot='{number}']"


def tile(name):
    return f".slot.item:has-text('{name}')"
