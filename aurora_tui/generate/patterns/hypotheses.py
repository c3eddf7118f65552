"""Guess the features of a screen from its controls' words and structure."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.structure import is_level
from aurora_tui.generate.evidence import Gesture
from aurora_tui.generate.pages import ITEM, general_id
from aurora_tui.generate.patterns.intents import Intents, is_form, is_menu, negative_button, submit_button
from aurora_tui.generate.patterns.item_patterns import CLEAR, CREATE, EDIT, OPEN, SEARCH, SORT, SUBMIT
from aurora_tui.generate.patterns.page_patterns import CHOOSE, NAVIGATE, TOGGLE
from aurora_tui.generate.patterns.pattern import MENU, UNKNOWN, Pattern
from aurora_tui.generate.patterns.segment import twin_of
from aurora_tui.generate.patterns.table import pattern_for
from aurora_tui.generate.reasoner import Feature, Scene
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import takes_taps

UNDOING_PRIORITY = 0.25
"""The priority of a button that takes back a toggle, whose effect other features may need."""
NO_FEATURES = frozenset({"up", "close", "cancel", "refuse", "decline", "skip", "quit", "reveal", "advert"})
"""The meanings of the controls that start no feature."""
SELLING = frozenset({"advert", "install", "call_to_action"})
"""The meanings that confirm a screen to be an advert."""
CHOICES = 3
"""How many of a menu's colours, cities or orders are tried. So many tick boxes in a line are a choice too."""
KEYS = 6
"""More controls than this that each say a number or a letter are a keypad or a calendar."""


