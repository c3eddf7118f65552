"""The things on a screen that a person would read or touch, each with all that it says."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.roles import is_backdrop, is_in_web_view, takes_taps
from aurora_tui.text import shortened

Role = Literal["button", "field", "tick", "radio", "picker", "text"]

STATUS_BAR = 0.03
"""Above this share of a picture's height, a line of text is the status bar's."""
NAVIGATION_BAR = 0.94
"""Below this share of a picture's height, a lone character is a navigation button misread."""
NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
"""A word of an identifier, in camel case or between underscores."""
NAME_NOISE = frozenset(
    {"action", "bt", "btn", "button", "edit", "edt", "et", "field", "ib", "ic", "icon", "image", "img"}
    | {"input", "iv", "layout", "text", "til", "tv", "txt"}
)
"""The words of an id that only say what kind of widget it is."""
LOST_BREAKS = re.compile(r"(?<=\s)\?\?+|\?{4,}")
"""The question marks that older phones write for line breaks and bullets."""
SHOWN_CHARACTERS = 40
"""How much of a label is quoted to the tester."""
CACHED_IDS = 4096
"""How many identifiers are remembered as words."""


@dataclass(frozen=True)
class Control:
    """Something that a person would read or touch."""

    widget: Widget
    role: Role
    texts: tuple[str, ...] = ()
    """All that it says: its own texts, and those of the children that it takes taps for."""
    read: bool = False
    """Whether the texts come from the picture."""

    @property
    def box(self) -> Box:
        """Where it is."""
        return self.widget.box

    @property
    def label(self) -> str:
        """The first of its texts."""
        return self.texts[0] if self.texts else ""

    @cached_property
    def name(self) -> str:
        """Its id, as words."""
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
    """The controls and loose texts of the window in front, then the text that OCR read outside them."""
    owners: dict[int | None, Widget] = {}
    parts: dict[Widget, list[Widget]] = {}
    for widget in screen.top:
        holder = owners.get(widget.parent)
        if widget.box.area and takes_taps(widget, screen):
            owners[widget.index] = widget
            parts[widget] = [widget]
        elif holder and not is_backdrop(holder, screen):
            owners[widget.index] = holder
            parts[holder].append(widget)
        elif widget.box.area and _texts_of([widget]):
            parts[widget] = [widget]
    return _with_read_text([_control(widget, own, screen) for widget, own in parts.items()], screen)


def is_web_backdrop(widget: Widget, screen: Screen) -> bool:
    """Whether it only passes for a control, as React's root does by listening for every click on its page."""
    return not widget.label and is_backdrop(widget, screen) and is_in_web_view(widget, screen)


@lru_cache(CACHED_IDS)
def spelled_out(identifier: str) -> str:
    """An identifier as words, without those that only name a widget: `btnSignIn` is "sign in"."""
    parts = (part.lower() for part in NAME_PARTS.findall(identifier))
    return " ".join(part for part in parts if part not in NAME_NOISE)


def quoted(text: str) -> str:
    """A text on one short line, in quotation marks."""
    line = shortened(" ".join(text.split()), SHOWN_CHARACTERS)
    return f'"{line}"'


def same_row(one: Box, other: Box) -> bool:
    """Whether two boxes stand on the same line."""
    return one.top <= other.centre.y < one.bottom or other.top <= one.centre.y < other.bottom


def _control(widget: Widget, parts: list[Widget], screen: Screen) -> Control:
    """A widget as a control. `parts` are itself and then the widgets that it takes taps for."""
    texts = _texts_of(parts)
    if not takes_taps(widget, screen):
        return Control(widget, "text", texts)
    # A row with a tick box that only shows its state is itself the tick box.
    if tick := next((part for part in parts[1:] if part.checkable and part.box.area), None):
        return Control(replace(widget, checkable=True, checked=tick.checked), _role(tick), texts)
    return Control(widget, _role(widget), texts)


def _texts_of(widgets: list[Widget]) -> tuple[str, ...]:
    texts = (text for each in widgets if each.box.area for text in (each.text, each.description))
    return tuple(dict.fromkeys(LOST_BREAKS.sub("\n", text).strip() for text in texts if text.strip()))


def _role(widget: Widget) -> Role:
    if widget.editable:
        return "field"
    if widget.kind.endswith("Spinner"):
        return "picker"
    if widget.kind.endswith(("RadioButton", "CheckedTextView")):
        return "radio"
    return "tick" if widget.checkable or widget.kind.endswith(("CheckBox", "Switch")) else "button"


def _with_read_text(controls: list[Control], screen: Screen) -> tuple[Control, ...]:
    """The controls, with each line that OCR read as the words of a wordless button or as a loose text."""
    for line in screen.read:
        if _is_in_system_bar(line, screen):
            continue
        places = [place for place, control in enumerate(controls) if _is_label_of(line, control, screen)]
        if places:
            controls[places[-1]] = replace(controls[places[-1]], texts=(line.text,), read=True)
        else:
            controls.append(Control(line, "text", (line.text,), read=True))
    return tuple(controls)


def _is_in_system_bar(line: Widget, screen: Screen) -> bool:
    height = line.box.centre.y / screen.size.height
    return height < STATUS_BAR or (height > NAVIGATION_BAR and len(line.text) == 1)


def _is_label_of(line: Widget, control: Control, screen: Screen) -> bool:
    """Whether a line of the picture is written on a button that has no words in the hierarchy."""
    is_wordless = control.role == "button" and not control.texts
    return is_wordless and control.box.contains(line.box.centre) and not is_backdrop(control.widget, screen)
