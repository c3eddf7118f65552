"""Guess the features of a screen from its controls' words and structure."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from aurora_tui.generate.anatomy import Anatomy
from aurora_tui.generate.local.forms import is_menu, refusal, submit_button
from aurora_tui.generate.local.intents import Intents
from aurora_tui.generate.moves import Gesture
from aurora_tui.generate.pool import DOOR
from aurora_tui.generate.reasoner import Feature, Scene
from aurora_tui.navigate.finding.controls import spelled_out
from aurora_tui.screen import Widget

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
NO_FEATURE_MOTIFS = ("ad", "splash")
CHOICES = 3
"""Of a menu's colours, cities or orders, so many are enough."""
KEYS = 6
"""More controls than this that each say a number or a letter are a keypad or a calendar."""


class Hypotheses:
    def __init__(self, scene: Scene, intents: Intents) -> None:
        self._scene, self._intents = scene, intents
        self._chart, self._screen = scene.chart, scene.screen
        self._anatomy = scene.chart.anatomy(scene.screen)
        self._page = scene.chart.page(scene.screen)

    def features(self) -> list[Feature]:
        anatomy = self._anatomy
        is_advert = self._scene.motif in NO_FEATURE_MOTIFS and not any(w.label for w in anatomy.controls)
        if is_advert or not self._chart.is_own(self._page):
            return []
        if anatomy.is_overlay:
            return list(self._entries()) if is_menu(anatomy, self._intents) else []
        found = [*self._fields(), *self._buttons(), *self._pagers()]
        return list({(each.signature, each.gesture): each for each in reversed(found)}.values())[::-1]

    def _entries(self) -> Iterator[Feature]:
        doors = [way for _, way in self._chart.entrances(self._page.number)]
        if not doors:
            return
        door, no = doors[0], refusal(self._anatomy, self._intents)
        meanings = self._intents.of_label(door.label)
        entries = [
            w for w in self._anatomy.controls if w != no and not (w.selected or w.checked) and self._name(w)
        ]
        is_drawer = self._anatomy.drawer or any("navigation" in w.name for w in self._anatomy.shown)
        has_commands = any(self._pattern(widget) in ("delete", "move", "copy", "edit") for widget in entries)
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
        has_button = submit_button(self._anatomy, self._intents) is not None
        for widget in self._anatomy.fields:
            name = self._name(widget) or "the text"
            if "search" in self._intents.of(widget, name):
                yield self._feature(widget, name, "search", "type")
            elif not (has_button or widget.password):
                yield self._feature(widget, f"Change {name}", "edit", "type")

    def _buttons(self) -> Iterator[Feature]:
        anatomy = self._anatomy
        buttons = [w for w in anatomy.controls if w.enabled and not w.editable]
        keys = [w for w in buttons if len(anatomy.label(w)) <= 2 and anatomy.label(w).isalnum()]
        ids = Counter(w.name for w in buttons if not anatomy.label(w))
        for widget in buttons:
            item, name = self._chart.item_of(widget, self._screen), self._name(widget)
            if item and item.widget == widget:
                yield from self._of_item(widget)
            elif widget in anatomy.tabs:
                is_known = any(f.goal == f"Open {name}" for f in self._scene.known)
                if not widget.selected:
                    yield self._feature(widget, f"Open {name}", DOOR if is_known else "navigate")
            elif name and not (len(keys) > KEYS and widget in keys) and ids[widget.name] <= KEYS:
                yield from self._of_button(widget, name)

    def _of_item(self, widget: Widget) -> Iterator[Feature]:
        place = self._page.name
        if widget.checkable:
            yield self._feature(widget, f"Tick an item of {place}", "toggle")
        else:
            yield self._feature(widget, f"Open an item of {place}", "open")
        if widget.long_clickable:
            yield self._feature(widget, f"Long-press an item of {place}", DOOR, "long press")

    def _of_button(self, widget: Widget, name: str) -> Iterator[Feature]:
        pattern = self._pattern(widget)
        if (
            not pattern
            and self._intents.of(widget, name) & NO_FEATURES
            and (self._intents.is_bare(name) or not widget.label)
        ):
            return
        if self._anatomy.fields and widget == submit_button(self._anatomy, self._intents):
            pattern = pattern or "submit"
        feature = self._feature(widget, name, pattern)
        if pattern in ("", "toggle") and self._undoes_a_toggle(widget, name):
            feature = replace(feature, pattern="toggle", priority=UNDOING_PRIORITY)
        yield feature

    def _pagers(self) -> Iterator[Feature]:
        for widget in self._anatomy.front:
            if widget.scrollable and "Pager" in widget.kind:
                yield self._feature(widget, f"Swipe through {self._page.name}", "", "swipe left")

    def _undoes_a_toggle(self, widget: Widget, name: str) -> bool:
        """Whether it stands where a button with other words stood, here or wherever these words were seen."""
        if any(f.goal == name and f.priority == UNDOING_PRIORITY for f in self._scene.known):
            return True
        return (
            any(_label_at(earlier, widget) not in ("", name) for earlier in self._page.screens[:1])
            and self._anatomy.row_of(widget) is None
        ) or (
            "mark" in self._intents.of_label(name)
            and any(_label_at(earlier, widget) not in ("", name) for earlier in self._page.screens)
        )

    def _pattern(self, widget: Widget) -> str:
        meanings = self._intents.of(widget, self._anatomy.label(widget))
        has_switch = any(each.checkable for each in (widget, *self._screen.descendants(widget)))
        if has_switch and not self._anatomy.is_overlay:
            return "toggle"
        return next((pattern for meaning, pattern in PATTERNS.items() if meaning in meanings), "")

    def _name(self, widget: Widget) -> str:
        return " ".join((self._anatomy.label(widget) or spelled_out(widget.name)).split())

    def _feature(self, widget: Widget, goal: str, pattern: str, gesture: Gesture = "tap") -> Feature:
        signature = self._chart.signature(widget, self._screen)
        return Feature(
            goal, self._page.number, signature, gesture, pattern, PRIORITIES.get(pattern, USUAL_PRIORITY)
        )


def _label_at(anatomy: Anatomy, widget: Widget) -> str:
    return next(
        (anatomy.label(w) for w in anatomy.controls if (w.box, w.name) == (widget.box, widget.name)), ""
    )
