"""The controls that are worth following up, and how much each promises."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import BOTTOM_TABS, TABS_WIDTH, is_level
from aurora_tui.analysis.vocabulary import length
from aurora_tui.generate.lifecycle.entries import FREE_COLUMNS
from aurora_tui.generate.lifecycle.forms import SUBMITTING
from aurora_tui.generate.lifecycle.pilot import Pilot, Steps, is_sliver
from aurora_tui.generate.lifecycle.places import Place, is_in_site, is_overlay
from aurora_tui.generate.lifecycle.selectors import (
    fixed_part,
    is_picker,
    is_wordless_button,
    selector_of,
    shape_of,
)
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.properties.execution.offscreen import is_under_bar
from aurora_tui.properties.language import steps as s
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_backdrop, is_in_web_view, label_of, row_of
from aurora_tui.screen.selector import Selector

Purpose = Literal["add", "write", "collect", "log in", "search", "edit", "sort", "switch", "look"]
"""What a control seems to be for. `write` is a lone field that adds, and `look` any link or menu."""

PROMISE: dict[Purpose, float] = {
    "add": 1.0,
    "write": 1.0,
    "log in": 1.1,
    "collect": 0.95,
    "search": 0.85,
    "edit": 0.8,
    "sort": 0.6,
    "switch": 0.55,
    "look": 0.6,
}
PURPOSES: dict[str, Purpose] = {"add_to_cart": "collect", "add": "add", "edit": "edit", "sort": "sort"}
INVITING = frozenset(
    {"menu", "filter", "search", "settings", "total", "log_in", "start", "get_started", "switch"}
)
"""The meanings of the links and buttons that are likely to lead on to the app's data."""
AVOIDED = frozenset(
    {
        "delete",
        "delete_all",
        "delete_account",
        "erase_data",
        "log_out",
        "submit",
        "confirm",
        "cancel",
        "close",
    }
    | {
        "aside",
        "up",
        "send",
        "share",
        "buy",
        "subscribe",
        "quit",
        "forgot",
        "sign_up",
        "new_password",
        "language",
    }
    | {
        "refuse",
        "decline",
        "call",
        "advert",
        "install",
        "rate_app",
        "with_other_account",
        "undo",
        "move",
        "slide",
        "next",
        "previous",
    }
)
"""The meanings of the controls that are not tapped just to see what they do."""
INVITING_WORDS = 3
MOST_ALIKE_ADDERS = 2
QUOTED = re.compile(r"""\s['"\u2018“„«].+""")
OUT_OF_VIEW = 0.05
INVITED, UNINVITING = 0.15, -0.2
"""What a link gains by its meaning, and loses by standing in a sentence or a list of like buttons."""
WAY_IN = 0.45
"""What the first page's menu gains, and the link to a log-in for which the tester has given a password."""


@dataclass(frozen=True, eq=False)
class Lead:
    """A control of a place, which may be in one of its menus."""

    purpose: Purpose
    label: str
    place: Place
    opening: Steps
    """The steps that bring the control into view."""
    target: Selector
    widget: Widget
    family: tuple[str, ...]
    """What it shares with the controls that are built like it."""
    promise: float
    is_below: bool
    """Whether the control is out of view at the top of its place."""

    @property
    def steps(self) -> Steps:
        """The steps from the place that end with a tap on the control."""
        return (*self.opening, s.Touch(self.target))

    def steps_from(self, pilot: Pilot) -> Steps:
        """The steps of the opening that are still to be taken, if a menu on the way is open already."""
        shown = (
            n for n, step in enumerate(self.steps) if isinstance(step, s.Touch) and pilot.find(step.target)
        )
        return self.opening[max(shown, default=0) :]

    @property
    def key(self) -> object:
        """What it shares with the leads that would do the same. A link does so on any page."""
        if self.purpose == "look" and self.target.matches and "(" in self.label:
            # What stands in brackets is a state or a count.
            return self.label.partition("(")[0]
        is_local = self.purpose in ("add", "write", "search", "sort", "log in")
        return self.purpose, self.target, self.place if is_local else None


