"""Find controls by their look and place, for when their words are missing or say nothing known."""

from collections import Counter
from collections.abc import Callable, Mapping

from aurora_tui.navigate.finding.controls import NAVIGATION_BAR, STATUS_BAR, Control, is_backdrop, same_row
from aurora_tui.navigate.finding.meanings import Choice
from aurora_tui.navigate.finding.view import BUTTON_WORDS, PROSE, TITLE_BAR, View
from aurora_tui.navigate.finding.vocabulary import length
from aurora_tui.screen import Box, Point
from aurora_tui.screen.roles import is_adapter

SMALL = 0.18
"""The longest side of an icon button, as a share of the screen's short side."""
EDGE = 0.2
DAYS_OF_A_MONTH = 28
MAX_CROSSES = 2
"""More are marks in a table, or delete the rows of a list."""


def crosses(view: View) -> list[Choice]:
    """The brightest first, since one behind a scrim is dim."""
    pixels = view.pixels if _may_hide_icon(view) else None
    if pixels is None:
        return []
    boxes = [icon.box for icon in view.icons if icon.is_cross and _may_close(view, icon.box)]
    if len(boxes) > MAX_CROSSES:
        return []
    boxes.sort(key=lambda box: -pixels.brightness(box))
    return [Choice(box.centre, "a cross in the picture") for box in boxes]


def corner_crosses(view: View) -> list[Choice]:
    width, height = view.screen.size
    return [
        cross
        for cross in crosses(view)
        if cross.at.x > (1 - EDGE) * width and cross.at.y < TITLE_BAR * height
    ]


def corner_buttons(view: View) -> list[Choice]:
    """Adverts hide their close button, unlabelled, in a top corner."""
    buttons = [
        control
        for control in _small_buttons(view)
        if not control.texts
        and view.height_of(control.box) < EDGE
        and not EDGE < view.across(control.box) < 1 - EDGE
    ]
    return _chosen(sorted(buttons, key=lambda control: -control.box.right), "is in a top corner")


