"""Guess the features of a screen from its controls' words and structure."""

from collections.abc import Iterator
from dataclasses import replace

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.structure import Structure, is_level
from aurora_tui.generate.app_model import ITEM
from aurora_tui.generate.evidence import Gesture
from aurora_tui.generate.patterns.forms import is_form, is_menu, refusal, submit_button
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.pool import DOOR
from aurora_tui.generate.reasoner import Feature, Scene
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import takes_taps

PATTERNS = {
    "menu": DOOR,
    "delete_all": "clear",
    "delete": "delete",
    "add_to_cart": "collect",
    "move": "move",
    "copy": "copy",
    "add": "create",
    "edit": "edit",
    "search": "search",
    "sort": "sort",
    "increase": "increase",
    "decrease": "decrease",
    "mark": "toggle",
}
"""By meaning; the first that fits counts."""
PRIORITIES = {
    "open": 1.0,
    "create": 0.9,
    "search": 0.8,
    "navigate": 0.75,
    "collect": 0.7,
    "increase": 0.7,
    "edit": 0.45,
    "choose": 0.4,
    "sort": 0.4,
    "move": 0.22,
    "decrease": 0.2,
    "delete": 0.15,
    "clear": 0.05,
}
USUAL_PRIORITY, UNDOING_PRIORITY = 0.55, 0.25
NO_FEATURES = frozenset({"up", "close", "cancel", "refuse", "decline", "skip", "quit", "reveal", "advert"})
COMMANDS = frozenset({"delete", "move", "copy", "edit"})
SELLING = frozenset({"advert", "install", "call_to_action"})
CHOICES = 3
"""Of a menu's colours, cities or orders, so many are enough."""
KEYS = 6
"""More controls than this that each say a number or a letter are a keypad or a calendar."""


