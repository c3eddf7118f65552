"""Inputs that are chosen, not typed: spinners, date pickers, radio buttons and check boxes."""

import re
from collections.abc import Sequence
from datetime import date

from aurora_tui.analysis.controls import Control, same_row
from aurora_tui.analysis.fields.hierarchy import captions
from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.meanings import Choice
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.shapes import days, items
from aurora_tui.analysis.vocabulary import words
from aurora_tui.navigate.heuristics.finder import is_named
from aurora_tui.navigate.heuristics.signs import complaints
from aurora_tui.navigate.heuristics.turn import Turn
from aurora_tui.screen import Point
from aurora_tui.screen.actions import Tap, Type
from aurora_tui.screen.roles import is_backdrop

YEAR = re.compile(r"(19|20)\d\d")
MAX_YEAR_PAGES = 12
CONFIRMING = ("confirm", "accept", "submit")
DIALOG_BUTTONS = (*CONFIRMING, "cancel", "close")


def unset_pickers(turn: Turn) -> list[Control]:
    """The controls that open a list or a calendar, and still show what they ask for."""
    columns, vocabulary = turn.finder.columns, turn.finder.vocabulary

    def is_unset(control: Control) -> bool:
        prompts = any(vocabulary.says(text, ["choose", "date"]) for text in control.wordings)
        names_column = bool(control.label) and columns.share_named(control.label) == 1
        if control.role == "picker":
            return prompts or names_column or not control.label[:1].isalnum()
        # Compose has no spinner class, so a button among fields may be one.
        is_input = not control.widget.kind.endswith("Button") or len(words(control.label)) > 1
        is_caption = names_column and not vocabulary.mentions(control.label) and _is_in_line(turn, control)
        return bool(turn.fields) and is_input and (prompts or is_caption)

    return [control for control in _openers(turn.analysis) if is_unset(control)]


def faulted_pickers(turn: Turn) -> list[Control]:
    """Those with a complaint written right under them."""
    errors = [complaint.box for complaint in complaints(turn)]
    return [
        control
        for control in _openers(turn.analysis)
        if any(
            0 <= error.top - control.box.bottom < 1.5 * error.height
            and control.box.left <= error.centre.x < control.box.right
            for error in errors
        )
        and not any(field.box.intersection(control.box).area for field in turn.fields)
    ]


def pick(turn: Turn, control: Control) -> None:
    before = turn.analysis
    clues = (*control.texts, control.name, *captions(before, control))
    column = next(filter(None, map(turn.finder.columns.named_in, clues)), None)
    if not turn.act(Tap(control.box.centre), f"{control} asks for a choice"):
        return
    if _has_opened(before, turn.analysis) or same_page(before.screen, turn.analysis.screen):
        answer_if_opened(turn, before, column)
    elif turn.tap_first(_options(turn, column)):  # A long list has a page of its own.
        turn.form.changed = True


def answer_if_opened(turn: Turn, before: ScreenAnalysis, column: str | None) -> None:
    """Choose from the list or calendar that the last action opened, if it opened one."""
    analysis = turn.analysis
    if not _has_opened(before, analysis):
        return
    turn.form.changed = True
    if days(analysis) or any(
        widget.kind.endswith(("DatePicker", "TimePicker")) for widget in analysis.screen.top
    ):
        _pick_day(turn, turn.values.day(column) if column else None)
    else:
        turn.tap_first(_options(turn, column))
    if _has_opened(before, turn.analysis):
        turn.tap_first(turn.finder.choices(turn.analysis, CONFIRMING))


def choose_radios(turn: Turn) -> None:
    """Choose the first of each group in which none is chosen."""
    groups: dict[int | None, list[Control]] = {}
    for control in turn.analysis.in_front:
        if control.role == "radio" and control.widget.enabled:
            groups.setdefault(_group(turn.analysis, control), []).append(control)
    for group in groups.values():
        if not any(control.widget.checked for control in group):
            choices = (
                Choice(c.box.centre, f"{c} is the first of a group with none chosen", c) for c in group
            )
            turn.form.changed |= turn.tap_first(choices) is not None


