"""What all stories share: the pilot, the places, what labels mean, and the taking down of a property."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import filterfalse
from typing import Literal, get_args

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.fields.columns import ColumnMatcher
from aurora_tui.analysis.screen import analyse
from aurora_tui.check.verdict import nodes_of
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.lifecycle.atlas import Atlas
from aurora_tui.generate.lifecycle.pilot import Pilot, Steps
from aurora_tui.generate.lifecycle.places import Place, is_overlay, title_of
from aurora_tui.generate.lifecycle.selectors import is_picker
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.generate.store import slug
from aurora_tui.properties.execution.interpreter import Inconclusive, Violated
from aurora_tui.properties.execution.wording import Narrator
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import number_in, text_of
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_in_web_view, is_web_view, label_of
from aurora_tui.screen.selector import Selector, Variable
from aurora_tui.text import capitalised

Kind = Literal["edit", "delete", "create", "total", "search", "mark", "filter", "setting", "sort"]
"""What a property is about. They are in the order of what a failure would mean to a user, the worst first."""

KINDS: tuple[Kind, ...] = get_args(Kind)
LABEL_WORDS = 8


@dataclass(frozen=True)
class Draft:
    """A story that was carried out. Its precondition is written last, when all the places are known."""

    kind: Kind
    title: str
    start: Place
    interaction: Part[s.Step]
    postcondition: Part[e.Condition]
    evidence: Evidence
    doubt: str
    """What was seen in place of the effect, if that was missing."""


class Stage:
    """The app as the stories see it."""

    def __init__(self, pilot: Pilot, intents: Intents, columns: ColumnMatcher) -> None:
        self.pilot = pilot
        self.intents = intents
        self.columns = columns
        self.atlas = Atlas(pilot, intents)
        self.drafts: list[Draft] = []

    def meanings(self, widget: Widget, screen: Screen | None = None) -> frozenset[str]:
        """What a control is for: by its label, or else its id. A floating button with neither adds."""
        screen = screen or self.pilot.screen
        label = widget.hint if is_picker(widget) else label_of(widget, screen)
        if any(word in label for word in self.pilot.typed):
            mentions = self.pilot.driver.vocabulary.mentions(label)
            return frozenset(mention.meaning for mention in mentions)
        return self.intents.of_label(label) or self.intents.of(widget, analyse(screen).structure)

    def hints_at(self, text: str, *meanings: str) -> bool:
        """Whether a text, however long, has a phrase with one of some meanings."""
        return bool(self.pilot.driver.vocabulary.hints_at(text, meanings))

    def is_search(self, field: Widget, screen: Screen) -> bool:
        """Whether a field searches or filters. One with no words goes by the name of its form."""
        # On a web page, a field's advice follows its label.
        label = " ".join((*field.hint.split()[:LABEL_WORDS], *field.description.split()))
        names = (each.name for each in (field, *(() if label else screen.ancestors(field))))
        return self.hints_at(f"{label} {spelled_out(next(filter(None, names), ''))}", "search", "filter")

    def entry_fields(self, screen: Screen | None = None) -> list[Widget]:
        """The fields in view that take data."""
        screen = screen or self.pilot.screen
        return [field for field in analyse(screen).structure.fields if not self.is_search(field, screen)]

    def is_form(self, screen: Screen) -> bool:
        """Whether a screen's fields are more than one blank field that may add to a list."""
        fields = self.entry_fields(screen)
        return len(fields) > 1 or any(map(text_of, fields)) or bool(fields and is_overlay(screen))

    def is_log_in(self, screen: Screen) -> bool:
        """Whether a screen asks for a password, and its title, a short text or a button says to log in."""
        structure = analyse(screen).structure
        if not any(field.password for field in structure.fields):
            return False
        buttons = (w for w in structure.controls if "Button" in w.kind or not is_in_web_view(w, screen))
        texts = (
            title_of(screen),
            *(w.text for w in structure.loose_texts),
            *(label_of(w, screen) for w in buttons),
        )
        return any("log_in" in self.intents.of_label(text) for text in texts)

    def is_blank_form_for_new_item(self, screen: Screen) -> bool:
        """Whether a page's title says that it adds, and its first field is empty."""
        is_blank = any(not text_of(field) for field in self.entry_fields(screen)[:1])
        return is_blank and "add" in self.intents.of_label(title_of(screen))

    def control_for(
        self, meanings: Collection[str], unless: Callable[[Widget], bool] = lambda _: False
    ) -> Widget | None:
        """The control in view with the shortest label that has one of some meanings."""
        screen = self.pilot.screen
        controls = (w for w in self.pilot.structure.controls if w.enabled and not (w.editable or w.checkable))
        fitting = (w for w in controls if self.meanings(w).intersection(meanings) and self.pilot.selector(w))
        return min(filterfalse(unless, fitting), key=lambda each: len(label_of(each, screen)), default=None)

    def closer(self) -> Widget | None:
        """The control in view that closes something. A cross in a row of a list would delete that."""
        return self.control_for(["close"], unless=lambda widget: bool(self.pilot.structure.row_of(widget)))

    def dismiss_notice(self) -> None:
        """Close a notice that lies over the page's controls."""
        pilot = self.pilot
        close = None if is_overlay(pilot.screen) else self.closer()
        related = {*pilot.screen.ancestors(close), close} if close else set()
        others = (w for w in pilot.structure.controls if w not in related)
        if close and any(w.box.intersection(close.box).area for w in others):
            pilot.do(f"maybe tap {pilot.selector(close)}")

    @contextmanager
    def take(
        self, kind: Kind, place: Place, title: str, says: str, *, afresh: bool = True
    ) -> Iterator["Take"]:
        """Take down what is done and expected in a block as a property, unless the block raises.

        With `afresh`, it begins by opening a web page anew, since an address may hold a search or a filter.
        """
        pilot = self.pilot
        pilot.recorder.purpose = title
        start = self._go_to_start(place, afresh=afresh)
        if start.owner and not start.owner.exists(start.top):
            raise Inconclusive("nothing on the page tells which item it is of")
        pilot.steps.clear()
        pilot.recorder.evidence.clear()
        if start is not place:
            pilot.do(*place.entrance)
        take, doubt = Take(pilot, title), ""
        try:
            yield take
        except Violated as violation:
            doubt = violation.actual
        steps = _without_idle_steps(pilot.steps)
        end = max((n for n, step in enumerate(steps, 1) if isinstance(step, s.Assert)), default=0)
        split = max((n for n, step in enumerate(steps[:end], 1) if not isinstance(step, s.Assert)), default=0)
        if split:
            holds = tuple(step.condition for step in steps[split:end] if isinstance(step, s.Assert))
            evidence = Evidence(pilot.driver.app, take.title, tuple(pilot.recorder.evidence))
            parts = Part(steps[:split], says), Part(holds, " ".join(take.promises))
            self.drafts.append(Draft(kind, take.title, start, *parts, evidence, doubt))

    def proposal_of(self, draft: Draft) -> Proposal:
        """The proposal that a draft comes to, with what is known of the app by now."""
        start = draft.start
        # After a restart its steps go back into one item, so it must begin in that one.
        lines = [*self.atlas.anchors(start), *([str(start.owner)] if start.owner else [])]
        first = next((step for step in draft.interaction.lines if not isinstance(step, s.Let)), None)
        if isinstance(first, s.Touch | s.Write) and not any(first.target.variables()):
            lines += [str(first.target)] if first.target.exists(start.top) else []
        lines += ["no Dialog"] if any(map(is_web_view, start.top.top)) else []
        holds = tuple(map(parse_condition, dict.fromkeys([*lines, *start.modes])))
        subject = Property(
            name=slug(draft.title),
            title=draft.title,
            status="proposed",
            origin="generated",
            app=draft.evidence.app,
            route=start.route,
            precondition=Part(holds, f"{capitalised(start.name)} is open."),
            interaction=draft.interaction,
            postcondition=draft.postcondition,
        )
        proposal = Proposal(subject, draft.evidence, rank=KINDS.index(draft.kind))
        if draft.doubt:
            return replace(proposal, standing="suspect", remark=f"This may be a bug: {draft.doubt}.")
        return proposal

    def _go_to_start(self, place: Place, *, afresh: bool) -> Place:
        is_link = not place.item and all(isinstance(step, s.Touch | s.ScrollTo) for step in place.entrance)
        parent = place.parent if afresh and is_link and any(map(is_web_view, place.top.top)) else None
        if parent and self.atlas.can_tell(parent):
            with suppress(Inconclusive):
                self.atlas.go(parent)
                return self._at_top(parent)
        self.atlas.go(place, may_go_back=self.atlas.restart_logs_out)
        self.dismiss_notice()
        return self._at_top(place)

    def _at_top(self, place: Place) -> Place:
        holds = [parse_condition(anchor) for anchor in self.atlas.anchors(place)]

        def is_at_top(screen: Screen) -> bool:
            return all(self.pilot.evaluator.holds(each, screen) for each in holds)

        if not is_at_top(self.pilot.screen):
            self.pilot.scanner.hide_keyboard()
            self.pilot.scanner.seek(is_at_top, "the top of the page")
        return place


