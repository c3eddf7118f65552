"""Try a property on recorded screens, with no phone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from aurora_tui.analysis.screen import analyse
from aurora_tui.events import Verdict
from aurora_tui.generate.evidence import SCROLLS, Evidence, EvidenceStep
from aurora_tui.properties.execution.interpreter import Inconclusive, PlainStep, StepInterpreter, Violated
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import Datum, Evaluator, MissingError, NoColumnError
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Selector, Template, Variable


@dataclass(frozen=True)
class OfflineResult:
    """What a property came to on recorded screens."""

    verdict: Verdict
    """The verdict, which is inconclusive if the property does not apply or takes unrecorded steps."""
    can_fail: bool = False
    """Whether the postcondition fails on a screen from before the interaction had its effect."""
    detail: str = ""


def check_offline(subject: Property, evidence: Evidence) -> OfflineResult:
    """Check a property on an attempt, from any of its screens. Random values become those that it used."""
    starts = [number for number, screen in enumerate(evidence.screens) if subject.applies(screen)]
    results = [OfflineExecutor(evidence, start).play(subject) for start in starts]
    decided = (result for result in results if result.verdict != "inconclusive")
    return next(decided, results[0] if results else OfflineResult("inconclusive", detail="it never applies"))


class OfflineExecutor(StepInterpreter):
    """The interpreter of steps on recorded screens. Each step must be the next that the evidence took."""

    def __init__(self, evidence: Evidence, place: int) -> None:
        super().__init__(Evaluator())
        self.evidence = evidence
        self.place = place
        """The number of the screen that has been reached."""
        self._untyped: set[str] = set()
        """The variables that hold a random text which no step has typed yet."""

    @property
    def screen(self) -> Screen:
        return self.evidence.screens[self.place]

    def perform(self, step: s.Step) -> None:
        super().perform(step)
        if isinstance(step, s.Let) and isinstance(step.value, e.RandomText):
            self._untyped.add(step.name)
        elif isinstance(step, s.Write) and isinstance(step.value, Template | Variable):
            self._take_typed(step.value.parts if isinstance(step.value, Template) else (step.value,))

    def _take_typed(self, parts: Sequence[str | Variable]) -> None:
        """Give a random text, where it is first typed, its part of what the evidence typed there."""
        variables = [part for part in parts if isinstance(part, Variable)]
        if len(variables) == 1 and (name := variables[0].name) in self._untyped:
            self._untyped.remove(name)
            pattern = "".join(re.escape(part) if isinstance(part, str) else "(.+)" for part in parts)
            if found := re.fullmatch(pattern, self.evidence.steps[self.place - 1].move.text):
                self.evaluator.remembered[name] = found[1]

    def play(self, subject: Property) -> OfflineResult:
        """Carry out a property's steps from the screen reached, and test its postcondition."""
        start = self.place
        try:
            for step in subject.interaction.lines:
                self.perform(step)
        except (Inconclusive, MissingError, NoColumnError) as reason:
            return OfflineResult("inconclusive", detail=str(reason))
        except Violated as violation:
            return OfflineResult("violated", can_fail=True, detail=violation.expected)
        # A check scrolls to what it looks for.
        while self._broken(subject, self.screen) and self._scrolls_next():
            self.place += 1
        if broken := self._broken(subject, self.screen):
            return OfflineResult("violated", can_fail=True, detail=broken)
        # An invariant has no effect to withhold, so it need only ask for something.
        earlier = (
            [Screen(self.screen.size)] if subject.invariant else self.evidence.screens[start : self.place]
        )
        return OfflineResult("passed", any(self._broken(subject, screen) for screen in earlier))

    @property
    def _whole_screen(self) -> Screen:
        """The screen that values and conditions are read from."""
        return self.screen

    def _look_until(self, is_seen: Callable[[], bool]) -> None:
        """Move past the recorded steps that only look, until something is seen. Stay if it never is."""
        start, steps = self.place, self.evidence.steps
        while not is_seen():
            if not (self.place < len(steps) and steps[self.place].only_looks):
                self.place = start
                return
            self.place += 1

    def _scrolls_next(self) -> bool:
        return any(step.move.gesture in SCROLLS for step in self.evidence.steps[self.place :][:1])

    def _broken(self, subject: Property, screen: Screen) -> str:
        """The first line of the postcondition that fails on a screen, or "" if none does."""
        lines = subject.postcondition.lines
        return next((str(line) for line in lines if not self.evaluator.holds(line, screen)), "")

    def _holds(self, condition: e.Condition) -> bool:
        return self.evaluator.holds(condition, self._whole_screen)

    def _demand(self, condition: e.Condition) -> None:
        self._look_until(lambda: self._holds(condition))
        if not self._holds(condition):
            raise Violated(str(condition), "")

    def _is_in_view(self, selector: Selector) -> bool:
        return selector.exists(self.screen)

    def _act(self, step: PlainStep) -> None:
        match step:
            case s.Touch(target, long):
                self._advance("long press" if long else "tap", target)
            case s.Write(_, target):
                self._advance("type", target)
            case s.ScrollTo(target):
                self._look_until(lambda: self.evaluator.filled(target).exists(self.screen))
            case s.Press(key):
                self._advance(key)
            case s.Slide(heading):
                self._advance(f"swipe {heading}")
            case s.AppCommand("hide keyboard") if self.screen.keyboard:
                self._advance("back")
            case s.AppCommand("rotate" | "restart" as order):
                self._advance(order)

    def _value(self, value: e.Value) -> Datum:
        """What a value comes to. A random one is that which the evidence goes on to use."""
        ahead, screen = self.evidence.steps[self.place :], self._whole_screen
        match value:
            case e.RandomText() | e.RandomNumber():
                typed = (step.move.text for step in ahead if step.move.gesture == "type")
                taken = set(map(str, self.evaluator.remembered.values()))
                text = next((text for text in typed if text and text not in taken), "")
                if isinstance(value, e.RandomText) and text:
                    return text
                if text.isdecimal():
                    return Decimal(text)
            case e.Read("text of", selector) if selector.position == "random":
                choices = self.evaluator.filled(selector).find(screen)
                used = (w.text for step in ahead for w in choices if _is_about(step, w, screen))
                if text := next(used, ""):
                    return text
        return self.evaluator.value(value, screen)

    def _advance(self, gesture: str, target: Selector | None = None) -> None:
        """Move past the next recorded step, which must be this one. Failures and mere looks are skipped."""
        for step in self.evidence.steps[self.place :]:
            self.place += 1
            if step.outcome == "failure":
                continue
            if step.move.gesture == gesture and (target is None or self._aims_at(target, step)):
                return
            if not step.only_looks:
                break
        raise Inconclusive(f"the evidence has no `{gesture} {target or ''}` at this point")

    def _aims_at(self, target: Selector, step: EvidenceStep) -> bool:
        found = self.evaluator.filled(target).find(step.before)
        chosen = found if target.position == "random" else found[:1]
        return step.target is not None and any(_overlap(w, step.target, step.before) for w in chosen)


def _is_about(step: EvidenceStep, widget: Widget, screen: Screen) -> bool:
    """Whether the step typed the widget's text or a part of it, or touched its row."""
    if step.move.gesture == "type":
        return bool(step.move.text) and step.move.text.casefold() in widget.text.casefold()
    if step.target is None or step.before.fingerprint != screen.fingerprint:
        return False
    row = analyse(screen).structure.row_of(widget)
    return _overlap(widget, step.target, screen) or bool(row and step.target in (row.widget, *row.parts))


def _overlap(one: Widget, other: Widget, screen: Screen) -> bool:
    return one == other or one in screen.ancestors(other) or other in screen.ancestors(one)
