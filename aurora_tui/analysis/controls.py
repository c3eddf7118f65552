"""The things on a screen that a person would read or touch, each with all that it says."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.roles import is_adapter, is_in_web_view
from aurora_tui.text import shortened

Role = Literal["button", "field", "tick", "radio", "picker", "text"]

BACKDROP_AREA = 0.3
"""A clickable view that covers more of the screen than this is a backdrop, and its texts stand alone."""
STATUS_BAR = 0.03
NAVIGATION_BAR = 0.94
"""Below this share of a picture's height, a lone character is a navigation button misread."""
NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
NAME_NOISE = frozenset(
    {"action", "bt", "btn", "button", "edit", "edt", "et", "field", "ib", "ic", "icon", "image", "img"}
    | {"input", "iv", "layout", "text", "til", "tv", "txt"}
)
LOST_BREAKS = re.compile(r"(?<=\s)\?\?+|\?{4,}")
"""Older phones write a question mark for each line break and bullet."""
SHOWN_CHARACTERS = 40
CACHED_IDS = 4096


@dataclass(frozen=True)
class Control:
    widget: Widget
    role: Role
    texts: tuple[str, ...] = ()
    """Its own, and those of the children that it takes taps for."""
    read: bool = False
    """Whether the texts come from the picture."""

    @property
    def box(self) -> Box:
        return self.widget.box

    @property
    def label(self) -> str:
        return self.texts[0] if self.texts else ""

    @cached_property
    def name(self) -> str:
        return spelled_out(self.widget.name)

    @property
    def wordings(self) -> tuple[str, ...]:
        """What it says, or failing that what its hint or its id says."""
        fallback = self.name if self.role == "field" else self.widget.hint or self.name
        return self.texts or ((fallback,) if fallback else ())

    def __str__(self) -> str:
        if self.texts and self.role != "field":
            return quoted(self.label)
        return f"#{self.widget.name}" if self.widget.name else f"an unlabelled {self.widget.kind}"


def find_controls(screen: Screen) -> tuple[Control, ...]:
    """Those of the window in front, then the text that OCR read outside them."""
    shown = [widget for widget in screen.top if widget.box.area]
    owners = {widget.index: widget for widget in shown if _role(widget) != "text"}
    texts: dict[int, list[str]] = {}
    for widget in shown:
        said = [
            LOST_BREAKS.sub("\n", text).strip() for text in (widget.text, widget.description) if text.strip()
        ]
        if said:
            owner = widget if widget.index in owners else _owner(screen, widget, owners)
            texts.setdefault(owner.index, []).extend(said)
    controls = [
        Control(widget, _role(widget), tuple(dict.fromkeys(texts.get(widget.index, ()))))
        for widget in shown
        if widget.index in owners or widget.index in texts
    ]
    return _with_read_text(controls, screen)


def is_backdrop(widget: Widget, screen: Screen) -> bool:
    return widget.box.area > BACKDROP_AREA * screen.box.area


def is_web_backdrop(widget: Widget, screen: Screen) -> bool:
    """Whether it only passes for a control, as React's root does by listening for every click on its page."""
    return not widget.label and is_backdrop(widget, screen) and is_in_web_view(widget, screen)


@lru_cache(CACHED_IDS)
def spelled_out(identifier: str) -> str:
    """`btnSignIn` is "sign in"."""
    parts = (part.lower() for part in NAME_PARTS.findall(identifier))
    return " ".join(part for part in parts if part not in NAME_NOISE)


def quoted(text: str) -> str:
    line = shortened(" ".join(text.split()), SHOWN_CHARACTERS)
    return f'"{line}"'


def same_row(one: Box, other: Box) -> bool:
    return one.top <= other.centre.y < one.bottom or other.top <= one.centre.y < other.bottom


def _role(widget: Widget) -> Role:
    if widget.editable:
        return "field"
    if widget.kind.endswith("Spinner"):
        return "picker"
    if widget.kind.endswith(("RadioButton", "CheckedTextView")):
        return "radio"
    if widget.checkable or widget.kind.endswith(("CheckBox", "Switch")):
        return "tick"
    return "button" if widget.clickable else "text"


def _owner(screen: Screen, widget: Widget, owners: dict[int, Widget]) -> Widget:
    nearest = next((above for above in screen.ancestors(widget) if above.index in owners), None)
    if nearest is None or is_backdrop(nearest, screen) or is_adapter(nearest, screen):
        return widget
    return nearest


def _with_read_text(controls: list[Control], screen: Screen) -> tuple[Control, ...]:
    for line in screen.read:
        height = line.box.centre.y / screen.size.height
        if height < STATUS_BAR or (height > NAVIGATION_BAR and len(line.text) == 1):
            continue
        mute = [
            place
            for place, control in enumerate(controls)
            if control.role == "button"
            and not control.texts
            and control.box.contains(line.box.centre)
            and not is_backdrop(control.widget, screen)
        ]
        if mute:
            controls[mute[-1]] = replace(controls[mute[-1]], texts=(line.text,), read=True)
        else:
            controls.append(Control(line, "text", (line.text,), read=True))
    return tuple(controls)
