"""Look at the phone, and tell a screen at rest from one caught changing."""

import base64
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from PIL import Image

from aurora_tui.clock import Clock
from aurora_tui.device.android.adb import Adb
from aurora_tui.device.android.automation import Automation, CallError
from aurora_tui.device.android.dumps import foreground, read_dump
from aurora_tui.device.device import Incident
from aurora_tui.errors import InputError, PhoneError
from aurora_tui.screen import Picture, Screen, Size
from aurora_tui.screen.windows import SYSTEM_UI

MAX_DEPTH = 50
JPEG_QUALITY = 80
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
DISPLAY_SIZE = re.compile(r"size: ([1-9]\d*)x([1-9]\d*)")
SIDEWAYS = re.compile(r'<hierarchy[^>]* rotation="[13]"')
SECOND_LOOKS = 3
LOOK_GAP_SECONDS = 0.15
ANIMATED_AFTER = 2
"""The observations in a row after which a screen that still moves is accepted as animated."""
REMEMBERED_GEOMETRIES = 512
STALLED_SECONDS = 60
"""How long an activity whose dump never came is left alone."""
EMPTY_SECONDS = 30
"""How long the server may give only empty dumps before it is restarted, as it may have lost the windows."""


@dataclass(frozen=True)
class _Dump:
    screen: Screen
    geometry: int
    """A hash of where its widgets are, whatever they say."""
    parts: frozenset[tuple[str, str]]
    """The classes and ids of its widgets, wherever they are."""
    packages: frozenset[str]


