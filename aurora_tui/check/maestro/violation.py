"""The steps that a violated property took, with what it read between them, and the line that failed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.conditions import Translator
from aurora_tui.check.maestro.draft import Draft
from aurora_tui.check.maestro.endings import dead_end_in_view
from aurora_tui.check.maestro.expectation import Expectation, names_in
from aurora_tui.check.maestro.recorded import StepWriter
from aurora_tui.check.maestro.selectors import is_exact
from aurora_tui.check.step import BugStep
from aurora_tui.check.verdict import nodes_of
from aurora_tui.properties.execution.offscreen import uses
from aurora_tui.properties.export.source import NoEquivalentError
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.model import Property
from aurora_tui.screen.selector import Selector


class ViolationWriter:
    """The writer of a violation's last part.

    The actions are the recorded ones, so they make the choices that showed the bug. The values that the
    failing line compares are read anew where they can be, since a fixed build may begin with others.
    """

    def __init__(self, draft: Draft, subject: Property | None) -> None:
        """`subject` is None for a property in Python, whose code is not run."""
        bug = draft.bug
        self._draft = draft
        self._steps = bug.steps[len(bug.lead_up) :]
        self._closing = bug.interaction[len(self._steps) :]
        self._precondition = subject.precondition.lines if subject else ()
        lines = (*subject.interaction.lines, *map(s.Assert, subject.postcondition.lines)) if subject else ()
        self._lines = list(zip(_places(lines, self._steps), lines, strict=False))
        """Each line that was reached, after how many of the steps, if that is known."""

    def write(self, writer: StepWriter) -> None:
        """Add the steps and the assertion. Raises `NoEquivalentError`, after the steps, if there is none."""
        try:
            lets, ending = self._ending()
        except NoEquivalentError:
            self._write_steps(writer, [])
            raise
        self._write_steps(writer, lets)
        self._draft.add(f"Expected: {self._draft.bug.expected}", ending)

    def _write_steps(self, writer: StepWriter, lets: Sequence[s.Let]) -> None:
        for condition in self._precondition:
            if self._is_plain(condition):
                self._draft.add(f"The property applies: {condition}", self._assertion(condition))
        done = 0
        for place, line in self._lines:
            if place is not None and (commands := self._between_steps(line, lets)):
                writer.write(self._steps[done:place])
                done = max(done, place)
                self._draft.add(str(line), commands)
        writer.write(self._steps[done:])

    def _between_steps(self, line: s.Step, lets: Sequence[s.Let]) -> list[c.Command]:
        """The commands for a line that sends no action, but reads or waits."""
        translator = Translator(self._draft)
        match line:
            case s.Let(name, value) if line in lets:
                commands = translator.remembering(name, value)
                self._note(translator)
                return [c.SETTLE, *commands]
            case s.Wait(seconds):
                return [c.pause(float(seconds))]
            case s.WaitFor(condition) | s.Assert(condition) if self._is_plain(condition):
                seen = translator.in_view(condition)
                return [c.wait_until(seen)] if seen else []
        return []

    def _ending(self) -> tuple[list[s.Let], list[c.Command]]:
        """The lines whose values the assertion needs, and its commands."""
        if self._draft.bug.dead_end:
            return [], dead_end_in_view(self._draft) or self._assertion(self._awaited())
        expectation, readable = Expectation(self._draft.bug.expected), self._readable()
        told = [
            (number, each.condition)
            for number, (place, line) in enumerate(self._lines)
            for each in nodes_of(line)
            if place in (None, len(self._steps)) and isinstance(each, s.Assert)
            if expectation.tells(each.condition)
        ]
        if len(told) == 1:
            ((number, line),) = told
            condition = expectation.as_line(line, {each.name for each in readable})
            del self._lines[number:]
        else:
            condition = expectation.as_told()
        needed = names_in(condition)
        for each in reversed(readable):
            needed |= names_in(each.value) if each.name in needed else set()
        if needed - {each.name for each in readable}:
            raise NoEquivalentError("the list or the look that the property remembered")
        is_data = len(told) != 1 or bool(names_in(told[0][1]))
        commands = self._assertion(condition)
        return [each for each in readable if each.name in needed], [
            *self._search(condition, is_data),
            *commands,
        ]

    def _assertion(self, condition: e.Condition) -> list[c.Command]:
        translator = Translator(self._draft)
        commands = translator.assertion(condition)
        self._note(translator)
        return commands

    def _note(self, translator: Translator) -> None:
        for caution in translator.cautions:
            self._draft.caution(caution)

    def _search(self, condition: e.Condition, is_data: bool) -> list[c.Command]:
        """The commands that bring a condition's widgets into view, where they may be out of it."""
        actions = {step.action["action"] for step in self._closing}
        commands = [c.hide_keyboard()] if "back" in actions and not self._draft.bug.url else []
        # A new item may be further down on a fixed build, though the list was short without it.
        may_be_below = is_data and isinstance(condition, e.Exists)
        directions = ("DOWN", "UP") if "swipe" in actions else ("DOWN",) if may_be_below else ()
        for use in uses(condition):
            with suppress(NoEquivalentError):
                element = Translator(self._draft).element(use.selector, is_read=True)
                commands += [c.scroll_to(element, each) for each in directions if not use.of_all]
        return [c.SETTLE, *commands]

    def _readable(self) -> list[s.Let]:
        """The `let` lines that the flow can carry out at the right moment."""
        times = Counter(
            each.name for each in nodes_of(tuple(line for _, line in self._lines)) if isinstance(each, s.Let)
        )
        found: list[s.Let] = []
        for place, line in self._lines:
            if not isinstance(line, s.Let) or place is None or times[line.name] > 1:
                continue
            selectors = [each for each in nodes_of(line) if isinstance(each, Selector)]
            is_drawn = any(each.position == "random" for each in selectors)
            # The check may have scrolled to its widget.
            may_be_hidden = any(not use.of_all for use in uses(line.value)) and any(
                step.action["action"] == "swipe" for step in self._steps[place : place + 1]
            )
            if not (is_drawn or may_be_hidden or names_in(line) - {each.name for each in found}):
                with suppress(NoEquivalentError):
                    Translator(self._draft).remembering(line.name, line.value)
                    found.append(line)
        return found

    def _awaited(self) -> e.Condition:
        """What the property waited for in vain, once its last action was sent."""
        conditions: list[e.Condition] = []
        for line in (line for place, line in self._lines if place == len(self._steps)):
            match line:
                case s.Assert(condition) | s.WaitFor(condition):
                    conditions.append(condition)
                case s.Touch(target) | s.Write(_, target) | s.ScrollTo(target):
                    conditions.append(e.Exists(target))
        if not conditions or names_in(tuple(conditions)):
            raise NoEquivalentError(f"this ending: {self._draft.bug.actual.rstrip('.')}")
        self._lines = [(place, line) for place, line in self._lines if place != len(self._steps)]
        return e.AllOf(tuple(conditions)) if len(conditions) > 1 else conditions[0]

    def _is_plain(self, condition: e.Condition) -> bool:
        """Whether Maestro can say a condition as it stands, in one command."""
        with suppress(NoEquivalentError):
            is_whole = all(is_exact(use.selector) for use in uses(condition))
            return is_whole and bool(Translator(self._draft).in_view(condition))
        return False


def _places(lines: Sequence[s.Step], steps: Sequence[BugStep]) -> Iterator[int | None]:
    """For each line that was reached, how many of the recorded steps came before it, if that can be told.

    It cannot after a line that chooses, or whose action the check may also have sent to look for a widget.
    """
    actions, taken = list(map(_action_of, lines)), Counter[str]()
    place: int | None = 0
    for line, action in zip(lines, actions, strict=True):
        yield place
        if isinstance(line, s.If | s.Maybe):
            place = None
        elif action:
            found = [number for number, step in enumerate(steps, 1) if step.action["action"] == action]
            if taken[action] >= len(found):
                return
            place = found[taken[action]] if len(found) <= actions.count(action) else None
            taken[action] += 1


def _action_of(line: s.Step) -> str | None:
    """The name, as `as_record` gives it, of the action that a line always sends."""
    match line:
        case s.Touch(_, long):
            return "long_press" if long else "tap"
        case s.Write():
            return "type"
        case s.Slide():
            return "swipe"
        case s.Press(key):
            return key
        case s.AppCommand(order) if order != "hide keyboard":
            return order
    return None
