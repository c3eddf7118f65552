"""Try a property on recorded screens, with no phone."""

from dataclasses import dataclass, field
from decimal import Decimal

from aurora_tui.analysis.screen import analyse
from aurora_tui.events import Verdict
from aurora_tui.generate.evidence import SCROLLS, Evidence, EvidenceStep
from aurora_tui.properties.execution.scanner import Inconclusive, Violated
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import Datum, Evaluator, MissingError, NoColumnError
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Selector


@dataclass(frozen=True)
class OfflineResult:
    verdict: Verdict
    """Inconclusive if the property does not apply, or its steps are not those of the evidence."""
    can_fail: bool = False
    """Whether the postcondition fails on a screen from before the interaction had its effect."""
    detail: str = ""


def check_offline(subject: Property, evidence: Evidence) -> OfflineResult:
    """The interaction may begin at any step. Random values become those that the evidence used."""
    starts = [number for number, screen in enumerate(evidence.screens) if subject.applies(screen)]
    results = [OfflineExecutor(evidence, start).play(subject) for start in starts]
    decided = (result for result in results if result.verdict != "inconclusive")
    return next(decided, results[0] if results else OfflineResult("inconclusive", detail="it never applies"))


@dataclass
class OfflineExecutor:
    evidence: Evidence
    place: int
    evaluator: Evaluator = field(default_factory=Evaluator)

    @property
    def screen(self) -> Screen:
        return self.evidence.screens[self.place]

    def play(self, subject: Property) -> OfflineResult:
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

    def _scrolls_next(self) -> bool:
        return any(step.move.gesture in SCROLLS for step in self.evidence.steps[self.place :][:1])

    def _broken(self, subject: Property, screen: Screen) -> str:
        lines = subject.postcondition.lines
        return next((str(line) for line in lines if not self.evaluator.holds(line, screen)), "")

    def perform(self, step: s.Step) -> None:
        match step:
            case s.Let(name, value):
                self.evaluator.remembered[name] = self._value(value)
            case s.Assert(condition) if not self.evaluator.holds(condition, self.screen):
                raise Violated(str(condition), "")
            case s.StopIf(condition) if self.evaluator.holds(condition, self.screen):
                raise Inconclusive(f"it stops at `{step}`")
            case s.If(condition, then, otherwise):
                if chosen := then if self.evaluator.holds(condition, self.screen) else otherwise:
                    self.perform(chosen)
            case s.Maybe(inner) if inner.target and self.evaluator.find(inner.target, self.screen):
                self.perform(inner)
            case _:
                self._act(step)

    def _act(self, step: s.Step) -> None:
        match step:
            case s.Touch(target, long):
                self._advance("long press" if long else "tap", target)
            case s.Write(_, target):
                self._advance("type", target)
            case s.Press(key):
                self._advance(key)
            case s.Slide(heading):
                self._advance(f"swipe {heading}")
            case s.AppCommand("hide keyboard") if self.screen.keyboard:
                self._advance("back")
            case s.AppCommand("rotate" | "restart" as order):
                self._advance(order)

    def _value(self, value: e.Value) -> Datum:
        ahead = self.evidence.steps[self.place :]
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
                choices = self.evaluator.filled(selector).find(self.screen)
                used = (w.text for step in ahead for w in choices if _is_about(step, w, self.screen))
                if text := next(used, ""):
                    return text
        return self.evaluator.value(value, self.screen)

    def _advance(self, gesture: str, target: Selector | None = None) -> None:
        """A check scrolls and hides the keyboard by itself, so those steps, and failures, are passed over."""
        for step in self.evidence.steps[self.place :]:
            self.place += 1
            if step.outcome == "failure":
                continue
            if step.move.gesture == gesture and (target is None or self._aims_at(target, step)):
                return
            hides_keyboard = step.move.gesture == "back" and step.before.keyboard
            if not (hides_keyboard or step.move.gesture in SCROLLS):
                break
        raise Inconclusive(f"the evidence has no `{gesture} {target or ''}` at this point")

    def _aims_at(self, target: Selector, step: EvidenceStep) -> bool:
        found = self.evaluator.filled(target).find(step.before)
        chosen = found if target.position == "random" else found[:1]
        return step.target is not None and any(_overlap(w, step.target, step.before) for w in chosen)


def _is_about(step: EvidenceStep, widget: Widget, screen: Screen) -> bool:
    """Whether the step typed the widget's text, or touched its row."""
    if step.move.gesture == "type":
        return step.move.text == widget.text
    if step.target is None or step.before.fingerprint != screen.fingerprint:
        return False
    row = analyse(screen).structure.row_of(widget)
    return _overlap(widget, step.target, screen) or bool(row and step.target in (row.widget, *row.parts))


def _overlap(one: Widget, other: Widget, screen: Screen) -> bool:
    return one == other or one in screen.ancestors(other) or other in screen.ancestors(one)