def leads_on(stage: Stage, screen: Screen, place: Place, opening: Steps, *, is_below: bool) -> Iterator[Lead]:
    """The leads of a screen that `opening` brought up on a place, or that `is_below` its first view."""
    typed, structure = stage.pilot.typed, analyse(screen).structure
    # A page's own field does not make a form of the menu that has opened over it.
    own = {(w.resource_id, w.hint) for each in place.screens for w in stage.entry_fields(each) if opening}
    is_form = stage.is_form(screen) and any(
        (w.resource_id, w.hint) not in own for w in stage.entry_fields(screen)
    )
    # A site's first page may have a form beside its menu.
    has_menu = place.parent is None and not opening and is_in_site(screen)
    # A button in every row says the same in each, but for the row's name.
    repeats = Counter((label_of(w, screen), w.box.width) for w in structure.controls)
    for widget in structure.controls:
        label = widget.hint if is_picker(widget) else label_of(widget, screen)
        is_menu_link = has_menu and widget.kind == "View" and not is_picker(widget)
        purpose = _purpose(stage, widget, screen, is_form=is_form and not is_menu_link)
        if purpose == "write" and stage.hints_at(place.name, "search"):
            purpose = "search"
        is_repeated = repeats[label, widget.box.width] > 1
        is_ours = not widget.editable and any(word in label for word in typed)
        if (
            purpose is None
            or is_ours
            or not _is_usable(widget, screen)
            or (purpose == "switch" and not label)
        ):
            continue
        # Two sections of a menu may each have a link that adds.
        most = {"add": MOST_ALIKE_ADDERS, "edit": 1}.get(purpose, math.inf)
        if repeats[label, widget.box.width] > most or not (target := selector_of(widget, screen, typed)):
            continue
        if any(isinstance(step, s.Touch) and widget in step.target.find(screen) for step in opening):
            continue
        if purpose == "search" and is_form and not opening:
            continue
        promise = PROMISE[purpose] - (OUT_OF_VIEW if is_below and purpose == "look" else 0)
        if purpose == "look":
            promise += _appeal(stage, widget, screen, place, opening, is_repeated=is_repeated)
        if purpose == "add" and stage.intents.is_bare(label) and _is_beside_link(widget, screen):
            # In an index it stands beside the link to its list, which has a button of its own.
            continue
        if purpose == "edit" and (place.item or _edits_an_item(stage, widget, screen)):
            continue
        steps = (*opening, s.ScrollTo(target)) if is_below and purpose == "look" else opening
        name = (fixed_part(label, typed) or spelled_out(widget.name) or label or str(target)).rstrip(":")
        yield Lead(
            purpose,
            name,
            place,
            steps,
            target,
            widget,
            () if _is_in_bar(widget, screen) else shape_of(widget, screen),
            promise,
            is_below,
        )


def _appeal(
    stage: Stage, link: Widget, screen: Screen, place: Place, opening: Steps, *, is_repeated: bool
) -> float:
    """What a link or a menu gains or loses beside the others."""
    is_short = length(label_of(link, screen)) <= INVITING_WORDS
    meanings = stage.meanings(link, screen) if is_short else frozenset()
    is_menu = "menu" in meanings or is_wordless_button(link, screen)
    is_sites_menu = is_menu and is_in_site(screen) and not (place.parent or opening)
    if is_sites_menu and analyse(screen).structure.is_in_title_bar(link):
        return WAY_IN
    if "log_in" in meanings and stage.pilot.evaluator.form.is_own("password"):
        return WAY_IN
    if _is_in_bar(link, screen) or meanings & INVITING or (opening and not place.parent):
        return INVITED
    return UNINVITING if _is_in_sentence(link, screen) or is_repeated else 0


def _purpose(stage: Stage, widget: Widget, screen: Screen, *, is_form: bool) -> Purpose | None:
    fields, meanings = stage.entry_fields(screen), stage.meanings(widget, screen)
    structure = analyse(screen).structure
    if widget.editable:
        if widget.password:
            is_first = widget == next((field for field in fields if field.password), None)
            return "log in" if is_first and stage.is_log_in(screen) else None
        return _purpose_of_text_field(stage, widget, screen, is_form=is_form)
    if (label := label_of(widget, screen)) and sum(map(str.isalpha, label)) < 2 and label.isascii():
        # It may be a key, and a few taps on a keypad could set a PIN.
        return None
    if "search" in meanings and len(fields) < len(structure.fields):
        return None
    if "log_in" in meanings and not fields:
        return "look"
    if is_wordless_button(widget, screen) and not (
        meanings or widget.name or structure.is_in_title_bar(widget)
    ):
        return None
    # A web page's link does no harm, so a likeness to what is avoided is not enough to leave it out.
    is_link = widget.kind == "View" and is_in_web_view(widget, screen)
    is_avoided = stage.hints_at(label, *AVOIDED) if is_link else True
    if is_form or (meanings & AVOIDED and is_avoided) or _is_beside_input(stage, widget, screen):
        return None
    if _would_lose_items(stage, widget, screen):
        return None
    if widget.checkable:
        is_one_of_many = sum(shape_of(w, screen) == shape_of(widget, screen) for w in structure.controls) > 1
        is_option = is_one_of_many or (
            is_in_web_view(widget, screen) and _is_sent_by_button(stage, widget, screen)
        )
        return None if is_option and not widget.kind.startswith("Switch") else "switch"
    # "Add filter" adds nothing that the app keeps.
    purpose = next(
        (PURPOSES[each] for each in PURPOSES if each in meanings and "filter" not in meanings), None
    )
    return purpose or ("switch" if is_picker(widget) else "look")


