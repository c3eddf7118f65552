"""Inputs that are chosen, not typed: spinners, date pickers, radio buttons and check boxes."""

import re
from collections.abc import Sequence
from datetime import date

from aurora_tui.analysis.controls import Control, same_row
from aurora_tui.analysis.fields.forms import Field
from aurora_tui.analysis.fields.hierarchy import captions
from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.meanings import TapCandidate
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.shapes import days, items
from aurora_tui.analysis.vocabulary import words
from aurora_tui.navigate.heuristics.context import StepContext
from aurora_tui.navigate.heuristics.finder import is_named
from aurora_tui.navigate.heuristics.signs import complaints
from aurora_tui.screen import Point
from aurora_tui.screen.actions import Tap, Type
from aurora_tui.screen.roles import is_backdrop

YEAR = re.compile(r"(19|20)\d\d")
MAX_YEAR_PAGES = 12
CONFIRMING = ("confirm", "accept", "submit")
DIALOG_BUTTONS = (*CONFIRMING, "cancel", "close")


def unset_pickers(context: StepContext) -> list[Control]:
    """The controls that open a list or a calendar, and still show what they ask for."""
    columns, vocabulary, fields = context.finder.columns, context.finder.vocabulary, context.fields

    def is_unset(control: Control) -> bool:
        prompts = any(vocabulary.says(text, ["choose", "date"]) for text in control.wordings)
        names_column = bool(control.label) and columns.share_named(control.label) == 1
        if control.role == "picker":
            return prompts or names_column or not control.label[:1].isalnum()
        # Compose has no spinner class, so a button among fields may be one.
        is_input = not control.widget.kind.endswith("Button") or len(words(control.label)) > 1
        is_caption = names_column and not vocabulary.mentions(control.label) and _is_in_line(fields, control)
        return bool(fields) and is_input and (prompts or is_caption)

    return [control for control in _openers(context) if is_unset(control)]


def faulted_pickers(context: StepContext) -> list[Control]:
    """The form's pickers that have a complaint written right under them."""
    errors = [complaint.box for complaint in complaints(context)]
    return [
        control
        for control in _openers(context)
        if any(
            0 <= error.top - control.box.bottom < 1.5 * error.height
            and control.box.left <= error.centre.x < control.box.right
            for error in errors
        )
        and not any(field.box.intersection(control.box).area for field in context.fields)
    ]


def pick(context: StepContext, control: Control) -> None:
    """Open a picker, and choose the form value that it asks for or else any option."""
    before = context.analysis
    clues = (*control.texts, control.name, *captions(before, control))
    column = next(filter(None, map(context.finder.columns.named_in, clues)), None)
    if not context.act(Tap(control.box.centre), f"{control} asks for a choice"):
        return
    if _has_opened(before, context.analysis) or same_page(before.screen, context.analysis.screen):
        answer_if_opened(context, before, column)
    elif context.tap_first(_options(context, column)):  # A long list has a page of its own.
        context.progress.changed = True


def answer_if_opened(context: StepContext, before: ScreenAnalysis, column: str | None) -> None:
    """Choose from the list or calendar that the last action opened, if it opened one."""
    analysis = context.analysis
    if not _has_opened(before, analysis):
        return
    context.progress.changed = True
    if days(analysis) or any(
        widget.kind.endswith(("DatePicker", "TimePicker")) for widget in analysis.screen.top
    ):
        _pick_day(context, context.values.day(column) if column else None)
    else:
        context.tap_first(_options(context, column))
    if _has_opened(before, context.analysis):
        context.tap_first(context.finder.candidates(context.analysis, CONFIRMING))


def choose_radios(context: StepContext) -> None:
    """Choose the first radio button of each of the form's groups in which none is chosen."""
    groups: dict[int | None, list[Control]] = {}
    for control in context.analysis.in_front:
        if control.role == "radio" and control.widget.enabled and context.has_in_form(control.box.centre):
            groups.setdefault(_group(context.analysis, control), []).append(control)
    for group in groups.values():
        if not any(control.widget.checked for control in group):
            candidates = (
                TapCandidate(c.box.centre, f"{c} is the first of a group with none chosen", c) for c in group
            )
            context.progress.changed |= context.tap_first(candidates) is not None


def tick(context: StepContext, targets: Sequence[str]) -> bool:
    """Tick the empty check boxes that `targets` name, and return whether there were any."""
    analysis, moves = context.analysis, context.moves
    boxes = [c for c in analysis.in_front if c.role == "tick" and c.widget.enabled and not c.widget.checked]
    wanted = [control for control in boxes if _is_wanted(context, control, targets)]
    for control in wanted:
        context.act(Tap(_tick_point(control)), f"the box {control} is not ticked")
    if analysis.is_drawn:
        _tick_drawn(context, analysis, ["agreement"] if "all" in targets else targets)
    context.progress.changed |= context.moves > moves
    return context.moves > moves


def _openers(context: StepContext) -> list[Control]:
    """The form's controls that may open a list or a calendar."""
    analysis, form = context.analysis, context.form
    return [
        control
        for control in analysis.in_front
        if control.role in ("picker", "button")
        and control.widget.enabled
        and not is_backdrop(control.widget, analysis.screen)
        and (form is None or form.holds(control.box.centre))
    ]


