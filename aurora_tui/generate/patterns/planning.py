"""Choose the next move of a feature, and judge the last: fill in, choose, agree."""

import string
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from aurora_tui.generate.evidence import Evidence, Move, StepOutcome
from aurora_tui.generate.patterns.intents import (
    Intents,
    is_form,
    is_menu,
    negative_button,
    positive_button,
    submit_button,
)
from aurora_tui.generate.patterns.pattern import MENU
from aurora_tui.generate.reasoner import Feature, Scene
from aurora_tui.navigate.territory import is_helper_activity
from aurora_tui.properties.language.evaluation import RANDOM_LETTERS, text_of
from aurora_tui.screen import Widget

HELPER_MEANINGS = ("allow", "shutter", "confirm")
"""The meanings of the buttons that lead on in a permission prompt, a camera or a picker."""
IN_PASSING = frozenset({"add", "send", "search"})
"""The meanings of a field's button that do not make its page a form."""
MOST_FIELDS = 10
SWIPES = 2
FREE_TEXT = ("message", "search")
"""The columns for which a random word is typed."""
NAMES = ("first_name", "last_name", "full_name", "username")
"""The columns for which a random word is typed too, unless the form has a password."""
NUMBER = "7"


class MovePlanner:
    """The planner and judge for one moment of one attempt."""

    def __init__(
        self,
        feature: Feature,
        so_far: Evidence,
        scene: Scene,
        intents: Intents,
        column_for: Callable[[str], str | None],
    ) -> None:
        self._feature, self._so_far, self._intents, self._column_for = feature, so_far, intents, column_for
        self._app_model, self._screen = scene.app_model, scene.screen
        self._structure = scene.app_model.structure(scene.screen)
        self._page = scene.app_model.page_of(scene.screen)
        self._own = so_far.steps[so_far.start :]
        self._here = [step for step in self._own if scene.app_model.page_of(step.before) == self._page]

    def outcome(self) -> StepOutcome:
        """The outcome of the last step."""
        last = self._own[-1]
        stayed = self._page == self._app_model.page_of(last.before)
        if self.next_move(Random(0)):
            # The form's button, tapped before the form was filled in.
            was_early = len(self._own) == 1 and last.move.gesture == "tap" and stayed and self._is_form()
            has_new_fields = len(self._structure.fields) > len(self._app_model.structure(last.before).fields)
            return "failure" if was_early and not has_new_fields else "success"
        has_complaint = len(self._structure.loose_texts) > len(
            self._app_model.structure(last.before).loose_texts
        )
        if stayed and has_complaint and self._is_submitted() and any(map(text_of, self._structure.fields)):
            return "failure"
        changed = any(step.before.fingerprint != step.after.fingerprint for step in self._own)
        is_silent = self._feature.pattern.is_silent or self._feature.watch is not None
        return "complete" if changed or is_silent else "failure"

    def next_move(self, random: Random) -> Move | None:
        """The next move, or None if there is nothing left to do."""
        if self._screen.package != self._app_model.app:
            return self._in_helper_activity() if is_helper_activity(self._screen) else None
        if self._feature.twist == "rotate" and any(step.move.gesture == "type" for step in self._own):
            turns = sum(step.move.gesture == "rotate" for step in self._own)
            return Move("rotate") if turns < 2 else None
        if self._feature.twist == "undo" and (undo := self._saying("undo")):
            return Move("tap", undo.index)
        if self._structure.is_overlay:
            return self._in_overlay(random)
        if self._is_filling() and self._structure.rows:
            return Move("tap", self._structure.rows[0].widget.index)
        if self._feature.pattern.is_query and len(self._structure.fields) == 1:
            return self._search(random)
        return self._in_form(random) if self._is_form() else None

    def _in_helper_activity(self) -> Move | None:
        if wanted := next(filter(None, map(self._saying, HELPER_MEANINGS)), None):
            return Move("tap", wanted.index)
        families = Counter(map(self._structure.family, self._structure.controls))
        item = max(self._structure.controls, key=lambda w: families[self._structure.family(w)], default=None)
        return Move("tap", item.index) if item and not self._here else None

    def _in_overlay(self, random: Random) -> Move | None:
        structure, no = self._structure, negative_button(self._structure, self._intents)
        if is_menu(structure, self._intents):
            entries = [w for w in structure.controls if w != no and not (w.selected or w.checked)]
            entries.sort(key=lambda entry: self._app_model.texts.has_typed(structure.label(entry)))
            asks_where = self._asks_where([structure.label(entry) for entry in entries])
            return Move("tap", entries[0].index) if entries and (asks_where or self._is_filling()) else None
        if typing := self._typing(random):
            return typing
        button = no if self._feature.twist == "cancel" else positive_button(structure, self._intents) or no
        last = self._own[-1] if self._own else None
        is_pressed = last and last.target == button and self._app_model.page_of(last.before) == self._page
        return Move("tap", button.index) if button and not is_pressed else None

    def _asks_where(self, entries: list[str]) -> bool:
        """Whether a command on an item has opened a choice among the items of another list."""
        is_first = len(self._own) == 1 and bool(self._app_model.item_name(self._so_far))
        return (
            is_first
            and self._feature.pattern is not MENU
            and not all(map(self._app_model.texts.is_own, entries))
        )

    def _search(self, random: Random) -> Move | None:
        queries = [step.move.text for step in self._own if step.move.gesture == "type"]
        if not queries:
            screens = [*self._so_far.screens[:1], self._screen]
            rows = next(filter(None, map(self._app_model.items, screens)), self._structure.rows)
            # A made-up name would pass for any text, and other features work on the first and the last item.
            names = [row.name for row in rows if not self._app_model.texts.has_typed(row.name)]
            query = names[len(names) // 2] if names else _random_word(random)
            return Move("type", self._structure.fields[0].index, query)
        is_found = any(w.text == queries[0] and not w.editable for w in self._structure.front)
        return None if is_found or self._own[-1].move.gesture == "enter" else Move("enter")

    def _in_form(self, random: Random) -> Move | None:
        if self._is_submitted():
            return None
        if typing := self._typing(random):
            return typing
        button = submit_button(self._structure, self._intents)
        if not (button or is_form(self._app_model.page(self._screen), self._intents)):
            is_entry = self._feature.pattern.presses_enter and self._feature.gesture == "type"
            return Move("enter") if is_entry and len(self._own) == 1 else None
        may_hide_rest = self._screen.keyboard and self._structure.scroller
        if button and may_hide_rest and self._structure.is_in_title_bar(button):
            return Move("back")
        if target := next(self._blanks(button), button):
            return Move("tap", target.index)
        if self._screen.keyboard:
            return Move("back")
        swipes = sum(step.move.gesture == "swipe up" for step in self._here)
        return Move("swipe up") if swipes < SWIPES else None

    def _is_filling(self) -> bool:
        """Whether the last step tapped a blank of a form, which opened this screen."""
        if len(self._own) < 2 or self._own[-1].move.gesture != "tap":
            return False
        last = self._own[-1]
        form = self._app_model.structure(last.before)
        is_elsewhere = not form.is_overlay and self._app_model.page_of(last.before) != self._page
        return (
            is_elsewhere
            and self._app_model.page_of(last.before) == self._form_page
            and last.target != submit_button(form, self._intents)
        )

    @property
    def _form_page(self) -> int:
        """The page of the feature's form: where its first step led, which may be where it began."""
        return self._app_model.page_of(self._own[0].after) if self._own else self._page

    def _is_form(self) -> bool:
        """Whether the screen has a form that is to be filled in for this feature."""
        feature, fields = self._feature, self._structure.fields
        if self._page != self._form_page:
            return False
        if self._page == feature.page:
            is_due = feature.pattern.fills_own_page if fields else feature.pattern.is_query
            return is_due or feature.gesture == "type"
        if not fields or any(field.password for field in fields) or feature.pattern.opened_fields == "leave":
            return False
        button = submit_button(self._structure, self._intents)
        meanings = self._intents.of(button, self._structure) if button else frozenset()
        is_whole_page = (
            is_form(self._app_model.page(self._screen), self._intents) and not meanings & IN_PASSING
        )
        return feature.pattern.opened_fields == "fill" or is_whole_page

    def _is_submitted(self) -> bool:
        presses = (s for s in self._here if s is not self._own[0] and s.move.gesture == "tap")
        return any(
            s.target == submit_button(self._app_model.structure(s.before), self._intents) for s in presses
        )

    def _blanks(self, button: Widget | None) -> Iterator[Widget]:
        """The spinners and dates that are still to be chosen: rows above the button with no value in them."""
        if self._feature.pattern.keeps_choices:
            return
        tapped = {self._app_model.structure(s.before).label(s.target) for s in self._own if s.target}
        end = None if button and self._structure.is_in_title_bar(button) else button
        for row in self._structure.rows:
            widget, is_item = row.widget, self._app_model.item_of(row.widget, self._screen)
            has_value = row.name in tapped or any(map(str.isdigit, row.name))
            is_above = end is None or widget.box.bottom <= end.box.top
            if is_above and widget.clickable and not (has_value or is_item or widget.checkable):
                yield widget

    def _typing(self, random: Random) -> Move | None:
        typed = [step for step in self._here if step.move.gesture == "type"]
        was_refused = bool(typed) and typed[-1] is self._own[-1] and typed[-1].outcome == "failure"
        field = self._next_field(sum(step.outcome != "failure" for step in typed))
        if field is None or (was_refused and typed[-1].move.text == NUMBER):
            return None
        column = "password" if field.password else self._column_for(self._structure.label(field))
        is_free = column in NAMES and not any(each.password for each in self._structure.fields)
        if column and not (column in FREE_TEXT or is_free or was_refused):
            return Move("type", field.index, column=column)
        if was_refused or "number" in self._intents.of(field, self._structure):
            return Move("type", field.index, NUMBER)
        return Move("type", field.index, _random_word(random))

    def _next_field(self, filled: int) -> Widget | None:
        """The field to fill next: the first, which tends to be the name, and then the empty ones."""
        fields = self._structure.fields
        if self._feature.gesture == "type":
            wanted = [] if filled else self._app_model.find(self._feature.signature, self._screen)
        elif filled:
            wanted = [field for field in fields if not text_of(field) and filled < MOST_FIELDS]
        else:
            wanted = fields
        return next(iter(wanted), None)

    def _saying(self, meaning: str) -> Widget | None:
        structure = self._structure
        return next((w for w in structure.controls if meaning in self._intents.of(w, structure)), None)


def _random_word(random: Random) -> str:
    return "".join(random.choices(string.ascii_lowercase, k=RANDOM_LETTERS))