class Take:
    """What one property expects, as its story goes along."""

    def __init__(self, pilot: Pilot, title: str) -> None:
        self.title = title
        self.promises: list[str] = []
        """What it expects, in plain words."""
        self._pilot = pilot
        self._before: dict[Selector, str] = {}

    def expect(self, line: str, says: str = "") -> None:
        """Expect what any app should do. If it does not hold, the property ends here, and is suspect."""
        pilot, condition = self._pilot, parse_condition(line)
        holds = pilot.sees(condition)
        self._claim(condition, says)
        if not holds:
            raise Violated(line, Narrator(pilot.evaluator, pilot.screen).actual(condition))

    def notice(self, line: str, says: str = "") -> bool:
        """Expect what this app may do, if it does. Return whether it does."""
        condition, holds = parse_condition(line), False
        with suppress(Inconclusive):
            holds = self._pilot.sees(condition)
        if holds:
            self._claim(condition, says)
        return holds

    def remember(self, numbers: Sequence[Selector]) -> None:
        """Remember some numbers of the page in front, for `compare`."""
        for selector in numbers:
            if (value := self._bring_up(selector)) is not None:
                name = self._before.setdefault(
                    selector, f"before{len(self._before) + 1 if self._before else ''}"
                )
                self._pilot.evaluator.remembered[name] = value
                self._pilot.steps.append(s.Let(name, e.Read("number in", selector)))

    def compare(
        self, numbers: Sequence[Selector], changes: Sequence[str], says: str, most: int | None = None
    ) -> list[Selector]:
        """Expect of each remembered number the first of some changes that it shows, and return those.

        A change is the rest of a comparison, in which `{}` is the earlier number: `== {} + 1`.
        """
        moved: list[Selector] = []
        for selector in numbers:
            if len(moved) == most:
                break
            if selector in self._before and self._bring_up(selector) is not None:
                earlier = f"${self._before[selector]}"
                lines = (f"number in {selector} {change.replace('{}', earlier)}" for change in changes)
                holding = (
                    c
                    for c in map(parse_condition, lines)
                    if self._pilot.evaluator.holds(c, self._pilot.screen)
                )
                if condition := next(holding, None):
                    self._claim(condition, says)
                    moved.append(selector)
        return moved

    def _bring_up(self, selector: Selector) -> Decimal | None:
        """The number that a selector finds, after a step that scrolls to it if it is out of view."""
        pilot = self._pilot
        if not (selector.exists(pilot.screen) or pilot.tries(s.ScrollTo(selector))):
            return None
        return number_in(selector.find(pilot.screen)[0].label)

    def _claim(self, condition: e.Condition, says: str) -> None:
        self._pilot.steps.append(s.Assert(condition))
        if says and says not in self.promises:
            self.promises.append(says)


def _without_idle_steps(steps: Sequence[s.Step]) -> Steps:
    """The steps, less those that remember what is not used, or scroll to what is not read."""
    kept: list[s.Step] = []
    used: set[str] = set()
    for step in reversed(steps):
        if isinstance(step, s.ScrollTo) and kept and not _needs_in_view(kept[-1], step.target):
            continue
        if isinstance(step, s.Let):
            if step.name not in used:
                continue
            used.remove(step.name)
        kept.append(step)
        used |= {node.name for node in nodes_of(step) if isinstance(node, Variable)}
    return tuple(reversed(kept))


def _needs_in_view(step: s.Step, target: Selector) -> bool:
    read = (replace(node.selector, position=None) for node in nodes_of(step) if isinstance(node, e.Read))
    return isinstance(step, s.Slide) or target in read
