"""Fields, the forms that they make up, such as a log-in above a sign-up, and the button that ends each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from aurora_tui.analysis.controls import Control, same_row, spelled_out
from aurora_tui.analysis.meanings import SURE, TapCandidate, find_by_phrase
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.screen import Box, Point, Widget
from aurora_tui.workspace.values.columns import CODE

Purpose = Literal["log_in", "sign_up", "search", "other"]

ENDS_OF_FORMS = ("log_in", "sign_up", "submit", "next", "confirm")
"""The meanings of the buttons that submit a form."""
DIVIDING_HEADINGS = ("log_in", "sign_up")
"""The meanings of the headings that begin another form."""
DIVIDING_BUTTONS = (*DIVIDING_HEADINGS, "submit")
"""The meanings that divide two forms. Not `next` and `confirm`: ">" and "Select" stand among fields too."""
MIN_DIVIDING_SHARE = 0.5
"""How much of a label must be such a phrase."""
LOG_IN_SECRETS = ("password", "pin", CODE)
"""The columns that make a form a log-in."""
LOG_IN_COLUMNS = (None, "email", "username", "phone", *LOG_IN_SECRETS)
"""The columns that a log-in may have. A form that asks for others is a sign-up."""
DWARFED = 3
"""A button is dwarfed by one with this many times its area."""


@dataclass(frozen=True)
class Field:
    """A text field, from the hierarchy or from the picture."""

    box: Box
    label: str
    column: str | None
    """The column of the form values that it asks for, if any fits."""
    evidence: str
    """Why that column, in words for the tester."""
    text: str = ""
    """What it holds, which on older phones may be its hint."""
    name: str = ""
    """Its id."""
    notes: tuple[str, ...] = ()
    """All that is written in and around it, such as a date's format."""
    widget: Widget | None = None
    """Its node in the hierarchy, unless it is only drawn."""


@dataclass(frozen=True)
class Form:
    """Fields that are submitted together."""

    fields: tuple[Field, ...]
    """In reading order."""
    purpose: Purpose
    """`sign_up` is any form in which a password would be a new one, and not a guess at an account's."""
    area: Box
    other_areas: tuple[Box, ...]
    """Where the screen's other forms lie."""

    def holds(self, point: Point) -> bool:
        """Whether a control at a point may be this form's. One outside every form may be any form's."""
        around = (area for area in (self.area, *self.other_areas) if area.contains(point))
        return min(around, key=lambda area: area.area, default=self.area) == self.area


@dataclass(frozen=True)
class _Divider:
    """What ends a form: its button, the heading of the next, or a layout that is called a form."""

    widget: Widget
    button_means: str = ""
    is_heading: bool = False


@dataclass(frozen=True)
class _Group:
    """The fields of one form, and what ends it if that is on the screen."""

    fields: tuple[Field, ...]
    end: _Divider | None = None

    @property
    def has_log_in_button(self) -> bool:
        """Whether a button that means `log_in` ends it."""
        return self.end is not None and self.end.button_means == "log_in"


def find_forms(analysis: ScreenAnalysis, fields: Sequence[Field], vocabulary: Vocabulary) -> list[Form]:
    """The forms that a screen's fields make up, from the top down. Each field is in exactly one."""
    if not fields:
        return []
    groups = _groups(analysis, fields, vocabulary)
    counts = Counter(above.index for field in fields for above in _ancestors(analysis, field.widget))
    before = [None, *(group.end for group in groups[:-1])]
    areas = [_area(analysis, group, end, counts) for group, end in zip(groups, before, strict=True)]
    buttons = find_by_phrase(analysis, vocabulary, ENDS_OF_FORMS)
    has_log_in = any(group.has_log_in_button for group in groups)
    forms = []
    for group, area in zip(groups, areas, strict=True):
        form = Form(group.fields, "other", area, tuple(other for other in areas if other != area))
        own = rank_submit_buttons(analysis, form.fields, [each for each in buttons if form.holds(each.at)])
        forms.append(replace(form, purpose=_purpose(group, own, vocabulary, page_has_log_in=has_log_in)))
    return forms


