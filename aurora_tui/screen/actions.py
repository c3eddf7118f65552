"""What can be done to a phone. Points are in the pixels of the screen that was acted on."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, assert_never, get_args

from aurora_tui.screen.box import Box, Point
from aurora_tui.screen.links import check_link, split_link

KeyName = Literal["back", "home", "enter", "menu", "delete"]
Rotation = Literal[0, 1, 2, 3]
"""A number of quarter turns from the natural orientation."""
Direction = Literal["left", "right", "up", "down"]
"""The direction in which a finger moves."""
DIRECTIONS: dict[Direction, tuple[int, int]] = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, -1),
    "down": (0, 1),
}
SWIPE_REACH = 0.3
"""How far a swipe goes to either side of an area's centre, as a share of its size.

This keeps clear of the system's gestures at the edges, and lets each view of a list overlap the last.
"""


@dataclass(frozen=True)
class Tap:
    """A tap at a point."""

    at: Point


@dataclass(frozen=True)
class CodeTap(Tap):
    """A tap on the app's own keypad for one digit of a secret form value. Its point is never logged."""

    column: str
    place: int


@dataclass(frozen=True)
class LongPress:
    """A long press at a point."""

    at: Point


@dataclass(frozen=True)
class Swipe:
    """A swipe from one point to another."""

    at: Point
    to: Point


@dataclass(frozen=True)
class Type:
    """Typing that replaces the text of the field at a point."""

    at: Point
    text: str = field(repr=False)
    column: str | None = None
    """The column of the form values that the text came from."""
    secret: bool = False
    source: str = ""
    """Where a secret that is in no column came from. Then `column` is only what the field asks for."""
    public: bool = field(default=False, compare=False)
    """Whether Aurora made the text up or has logged it, so that it is no secret wherever it is typed."""
    is_random: bool = field(default=False, compare=False)
    """Whether the text has a word of random letters, and so means nothing."""


@dataclass(frozen=True)
class Key:
    """A press of a key."""

    name: KeyName


@dataclass(frozen=True)
class Rotate:
    """A turn of the phone to an orientation."""

    rotation: Rotation


@dataclass(frozen=True)
class Launch:
    """A start of an app, which only brings it to the front if it is running."""

    package: str