class Hypotheses:
    """The guesser of one screen's features. `adverts` are the motifs that have that role."""

    def __init__(self, scene: Scene, intents: Intents, adverts: Collection[str]) -> None:
        self._scene, self._intents, self._adverts = scene, intents, adverts
        self._app_model, self._screen = scene.app_model, scene.screen
        self._structure = scene.app_model.structure(scene.screen)
        self._page = scene.app_model.page(scene.screen)

    def features(self) -> list[Feature]:
        """The features that start on the screen. An advert, a keypad and a dialog have none."""
        if self._is_advert() or self._is_keypad() or not self._app_model.is_own(self._page):
            return []
        if self._structure.is_overlay:
            return list(self._of_menu()) if is_menu(self._structure, self._intents) else []
        return [*self._of_fields(), *self._of_buttons(), *self._of_pagers()]

    def _is_advert(self) -> bool:
        if self._scene.motif not in self._adverts or self._structure.tabs:
            return False
        return any(self._intents.of_label(w.label) & SELLING for w in self._structure.front if w.label)

    def _is_keypad(self) -> bool:
        labels = map(self._structure.label, self._structure.controls)
        return sum(len(label) <= 2 and label.isalnum() for label in labels) > KEYS

    def _of_menu(self) -> Iterator[Feature]:
        """The features of a menu: each entry of a drawer, each command, or the first few choices."""
        structure, entrances = self._structure, self._app_model.entrances(self._page.number)
        if not entrances or is_form(entrances[0][0], self._intents):
            return
        (source, opener), no = entrances[0], negative_button(structure, self._intents)
        meanings = self._intents.of_label(opener.label)
        entries = [
            w for w in structure.controls if w != no and not (w.selected or w.checked) and self._name(w)
        ]
        if structure.layers.drawer:
            yield from (self._feature(w, f"Open {self._name(w)}", NAVIGATE) for w in entries)
            return
        # A second menu that lists items asks where, and the planner answers that.
        if source.is_overlay and not all(self._app_model.texts.is_own(self._name(w)) for w in entries):
            return
        has_commands = opener.signature.endswith(ITEM) or any(self._pattern(w).is_command for w in entries)
        if has_commands or opener.gesture == "long press" or "menu" in meanings or not opener.label:
            yield from (self._feature(w, self._name(w), self._pattern(w)) for w in entries)
            return
        pattern = SORT if "sort" in meanings else CREATE if "add" in meanings else CHOOSE
        known = sum(each.page == self._page.number for each in self._scene.known)
        for widget in entries[: max(CHOICES - known, 0)]:
            yield self._feature(widget, f"{opener.label}: {self._name(widget)}", pattern)

    def _of_fields(self) -> Iterator[Feature]:
        """The features that start by typing into a field. A form starts at its button instead."""
        has_button = is_form(self._page, self._intents)
        for widget in self._structure.fields:
            name = self._name(widget) or "the text"
            meanings, is_alone = self._intents.of(widget, self._structure), len(self._structure.fields) == 1
            if "search" in meanings or (is_alone and self._is_for_searching()):
                yield self._feature(widget, name, SEARCH, "type")
            elif ("add" in meanings or (is_alone and self._page.lists)) and not has_button:
                yield self._feature(widget, name, CREATE, "type")
            elif not (has_button or widget.password):
                yield self._feature(widget, f"Change {name}", EDIT, "type")

    def _is_for_searching(self) -> bool:
        """Whether the page's title, its tab, its entrance or the ids round its field speak of searching."""
        structure = self._structure
        names = [transition.label for _, transition in self._app_model.entrances(self._page.number)[:1]]
        names += [
            structure.label(w) for w in (*structure.tabs, structure.title) if w and (w.selected or w.text)
        ]
        is_named_so = any("search" in self._intents.of_label(name) for name in names)
        return is_named_so or any("search" in w.name for w in self._screen.ancestors(structure.fields[0]))

    def _of_buttons(self) -> Iterator[Feature]:
        """The features that start by touching an item, a tab or a button."""
        structure = self._structure
        submit = submit_button(structure, self._intents) if structure.fields else None
        rows_are_blanks = is_form(self._page, self._intents) and not self._page.lists
        for widget in (w for w in structure.controls if w.enabled and not w.editable):
            name, signature = self._name(widget), self._app_model.signature(widget, self._screen)
            is_tick = widget.checkable and not name and self._app_model.item_of(widget, self._screen)
            if is_tick or signature == ITEM:
                yield from self._of_item(widget)
            elif widget in structure.tabs:
                is_known = any(each.goal == f"Open {name}" for each in self._scene.known)
                if not widget.selected:
                    yield self._feature(widget, f"Open {name}", MENU if is_known else NAVIGATE)
            elif structure.is_docked(widget) and any(f.signature == signature for f in self._scene.known):
                continue
            elif widget == submit:
                pattern = self._pattern(widget)
                yield self._feature(widget, name, pattern if pattern.is_known else SUBMIT)
            elif self._starts_feature(widget, name) and not (rows_are_blanks and structure.row_of(widget)):
                yield self._of_button(widget, name)

    def _starts_feature(self, widget: Widget, name: str) -> bool:
        """Whether a button has words, and is no way out, no value such as a date, and no field's cross."""
        structure, pattern = self._structure, self._pattern(widget)
        is_plain = self._intents.is_bare(name) or not widget.label
        is_way_out = is_plain and self._intents.of(widget, structure) & NO_FEATURES and not pattern.is_known
        is_data = not (general_id(widget, structure) or self._app_model.texts.is_own(name))
        is_value = is_data and structure.row_of(widget)
        empties_field = pattern is CLEAR and any(is_level(field, widget) for field in structure.fields)
        return any(map(str.isalpha, name)) and not (is_way_out or is_value or empties_field)

    def _of_item(self, widget: Widget) -> Iterator[Feature]:
        page = self._page.name
        if widget.checkable:
            yield self._feature(widget, f"Tick an item of {page}", TOGGLE)
        elif takes_taps(widget, self._screen):
            yield self._feature(widget, f"Open an item of {page}", OPEN)
        if widget.long_clickable:
            yield self._feature(widget, f"Long-press an item of {page}", MENU, "long press")

    def _of_button(self, widget: Widget, name: str) -> Feature:
        structure, pattern = self._structure, self._pattern(widget)
        chips = [w for w in structure.controls if w.checkable and w.box.top == widget.box.top]
        feature = self._feature(
            widget, name, CHOOSE if widget in chips and len(chips) >= CHOICES else pattern
        )
        if pattern in (UNKNOWN, TOGGLE) and self._undoes_a_toggle(widget, name):
            return replace(feature, pattern=TOGGLE, priority=UNDOING_PRIORITY)
        if pattern.is_known or not structure.row_of(widget):
            return feature
        # Two rows are opened early, as they may turn out to be a list, which search and counts depend on.
        kin = [w for w in structure.controls if structure.family(w) == structure.family(widget)]
        return replace(feature, priority=OPEN.priority) if len(kin) > 1 and widget in kin[:2] else feature

    def _of_pagers(self) -> Iterator[Feature]:
        for widget in self._structure.front:
            if widget.scrollable and "Pager" in widget.kind:
                yield self._feature(widget, f"Swipe through {self._page.name}", UNKNOWN, "swipe left")

    def _undoes_a_toggle(self, widget: Widget, name: str) -> bool:
        """Whether a button stands where one with other words first stood, here or on another page."""
        if any(each.goal == name and each.priority == UNDOING_PRIORITY for each in self._scene.known):
            return True
        row, first = self._structure.row_of(widget), self._page.screens[0]
        twin = None if row and row.widget == widget else twin_of(widget, first)
        return twin is not None and first.label(twin) not in ("", name)

    def _pattern(self, widget: Widget) -> Pattern:
        has_switch = any(each.checkable for each in (widget, *self._screen.descendants(widget)))
        if has_switch and not self._structure.is_overlay:
            return TOGGLE
        return pattern_for(self._intents.of(widget, self._structure))

    def _name(self, widget: Widget) -> str:
        """What a goal calls a control: by its label, or else its id. A dock's label is data."""
        label, words = self._structure.label(widget), spelled_out(general_id(widget, self._structure))
        return " ".join((words if words and widget == self._structure.dock else label or words).split())

    def _feature(self, widget: Widget, goal: str, pattern: Pattern, gesture: Gesture = "tap") -> Feature:
        signature = self._app_model.signature(widget, self._screen)
        return Feature(goal, self._page.number, signature, gesture, pattern, pattern.priority)