def rank_submit_buttons(
    analysis: ScreenAnalysis, fields: Sequence[Field], candidates: list[TapCandidate]
) -> list[TapCandidate]:
    """`candidates`, with the likeliest to submit `fields` first.

    That is the first row under the last field, as links to other pages come further down,
    unless a button there is dwarfed by one below it.
    """
    candidates = [c for c in candidates if not any(field.box.contains(c.at) for field in fields)]
    below = [c for c in candidates if fields and c.score >= SURE and c.at.y > fields[-1].box.top]
    if not below:
        return candidates
    nearest, row = min(c.at.y for c in below), max(fields[-1].box.height // 2, 1)
    largest = max(_button_area(analysis, c) for c in below)
    below.sort(key=lambda c: (_button_area(analysis, c) < largest / DWARFED, (c.at.y - nearest) // row))
    return below + [c for c in candidates if c not in below]


def _button_area(analysis: ScreenAnalysis, candidate: TapCandidate) -> int:
    """How large a button looks. Zero for clickable text, whose box may be far larger than its words."""
    control = candidate.control
    if control is None or control.role == "text":
        frame = analysis.frame(control.box) if control and control.read else None
        return frame.area if frame and candidate.score == 1 else 0
    is_link = control.widget.kind == "TextView" and candidate.score < 1
    return 0 if is_link or "?" in control.label else control.box.area


def _groups(analysis: ScreenAnalysis, fields: Sequence[Field], vocabulary: Vocabulary) -> list[_Group]:
    """The fields that share an end. A search box is on its own, unless a search button ends its group."""
    if len(fields) == 1:
        return [_Group(tuple(fields))]
    controls = [control for control in analysis.on_top if control.role in ("button", "text")]
    controls.sort(key=lambda control: control.box.top)
    dividers = [each for control in controls if (each := _divider(analysis, control, fields, vocabulary))]
    search_buttons = [c.box for c in controls if vocabulary.opens_with(c.label, ["search"])]
    groups = []
    for end, members in _fields_by_end(analysis, fields, dividers, controls).items():
        is_search_form = end is None and any(box.top >= members[-1].box.bottom for box in search_buttons)
        apart = [field for field in members if field.column == "search" and not is_search_form]
        groups += [_Group((field,)) for field in apart]
        if together := tuple(field for field in members if field not in apart):
            groups.append(_Group(together, end))
    return sorted(groups, key=lambda group: group.fields[0].box.top)


def _fields_by_end(
    analysis: ScreenAnalysis, fields: Sequence[Field], dividers: list[_Divider], controls: list[Control]
) -> dict[_Divider | None, list[Field]]:
    """The fields by their end: the first divider after each, in the smallest layout around it that has one.

    A layout whose id ends in "form" is an end itself if it has a button, whatever that says.
    """
    buttons = [control for control in controls if control.role == "button" and control.texts]
    with_button = {above.index for button in buttons for above in _ancestors(analysis, button.widget)}
    inside: dict[int, list[_Divider]] = {}
    for divider in dividers:
        for above in _ancestors(analysis, divider.widget):
            inside.setdefault(above.index, []).append(divider)

    def end_of(field: Field) -> _Divider | None:
        for above in _ancestors(analysis, field.widget):
            if end := _first_after(field, inside.get(above.index, ())):
                return end
            if above.index in with_button and spelled_out(above.name).split()[-1:] == ["form"]:
                return _Divider(above)
        return _first_after(field, dividers)

    by_end: dict[_Divider | None, list[Field]] = {}
    for field in fields:
        by_end.setdefault(end_of(field), []).append(field)
    return by_end


def _divider(
    analysis: ScreenAnalysis, control: Control, fields: Sequence[Field], vocabulary: Vocabulary
) -> _Divider | None:
    """A control as a divider, if it is a button that submits or the heading of a log-in or sign-up."""
    mentions = vocabulary.mentions(control.label)
    opening = next((m for m in mentions if m.start == 0 and m.meaning in DIVIDING_BUTTONS), None)
    if opening is None or opening.share < MIN_DIVIDING_SHARE:
        return None
    box = control.box
    if any(same_row(field.box, box) and box.width <= field.box.width for field in fields):
        return None  # A field's hint, or a button such as "Verify" that serves one field.
    if control.role == "button" or (control.read and analysis.frame(box)):
        return _Divider(control.widget, opening.meaning)
    is_caption = any(field.column == "username" and control.label in field.notes for field in fields)
    is_heading = opening.share == 1 and opening.meaning in DIVIDING_HEADINGS and not is_caption
    return _Divider(control.widget, is_heading=True) if is_heading else None


def _first_after(field: Field, dividers: Sequence[_Divider]) -> _Divider | None:
    """The first divider below a field, or later in the hierarchy, as a button that floats over it is."""
    for divider in dividers:
        is_later = field.widget is not None and divider.widget.index > field.widget.index
        if is_later or divider.widget.box.centre.y > field.box.bottom:
            return divider
    return None


def _area(analysis: ScreenAnalysis, group: _Group, end_before: _Divider | None, counts: Counter[int]) -> Box:
    """The largest layout with just a group's fields and its button, or else the band that they take.

    `counts` says how many of the screen's fields each layout holds.
    """
    own = Counter(above.index for field in group.fields for above in _ancestors(analysis, field.widget))
    layouts = [
        above.box
        for above in _ancestors(analysis, group.fields[0].widget)
        if own[above.index] == counts[above.index] == len(group.fields)
    ]
    button = group.end.widget.box if group.end and group.end.button_means else None
    if layouts and (button is None or layouts[-1].contains(button.centre)):
        return layouts[-1]
    top, bottom = group.fields[0].box.top, group.fields[-1].box.bottom
    if end_before and end_before.is_heading:
        top = min(top, end_before.widget.box.top)
    if group.end:
        bottom = max(bottom, button.bottom if button else group.end.widget.box.top)
    elif not _is_search_box(group):
        bottom = analysis.screen.size.height
    return analysis.screen.box._replace(top=top, bottom=bottom)


def _purpose(
    group: _Group, buttons: list[TapCandidate], vocabulary: Vocabulary, *, page_has_log_in: bool
) -> Purpose:
    if _is_search_box(group):
        return "search"
    columns = [field.column for field in group.fields]
    asks_for_more = not set(columns) <= set(LOG_IN_COLUMNS) or {"email", "username"} <= set(columns)
    if (
        columns.count("password") > 1
        or any(vocabulary.says(field.label, ["new_password"]) for field in group.fields)
        or (len(columns) > 2 and asks_for_more)
        or (buttons and buttons[0].meaning == "sign_up")
        or ("password" in columns and page_has_log_in and not group.has_log_in_button)
    ):
        return "sign_up"
    is_log_in = (group.has_log_in_button and any(columns)) or set(columns) & set(LOG_IN_SECRETS)
    return "log_in" if is_log_in else "other"


def _is_search_box(group: _Group) -> bool:
    return [field.column for field in group.fields] == ["search"]


def _ancestors(analysis: ScreenAnalysis, widget: Widget | None) -> list[Widget]:
    return list(analysis.screen.ancestors(widget)) if widget else []