class Hypotheses:
    def __init__(self, scene: Scene, intents: Intents) -> None:
        self._scene, self._intents = scene, intents
        self._app_model, self._screen = scene.app_model, scene.screen
        self._structure = scene.app_model.structure(scene.screen)
        self._page = scene.app_model.page(scene.screen)

    def features(self) -> list[Feature]:
        if self._is_advert() or self._is_keypad() or not self._app_model.is_own(self._page):
            return []
        if self._structure.is_overlay:
            return list(self._entries()) if is_menu(self._structure, self._intents) else []
        return [*self._fields(), *self._buttons(), *self._pagers()]

    def _is_advert(self) -> bool:
        meanings = (self._intents.of_label(w.label) for w in self._structure.front if w.label)
        return (
            self._scene.motif == "ad"
            and not self._structure.tabs
            and any(each & SELLING for each in meanings)
        )

    def _is_keypad(self) -> bool:
        labels = map(self._structure.label, self._structure.controls)
        return sum(len(label) <= 2 and label.isalnum() for label in labels) > KEYS

    def _entries(self) -> Iterator[Feature]:
        doors = self._app_model.entrances(self._page.number)
        if not doors or is_form(doors[0][0], self._intents):
            return
        door, no = doors[0][1], refusal(self._structure, self._intents)
        meanings = self._intents.of_label(door.label)
        entries = [
            w for w in self._structure.controls if w != no and not (w.selected or w.checked) and self._name(w)
        ]
        # A menu that leads on to the items of some list asks where, and the planner answers that.
        names_items = not all(self._app_model.is_stable(self._name(widget)) for widget in entries)
        if names_items and doors[0][0].is_overlay and not self._structure.drawer:
            return
        is_drawer = self._structure.drawer or any("navigation" in w.name for w in self._structure.front)
        has_commands = door.signature.endswith(ITEM) or not COMMANDS.isdisjoint(map(self._pattern, entries))
        if is_drawer:
            yield from (self._feature(w, f"Open {self._name(w)}", "navigate") for w in entries)
        elif has_commands or door.gesture == "long press" or "menu" in meanings or not door.label:
            yield from (self._feature(w, self._name(w), self._pattern(w)) for w in entries)
        else:
            pattern = "sort" if "sort" in meanings else "create" if "add" in meanings else "choose"
            known = sum(each.page == self._page.number for each in self._scene.known)
            for widget in entries[: max(CHOICES - known, 0)]:
                yield self._feature(widget, f"{door.label}: {self._name(widget)}", pattern)

    def _fields(self) -> Iterator[Feature]:
        """Those of a form with a button are that button's."""
        has_button = is_form(self._page, self._intents)
        for widget in self._structure.fields:
            name = self._name(widget) or "the text"
            meanings, is_alone = self._intents.of(widget, self._structure), len(self._structure.fields) == 1
            if "search" in meanings or (is_alone and self._is_for_searching()):
                yield self._feature(widget, name, "search", "type")
            elif ("add" in meanings or (is_alone and self._page.lists)) and not has_button:
                yield self._feature(widget, name, "create", "type")
            elif not (has_button or widget.password):
                yield self._feature(widget, f"Change {name}", "edit", "type")

    def _is_for_searching(self) -> bool:
        """By the page's title, its tab, the control that opened it, or the ids of a `SearchView`."""
        structure = self._structure
        names = [way.label for _, way in self._app_model.entrances(self._page.number)[:1]]
        names += [
            structure.label(w) for w in (*structure.tabs, structure.title) if w and (w.selected or w.text)
        ]
        holders = list(self._screen.ancestors(structure.fields[0]))
        is_named_so = any("search" in self._intents.of_label(name) for name in names)
        return is_named_so or any("search" in widget.name for widget in holders)

    def _buttons(self) -> Iterator[Feature]:
        structure = self._structure
        button = submit_button(structure, self._intents) if structure.fields else None
        is_blank = is_form(self._page, self._intents) and not self._page.lists
        for widget in (w for w in structure.controls if w.enabled and not w.editable):
            name = self._name(widget)
            is_tick = widget.checkable and not name and self._app_model.item_of(widget, self._screen)
            if is_tick or self._app_model.signature(widget, self._screen) == ITEM:
                yield from self._of_item(widget)
            elif widget in structure.tabs:
                is_known = any(f.goal == f"Open {name}" for f in self._scene.known)
                if not widget.selected:
                    yield self._feature(widget, f"Open {name}", DOOR if is_known else "navigate")
            elif structure.is_docked(widget) and self._is_known_elsewhere(widget):
                continue
            elif widget == button:
                yield self._feature(widget, name, self._pattern(widget) or "submit")
            elif self._is_worth_naming(widget, name) and not (is_blank and structure.row_of(widget)):
                yield self._of_button(widget, name)

    def _is_known_elsewhere(self, widget: Widget) -> bool:
        signature = self._app_model.signature(widget, self._screen)
        return any(each.signature == signature for each in self._scene.known)

    def _is_worth_naming(self, widget: Widget, name: str) -> bool:
        """Not so a way out, a value such as a date, the cross in a field, or a part of a web page."""
        is_way_out = self._intents.of(widget, self._structure) & NO_FEATURES and not self._pattern(widget)
        is_plain = self._intents.is_bare(name) or not widget.label
        is_web = any(each.kind == "WebView" for each in self._screen.ancestors(widget))
        is_value = not (widget.name or self._app_model.is_stable(name)) and self._structure.row_of(widget)
        is_in_field = any(is_level(field, widget) for field in self._structure.fields)
        empties_field = is_in_field and self._pattern(widget) == "clear"
        is_no_feature = is_value or (is_way_out and is_plain) or is_web or empties_field
        return any(map(str.isalpha, name)) and not is_no_feature

    def _of_item(self, widget: Widget) -> Iterator[Feature]:
        place = self._page.name
        if widget.checkable:
            yield self._feature(widget, f"Tick an item of {place}", "toggle")
        elif takes_taps(widget, self._screen):
            yield self._feature(widget, f"Open an item of {place}", "open")
        if widget.long_clickable:
            yield self._feature(widget, f"Long-press an item of {place}", DOOR, "long press")

    def _of_button(self, widget: Widget, name: str) -> Feature:
        structure, pattern = self._structure, self._pattern(widget)
        kin = [w for w in structure.controls if structure.family(w) == structure.family(widget)]
        in_line = [w for w in structure.controls if w.checkable and w.box.top == widget.box.top]
        feature = self._feature(
            widget, name, "choose" if widget in in_line and len(in_line) >= CHOICES else pattern
        )
        if pattern in ("", "toggle") and self._undoes_a_toggle(widget, name):
            return replace(feature, pattern="toggle", priority=UNDOING_PRIORITY)
        # Rows may turn out to be a list, which search and the counts depend on.
        is_row = not pattern and structure.row_of(widget) and widget in kin[:2] and len(kin) > 1
        return replace(feature, priority=PRIORITIES["open"]) if is_row else feature

    def _pagers(self) -> Iterator[Feature]:
        for widget in self._structure.front:
            if widget.scrollable and "Pager" in widget.kind:
                yield self._feature(widget, f"Swipe through {self._page.name}", "", "swipe left")

    def _undoes_a_toggle(self, widget: Widget, name: str) -> bool:
        """Whether it stands where a button with other words first stood, here or on another page."""
        if any(each.goal == name and each.priority == UNDOING_PRIORITY for each in self._scene.known):
            return True
        row = self._structure.row_of(widget)
        return not (row and row.widget == widget) and _label_at(self._page.screens[0], widget) not in (
            "",
            name,
        )

    def _pattern(self, widget: Widget) -> str:
        meanings = self._intents.of(widget, self._structure)
        has_switch = any(each.checkable for each in (widget, *self._screen.descendants(widget)))
        if has_switch and not self._structure.is_overlay:
            return "toggle"
        return next((pattern for meaning, pattern in PATTERNS.items() if meaning in meanings), "")

    def _name(self, widget: Widget) -> str:
        label, words = self._structure.label(widget), spelled_out(widget.name)
        return " ".join((words if words and widget == self._structure.dock else label or words).split())

    def _feature(self, widget: Widget, goal: str, pattern: str, gesture: Gesture = "tap") -> Feature:
        signature = self._app_model.signature(widget, self._screen)
        return Feature(
            goal, self._page.number, signature, gesture, pattern, PRIORITIES.get(pattern, USUAL_PRIORITY)
        )


def _label_at(structure: Structure, widget: Widget) -> str:
    return next(
        (structure.label(w) for w in structure.controls if (w.box, w.name) == (widget.box, widget.name)), ""
    )
