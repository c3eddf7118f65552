"""What the wire protocols need from whatever the phone shows: simulated apps or a recorded trace."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol
from urllib.parse import unquote, urlsplit

from PIL import Image

from aurora_tui.screen import Point, Size, Widget
from aurora_tui.virtual.log import Log

Controller = Callable[[str], bool]
"""Android's activity controller: given `package/full.Class`, says whether that activity may start."""


@dataclass(frozen=True)
class Display:
    """The display's size, density and rotation."""

    natural: Size
    """The size at rotation 0."""
    density: int
    rotation: int = 0

    @property
    def size(self) -> Size:
        """The size at the present rotation."""
        return Size(self.natural.height, self.natural.width) if self.rotation % 2 else self.natural


@dataclass(frozen=True)
class LinkFilter:
    """An activity's intent filter for the links that a web page may open."""

    activity: str
    """The full class name."""
    prefix: str
    """The scheme, and perhaps a host, a port and the start of a path, as in `shop://orders/`."""

    def matches(self, address: str) -> bool:
        """Whether it takes an address. As on Android, a filter without a port takes any."""
        try:
            own, other = urlsplit(self.prefix), urlsplit(address)
            is_at_host = own.hostname == other.hostname and own.port in (None, other.port)
        except ValueError:
            return False
        fits = not own.hostname or (is_at_host and unquote(other.path).startswith(own.path))
        return address.startswith(f"{own.scheme}:") and fits


@dataclass(frozen=True)
class Delivery:
    """What an intent brings to an activity."""

    activity: str
    """The full class name."""
    link: str = ""
    extras: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Package:
    """An installed app."""

    name: str
    label: str
    activities: tuple[str, ...] = ()
    """Full class names. The first is the one that the launcher starts."""
    system: bool = False
    home: bool = False
    """Whether this is the launcher."""
    version: str = "1.0"
    version_code: int = 1
    links: tuple[LinkFilter, ...] = ()


@dataclass(frozen=True)
class Focus:
    """What is in front, and whether the keyboard is shown."""

    activity: str
    """The resumed activity, as `package/full.Class`."""
    window: str = ""
    """The focused window's title if it is not the activity's own, such as `PopupWindow:4f2a1c`."""
    keyboard: bool = False
    drawn: bool = True
    """Whether the activity has been drawn. Until then its window cannot have the focus."""
    locked: bool = False
    """Whether the lock screen is over everything."""


class Handset(Protocol):
    """What the phone shows and how it responds to input.

    It is called by one thread at a time, and reads no clock: `advance` tells it the time.
    """

    @property
    def log(self) -> Log:
        """The log that logcat reads."""

    def advance(self, now: float) -> None:
        """Let time pass until `now`, which never goes back. Called before anything else is asked."""

    def display(self) -> Display:
        """The display as it is turned now."""

    def focus(self) -> Focus:
        """The activity and the window that are in front."""

    def widgets(self) -> tuple[Widget, ...]:
        """Every window's visible nodes in document order; empty while no window can be read.

        Returning the same tuple until something changes saves writing its XML again.
        """

    def frame(self) -> Hashable:
        """A cheap key, equal only for equal pictures, under which encoded screenshots are kept."""

    def screenshot(self) -> Image.Image:
        """Draw the display in RGB, at `display().size`."""

    def tap(self, at: Point) -> None:
        """Tap a point, given in pixels."""

    def long_press(self, at: Point) -> None:
        """Touch and hold a point."""

    def swipe(self, at: Point, to: Point, speed: float) -> None:
        """Drag a finger from one point to another, and lift it at `speed` pixels a second."""

    def key(self, name: str) -> None:
        """Press a key that types nothing, named as after `KEYCODE_`: `BACK`, `ENTER`, `DEL` or any other."""

    def insert_text(self, text: str) -> None:
        """Add to the focused field, if there is one."""

    def set_text(self, text: str) -> None:
        """Replace what the focused field holds, if there is one."""

    def rotate(self, rotation: int) -> None:
        """Turn the phone. An activity with a fixed orientation keeps the display as it is."""

    def set_locked(self, locked: bool) -> None:
        """Show or dismiss the lock screen, if the phone has one."""

    def packages(self) -> Sequence[Package]:
        """The installed apps, the system's own included."""

    def pid(self, package: str) -> int | None:
        """The package's process, if it runs. New ones come from `log.new_pid()`."""

    def launch(self, package: str) -> None:
        """Start one of `packages()` as the launcher would, or bring its task back to the front."""

    def deliver(self, package: str, delivery: Delivery) -> bool:
        """Start an exported activity on top of its app's task, and return whether it was started.

        If the task began with the same activity and link, it is only brought to the front.
        """

    def stop(self, package: str) -> None:
        """End a package's process, and close its activities."""

    def clear(self, package: str) -> None:
        """Stop a package and forget its data and permissions."""

    def control(self, controller: Controller | None) -> None:
        """Ask `controller` before an app or a tap on the launcher starts an activity."""
