"""Turn a move into an action."""

import re
from random import Random

from aurora_tui.explorers.builtin.candidates import ActionKind, Candidate
from aurora_tui.screen import Box, Point, Widget
from aurora_tui.screen.actions import BACK, Action, Key, LongPress, Restart, Swipe, Tap, Type

KEYS = {ActionKind.BACK: BACK, ActionKind.ENTER: Key("enter"), ActionKind.MENU: Key("menu")}
FINGER_HEADINGS = {
    ActionKind.SCROLL_DOWN: (0, -1),
    ActionKind.SCROLL_UP: (0, 1),
    ActionKind.SCROLL_RIGHT: (-1, 0),
    ActionKind.SCROLL_LEFT: (1, 0),
}
SWIPE_REACH = 0.3
"""To either side of the centre, which keeps clear of the system's gestures at the edges."""
WORDS = ("apple", "blue", "coffee", "home", "music", "note", "paris", "summer", "test", "work")
AWKWARD_TEXTS = ("a", "0", "-1", 'O\'Neil & "Sons"', "naïve café", "你好", "<b>100%</b>", "long text " * 12)
AWKWARD_SHARE = 0.2
EMAIL_FIELD = re.compile(r"mail|correo|邮箱", re.IGNORECASE)
PHONE_FIELD = re.compile(r"phone|mobile|\btel|手机|电话", re.IGNORECASE)
NUMBER_FIELD = re.compile(
    r"amount|count\b|number|price|quantity|qty|zip|\bage\b|\bpin\b|^[\d.,]+ ", re.IGNORECASE
)


def action_for(candidate: Candidate, app: str, random: Random) -> Action | None:
    """None for waiting."""
    if candidate.kind is ActionKind.RESTART:
        return Restart(app)
    if candidate.area is None:
        return KEYS.get(candidate.kind)
    if candidate.kind in FINGER_HEADINGS:
        return _swipe(candidate.area, *FINGER_HEADINGS[candidate.kind])
    area = candidate.area
    at = Point(random.randrange(area.left, area.right), random.randrange(area.top, area.bottom))
    if candidate.kind is ActionKind.TYPE and candidate.widget:
        return Type(at, random_text(candidate.widget, random))
    return LongPress(at) if candidate.kind is ActionKind.LONG_PRESS else Tap(at)


def random_text(field: Widget, random: Random) -> str:
    """Addresses and numbers are reserved ones, which reach nobody."""
    clues = " ".join((field.text, field.hint, field.description, field.name.replace("_", " ")))
    if EMAIL_FIELD.search(clues):
        return f"{random.choice(WORDS)}@example.com"
    if PHONE_FIELD.search(clues):
        return f"20255501{random.randrange(100):02}"
    if NUMBER_FIELD.search(clues):
        return str(random.randrange(1, 100))
    return random.choice(AWKWARD_TEXTS if random.random() < AWKWARD_SHARE else WORDS)


def _swipe(area: Box, x: int, y: int) -> Swipe:
    centre = area.centre
    across, down = int(x * SWIPE_REACH * area.width), int(y * SWIPE_REACH * area.height)
    return Swipe(Point(centre.x - across, centre.y - down), Point(centre.x + across, centre.y + down))