class Observer:
    """Reads one phone's hierarchy, activity and picture."""

    def __init__(
        self,
        adb: Adb,
        automation: Automation,
        clock: Clock,
        api_level: int,
        report: Callable[[Incident], None],
    ) -> None:
        self._adb = adb
        self._automation = automation
        self._clock = clock
        self._api_level = api_level
        self._report = report
        self._protected: set[str] = set()
        self._upright = _display_size(adb)
        self.latest = Screen(self._upright)
        """The last screen that was observed."""
        self._at_rest: deque[int] = deque(maxlen=REMEMBERED_GEOMETRIES)
        self._moving_observations = 0
        self._animated_parts: frozenset[tuple[str, str]] | None = None
        self._disputed_geometry: int | None = None
        self._stalled_activity = ""
        self._stalled_until = 0.0
        self._empty_since: float | None = None

    @property
    def saw_no_app(self) -> bool:
        """Whether the last dump was empty or the system's own, as it is while the display is off."""
        return self._empty_since is not None or self.latest.package == SYSTEM_UI

    def observe(self) -> Screen | None:
        """The screen without its picture, or None while it is empty, changing or too slow to dump."""
        if self._clock.now() < self._stalled_until and self._foreground() == self._stalled_activity:
            return None
        dump = self._settled()
        if dump is None:
            self._restart_if_long_empty()
            return None
        activity = self._foreground()
        if activity and activity.partition("/")[0] not in dump.packages:
            # Either the app changed between the two calls, or a system window covers it.
            if dump.geometry != self._disputed_geometry:
                self._disputed_geometry = dump.geometry
                return None
            activity = ""
        self.latest = replace(dump.screen, activity=activity, time=self._clock.now())
        return self.latest

    def give_up_on_activity(self) -> None:
        """Stop dumping the activity in front for a while.

        Some screens take minutes, which must not end a run.
        """
        self._stalled_activity = self._foreground()
        self._stalled_until = self._clock.now() + STALLED_SECONDS
        name = _short_name(self._stalled_activity)
        self._report(Incident(f"{name} gives no hierarchy in time, so its picture is used alone."))

    def observe_pixels(self) -> Screen:
        """The picture and the activity, which can be had without UiAutomation."""
        activity = self._foreground()
        picture = self.screencap()
        self.latest = Screen(picture.size, picture, activity=activity, time=self._clock.now())
        return self.latest

    def glance(self) -> Screen | None:
        """The hierarchy at this moment, at rest or not.

        It is part of an action, so it is asked for only once.
        """
        dump = self._dump(self._automation.call)
        # The activity tells the app's window from those that float beside it.
        return replace(dump.screen, activity=self.latest.activity) if dump else None

    def screenshot(self) -> Picture:
        """The picture, at the size of the latest screen. uiautomator2 takes it if it can."""
        try:
            encoded = self._automation.ask("takeScreenshot", 1, JPEG_QUALITY)
            picture = Picture.from_bytes(base64.b64decode(encoded or ""))
        except (CallError, InputError, ValueError):
            picture = self.screencap()
        self._notice_protection(picture)
        if picture.size == self.latest.size:
            return picture
        return Picture.from_image(picture.image().resize(self.latest.size))

    def screencap(self) -> Picture:
        """The picture from Android's `screencap`, or a black one if that gives none."""
        # A phone with several displays prints a warning first, and a protected screen may give nothing.
        _, signature, rest = self._adb.ask_line("screencap -p").partition(PNG_SIGNATURE)
        try:
            return Picture.from_bytes(signature + rest)
        except InputError:
            return Picture.from_image(Image.new("RGB", self.latest.size))

    def _foreground(self) -> str:
        return foreground(self._adb, self._api_level)

    def _restart_if_long_empty(self) -> None:
        if self._empty_since is not None and self._clock.now() - self._empty_since >= EMPTY_SECONDS:
            self._empty_since = self._clock.now()
            self._automation.stop()

    def _notice_protection(self, picture: Picture) -> None:
        screen = self.latest
        if screen.activity not in self._protected and picture.black and not screen.opaque:
            self._protected.add(screen.activity)
            name = _short_name(screen.activity)
            self._report(Incident(f"{name} is protected from screenshots, so its hierarchy is used alone."))

    def _settled(self) -> _Dump | None:
        """A dump of the screen at rest, or None.

        A geometry that was at rest before needs no second dump, which saves most of the dumps of a run.
        """
        dump = self._dump(self._automation.ask)
        for looks_left in range(SECOND_LOOKS, -1, -1):
            if dump is None:
                return None
            if dump.geometry in self._at_rest:
                self._moving_observations, self._animated_parts = 0, None
                return dump
            if dump.parts == self._animated_parts:
                return dump
            if looks_left:
                dump = self._look_again(dump)
        self._moving_observations += 1
        if dump is None or self._moving_observations < ANIMATED_AFTER:
            return None
        self._animated_parts = dump.parts
        return dump

    def _look_again(self, earlier: _Dump) -> _Dump | None:
        self._clock.sleep(LOOK_GAP_SECONDS)
        later = self._dump(self._automation.ask)
        if later and later.geometry == earlier.geometry:
            self._at_rest.append(later.geometry)
        return later

    def _dump(self, send: Callable[..., str | None]) -> _Dump | None:
        try:
            xml = send("dumpWindowHierarchy", False, MAX_DEPTH)
        except CallError:
            xml = None  # The dumper throws when a window goes away under it.
        dump = _parsed(xml or "", self._upright)
        if dump:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = self._clock.now()
        return dump


def _short_name(activity: str) -> str:
    return activity.rpartition(".")[2] or "This screen"


def _parsed(xml: str, upright: Size) -> _Dump | None:
    try:
        widgets = read_dump(xml)
    except InputError:
        return None
    screen = Screen(Size(*reversed(upright)) if SIDEWAYS.search(xml) else upright, widgets=widgets)
    if not screen.top:
        return None
    geometry = hash((screen.keyboard, *((w.class_name, w.resource_id, w.box) for w in screen.top)))
    parts = frozenset((widget.class_name, widget.resource_id) for widget in screen.top)
    return _Dump(screen, geometry, parts, frozenset(widget.package for widget in widgets))


def _display_size(adb: Adb) -> Size:
    # An override follows the physical size.
    sizes = DISPLAY_SIZE.findall(adb.ask("wm", "size"))
    if not sizes:
        raise PhoneError(f"The phone {adb.serial} has no display yet; wait until it has started.")
    return Size(*map(int, sizes[-1]))
