"""Changes for a precondition that is too weak: they leave the false alarm's situation out."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import Structure
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.properties.execution.offscreen import uses
from aurora_tui.properties.execution.wording import Narrator
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.steps import StopIf
from aurora_tui.refine.change import Change, Comparison, remembers, spliced
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Match, Selector, by_id

GUARDS_A_STAGE = 8

LONGEST_LABEL = 40


def require_what_is_kept(comparison: Comparison, vocabulary: Vocabulary) -> Iterator[Change]:
    """The changes that make a property, which says that something stays, require it to be there first.

    The passing checks show whether it says that. Where there are none, its words must.
    """
    subject = comparison.subject
    says_so = not subject.invariant and vocabulary.hints_at(
        f"{subject.title} {subject.postcondition.says}", ["stays"]
    )
    fixed = [line for line in comparison.alarm.broken if not remembers(line)]
    stages = [0] if says_so and not comparison.passes else _stages(comparison)
    for stage in stages:
        for line in fixed:
            if _separates(line, stage, comparison):
                yield _guarded(line, stage, comparison)


def require_a_landmark(comparison: Comparison) -> Iterator[Change]:
    """The changes that require something that every passing check had, and the false alarm lacked."""
    for stage in _stages(comparison):
        guards = [guard for guard in _guards(stage, comparison) if _separates(guard, stage, comparison)]
        yield from (_guarded(guard, stage, comparison) for guard in guards[:GUARDS_A_STAGE])


def _stages(comparison: Comparison) -> list[int]:
    """The lines before which a guard may go: the first, and that after each action but the last."""
    if not comparison.passes:
        return []
    acting = sorted(comparison.alarm.taken)
    return [0, *(line + 1 for line in acting[:-1])]


def _guards(stage: int, comparison: Comparison) -> Iterator[e.Condition]:
    """The conditions that might tell the passing checks from the alarm at one stage."""
    passing, claimed = comparison.passes[0].screens[stage], _claimed(comparison)
    failing = comparison.alarm.screens[stage]
    # Two visits to one page differ in their loose texts because they show other items.
    landmarks_of = partial(landmarks, loose_texts=not same_page(passing, failing))
    # An invariant that applies only where it holds could never fail.
    present = [each for each in landmarks_of(passing) if claimed.isdisjoint(each.find(passing))]
    yield from map(e.Exists, present)
    yield from (e.Not(e.Exists(each)) for each in landmarks_of(failing))
    named = (use.selector for line in comparison.subject.precondition.lines for use in uses(line))
    for selector in (*named, *(each for each in present if each.id)):
        here = len(selector.find(failing))
        yield e.Compare(e.Read("count", selector), ">", e.Constant(Decimal(here)))


def _claimed(comparison: Comparison) -> set[Widget]:
    """The widgets that an invariant's postcondition is about."""
    if not comparison.subject.invariant:
        return set()
    screen, lines = comparison.passes[0].start, comparison.subject.postcondition.lines
    found = {widget for line in lines for use in uses(line) for widget in use.selector.find(screen)}
    return found | {inner for widget in found for inner in screen.descendants(widget)}


def _separates(guard: e.Condition, stage: int, comparison: Comparison) -> bool:
    """Whether a guard holds in every passing check at a stage, and not at the alarm."""
    if comparison.subject.invariant and guard in comparison.subject.postcondition.lines:
        return False
    evaluator = Evaluator()
    return not evaluator.holds(guard, comparison.alarm.screens[stage]) and all(
        evaluator.holds(guard, each.screens[stage]) for each in comparison.passes
    )


def _guarded(guard: e.Condition, stage: int, comparison: Comparison) -> Change:
    """The change that adds a guard at a stage."""
    subject = comparison.subject
    narrator = Narrator(Evaluator(), comparison.alarm.screens[stage])
    fact, contrary = narrator.expected(guard), narrator.expected(guard, negated=True)
    when = f"After `{subject.interaction.lines[stage - 1]}`" if stage else "At the start"
    finding = (
        f"{when}, {fact} in every passing check, but not here."
        if comparison.passes
        else f"It says that something is kept, but already at the start {contrary}."
    )
    if not stage:
        stricter = replace(subject.precondition, lines=(*subject.precondition.lines, guard))
        return Change("precondition", finding, f"Only where {fact}.", replace(subject, precondition=stricter))
    # What it needs shows only once an item is open, so the precondition goes among the steps.
    stop = StopIf(guard.condition if isinstance(guard, e.Not) else e.Not(guard))
    return Change("precondition", finding, f"Only if then {fact}.", spliced(subject, stage, stage, [stop]))


def landmarks(screen: Screen, *, loose_texts: bool = True) -> list[Selector]:
    """The selectors that may tell a screen from others, the steadiest first.

    Those are the ids of controls, the title, other ids, states, and then other labels.
    """
    structure = analyse(screen).structure
    named = [widget for widget in structure.front if widget.lasting_id]
    fixed = [widget for widget in structure.front if structure.row_of(widget) is None]
    if not loose_texts:
        fixed = [widget for widget in fixed if widget not in structure.loose_texts]
    controls = [widget for widget in fixed if widget.lasting_id and widget in structure.controls]
    titles = list(by_label(structure.title)) if structure.title else []
    found = [
        *map(by_id, controls),
        *titles,
        *map(by_id, sorted(named, key=lambda widget: not widget.label)),
        *(selector for widget in structure.front for selector in _by_state(widget, structure)),
        *(selector for widget in fixed for selector in by_label(widget)),
        *(each for widget in structure.front if not widget.text for each in by_label(widget)),
    ]
    return list(dict.fromkeys(found))


def by_label(widget: Widget) -> Iterator[Selector]:
    """The selectors for a widget's text and description, less typed text, numbers and long texts."""
    text = "" if widget.editable else widget.text
    for match in (Match("text", text), Match("description", widget.description)):
        label = str(match.value)
        if 0 < len(label) <= LONGEST_LABEL and not any(map(str.isdigit, label)):
            yield Selector(matches=(match,))


def _by_state(widget: Widget, structure: Structure) -> Iterator[Selector]:
    if widget.lasting_id and widget in structure.controls:
        checked = ["checked" if widget.checked else "unchecked"] if widget.checkable else []
        enabled = "enabled" if widget.enabled else "disabled"
        for state in (*checked, enabled):
            yield Selector(id=by_id(widget).id, states=(state,))
