"""The stories that need no item of our own: a setting, a page's form, and sorting a list."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from aurora_tui.generate.lifecycle.collection import need
from aurora_tui.generate.lifecycle.item_stories import keeps_changes
from aurora_tui.generate.lifecycle.pilot import Steps
from aurora_tui.generate.lifecycle.places import Place, is_overlay
from aurora_tui.generate.lifecycle.selectors import Column, columns_of
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import number_in, text_of
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import label_of
from aurora_tui.screen.selector import Match, Selector
from aurora_tui.text import capitalised

WORDS_AND_GAPS = re.compile(r"[A-Za-zÀ-ž]+|.")
"""The pieces of a label. "Enable" and "Disable" have none in common."""
SHARED_LETTERS = 5
"""The least that the two labels of one switch have in common."""
SORTED_ITEMS = 3
"""Fewer items than this are in some order by chance."""
MOST_ORDERS = 2


def story_of_form(stage: Stage, place: Place, way: Steps, label: str) -> None:
    """What is saved in a form such as a profile's is there when the form is opened again."""
    title, says = f"What is saved under {label} is kept", "Change the form, save it, and open it again."
    with stage.take("edit", place, title, says, afresh=False) as take:
        need(not stage.hints_at(label, "rename"), "form that is no item's")
        stage.pilot.do(*way)
        need(not any(field.password for field in stage.entry_fields()), "form without a password")
        need(not _is_of_item(stage, place), "form that is no item's")
        keeps_changes(stage, take, place, way)


def _is_of_item(stage: Stage, place: Place) -> bool:
    """Whether the form in front holds the name by which its place was opened, and so is somebody's item."""
    taps = (step for step in place.entrance[-1:] if isinstance(step, s.Touch))
    labels = [str(match.value) for tap in taps for match in tap.target.matches]
    return any(
        text_of(field) in label for field in stage.entry_fields() if text_of(field) for label in labels
    )


def switch_between(old: Widget, new: Widget) -> Selector | None:
    """The selector for a control in both of its states, if its two labels are those of one switch."""
    pieces, others = (WORDS_AND_GAPS.findall(each.label) for each in (old, new))
    block = SequenceMatcher(None, pieces, others).find_longest_match()
    shared = "".join(pieces[block.a : block.a + block.size]).strip()
    has_digit = any(map(str.isdigit, old.label + new.label))
    if old.label == new.label or old.kind != new.kind or len(shared) < SHARED_LETTERS or has_digit:
        return None
    return Selector(
        class_name=old.kind, matches=(Match("text" if old.text else "description", shared, True),)
    )


def story_of_setting(stage: Stage, place: Place, opening: Steps, control: Selector, label: str) -> None:
    """A setting keeps its state over a restart. It is changed twice, as one of its states is the default."""
    pilot, title = stage.pilot, f"The setting {label} survives a restart"
    with stage.take("setting", place, title, "Change it and restart the app, twice.", afresh=False) as take:
        pilot.do(*opening)
        with pilot.instead():
            pilot.do(s.ScrollTo(control))
        need(found := pilot.find(control), "setting")
        widget = found[0]
        state = f"{'text' if widget.text else 'desc'} of {control}"
        state = f"count {replace(control, states=('checked',))}" if widget.checkable else state
        for _ in range(2):
            pilot.do(f"let old = {state}", s.Touch(control))
            if options := _options(stage, control):
                pilot.do(f"tap {options[0].kind} unchecked")
            if not pilot.find(control):
                pilot.do(*opening)
            need(take.notice(f"{state} != $old", "It changes."), "setting")
            pilot.do(f"let chosen = {state}")
            stage.atlas.restart_to(place)
            pilot.do(*opening)
            need(take.notice(f"{state} == $chosen", "It is as it was left."), "lasting setting")


def story_of_sorting(stage: Stage, place: Place, way: Steps) -> None:
    """Each of the first orders that a list offers puts it in order. Those that name a direction are best."""
    pilot, tried = stage.pilot, set[str]()
    earlier = {column.selector: column.values for column in columns_of(place.latest)}
    for _ in range(MOST_ORDERS):
        with stage.take("sort", place, f"Sort {place.name}", "Choose that order.", afresh=False) as take:
            pilot.do(*way)
            controls = pilot.structure.controls if is_overlay(pilot.screen) else []
            options = {label_of(w, pilot.screen): w for w in controls if not w.checked}
            labels = [each for each in options if stage.hints_at(each, "direction")] or options
            if not (label := next((each for each in labels if each not in tried), "")):
                return
            tried.add(label)
            take.title = f"{capitalised(label)} puts {place.name} in order"
            pilot.tap(options[label])
            columns = columns_of(list(pilot.viewports()))
            orders = (_order_of(each) for each in columns if each.values != earlier.get(each.selector))
            for order in filter(None, orders):
                if take.notice(order, "The whole list is in that order."):
                    break


def _options(stage: Stage, control: Selector) -> list[Widget]:
    """The options that are not chosen, if a tap on a control has opened a list of them."""
    pilot = stage.pilot
    is_open = is_overlay(pilot.screen) and not pilot.find(control)
    return [w for w in pilot.structure.front if is_open and w.checkable and not w.checked]


def _order_of(column: Column) -> str:
    """The condition that a column is in the order in which it was seen, or "" if it is in none."""
    numbers = [number for value in column.values if (number := number_in(value)) is not None]
    if len(column.values) < SORTED_ITEMS or (column.field != "text" and not numbers):
        return ""
    keys: list[object] = [*numbers] or [value.lower() for value in column.values]
    read = f"{'numbers in' if numbers else 'texts of'} {column.selector}"
    rising = sorted(numbers) if numbers else sorted(map(str, keys))
    return (
        f"{read} is ascending" if keys == rising else f"{read} is descending" if keys == rising[::-1] else ""
    )