def tick(turn: Turn, targets: Sequence[str]) -> bool:
    analysis, moves = turn.analysis, turn.moves
    for control in analysis.in_front:
        if control.role == "tick" and control.widget.enabled and not control.widget.checked:
            said = [*control.texts, *_beside(analysis, control), control.name]
            if "all" in targets or _is_wanted(turn, control, said, targets):
                turn.act(Tap(_tick_point(control)), f"the box {control} is not ticked")
    if analysis.is_drawn:
        _tick_drawn(turn, analysis, ["agreement"] if "all" in targets else targets)
    turn.form.changed |= turn.moves > moves
    return turn.moves > moves


def _openers(analysis: ScreenAnalysis) -> list[Control]:
    return [
        control
        for control in analysis.in_front
        if control.role in ("picker", "button")
        and control.widget.enabled
        and not is_backdrop(control.widget, analysis.screen)
    ]


def _is_in_line(turn: Turn, control: Control) -> bool:
    """Whether it has the height of a field and starts where one does."""
    box = control.box
    return any(
        abs(field.box.left - box.left) < box.height / 4
        and abs(field.box.height - box.height) < box.height / 4
        for field in turn.fields
    )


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


def _tick_drawn(turn: Turn, analysis: ScreenAnalysis, meanings: Sequence[str]) -> None:
    for line in analysis.in_front:
        if line.read and len(words(line.label)) > 2 and turn.finder.vocabulary.hints_at(line.label, meanings):
            for icon in analysis.icons:
                is_before = 0 <= line.box.left - icon.box.centre.x < 3 * line.box.height
                if icon.is_empty_box and is_before and same_row(line.box, icon.box):
                    turn.act(Tap(icon.box.centre), f"the picture shows an empty box before {line}")


def _beside(analysis: ScreenAnalysis, control: Control) -> list[str]:
    return [text for other in analysis.in_front if same_row(control.box, other.box) for text in other.texts]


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


def _options(turn: Turn, column: str | None) -> list[Choice]:
    """The one with the form value first. The list's own first is often a prompt, so it comes last."""
    vocabulary, wanted = turn.finder.vocabulary, turn.values.value(column) if column else ""
    options = [
        option
        for option in items(turn.analysis)
        if option.control and not vocabulary.opens_with(option.control.label, (*DIALOG_BUTTONS, "choose"))
    ]
    options = options[1:] + options[:1]
    return sorted(
        options, key=lambda option: not (option.control and words(option.control.label) == words(wanted))
    )


def _pick_day(turn: Turn, wanted: date | None) -> None:
    if wanted:
        _set_year(turn, wanted)
    choices = days(turn.analysis)
    if not turn.form.dates_picked:  # The last day is kept for a second date, which must usually be later.
        choices = choices[1:] + choices[:1]
    turn.form.dates_picked += 1
    turn.tap_first(sorted(choices, key=lambda choice: not _is_day(choice, wanted)))


def _set_year(turn: Turn, day: date) -> None:
    """A calendar opens on today, and nobody born today may sign up."""
    year = str(day.year)
    shown = _years(turn.analysis)
    if not shown or shown[0].label == year:
        return
    if shown[0].role == "field":
        turn.act(Type(shown[0].box.centre, year), "the year of the form value")
        return
    turn.act(Tap(shown[0].box.centre), f"{shown[0]} opens the list of years")
    for _ in range(MAX_YEAR_PAGES):
        listed = _years(turn.analysis)
        if match := next((control for control in listed if control.label == year), None):
            turn.act(Tap(match.box.centre), f"{match} is the year of the form value")
            return
        if not listed or not turn.scroll("up" if listed[-1].label > year else "down", "to the wanted year"):
            break
    if listed := _years(turn.analysis)[1:]:
        turn.act(Tap(listed[0].box.centre), f"{listed[0]} is the nearest year on offer")


def _years(analysis: ScreenAnalysis) -> list[Control]:
    years = [control for control in analysis.in_front if YEAR.fullmatch(control.label)]
    return sorted(years, key=lambda control: control.role != "field")


def _is_day(choice: Choice, day: date | None) -> bool:
    return bool(day and choice.control and choice.control.label == str(day.day))


def _has_opened(before: ScreenAnalysis, now: ScreenAnalysis) -> bool:
    """Whether a new dialog is in front. One that the keyboard merely pushed up is not."""
    return now.is_dialog and not (before.is_dialog and same_page(before.screen, now.screen))
