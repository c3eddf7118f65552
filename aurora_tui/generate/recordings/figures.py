"""The numbers that follow a task, or must not: a list's length, a count, and a total."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal

from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import COUNTER
from aurora_tui.generate.pages import general_id
from aurora_tui.generate.patterns.naming import RUNS, NotGeneralisable
from aurora_tui.generate.recordings.listing import rows_on
from aurora_tui.generate.recordings.task import RecordedTask
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Match, Selector, by_id
from aurora_tui.screen.widget import TIME

LENGTHS = {1: "has one item more", 0: "is as long as it was", -1: "has lost no other item"}


@dataclass(frozen=True)
class Figures:
    """Conditions on numbers, with the steps that remember what those were, and their plain words."""

    holds: list[str] = field(default_factory=list)
    remember: list[str] = field(default_factory=list)
    says: list[str] = field(default_factory=list)

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(self.holds + other.holds, self.remember + other.remember, self.says + other.says)


def list_length(task: RecordedTask, row: Row | None, change: int) -> Figures:
    """That a row's list changes its length by so much, if the recording shows that it did."""
    if row is None or not task.returns:
        return Figures()
    with suppress(NotGeneralisable):
        titles = task.item(row, len(task.steps) if row in rows_on(task.after) else task.base).titles
        if len(titles.find(task.after.screen)) - len(titles.find(task.before.screen)) == change:
            return _changing(f"count {titles}", "items", _by(change), f"The list {LENGTHS[change]}.")
    return Figures()


def counts_follow(task: RecordedTask, change: int) -> Figures:
    """That the page's count changes by so much, if it has one that did."""
    for selector, old, new in readings(task):
        if (old.text.isdecimal() or COUNTER.fullmatch(old.text)) and _difference(old, new) == change:
            says = f"The count is one {'more' if change > 0 else 'less'}."
            return _changing(f"number in {selector}", "counted", _by(change), says)
    return Figures()


def totals_follow(task: RecordedTask) -> Figures:
    """That the page's total changes by a number that was typed, if it has one that did."""
    for entry in (each for each in task.typed if each.role == "number"):
        for selector, old, new in readings(task):
            if abs(change := _difference(old, new)) == Decimal(entry.text):
                sign, way = ("+", "risen") if change > 0 else ("-", "fallen")
                says = f"The total has {way} by the number."
                return _changing(f"number in {selector}", "total", f" {sign} ${entry.variable}", says)
    return Figures()


def readings(task: RecordedTask) -> Iterator[tuple[Selector, Widget, Widget]]:
    """The texts of the page itself that the task changed: each one's selector, and its old and new widget."""
    before, after = task.before, task.after
    if not task.returns:
        return
    for old in before.front:
        if not old.text or old.editable or old.checkable or after.showing(old.text):
            continue
        for selector in _selectors_for(old, task):
            found = selector.find(after.screen)
            if selector.find(before.screen) == [old] and len(found) == 1 and found[0].state != old.state:
                yield selector, old, found[0]
                break


def _selectors_for(widget: Widget, task: RecordedTask) -> Iterator[Selector]:
    """The selectors that may find a text whatever its number: by its id, or by the words round the number."""
    if task.app_model.item_of(widget, task.before.screen):
        return
    if general_id(widget, task.before):
        yield by_id(widget)
    if number_in(widget.text) is not None:
        for run in RUNS.finditer(widget.text):
            words = widget.text[max(run.start() - 1, 0) : run.end() + 1]
            yield Selector(matches=(Match("text", words, partly=True),))


def _difference(old: Widget, new: Widget) -> Decimal:
    was, now = number_in(old.text), number_in(new.text)
    return Decimal(0) if was is None or now is None or TIME.search(old.text) else now - was


def _changing(value: str, variable: str, change: str, says: str) -> Figures:
    return Figures([f"{value} == ${variable}{change}"], [f"let {variable} = {value}"], [says])


def _by(change: int) -> str:
    return f" {'+' if change > 0 else '-'} {abs(change)}" if change else ""
