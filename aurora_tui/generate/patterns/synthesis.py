"""Try each pattern on each stretch of the evidence where it could show."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import SCROLLS, Evidence
from aurora_tui.generate.patterns import count_patterns as counts
from aurora_tui.generate.patterns import item_patterns as items
from aurora_tui.generate.patterns import page_patterns as pages
from aurora_tui.generate.patterns.forms import is_menu
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.segment import Claim, NotGeneralisable, TraceSegment
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.properties.language.tokens import LineError

Pattern = Callable[[TraceSegment], Iterable[Claim]]
Span = tuple[int, int, int]
"""A stretch's first, middle and last screen."""

ON_RETURN: tuple[Pattern, ...] = (
    items.removed,
    items.cleared,
    counts.counted,
    items.called_off,
    counts.stepped,
    items.ordered,
    pages.toggled,
    pages.chosen,
    pages.kept,
    pages.furnished,
)
ON_SECOND_LOOK: tuple[Pattern, ...] = (items.written, pages.toggled)


def synthesise(evidence: Evidence, app_model: AppModel, intents: Intents) -> list[Proposal]:
    proposals, evidence = [], _past_lead_in(evidence, app_model, intents)
    for (first, middle, last), patterns in _segments(evidence, app_model) if evidence.complete else ():
        segment = TraceSegment(evidence, app_model, intents, first, middle, last)
        for pattern in patterns:
            with suppress(NotGeneralisable, LineError):
                proposals += [segment.propose(claim) for claim in pattern(segment)]
    return proposals


def _past_lead_in(evidence: Evidence, app_model: AppModel, intents: Intents) -> Evidence:
    """A demonstration does not say which step starts its feature: the first that opens no item or menu."""
    start = evidence.start
    for step, following in pairwise(evidence.steps[start:]):
        opens_menu = is_menu(app_model.structure(step.after), intents)
        # A choice among data answers the command before it, and is none itself.
        opens = app_model.way_of(step).opens_item or (
            opens_menu and app_model.is_stable(app_model.way_of(following).label)
        )
        opens = opens and step.after.package == app_model.app
        if not opens or step.outcome != "success" or following.move.gesture == "back":
            break
        start += 1
    return replace(evidence, start=start)


def _segments(evidence: Evidence, app_model: AppModel) -> Iterator[tuple[Span, tuple[Pattern, ...]]]:
    steps, start, done = evidence.steps, evidence.start, evidence.done
    places = [app_model.page(screen) for screen in evidence.screens]
    plain = [n for n in range(start + 1) if app_model.is_own(places[n]) and not places[n].is_overlay]
    if not plain:
        return
    # A list is scrolled before it is used, and it is the last of those screens that has the item.
    outer, inner = max(n for n in plain if places[n] is places[plain[0]]), plain[-1]
    bases = dict.fromkeys((outer, inner))
    yield (outer, outer, outer), (pages.offered, counts.tallied)
    yield (outer, outer, outer + 1), (items.opened,)
    yield (inner, inner, start + 1), (pages.led,)
    for typing in [n for n in range(start, done) if steps[n].move.gesture == "type"][:1]:
        yield from (((base, typing, done), (items.found,)) for base in bases)
    if turned := next((n for n, step in enumerate(steps, 1) if step.move.gesture == "rotate"), None):
        yield (outer, outer, turned), (pages.survived_rotation,)
        return
    if places[done] not in (places[outer], places[inner]):
        yield (inner, inner, done), (items.written,)
    for base in bases:
        yield from _returns(evidence, app_model, outer, base)
    if places[-1] not in places[: done + 1]:
        yield from (((base, inner, len(steps)), (items.collected,)) for base in bases)


def _returns(
    evidence: Evidence, app_model: AppModel, outer: int, base: int
) -> Iterator[tuple[Span, tuple[Pattern, ...]]]:
    """To the page of screen `base`: the first once the feature is done, and the last after leaving again."""
    screens, steps = evidence.screens, evidence.steps
    is_there = [app_model.page(screen) is app_model.page(screens[base]) for screen in screens]
    returns = [n for n in range(evidence.done, len(screens)) if is_there[n] and not screens[n].keyboard]
    for first in returns[:1]:
        yield (base, base, _at_written(evidence, app_model, first)), (items.written,)
        yield (base, base, first), ON_RETURN
    again = [n for n in returns[1:] if steps[n - 1].move.gesture == "restart" or not is_there[n - 1]]
    for last in again[-1:]:
        yield (outer, base, _at_written(evidence, app_model, last)), ON_SECOND_LOOK


def _at_written(evidence: Evidence, app_model: AppModel, place: int) -> int:
    """The screen itself, or the one that was scrolled to from there to see what had been typed."""
    texts = {step.move.text for step in evidence.steps} & app_model.typed
    for number, screen in enumerate(evidence.screens[place:], place):
        if number > place and evidence.steps[number - 1].move.gesture not in SCROLLS:
            break
        if any(text in widget.text for widget in screen.top for text in texts):
            return number
    return place
