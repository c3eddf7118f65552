"""Find controls by their look and place, for when their words are missing or say nothing known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from aurora_tui.analysis.controls import NAVIGATION_BAR, STATUS_BAR, Control, same_row
from aurora_tui.analysis.meanings import TapCandidate
from aurora_tui.analysis.screen import BUTTON_WORDS, PROSE, TITLE_BAR, ScreenAnalysis
from aurora_tui.analysis.vocabulary import length
from aurora_tui.screen import Box, Point
from aurora_tui.screen.roles import is_adapter, is_backdrop

if TYPE_CHECKING:
    from aurora_tui.analysis.pixels import Icon

SMALL = 0.18
"""The longest side of an icon button, as a share of the screen's short side."""
EDGE = 0.2
"""How far from the top and the side a top corner reaches, as a share of the screen."""
ONWARD_BUTTON, ONWARD_ICON = 0.7, 0.85
"""Beyond these shares of the width and the height, a button or a drawn icon may be an arrow onwards."""
OFF_CENTRE = 1 / 8
"""How far from its middle a button's words may be, as a share of its width."""
DAYS_OF_A_MONTH = 28
"""The fewest numbers in a calendar."""
MAX_CROSSES = 2
"""The most crosses that may be close buttons. More are marks in a table, or delete the rows of a list."""