def small_buttons(view: View) -> list[Choice]:
    """From the top down, since the ways out of a player are above its transport controls."""
    choices = _chosen(_small_buttons(view), "is a small button")
    if view.is_drawn:
        boxes = [icon.box for icon in view.icons if _clear_of_bars(view, icon.box)]
        choices += [Choice(box.centre, "an icon in the picture") for box in boxes]
    band = view.screen.size.height * TITLE_BAR
    return sorted(choices, key=lambda choice: (choice.at.y // band, choice.at.x))


def forward_buttons(view: View) -> list[Choice]:
    buttons = [
        control
        for control in _buttons(view)
        if not control.texts and min(view.height_of(control.box), view.across(control.box)) > 1 - EDGE * 1.5
    ]
    choices = _chosen(buttons[::-1], "is where an arrow onwards would be")
    if view.is_drawn:
        marks = view.pager_marks
        boxes = [icon.box for icon in view.icons if _is_in_last_corner(view, icon.box)]
        boxes = [
            box
            for box in boxes
            if not marks or any(abs(m.centre.y - box.centre.y) < 2 * box.height for m in marks)
        ]
        choices += [Choice(box.centre, "an icon where an arrow onwards would be") for box in boxes]
    return choices


def field_buttons(view: View) -> list[Choice]:
    fields = [control.box for control in view.in_front if control.role == "field"]
    buttons = [
        control
        for control in _buttons(view)
        if any(same_row(field, control.box) and control.box.centre.x > field.right for field in fields)
    ]
    return _chosen(sorted(buttons, key=lambda control: -control.box.right), "is beside the field")


def main_buttons(view: View) -> list[Choice]:
    """Real buttons before clickable text, coloured before plain, and large before small."""

    def weight(control: Control) -> tuple[bool, bool, int]:
        box = (view.frame(control.box) if control.role == "text" else None) or control.box
        return control.widget.kind.endswith("Button"), view.is_coloured(box), box.area

    drawn = [c for c in view.in_front if c.role == "text" and c.read and _has_own_frame(view, c)]
    buttons = [
        control
        for control in _buttons(view) + drawn
        if len(control.texts) == 1
        and len(control.label) > 1
        and length(control.label) <= BUTTON_WORDS
        and view.height_of(control.box) > (2 if control.read else 1) * TITLE_BAR
    ]
    return _chosen(sorted(buttons, key=weight)[::-1], "is the most prominent button")


def items(view: View) -> list[Choice]:
    """Rows, cards and options: those with the most look-alikes first."""
    found = [c for c in view.in_front if c.role in ("button", "radio", "tick") and c.widget.enabled]
    found = [control for control in found if not is_backdrop(control.widget, view.screen)]
    found += [c for c in view.in_front if c.role == "text" and _may_be_item(view, c)]
    found = [control for control in found if view.is_dialog or view.height_of(control.box) > TITLE_BAR]
    alike = Counter(map(_look, found))
    found.sort(key=lambda control: (-alike[_look(control)], -view.prominence(control)))
    return _chosen(found, "is one of the items")


def results(view: View) -> list[Choice]:
    below = min((c.box.bottom for c in view.in_front if c.role == "field"), default=0)
    return [choice for choice in items(view) if choice.at.y > below]


def days(view: View) -> list[Choice]:
    """The last first, since a booking refuses days that are past."""
    numbers = [c for c in view.in_front if c.label.isdecimal() and len(c.label) <= 2]
    if len({control.label for control in numbers}) < DAYS_OF_A_MONTH:
        return []
    return _chosen([control for control in numbers[::-1] if control.widget.enabled], "is a day")


def middle(view: View) -> list[Choice]:
    return [Choice(view.screen.box.centre, "the middle of the screen")]


def outside(view: View) -> list[Choice]:
    width, height = view.screen.size
    at = Point(width // 2, round(height * TITLE_BAR))
    return [Choice(at, "outside the dialog")] if view.is_dialog and not view.under(at) else []


SHAPES: Mapping[str, Callable[[View], list[Choice]]] = {
    "corner_button": corner_buttons,
    "corner_cross": corner_crosses,
    "cross": crosses,
    "day": days,
    "field_button": field_buttons,
    "forward_button": forward_buttons,
    "item": items,
    "main_button": main_buttons,
    "middle": middle,
    "outside": outside,
    "result": results,
    "small_button": small_buttons,
}


def is_small(view: View, box: Box) -> bool:
    return max(box.width, box.height) <= SMALL * min(view.screen.size)


def _is_in_last_corner(view: View, box: Box) -> bool:
    return (
        min(view.height_of(box), view.across(box)) > 1 - EDGE * 0.75
        and view.height_of(box) < 1 - STATUS_BAR / 2
    )


def _has_own_frame(view: View, line: Control) -> bool:
    """A button's words are alone on it, and in its middle."""
    frame = view.frame(line.box)
    return (
        frame is not None
        and len(line.label) > (2 if line.label.isascii() else 1)
        and abs(frame.centre.x - line.box.centre.x) < frame.width / 8
        and sum(len(c.label) > 1 and frame.contains(c.box.centre) for c in view.controls) == 1
    )


def _may_hide_icon(view: View) -> bool:
    """Whether the hierarchy leaves room for one. Looking at the picture takes a tenth of a second."""
    screen = view.screen
    return view.is_drawn or any(
        "WebView" in widget.kind
        or (
            widget.box.area and not widget.text and not screen.children(widget) and is_small(view, widget.box)
        )
        for widget in screen.top
    )


def _may_close(view: View, cross: Box) -> bool:
    """One in a field only clears it, and one on a large button is part of its picture."""
    if any(control.role == "field" and same_row(control.box, cross) for control in view.controls):
        return False
    takers = [control for control in view.under(cross.centre) if control.role != "text"]
    is_own = all(is_small(view, c.box) or is_backdrop(c.widget, view.screen) or not c.texts for c in takers)
    return is_own and _clear_of_bars(view, cross)


def _buttons(view: View) -> list[Control]:
    return [
        control
        for control in view.in_front
        if control.role == "button"
        and control.widget.enabled
        and not is_backdrop(control.widget, view.screen)
    ]


def _small_buttons(view: View) -> list[Control]:
    return [control for control in _buttons(view) if is_small(view, control.box)]


def _may_be_item(view: View, control: Control) -> bool:
    if control.read:
        return any(map(str.isalpha, control.label[1:])) and view.prominence(control) > PROSE
    return any(is_adapter(above, view.screen) for above in view.screen.ancestors(control.widget))


def _look(control: Control) -> tuple[str, str, int]:
    return control.widget.class_name, control.widget.name, 0 if control.role == "text" else control.box.width


def _clear_of_bars(view: View, box: Box) -> bool:
    return STATUS_BAR < view.height_of(box) < NAVIGATION_BAR


def _chosen(controls: list[Control], reason: str) -> list[Choice]:
    return [Choice(control.box.centre, f"{control} {reason}", control) for control in controls]
