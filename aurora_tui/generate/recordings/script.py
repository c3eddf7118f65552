"""Write a task and its effects as a property, for any text and any item."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from aurora_tui.check.verdict import mentioned
from aurora_tui.generate.evidence import SCROLLS, EvidenceStep
from aurora_tui.generate.patterns.naming import NotGeneralisable
from aurora_tui.generate.patterns.writing import ORIGIN
from aurora_tui.generate.recordings.cutting import Stage
from aurora_tui.generate.recordings.listing import column, like, row_with, showing
from aurora_tui.generate.recordings.task import Chosen, Effect, Entry, RecordedTask
from aurora_tui.generate.recordings.walks import types_secret
from aurora_tui.generate.store import slug
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector, quoted
from aurora_tui.text import capitalised

SPREAD = 4
"""A typed number may grow by this many, or by its own size divided by this. Apps refuse what is far off."""


class Script:
    """The writer of one property. Its methods raise `NotGeneralisable` where the language has no words.

    `first` is the number of the step to begin with.
    """

    def __init__(self, stages: Sequence[Stage], first: int = 0) -> None:
        self._stages, self._first = stages, first
        self._task = stages[-1][0]
        self._chosen = [effect.chosen for _, effect in stages if effect.chosen]

    def written(self) -> Property:
        """The property. The last effect is its postcondition, and earlier ones are asserted on the way."""
        if any(map(types_secret, self._task.steps)):
            raise NotGeneralisable(
                "it types a password or a code, and a check could lock itself out with that"
            )
        effects = [effect for _, effect in self._stages]
        title = effects[0].title
        for effect in effects[1:]:
            is_clause = effect.title.startswith("and ")
            title += f", {effect.title}" if is_clause else f". {capitalised(effect.title)}"
        situation = (
            f"The app is{self._task.where('on', self._first) or ' on the page where the steps begin'}."
        )
        subject = Property(
            name=slug(title),
            title=capitalised(title),
            origin=ORIGIN,
            precondition=Part(_conditions(self._precondition()), situation),
            interaction=Part(tuple(map(parse_step, self._interaction())), self._narration()),
            postcondition=Part(_conditions(effects[-1].holds), effects[-1].says),
        )
        if any(isinstance(each.position, int) for each in mentioned(subject, Selector)):
            raise NotGeneralisable("a widget that it needs has no id, and no label in it or near it")
        return subject

    def _precondition(self) -> Iterator[str]:
        """The page, its mode, and what the first step and the first effect need there."""
        task, first = self._task, self._first
        yield from task.naming.anchors(task.screens[first])
        yield from (str(each.titles) for each in self._chosen if each.place == first)
        step, following = task.steps[first], task.steps[first + 1 : first + 2]
        if step.target and not any((control := self._selector(step.target, first)).variables()):
            yield str(control)
            # If the control stays when it has opened a field or a menu, only that tells the two modes apart.
            for opened in (each.target for each in following if each.target and control.exists(step.after)):
                selector = self._selector(opened, first + 1)
                if not (any(selector.variables()) or selector.exists(step.before)):
                    yield f"no {selector}"
        stage, effect = self._stages[0]
        if self._measured_at(stage, effect) == first:
            yield from (line for line in effect.requires if "$" not in line)

    def _interaction(self) -> Iterator[str]:
        task = self._task
        picked = {each.variable for each in self._chosen if not self._is_made(each)}
        entries = {each.variable: each for each in task.entries if each.variable not in picked}
        yield from (f"let {variable} = {_value_for(entry)[0]}" for variable, entry in entries.items())
        for place in range(self._first, len(task.steps)):
            yield from self._on_screen(place)
            yield from self._lines_of(task.steps[place], place)

    def _on_screen(self, place: int) -> Iterator[str]:
        """The steps that send nothing: asserting an effect, choosing an item, and remembering."""
        for stage, effect in self._stages:
            if len(stage.steps) == place:
                yield from (f"assert {line}" for line in effect.holds)
            chosen = effect.chosen
            if chosen and chosen.place == place and not self._is_made(chosen):
                yield f"let {chosen.variable} = text of {replace(chosen.titles, position='random')}"
                yield from (f"stop if ${chosen.variable} == {quoted(each)}" for each in chosen.headings)
            if place == self._measured_at(stage, effect):
                needs = (line for line in effect.requires if place > self._first or "$" in line)
                yield from (f"stop unless {line}" for line in needs)
                yield from effect.remember

    def _measured_at(self, stage: RecordedTask, effect: Effect) -> int:
        """The number of the screen on which an effect remembers its values, once its item has been chosen."""
        needs_item = effect.chosen and any(f"${effect.chosen.variable}" in line for line in effect.remember)
        return max(stage.base, self._first, effect.chosen.place if effect.chosen and needs_item else 0)

    def _lines_of(self, step: EvidenceStep, place: int) -> list[str]:
        task, gesture = self._task, step.move.gesture
        if gesture == "back" and step.before.keyboard:
            return ["hide keyboard"]
        if gesture in ("back", "enter"):
            may_be_up = gesture == "back" and any(entry.place < place for entry in task.entries)
            return [*(["hide keyboard"] if may_be_up else []), f"press {gesture}"]
        if step.target is None:
            only_scrolls = gesture in SCROLLS and task.page(place) is task.page(place + 1)
            # A check scrolls by itself, but only what says that it scrolls.
            return [] if only_scrolls and task.structure(place).scroller else [gesture]
        target = self._selector(step.target, place)
        if gesture == "type":
            return [f"type {self._typed(step, place)[0]} into {target}"]
        # Android asks for a permission only once.
        is_prompt = step.before.package != task.app_model.app and "allow" in task.meanings_of(step)
        return [f"{'maybe ' * is_prompt}{gesture}{' on' * gesture.startswith('swipe')} {target}"]

    def _selector(self, widget: Widget, place: int) -> Selector:
        """The selector for a step's widget. One in a chosen item is found through that item's variable."""
        task, screen = self._task, self._task.screens[place]
        if found := self._chosen_with(widget, place):
            chosen, title = found
            row = row_with(title, task.structure(place))
            if row is None or widget == title or title in screen.descendants(widget):
                return showing(chosen.titles, chosen.variable)
            return task.naming.in_item(widget, replace(row, title=title), chosen.variable, screen)
        row = row_with(widget, task.structure(place))
        typed = (each for each in task.entries if row and each.place < place and each.text == row.name)
        if row and widget in (row.widget, row.title) and (entry := next(typed, None)):
            return showing(column(row.title, task.structure(place)), entry.variable)
        return task.naming.control(widget, screen)

    def _chosen_with(self, widget: Widget, place: int) -> tuple[Chosen, Widget] | None:
        """The chosen item that a widget is part of, with the text that names it on this screen."""
        structure = self._task.structure(place)
        row = row_with(widget, structure)
        parts = {widget, *structure.screen.descendants(widget), *(row.parts if row else ())}
        for chosen in (
            each for each in reversed(self._chosen) if each.place <= place and not widget.editable
        ):
            named = (w for w in like(chosen.title, structure) if w.label == chosen.title.label)
            if title := next((each for each in named if each in parts), None):
                return chosen, title
        return None

    def _is_made(self, chosen: Chosen) -> bool:
        """Whether an item is one that the steps have typed themselves."""
        return any(
            each.variable == chosen.variable and each.place < chosen.place for each in self._task.entries
        )

    def _typed(self, step: EvidenceStep, place: int) -> tuple[str, str]:
        """What a step types: as a value of the language, and in plain words."""
        if column := step.move.column:
            return f"form {column}", f"the {column.replace('_', ' ')}"
        entry = next((each for each in self._task.entries if each.place == place), None)
        if entry is None:
            return '""', "nothing"
        is_picked = any(each.variable == entry.variable and not self._is_made(each) for each in self._chosen)
        return f"${entry.variable}", "the text of any item" if is_picked else _value_for(entry)[1]

    def _narration(self) -> str:
        """The interaction in plain words."""
        task, told = self._task, []
        for place, step in list(enumerate(task.steps))[self._first :]:
            gesture, label = step.move.gesture, task.label_of(step)
            if step.target is None:
                plain = {"back": "go back", "enter": "press Enter"}.get(gesture, gesture)
                told += [plain] if self._lines_of(step, place) not in ([], ["hide keyboard"]) else []
            elif gesture == "type":
                told.append(
                    f"type {self._typed(step, place)[1]} into {quoted(label) if label else 'the field'}"
                )
            elif found := self._chosen_with(step.target, place):
                what = "option" if found[0].variable == "choice" else "item"
                is_first = found[0].place == place and not self._is_made(found[0])
                told.append(f"{gesture} {'any' if is_first else 'that'} {what}")
            else:
                told.append(f"{gesture} {quoted(label) if label else f'the {step.target.kind}'}")
        return capitalised(f"{', '.join(told)}.")


def _value_for(entry: Entry) -> tuple[str, str]:
    """What is typed in an entry's place: as a value of the language, and in plain words."""
    if not entry.is_free:
        value = entry.text if entry.role == "number" else quoted(entry.text)
        return value, value
    if entry.role != "number":
        return "random text", "any text"
    low = int(entry.text)
    high = low + max(SPREAD, low // SPREAD)
    return f"random number {low} to {high}", f"a number from {low} to {high}"


def _conditions(lines: Iterable[str]) -> tuple[Condition, ...]:
    return tuple(map(parse_condition, dict.fromkeys(lines)))
