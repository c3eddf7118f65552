"""One open page, to look at and touch from the phone's thread."""

import asyncio
import base64
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from io import BytesIO
from queue import SimpleQueue
from typing import Any, TypeVar

from PIL import Image
from playwright.async_api import BrowserContext, Error

from aurora_tui.screen import Box, Point, Size, Widget
from aurora_tui.virtual import costs
from aurora_tui.virtual.browser.accessibility import Trees, web_widgets
from aurora_tui.virtual.browser.layout import SNAPSHOT, Json, content_of, read_elements
from aurora_tui.virtual.browser.requests import Request
from aurora_tui.virtual.browser.watch import BrowserOwner, PageWatch
from aurora_tui.virtual.kit.glyphs import SCALE
from aurora_tui.virtual.kit.views import InputKind

T = TypeVar("T")

PAGE_SCRIPT = files(__package__).joinpath("page.js").read_text("utf-8")
PHONE = "window[Symbol.for('aurora')]"
KEYS = {"ENTER": "Enter", "SEARCH": "Enter", "DEL": "Backspace", "TAB": "Tab", "MOVE_END": "End"}
HUNG_SECONDS = 5
"""The longest that a call waits for a page whose script is busy."""
FROZEN_SECONDS = 15
POLL_SECONDS = 0.01
LONG_PRESS_SECONDS = 0.8
SWIPE_MOVES = 4
REST_SECONDS = 0.1
"""How long a finger rests at the end of a swipe, so that the page is not flung."""
JPEG_QUALITY = 90


@dataclass(frozen=True)
class Reading:
    """A page at one moment."""

    widgets: tuple[Widget, ...] = ()
    keyboard: InputKind | None = None
    """The kind that the focused field needs, if a field has the focus."""
    keyboard_request: tuple[float, int] | None = None
    """A value that changes whenever the page asks for the keyboard."""


