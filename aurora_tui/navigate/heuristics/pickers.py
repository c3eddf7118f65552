"""Inputs that are chosen, not typed: spinners, date pickers, radio buttons and check boxes."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from aurora_tui.navigate.finding.controls import Control, same_row
from aurora_tui.navigate.finding.fields import captions
from aurora_tui.navigate.finding.meanings import Choice
from aurora_tui.navigate.finding.shapes import days, items
from aurora_tui.navigate.finding.view import View
from aurora_tui.navigate.finding.vocabulary import words
from aurora_tui.navigate.heuristics.finder import is_named
from aurora_tui.navigate.heuristics.turn import Turn
from aurora_tui.navigate.heuristics.wording import as_date
from aurora_tui.navigate.tarpits.outcome import same_place
from aurora_tui.screen import Point
from aurora_tui.screen.actions import Tap, Type

YEAR = re.compile(r"(19|20)\d\d")
MAX_YEAR_PAGES = 12
CONFIRMING = ("confirm", "accept", "submit")
DIALOG_BUTTONS = (*CONFIRMING, "cancel", "close")


def unset_pickers(turn: Turn) -> Iterator[tuple[Control, str | None]]:
    """Each control that opens a list or a calendar, with the column that it asks for."""
    view, columns, vocabulary = turn.view, turn.finder.columns, turn.finder.vocabulary
    for control in view.in_front:
        if control.role not in ("picker", "button") or not control.widget.enabled:
            continue
        prompts = any(vocabulary.says(text, ["choose"]) for text in control.texts)
        asks_for_date = any(vocabulary.says(text, ["date"]) for text in control.wordings)
        if control.role == "button" and not ((prompts or asks_for_date) and len(words(control.label)) > 1):
            continue
        named = [columns.named_in(text) for text in (*control.texts, control.name, *captions(view, control))]
        if prompts or asks_for_date or not control.texts or named[0] or not control.label[0].isalnum():
            yield control, next(filter(None, named), None)


def pick(turn: Turn, control: Control, column: str | None) -> None:
    before = turn.view
    if turn.act(Tap(control.box.centre), f"{control} asks for a choice"):
        answer_if_opened(turn, before, column)


def answer_if_opened(turn: Turn, before: View, column: str | None) -> None:
    """Choose from the list or calendar that the last action opened, if it opened one."""
    view = turn.view
    if not _has_opened(before, view):
        return
    wanted = turn.values.value(column) if column else ""
    turn.changed_form = True
    if days(view) or any(widget.kind.endswith(("DatePicker", "TimePicker")) for widget in view.screen.top):
        if day := as_date(wanted):
            _set_year(turn, day)
        turn.tap_first(sorted(days(turn.view), key=lambda choice: not _is_day(choice, day)))
    else:
        turn.tap_first(_options(turn, wanted))
    if _has_opened(before, turn.view):
        turn.tap_first(turn.finder.choices(turn.view, CONFIRMING))


def choose_radios(turn: Turn) -> None:
    """Choose the first of each group in which none is chosen."""
    groups: dict[int | None, list[Control]] = {}
    for control in turn.view.in_front:
        if control.role == "radio" and control.widget.enabled:
            groups.setdefault(_group(turn.view, control), []).append(control)
    for group in groups.values():
        if not any(control.widget.checked for control in group):
            choices = (
                Choice(c.box.centre, f"{c} is the first of a group with none chosen", c) for c in group
            )
            turn.changed_form |= turn.tap_first(choices) is not None


def tick(turn: Turn, targets: Sequence[str]) -> bool:
    view, moves = turn.view, turn.moves
    for control in view.in_front:
        if control.role == "tick" and control.widget.enabled and not control.widget.checked:
            said = [*control.texts, *_beside(view, control), control.name]
            if "all" in targets or _is_wanted(turn, control, said, targets):
                turn.act(Tap(_tick_point(control)), f"the box {control} is not ticked")
    if view.is_drawn:
        _tick_drawn(turn, view, ["agreement"] if "all" in targets else targets)
    turn.changed_form |= turn.moves > moves
    return turn.moves > moves


def _is_wanted(turn: Turn, control: Control, said: list[str], targets: Sequence[str]) -> bool:
    return any(is_named(control, target) for target in targets) or any(
        turn.finder.vocabulary.hints_at(text, targets) for text in said
    )


def _tick_point(control: Control) -> Point:
    """The box itself, since the middle of its text is often a link to the terms."""
    box = control.box
    if control.widget.kind.endswith("CheckBox") and box.width > 2 * box.height:
        return Point(box.left + min(box.height // 3, box.width // 20), box.centre.y)
    return box.centre


def _tick_drawn(turn: Turn, view: View, meanings: Sequence[str]) -> None:
    for line in view.in_front:
        if line.read and len(words(line.label)) > 2 and turn.finder.vocabulary.hints_at(line.label, meanings):
            for icon in view.icons:
                is_before = 0 <= line.box.left - icon.box.centre.x < 3 * line.box.height
                if icon.is_empty_box and is_before and same_row(line.box, icon.box):
                    turn.act(Tap(icon.box.centre), f"the picture shows an empty box before {line}")


def _beside(view: View, control: Control) -> list[str]:
    return [text for other in view.in_front if same_row(control.box, other.box) for text in other.texts]


def _group(view: View, radio: Control) -> int | None:
    """The nearest layout that holds another radio button too."""
    others = {control.widget for control in view.controls if control.role == "radio" and control is not radio}
    groups = (
        a for a in view.screen.ancestors(radio.widget) if not others.isdisjoint(view.screen.descendants(a))
    )
    return next((group.index for group in groups), radio.widget.parent)


def _options(turn: Turn, wanted: str) -> list[Choice]:
    """The one with the form value first. The list's own first is often a prompt, so it comes last."""
    vocabulary = turn.finder.vocabulary
    options = [
        option
        for option in items(turn.view)
        if option.control and not vocabulary.opens_with(option.control.label, (*DIALOG_BUTTONS, "choose"))
    ]
    options = options[1:] + options[:1]
    return sorted(
        options, key=lambda option: not (option.control and words(option.control.label) == words(wanted))
    )


def _set_year(turn: Turn, day: date) -> None:
    """A calendar opens on today, and nobody born today may sign up."""
    year = str(day.year)
    shown = _years(turn.view)
    if not shown or shown[0].label == year:
        return
    if shown[0].role == "field":
        turn.act(Type(shown[0].box.centre, year), "the year of the form value")
        return
    turn.act(Tap(shown[0].box.centre), f"{shown[0]} opens the list of years")
    for _ in range(MAX_YEAR_PAGES):
        listed = _years(turn.view)
        if match := next((control for control in listed if control.label == year), None):
            turn.act(Tap(match.box.centre), f"{match} is the year of the form value")
            return
        if not listed or not turn.scroll("up" if listed[-1].label > year else "down", "to the wanted year"):
            break
    if listed := _years(turn.view)[1:]:
        turn.act(Tap(listed[0].box.centre), f"{listed[0]} is the nearest year on offer")


def _years(view: View) -> list[Control]:
    years = [control for control in view.in_front if YEAR.fullmatch(control.label)]
    return sorted(years, key=lambda control: control.role != "field")


def _is_day(choice: Choice, day: date | None) -> bool:
    return bool(day and choice.control and choice.control.label == str(day.day))


def _has_opened(before: View, now: View) -> bool:
    """Whether a new dialog is in front. One that the keyboard merely pushed up is not."""
    return now.is_dialog and not (before.is_dialog and same_place(before.screen, now.screen))