def _would_lose_items(stage: Stage, control: Widget, screen: Screen) -> bool:
    """Whether a control leaves for another file or account, or is the "Hide" of an item's menu."""
    meanings = stage.meanings(control, screen)
    if "switch" in meanings:
        return (
            is_overlay(screen) and stage.intents.is_bare(label_of(control, screen)) and not control.checkable
        )
    return "change_over" in meanings and "settings" not in meanings


def _purpose_of_text_field(stage: Stage, field: Widget, screen: Screen, *, is_form: bool) -> Purpose | None:
    if stage.is_search(field, screen):
        return "search"
    is_free = stage.columns.named_in(label_of(field, screen)) in FREE_COLUMNS
    return "write" if is_free and not (is_form or _is_for_other_button(stage, field, screen)) else None


def _is_beside_link(link: Widget, screen: Screen) -> bool:
    """Whether a web page's link has another before it, in the same row of a table."""
    row = row_of(link, screen) if link.kind == "View" and is_in_web_view(link, screen) else None
    if row is None or not any(each.kind == "GridView" for each in screen.ancestors(row)):
        return False
    return any(w.clickable and w.index < link.index for w in screen.descendants(row))


def _is_for_other_button(stage: Stage, field: Widget, screen: Screen) -> bool:
    """Whether the buttons beside a field, or else the next one, say that they do not add, but search."""
    worded = [w for w in analyse(screen).structure.controls if "Button" in w.kind and w.text]
    if beside := [w for w in worded if is_level(field, w)]:
        meanings = {meaning for each in beside for meaning in stage.meanings(each, screen)}
        return bool(meanings) and meanings.isdisjoint(SUBMITTING)
    return any(
        "search" in stage.meanings(w, screen) for w in [w for w in worded if w.index > field.index][:1]
    )


def _is_sent_by_button(stage: Stage, box: Widget, screen: Screen) -> bool:
    """Whether a tick box is part of a form, and so keeps nothing by itself."""
    later = (w for w in analyse(screen).structure.controls if w.kind == "Button" and w.index > box.index)
    return any(stage.meanings(w, screen) & {"submit", "search", "log_in"} for w in later)


def _edits_an_item(stage: Stage, button: Widget, screen: Screen) -> bool:
    """Whether a button edits somebody's item: it quotes a name, is in a row, or is beside Delete."""
    label = label_of(button, screen)
    if QUOTED.search(label) or (stage.intents.is_bare(label) and row_of(button, screen)):
        return True
    level = (w for w in analyse(screen).structure.controls if is_level(w, button))
    return any(
        stage.intents.is_bare(label_of(w, screen)) and stage.meanings(w, screen) & {"delete", "close"}
        for w in level
    )


def _is_beside_input(stage: Stage, button: Widget, screen: Screen) -> bool:
    """Whether a button stands beside a field or a picker, and so sends what that holds."""
    inputs = (w for w in analyse(screen).structure.controls if w != button and (w.editable or is_picker(w)))
    if stage.meanings(button, screen) & {"menu", "add", "edit"}:
        inputs = (w for w in inputs if not (w.editable and stage.is_search(w, screen)))
    # A menu that has opened over a field is level with it too.
    return any(is_level(each, button) and not each.box.contains(button.box.centre) for each in inputs)


def _is_usable(widget: Widget, screen: Screen) -> bool:
    """Whether a tap would reach a control, and it is no mere holder of others."""
    inner = (part for part in screen.descendants(widget) if part.clickable)
    # Beside an open drawer, what is left of a web page is narrow and tall.
    is_tall = 2 * widget.box.height > screen.size.height and not widget.editable
    is_part_of_page = is_in_web_view(widget, screen) and (is_tall or any(inner))
    is_holder = widget.scrollable or is_backdrop(widget, screen) or is_part_of_page
    return widget.enabled and not (is_holder or is_sliver(widget) or is_under_bar(widget, screen))


def _is_in_bar(widget: Widget, screen: Screen) -> bool:
    """Whether a control is one of several like ones that span the screen side by side, as tabs do."""
    siblings = screen.children(parent) if (parent := screen.parent(widget)) else ()
    line = [
        w
        for w in siblings
        if w.clickable and (w.box.top, w.box.width // 2) == (widget.box.top, widget.box.width // 2)
    ]
    is_flat = widget.box.height < BOTTOM_TABS * screen.size.height
    return is_flat and len(line) > 1 and len(line) * widget.box.width > TABS_WIDTH * screen.size.width


def _is_in_sentence(link: Widget, screen: Screen) -> bool:
    """Whether plain words stand beside a link, as they do beside one to a manual."""
    siblings = screen.children(parent) if (parent := screen.parent(link)) else ()
    words = (w for w in siblings if not w.interactive and len(w.text.split()) > 1 and not screen.children(w))
    return link.kind == "View" and any(is_level(each, link) for each in words)