class Tab:
    """One page in the browser.

    Like a WebView, it shows the last page for as long as the next is loading or a script is busy.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop, owner: BrowserOwner) -> None:
        self.requests: SimpleQueue[Request] = SimpleQueue()
        self._loop = loop
        self._owner = owner
        self._watch = PageWatch(owner, self.requests.put)
        self._size = Size(0, 0)
        self._reading = Reading()
        self._picture = Image.new("RGB", (1, 1), "white")
        self._trees: tuple[object, Trees] = (None, {})
        self._unfinished: Future[Any] | None = None
        self._looked_at = 0.0
        self._input = asyncio.Lock()

    async def open(
        self, context: BrowserContext, url: str, size: Size, turned: bool, slowdown: float
    ) -> None:
        """Make the browser's page, and begin to load an address."""
        self._page = await context.new_page()
        self._session = await context.new_cdp_session(self._page)
        await self._watch.attach(self._page, self._session)
        await self._page.add_init_script(PAGE_SCRIPT)
        await self._send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        await self._send("Emulation.setCPUThrottlingRate", rate=slowdown)
        await self._resize(size, turned)
        # As on a phone, the launch returns before the page has loaded.
        self._navigation = asyncio.create_task(self._quietly(self._send("Page.navigate", url=url)))

    def load(self, url: str) -> None:
        """Go to another address."""
        self._act(self._send("Page.navigate", url=url))

    def close(self) -> None:
        """Close the browser's page."""
        self._wait(self._start(self._page.close()), lambda: False)

    @property
    def is_frozen(self) -> bool:
        """Whether the page's script has kept a reading or a screenshot waiting for over `FROZEN_SECONDS`."""
        if self._unfinished is None or self._unfinished.done() or self._is_held_up():
            return False
        return time.monotonic() - max(self._looked_at, self._watch.unblocked_at) > FROZEN_SECONDS

    def read(self) -> Reading:
        """The page as it is now, or the last reading if it cannot be read in time."""
        self._reading = self._look(self._read) or self._reading
        return self._reading

    def picture(self) -> Image.Image:
        """A screenshot of the page, or the last one if none can be taken in time."""
        self._picture = self._look(self._capture) or self._picture
        return self._picture

    def resize(self, size: Size, turned: bool) -> bool:
        """Set the viewport's size, and say whether it changed. It is in dp, as are all points."""
        if size == self._size:
            return False
        self._act(self._resize(size, turned))
        return True

    def tap(self, at: Point) -> None:
        """Tap a point of the page."""
        self._act(self._touch(at, at, 0))

    def long_press(self, at: Point) -> None:
        """Touch and hold a point of the page."""
        self._act(self._touch(at, at, LONG_PRESS_SECONDS))

    def swipe(self, at: Point, to: Point) -> None:
        """Drag a finger from one point to another, without a fling."""
        self._act(self._touch(at, to, REST_SECONDS))

    def key(self, name: str) -> None:
        """Press a key, given by its Android name. One that is not in `KEYS` is ignored."""
        if name in KEYS:
            self._act(self._page.keyboard.press(KEYS[name]))

    def insert_text(self, text: str) -> None:
        """Type text at the cursor."""
        self._act(self._page.keyboard.insert_text(text))

    def set_text(self, text: str) -> None:
        """Replace what the focused field holds."""
        self._act(self._replace_text(text))

    def go_back(self) -> bool:
        """Go back in the history, and say whether there was a page to go back to."""
        return self._wait(self._start(self._go_back()), lambda: False) is not False

    def _is_held_up(self) -> bool:
        return self._watch.loading or self._watch.asking

    def _look(self, look: Callable[[], Coroutine[Any, Any, T]]) -> T | None:
        """What `look` finds, unless the page cannot be looked at within the time of a phone's dump."""
        deadline = time.monotonic() + costs.HIERARCHY
        while time.monotonic() < deadline:
            if self._is_held_up() or (self._unfinished and not self._unfinished.done()):
                time.sleep(POLL_SECONDS)
                continue
            loads = self._watch.loads
            self._unfinished, self._looked_at = self._start(look()), time.monotonic()
            found = self._wait(self._unfinished, self._is_held_up)
            # If a new document began to load meanwhile, the result may mix the two, so look again.
            if loads == self._watch.loads:
                return found
        return None

    def _act(self, action: Coroutine[Any, Any, object]) -> None:
        async def in_turn() -> None:
            async with self._input:
                await action

        self._wait(self._start(in_turn()), self._is_held_up)

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T | None]:
        return asyncio.run_coroutine_threadsafe(self._quietly(work), self._loop)

    def _wait(self, future: Future[T | None], gives_up: Callable[[], bool]) -> T | None:
        deadline = time.monotonic() + HUNG_SECONDS
        while not wait([future], POLL_SECONDS).done:
            if gives_up() or time.monotonic() > deadline:
                return None
        return future.result()

    async def _quietly(self, work: Coroutine[Any, Any, T]) -> T | None:
        """The result of a browser call, or None if it fails.

        A call fails whenever its document goes away, and a crash has its own event.
        """
        with suppress(Error):
            return await work
        return None

    async def _send(self, method: str, **parameters: object) -> Json:
        return await self._session.send(method, parameters)

    async def _evaluate(self, expression: str) -> Any:
        """The value of a JavaScript expression.

        Playwright's own `evaluate` would count as a touch by the user.
        """
        reply = await self._send("Runtime.evaluate", expression=expression, returnByValue=True, silent=True)
        return reply["result"].get("value")

    async def _read(self) -> Reading:
        snapshot, state = await asyncio.gather(
            self._send("DOMSnapshot.captureSnapshot", **SNAPSHOT),
            self._evaluate(f"({{...{PHONE}?.state(), document: performance.timeOrigin}})"),
        )
        state = state or {}
        elements = read_elements(snapshot, Box(0, 0, *self._size).scaled(SCALE, SCALE))
        frames = ["", *(element.frame for element in elements.values() if element.frame)]
        # The accessibility tree costs several times as much as the snapshot.
        if self._trees[0] != (content := (content_of(snapshot), state, frames)):
            self._trees = content, {frame: await self._tree(frame) for frame in frames}
        request = (state["document"], state["keyboardRequests"]) if state.get("keyboardRequests") else None
        return Reading(web_widgets(self._trees[1], elements), state.get("keyboard"), request)

    async def _tree(self, frame: str) -> Any:
        reply = await self._send("Accessibility.getFullAXTree", **({"frameId": frame} if frame else {}))
        return reply["nodes"]

    async def _capture(self) -> Image.Image:
        shot = await self._send("Page.captureScreenshot", format="jpeg", quality=JPEG_QUALITY)
        return Image.open(BytesIO(base64.b64decode(shot["data"])))

    async def _resize(self, size: Size, turned: bool) -> None:
        self._size = size
        await self._send(
            "Emulation.setDeviceMetricsOverride",
            width=size.width,
            height=size.height,
            deviceScaleFactor=SCALE,
            # By default a WebView lays a page out at its own width, whatever the viewport tag says.
            mobile=False,
            screenOrientation={
                "type": "landscapePrimary" if turned else "portraitPrimary",
                "angle": 90 * turned,
            },
        )
        await self._evaluate(f"{PHONE}?.revealFocus()")

    async def _touch(self, at: Point, to: Point, rest: float) -> None:
        async def finger(phase: str, *points: tuple[float, float]) -> None:
            touching = [{"x": x, "y": y} for x, y in points]
            await self._send("Input.dispatchTouchEvent", type=phase, touchPoints=touching)

        if at == to and not rest:
            # Sent together, so that a busy page cannot stretch a tap into a long press.
            await asyncio.gather(finger("touchStart", at), finger("touchEnd"))
            return
        await finger("touchStart", at)
        if to != at:
            for move in range(1, SWIPE_MOVES + 1):
                share = move / SWIPE_MOVES
                await finger("touchMove", (at.x + (to.x - at.x) * share, at.y + (to.y - at.y) * share))
        await asyncio.sleep(rest)
        await finger("touchEnd")

    async def _replace_text(self, text: str) -> None:
        keyboard = self._page.keyboard
        await keyboard.press("ControlOrMeta+A")
        await (keyboard.insert_text(text) if text else keyboard.press("Delete"))

    async def _go_back(self) -> bool:
        history = await self._send("Page.getNavigationHistory")
        earlier = history["entries"][1 : history["currentIndex"]]  # The first entry is about:blank.
        if earlier:
            await self._send("Page.navigateToHistoryEntry", entryId=earlier[-1]["id"])
        return bool(earlier)