@dataclass(frozen=True)
class OpenLink:
    """The opening of a deep link or an intent, in the app under test and no other."""

    link: str
    """The address, which an intent may lack. `{column}` stands for a form value, here and in `intent`."""
    intent: tuple[str, ...] = ()
    """Further options of `am start`, such as `("-n", ".Debug")`."""
    package: str = field(default="", compare=False)
    """The app. The dispatcher fills it in, so that no file can name another."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """The link that a tester wrote, or that `str` gave. Raises `ValueError`."""
        return cls(*split_link(text))

    def __str__(self) -> str:
        if not self.intent:
            return self.link
        return shlex.join((*self.intent, *(("-d", self.link) if self.link else ())))


@dataclass(frozen=True)
class Restart:
    """A stop and a start of an app, which keeps its data."""

    package: str
    link: OpenLink | None = None
    """What starts it, in place of the launcher."""


@dataclass(frozen=True)
class Clear:
    """A stop and a start of an app, with its data deleted in between."""

    package: str
    link: OpenLink | None = None
    """What starts it, in place of the launcher."""


Action = Tap | LongPress | Swipe | Type | Key | Rotate | Launch | OpenLink | Restart | Clear

BACK = Key("back")
APP_ACTIONS: dict[str, type[Launch | Restart | Clear]] = {
    "launch": Launch,
    "restart": Restart,
    "clear": Clear,
}


def as_record(action: Action) -> dict[str, Any]:
    """The action as JSON data. A secret is left out, and known by its column or source."""
    match action:
        case CodeTap(_, column, place):
            return {"action": "code", "column": column, "place": place}
        case Tap(at):
            return {"action": "tap", "at": list(at)}
        case LongPress(at):
            return {"action": "long_press", "at": list(at)}
        case Swipe(at, to):
            return {"action": "swipe", "at": list(at), "to": list(to)}
        case Type(at, text, column, secret, source):
            typed = {"action": "type", "at": list(at), "column": column}
            return typed | ({"source": source} if source else {}) | ({} if secret else {"text": text})
        case Key(name):
            return {"action": name}
        case Rotate(rotation):
            return {"action": "rotate", "rotation": rotation}
        case OpenLink(link, intent):
            return {"action": "link", "link": link} | ({"intent": list(intent)} if intent else {})
        case Launch(package) | Restart(package) | Clear(package):
            by_link = as_record(start) if (start := link_of(action)) else {}
            return by_link | {"action": type(action).__name__.lower(), "package": package}
        case _:
            assert_never(action)


def from_record(record: Mapping[str, Any]) -> Action:
    """The action that `as_record` made a record of, or `ValueError`. A secret lacks its text or point."""
    match dict(record):
        case {"action": "tap", "at": [int(x), int(y)]}:
            return Tap(Point(x, y))
        case {"action": "code", "column": str(column), "place": int(place)}:
            return CodeTap(Point(0, 0), column, place)
        case {"action": "long_press", "at": [int(x), int(y)]}:
            return LongPress(Point(x, y))
        case {"action": "swipe", "at": [int(x), int(y)], "to": [int(to_x), int(to_y)]}:
            return Swipe(Point(x, y), Point(to_x, to_y))
        case {"action": "type", "at": [int(x), int(y)], "text": str(text), "column": str() | None as column}:
            return Type(Point(x, y), text, column, public=column is None)
        case {"action": "type", "at": [int(x), int(y)], "column": str() | None as column}:
            return Type(Point(x, y), "", column, secret=True, source=str(record.get("source", "")))
        case {"action": name} if name in get_args(KeyName):
            return Key(name)
        case {"action": "rotate", "rotation": rotation} if rotation in get_args(Rotation):
            return Rotate(rotation)
        case _:
            return _start_in(record)


def _start_in(record: Mapping[str, Any]) -> OpenLink | Launch | Restart | Clear:
    match dict(record):
        case {"action": "link"}:
            return _link_in(record)
        case {"action": "restart" | "clear" as name, "package": str(package), "link": _}:
            return (Restart if name == "restart" else Clear)(package, _link_in(record))
        case {"action": "launch" | "restart" | "clear" as name, "package": str(package)}:
            return APP_ACTIONS[name](package)
        case _:
            raise ValueError(f"{dict(record)} is not an action")


def _link_in(record: Mapping[str, Any]) -> OpenLink:
    link, intent = record.get("link"), record.get("intent", [])
    if not (isinstance(link, str) and isinstance(intent, list) and all(isinstance(w, str) for w in intent)):
        raise ValueError(f"{dict(record)} is not an action")
    check_link(link, intent)
    return OpenLink(link, tuple(intent))


def link_of(action: Action) -> OpenLink | None:
    """The link that an action opens, by itself or as it starts the app."""
    if isinstance(action, Restart | Clear):
        return action.link
    return action if isinstance(action, OpenLink) else None


def direction_of(swipe: Swipe) -> Direction:
    """The direction in which a swipe mostly goes."""
    across, down = swipe.to.x - swipe.at.x, swipe.to.y - swipe.at.y
    if abs(across) > abs(down):
        return "right" if across > 0 else "left"
    return "down" if down > 0 else "up"


def swipe_over(area: Box, direction: Direction, reach: float = SWIPE_REACH) -> Swipe:
    """A swipe through the middle of an area, which goes `reach` of its size to either side."""
    x, y = DIRECTIONS[direction]
    across, down = int(x * reach * area.width), int(y * reach * area.height)
    centre = area.centre
    return Swipe(Point(centre.x - across, centre.y - down), Point(centre.x + across, centre.y + down))