def crosses(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The crosses in the picture that may close something. The brightest is first, as a scrim dims others."""
    pixels = analysis.pixels if _may_hide_icon(analysis) else None
    if pixels is None:
        return []
    boxes = [icon.box for icon in analysis.icons if icon.is_cross and _may_close(analysis, icon.box)]
    if len(boxes) > MAX_CROSSES:
        return []
    boxes.sort(key=lambda box: -pixels.brightness(box))
    return [TapCandidate(box.centre, "a cross in the picture") for box in boxes]


def corner_crosses(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The crosses in the top right corner."""
    width, height = analysis.screen.size
    return [
        cross
        for cross in crosses(analysis)
        if cross.at.x > (1 - EDGE) * width and cross.at.y < TITLE_BAR * height
    ]


def corner_buttons(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The small unlabelled buttons in the top corners, where adverts hide their close button."""
    buttons = [
        control
        for control in _small_buttons(analysis)
        if not control.texts
        and analysis.height_of(control.box) < EDGE
        and not EDGE < analysis.across(control.box) < 1 - EDGE
    ]
    return _candidates_of(sorted(buttons, key=lambda control: -control.box.right), "is in a top corner")


def small_buttons(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The icon buttons from the top down, since a player's ways out are above its other controls."""
    candidates = _candidates_of(_small_buttons(analysis), "is a small button")
    if analysis.is_drawn:
        boxes = [icon.box for icon in analysis.icons if _clear_of_bars(analysis, icon.box)]
        candidates += [TapCandidate(box.centre, "an icon in the picture") for box in boxes]
    band = analysis.screen.size.height * TITLE_BAR
    return sorted(candidates, key=lambda candidate: (candidate.at.y // band, candidate.at.x))


def forward_buttons(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The unlabelled buttons and icons at the bottom right, where an arrow to the next page would be."""
    buttons = [
        control
        for control in _buttons(analysis)
        if not control.texts
        and min(analysis.height_of(control.box), analysis.across(control.box)) > ONWARD_BUTTON
    ]
    candidates = _candidates_of(buttons[::-1], "is where an arrow onwards would be")
    if analysis.is_drawn:
        marks = analysis.pager_marks
        boxes = [icon.box for icon in analysis.icons if _is_in_last_corner(analysis, icon.box)]
        boxes = [
            box
            for box in boxes
            if not marks or any(abs(m.centre.y - box.centre.y) < 2 * box.height for m in marks)
        ]
        candidates += [TapCandidate(box.centre, "an icon where an arrow onwards would be") for box in boxes]
    return candidates


def field_buttons(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The buttons to the right of a text field, the rightmost first."""
    fields = [control.box for control in analysis.in_front if control.role == "field"]
    buttons = [
        control
        for control in _buttons(analysis)
        if any(same_row(field, control.box) and control.box.centre.x > field.right for field in fields)
    ]
    return _candidates_of(sorted(buttons, key=lambda control: -control.box.right), "is beside the field")


def main_buttons(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The buttons with a short label: real before drawn, coloured before plain, large before small."""

    def weight(control: Control) -> tuple[bool, bool, int]:
        box = (analysis.frame(control.box) if control.role == "text" else None) or control.box
        return control.widget.kind.endswith("Button"), analysis.is_coloured(box), box.area

    drawn = [c for c in analysis.in_front if c.role == "text" and c.read and _has_own_frame(analysis, c)]
    buttons = [
        control
        for control in _buttons(analysis) + drawn
        if len(control.texts) == 1
        and len(control.label) > 1
        and length(control.label) <= BUTTON_WORDS
        and analysis.height_of(control.box) > (2 if control.read else 1) * TITLE_BAR
    ]
    return _candidates_of(sorted(buttons, key=weight)[::-1], "is the most prominent button")


def items(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The rows, cards and options, those with the most look-alikes first."""
    found = [c for c in analysis.in_front if c.role in ("button", "radio", "tick") and c.widget.enabled]
    found = [control for control in found if not is_backdrop(control.widget, analysis.screen)]
    found += [c for c in analysis.in_front if c.role == "text" and _may_be_item(analysis, c)]
    found = [
        control for control in found if analysis.is_overlay or analysis.height_of(control.box) > TITLE_BAR
    ]
    alike = Counter(map(_look, found))
    found.sort(key=lambda control: (-alike[_look(control)], -analysis.prominence(control)))
    return _candidates_of(found, "is one of the items")


def results(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The items below the first text field, as the results of a search are."""
    below = min((c.box.bottom for c in analysis.in_front if c.role == "field"), default=0)
    return [candidate for candidate in items(analysis) if candidate.at.y > below]


def days(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The days of a calendar. The last is first, since a booking refuses days that are past."""
    numbers = [c for c in analysis.in_front if c.label.isdecimal() and len(c.label) <= 2]
    if len({control.label for control in numbers}) < DAYS_OF_A_MONTH:
        return []
    return _candidates_of([control for control in numbers[::-1] if control.widget.enabled], "is a day")


def middle(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """The middle of the screen."""
    return [TapCandidate(analysis.screen.box.centre, "the middle of the screen")]


def outside(analysis: ScreenAnalysis) -> list[TapCandidate]:
    """A point outside the dialog, if there is a dialog and nothing there takes the tap."""
    width, height = analysis.screen.size
    at = Point(width // 2, round(height * TITLE_BAR))
    return [TapCandidate(at, "outside the dialog")] if analysis.is_overlay and not analysis.under(at) else []


SHAPES: Mapping[str, Callable[[ScreenAnalysis], list[TapCandidate]]] = {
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
"""The targets that steps name by look and place, each with the function that finds it."""


def loose_icons(analysis: ScreenAnalysis) -> list[Icon]:
    """The icons in the picture that the hierarchy may not account for: crosses, and then the outermost."""
    found = analysis.icons if _may_hide_icon(analysis) else ()
    icons = [i for i in found if (i.is_cross or analysis.is_drawn) and _clear_of_bars(analysis, i.box)]
    return sorted(icons, key=lambda icon: (not icon.is_cross, -abs(analysis.across(icon.box) - 1 / 2)))


def is_small(analysis: ScreenAnalysis, box: Box) -> bool:
    """Whether a box is no larger than an icon button."""
    return max(box.width, box.height) <= SMALL * min(analysis.screen.size)


def _is_in_last_corner(analysis: ScreenAnalysis, box: Box) -> bool:
    return (
        min(analysis.height_of(box), analysis.across(box)) > ONWARD_ICON
        and analysis.height_of(box) < 1 - STATUS_BAR / 2
    )


def _has_own_frame(analysis: ScreenAnalysis, line: Control) -> bool:
    """Whether a line of the picture is alone in the middle of a frame, as a button's words are."""
    frame = analysis.frame(line.box)
    return (
        frame is not None
        and len(line.label) > (2 if line.label.isascii() else 1)
        and abs(frame.centre.x - line.box.centre.x) < OFF_CENTRE * frame.width
        and sum(len(c.label) > 1 and frame.contains(c.box.centre) for c in analysis.controls) == 1
    )


def _may_hide_icon(analysis: ScreenAnalysis) -> bool:
    """Whether the hierarchy leaves room for an icon. Searching the picture takes a tenth of a second."""
    screen = analysis.screen
    return analysis.is_drawn or any(
        "WebView" in widget.kind
        or (
            widget.box.area
            and not widget.text
            and not screen.children(widget)
            and is_small(analysis, widget.box)
        )
        for widget in screen.top
    )


def _may_close(analysis: ScreenAnalysis, cross: Box) -> bool:
    """Whether a cross may be a close button, and neither clears a field nor decorates a large button."""
    if any(control.role == "field" and same_row(control.box, cross) for control in analysis.controls):
        return False
    takers = [control for control in analysis.under(cross.centre) if control.role != "text"]
    is_own = all(
        is_small(analysis, c.box) or is_backdrop(c.widget, analysis.screen) or not c.texts for c in takers
    )
    return is_own and _clear_of_bars(analysis, cross)


def _buttons(analysis: ScreenAnalysis) -> list[Control]:
    return [
        control
        for control in analysis.in_front
        if control.role == "button"
        and control.widget.enabled
        and not is_backdrop(control.widget, analysis.screen)
    ]


def _small_buttons(analysis: ScreenAnalysis) -> list[Control]:
    return [control for control in _buttons(analysis) if is_small(analysis, control.box)]


def _may_be_item(analysis: ScreenAnalysis, control: Control) -> bool:
    if control.read:
        return any(map(str.isalpha, control.label[1:])) and analysis.prominence(control) > PROSE
    return any(is_adapter(above, analysis.screen) for above in analysis.screen.ancestors(control.widget))


def _look(control: Control) -> tuple[str, str, int]:
    """What items of one kind have in common: class, id and, unless they are text, width."""
    return control.widget.class_name, control.widget.name, 0 if control.role == "text" else control.box.width


def _clear_of_bars(analysis: ScreenAnalysis, box: Box) -> bool:
    return STATUS_BAR < analysis.height_of(box) < NAVIGATION_BAR


def _candidates_of(controls: list[Control], reason: str) -> list[TapCandidate]:
    return [TapCandidate(control.box.centre, f"{control} {reason}", control) for control in controls]