def _is_in_line(fields: Sequence[Field], control: Control) -> bool:
    """Whether a control has the height of a field and starts where one does."""
    box = control.box
    return any(
        abs(field.box.left - box.left) < box.height / 4
        and abs(field.box.height - box.height) < box.height / 4
        for field in fields
    )


def _is_wanted(context: StepContext, control: Control, targets: Sequence[str]) -> bool:
    """Whether a target names a check box by its text or id or, if the box is the form's, by a meaning."""
    if any(is_named(control, target) for target in targets):
        return True
    said = [*control.texts, *_beside(context.analysis, control), control.name]
    is_meant = "all" in targets or any(context.finder.vocabulary.hints_at(text, targets) for text in said)
    return is_meant and context.has_in_form(control.box.centre)


def _tick_point(control: Control) -> Point:
    """Where to tap a check box: on the box itself, since its text often holds a link to the terms."""
    box = control.box
    if control.widget.kind.endswith("CheckBox") and box.width > 2 * box.height:
        return Point(box.left + min(box.height // 3, box.width // 20), box.centre.y)
    return box.centre


def _tick_drawn(context: StepContext, analysis: ScreenAnalysis, meanings: Sequence[str]) -> None:
    lines = [line for line in analysis.in_front if line.read and context.has_in_form(line.box.centre)]
    for line in lines:
        if len(words(line.label)) > 2 and context.finder.vocabulary.hints_at(line.label, meanings):
            for icon in analysis.icons:
                is_before = 0 <= line.box.left - icon.box.centre.x < 3 * line.box.height
                if icon.is_empty_box and is_before and same_row(line.box, icon.box):
                    context.act(Tap(icon.box.centre), f"the picture shows an empty box before {line}")


def _beside(analysis: ScreenAnalysis, control: Control) -> list[str]:
    box = control.box
    near = analysis.on_top_between(box.top - 2 * box.height, box.bottom + 2 * box.height)
    return [text for other in near if same_row(box, other.box) for text in other.texts]


def _group(analysis: ScreenAnalysis, radio: Control) -> int | None:
    """The nearest layout that holds another radio button too."""
    others = {
        control.widget for control in analysis.controls if control.role == "radio" and control is not radio
    }
    groups = (
        a
        for a in analysis.screen.ancestors(radio.widget)
        if not others.isdisjoint(analysis.screen.descendants(a))
    )
    return next((group.index for group in groups), radio.widget.parent)


def _options(context: StepContext, column: str | None) -> list[TapCandidate]:
    """The options of an open list, the form value first. The list's own first, often a prompt, is last."""
    vocabulary, wanted = context.finder.vocabulary, context.values.value(column) if column else ""
    options = [
        option
        for option in items(context.analysis)
        if option.control and not vocabulary.opens_with(option.control.label, (*DIALOG_BUTTONS, "choose"))
    ]
    options = options[1:] + options[:1]
    return sorted(
        options, key=lambda option: not (option.control and words(option.control.label) == words(wanted))
    )


def _pick_day(context: StepContext, wanted: date | None) -> None:
    if wanted:
        _set_year(context, wanted)
    candidates = days(context.analysis)
    if (
        not context.progress.dates_picked
    ):  # The last day is kept for a second date, which must usually be later.
        candidates = candidates[1:] + candidates[:1]
    context.progress.dates_picked += 1
    context.tap_first(sorted(candidates, key=lambda candidate: not _is_day(candidate, wanted)))


def _set_year(context: StepContext, day: date) -> None:
    """Turn a calendar to a day's year. It opens on today, which no sign-up takes as a birthday."""
    year = str(day.year)
    shown = _years(context.analysis)
    if not shown or shown[0].label == year:
        return
    if shown[0].role == "field":
        context.act(Type(shown[0].box.centre, year), "the year of the form value")
        return
    context.act(Tap(shown[0].box.centre), f"{shown[0]} opens the list of years")
    for _ in range(MAX_YEAR_PAGES):
        listed = _years(context.analysis)
        if match := next((control for control in listed if control.label == year), None):
            context.act(Tap(match.box.centre), f"{match} is the year of the form value")
            return
        if not listed or not context.scroll(
            "up" if listed[-1].label > year else "down", "to the wanted year"
        ):
            break
    if listed := _years(context.analysis)[1:]:
        context.act(Tap(listed[0].box.centre), f"{listed[0]} is the nearest year on offer")


def _years(analysis: ScreenAnalysis) -> list[Control]:
    """The controls that show a year, a text field first."""
    years = [control for control in analysis.in_front if YEAR.fullmatch(control.label)]
    return sorted(years, key=lambda control: control.role != "field")


def _is_day(candidate: TapCandidate, day: date | None) -> bool:
    return bool(day and candidate.control and candidate.control.label == str(day.day))


def _has_opened(before: ScreenAnalysis, now: ScreenAnalysis) -> bool:
    """Whether a new dialog is in front. One that the keyboard merely pushed up is not."""
    return now.is_overlay and not (before.is_overlay and same_page(before.screen, now.screen))
