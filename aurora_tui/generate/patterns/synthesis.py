"""Try each pattern's rules on the segments of an attempt where their effects could show."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from aurora_tui.check.verdict import nodes_of
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import SCROLLS, Evidence
from aurora_tui.generate.offline import check_offline
from aurora_tui.generate.patterns.intents import Intents, is_menu
from aurora_tui.generate.patterns.naming import NotGeneralisable
from aurora_tui.generate.patterns.pattern import Span
from aurora_tui.generate.patterns.segment import TraceSegment
from aurora_tui.generate.patterns.table import PATTERNS
from aurora_tui.generate.patterns.writing import proposal_for
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Property
from aurora_tui.screen.selector import Variable

Bounds = tuple[int, int, int]
"""The numbers of a segment's first, middle and last screen."""


def synthesise(evidence: Evidence, app_model: AppModel, intents: Intents) -> list[Proposal]:
    """The candidates that the patterns draw from one attempt. An incomplete attempt gives none."""
    if not evidence.complete:
        return []
    evidence = _with_true_start(evidence, app_model, intents)
    rules = dict.fromkeys(rule for pattern in PATTERNS for rule in pattern.rules)
    proposals = []
    for span, bounds in _spans(evidence, app_model):
        segment = TraceSegment(evidence, app_model, intents, *bounds)
        for rule in (each for each in rules if span in each.spans):
            with suppress(NotGeneralisable):
                proposals += [_trimmed(proposal_for(claim, segment)) for claim in rule.claims(segment)]
    return proposals


def _trimmed(proposal: Proposal) -> Proposal:
    """A proposal without the lines of its postcondition that held all along, and so prove nothing."""
    subject, lines = proposal.property, proposal.property.postcondition.lines
    if len(lines) < 2:
        return proposal

    def saying(*kept: Condition) -> Property:
        return replace(subject, postcondition=replace(subject.postcondition, lines=kept))

    def is_telling(line: Condition) -> bool:
        # An item's name may show on two pages by one selector, and the second can still have the wrong one.
        names_data = any(isinstance(node, Variable) for node in nodes_of(line))
        return names_data or check_offline(saying(line), proposal.evidence).can_fail

    telling = list(filter(is_telling, lines))
    return replace(proposal, property=saying(*telling)) if telling else proposal


def _with_true_start(evidence: Evidence, app_model: AppModel, intents: Intents) -> Evidence:
    """The evidence, started at the first step that opens no item or menu. A demonstration names no start."""
    start = evidence.start
    for step, following in pairwise(evidence.steps[start:]):
        # A choice among data answers the command before it, and is no command itself.
        is_command = app_model.texts.is_own(app_model.transition_of(following).label)
        opens_menu = is_command and is_menu(app_model.structure(step.after), intents)
        opens = (
            opens_menu or app_model.transition_of(step).opens_item
        ) and step.after.package == app_model.app
        if not opens or step.outcome != "success" or following.move.gesture == "back":
            break
        start += 1
    return replace(evidence, start=start)


def _spans(evidence: Evidence, app_model: AppModel) -> Iterator[tuple[Span, Bounds]]:
    """The spans that an attempt has, from the page that it began on and from the item that it opened."""
    steps, start, done = evidence.steps, evidence.start, evidence.done
    pages = [app_model.page(screen) for screen in evidence.screens]
    plain = [n for n in range(start + 1) if app_model.is_own(pages[n]) and not pages[n].is_overlay]
    if not plain:
        return
    # A list is scrolled before it is used, and it is the last of those screens that has the item.
    outer, inner = max(n for n in plain if pages[n] is pages[plain[0]]), plain[-1]
    bases = dict.fromkeys((outer, inner))
    yield "start", (outer, outer, outer)
    yield "first step", (outer, outer, outer + 1)
    yield "own step", (inner, inner, start + 1)
    for typing in [n for n in range(start, done) if steps[n].move.gesture == "type"][:1]:
        yield from (("query", (base, typing, done)) for base in bases)
    if turned := next((n for n, step in enumerate(steps, 1) if step.move.gesture == "rotate"), None):
        yield "rotation", (outer, outer, turned)
        return
    if pages[done] not in (pages[outer], pages[inner]):
        yield "result", (inner, inner, done)
    for base in bases:
        yield from _returns(evidence, app_model, outer, base)
    if pages[-1] not in pages[: done + 1]:
        yield from (("elsewhere", (base, inner, len(steps))) for base in bases)


def _returns(evidence: Evidence, app_model: AppModel, outer: int, base: int) -> Iterator[tuple[Span, Bounds]]:
    """The spans that end on the page of screen `base`: at the first return to it, and at the last."""
    screens, steps = evidence.screens, evidence.steps
    is_there = [app_model.page(screen) is app_model.page(screens[base]) for screen in screens]
    returns = [n for n in range(evidence.done, len(screens)) if is_there[n] and not screens[n].keyboard]
    for first in returns[:1]:
        yield "result", (base, base, _scrolled_to_text(evidence, app_model, first))
        yield "return", (base, base, first)
    again = [n for n in returns[1:] if steps[n - 1].move.gesture == "restart" or not is_there[n - 1]]
    for last in again[-1:]:
        yield "second look", (outer, base, _scrolled_to_text(evidence, app_model, last))


def _scrolled_to_text(evidence: Evidence, app_model: AppModel, place: int) -> int:
    """The number of the screen that was scrolled to from `place` to see what was typed, or else `place`."""
    texts = {step.move.text for step in evidence.steps} & app_model.texts.typed
    for number, screen in enumerate(evidence.screens[place:], place):
        if number > place and evidence.steps[number - 1].move.gesture not in SCROLLS:
            break
        if any(text in widget.text for widget in screen.top for text in texts):
            return number
    return place
