"""Choose the next event of a feature: fill in, choose, agree."""

import string
from collections import Counter
from collections.abc import Callable
from random import Random

from aurora_tui.generate.anatomy import ROW_WIDTH
from aurora_tui.generate.evidence import Evidence, Outcome
from aurora_tui.generate.local.forms import agreement, is_menu, refusal, submit_button
from aurora_tui.generate.local.intents import Intents
from aurora_tui.generate.moves import Move
from aurora_tui.generate.reasoner import Feature, Scene
from aurora_tui.navigate.territory import is_errand
from aurora_tui.properties.language.evaluation import RANDOM_LETTERS, text_of
from aurora_tui.screen import Widget

SILENT = ("collect", "copy", "clear", "delete", "move")
"""These may show nothing but a toast, which no hierarchy has."""
ERRAND_MEANINGS = ("allow", "shutter", "confirm")
ANY_NAME = ("full_name", "username")
"""A field for a name is as often a list's or a file's as a person's."""


class Planner:
    """For one moment of one attempt."""

    def __init__(
        self,
        feature: Feature,
        so_far: Evidence,
        scene: Scene,
        intents: Intents,
        column_for: Callable[[str], str | None],
    ) -> None:
        self._feature, self._so_far, self._intents, self._column_for = feature, so_far, intents, column_for
        self._chart, self._screen = scene.chart, scene.screen
        self._anatomy = scene.chart.anatomy(scene.screen)
        self._page = scene.chart.page_of(scene.screen)
        self._own = so_far.steps[so_far.start :]
        self._here = [step for step in self._own if scene.chart.page_of(step.before) == self._page]

    def outcome(self) -> Outcome:
        last, is_over = self._own[-1], self.next_move(Random(0)) is None
        if is_over:
            changed = any(
                step.difference or step.before.fingerprint != step.after.fingerprint for step in self._own
            )
            is_refused = (
                self._is_submitted()
                and self._page == self._chart.page_of(last.before)
                and not self._is_cleared()
            )
            return (
                "complete" if (changed and not is_refused) or self._feature.pattern in SILENT else "failure"
            )
        was_early = len(self._own) == 1 and last.move.gesture == "tap" and self._page == self._feature.page
        return "failure" if was_early and not self._has_new_fields() else "success"

    def next_move(self, random: Random) -> Move | None:
        """None if there is nothing left to do."""
        if self._screen.package != self._chart.app:
            return self._on_errand() if is_errand(self._screen) else None
        if self._feature.twist == "rotate" and any(step.move.gesture == "type" for step in self._own):
            turns = sum(step.move.gesture == "rotate" for step in self._own)
            return Move("rotate") if turns < 2 else None
        if self._feature.twist == "undo" and (undo := self._saying("undo")):
            return Move("tap", undo.index)
        if self._anatomy.is_overlay:
            return self._in_overlay(random)
        if self._feature.pattern == "search" and len(self._anatomy.fields) == 1:
            return self._search(random)
        return self._in_form(random) if self._is_form() else self._in_picker()

    def _on_errand(self) -> Move | None:
        if wanted := next(filter(None, map(self._saying, ERRAND_MEANINGS)), None):
            return Move("tap", wanted.index)
        families = Counter(map(self._anatomy.family, self._anatomy.controls))
        item = max(self._anatomy.controls, key=lambda w: families[self._anatomy.family(w)], default=None)
        return Move("tap", item.index) if item and not self._here else None

    def _in_overlay(self, random: Random) -> Move | None:
        anatomy, no = self._anatomy, refusal(self._anatomy, self._intents)
        if is_menu(anatomy, self._intents):
            entries = [w for w in anatomy.controls if w != no and not (w.selected or w.checked)]
            return (
                Move("tap", entries[0].index)
                if entries and len(self._own) > 1 and not self._here and self._is_filling()
                else None
            )
        if typing := self._typing(random):
            return typing
        button = no if self._feature.twist == "cancel" else agreement(anatomy, self._intents) or no
        is_pressed = (
            self._own
            and self._here
            and self._own[-1].target
            and button
            and self._own[-1].target.box == button.box
        )
        return Move("tap", button.index) if button and not is_pressed else None

    def _search(self, random: Random) -> Move | None:
        queries = [step.move.text for step in self._own if step.move.gesture == "type"]
        if not queries:
            screens = [*self._so_far.screens[:1], self._screen]
            rows = next(filter(None, map(self._chart.items, screens)), self._anatomy.rows)
            return Move("type", self._anatomy.fields[0].index, rows[-1].name if rows else _word(random))
        is_found = any(w.text == queries[0] and not w.editable for w in self._anatomy.front)
        return None if is_found or self._own[-1].move.gesture == "enter" else Move("enter")

    def _in_form(self, random: Random) -> Move | None:
        if self._is_submitted():
            return None
        if typing := self._typing(random):
            return typing
        button = submit_button(self._anatomy, self._intents)
        if button is None:
            return None
        picked = sum(
            step.move.gesture == "tap" and step.outcome != "failure" and step is not self._own[0]
            for step in self._here
        )
        blanks = [] if self._feature.pattern == "edit" else self._blanks(button)
        return Move("tap", (blanks[picked] if picked < len(blanks) else button).index)

    def _in_picker(self) -> Move | None:
        """A page of choices that a form has opened."""
        rows = self._anatomy.rows
        is_asked = len(self._own) > 1 and self._is_filling() and not self._here
        return Move("tap", rows[0].widget.index) if is_asked and rows else None

    def _is_filling(self) -> bool:
        """Whether the last step tapped a blank of a form."""
        last = self._own[-1]
        form = self._chart.anatomy(last.before)
        button = None if form.is_overlay else submit_button(form, self._intents)
        return last.move.gesture == "tap" and button is not None and last.target != button

    def _is_form(self) -> bool:
        """The feature's own form: the page that it started on, or the first with fields that it opened."""
        feature, anatomy = self._feature, self._anatomy
        if self._page == feature.page:
            is_query = (
                feature.pattern == "search"
                and not anatomy.fields
                and self._page == self._chart.page_of(self._own[0].after)
            )
            return (
                feature.gesture == "type"
                or is_query
                or (
                    feature.pattern in ("submit", "create")
                    and bool(anatomy.fields)
                    and self._page == self._chart.page_of(self._own[0].after)
                )
            )
        if not anatomy.fields or self._page != self._chart.page_of(self._own[0].after):
            return False
        if any(field.password for field in anatomy.fields) or feature.pattern in ("open", "navigate"):
            return False
        button = submit_button(anatomy, self._intents)
        return feature.pattern in ("create", "edit") or (
            button is not None
            and not self._intents.of(button, anatomy.label(button)) & {"add", "send", "search"}
        )

    def _is_submitted(self) -> bool:
        presses = (s for s in self._here if s is not self._own[0] and s.move.gesture == "tap")
        return any(s.target == submit_button(self._chart.anatomy(s.before), self._intents) for s in presses)

    def _is_cleared(self) -> bool:
        return not any(map(text_of, self._anatomy.fields))

    def _has_new_fields(self) -> bool:
        return len(self._anatomy.fields) > len(self._chart.anatomy(self._own[0].before).fields)

    def _blanks(self, button: Widget) -> list[Widget]:
        """Spinners and dates: wide controls that stand above the button."""
        width = ROW_WIDTH * self._screen.size.width
        wide = (w for w in self._anatomy.controls if w.box.width >= width and w.box.bottom <= button.box.top)
        return [
            w
            for w in wide
            if not (w.editable or w.checkable or w.kind == "Button" or self._chart.item_of(w, self._screen))
        ]

    def _typing(self, random: Random) -> Move | None:
        fields, typed = self._anatomy.fields, sum(step.move.gesture == "type" for step in self._here)
        if self._feature.gesture == "type":
            wanted = [] if typed else self._chart.find(self._feature.signature, self._screen)
        else:
            wanted = [field for field in fields if not text_of(field)] if typed <= len(fields) else []
            wanted = wanted or ([] if typed else fields[:1])
        if not wanted:
            return None
        column = "password" if wanted[0].password else self._column_for(self._anatomy.label(wanted[0]))
        if column and not (column in ANY_NAME and len(fields) == 1):
            return Move("type", wanted[0].index, column=column)
        return Move("type", wanted[0].index, _word(random))

    def _saying(self, meaning: str) -> Widget | None:
        anatomy = self._anatomy
        return next((w for w in anatomy.controls if meaning in self._intents.of(w, anatomy.label(w))), None)


def _word(random: Random) -> str:
    return "".join(random.choices(string.ascii_lowercase, k=RANDOM_LETTERS))
