"""Changes for a postcondition, or an `assert`, that is too strict."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from aurora_tui.generate.refinement.change import Change, spliced
from aurora_tui.generate.refinement.comparison import Comparison
from aurora_tui.generate.refinement.loosening import Looser
from aurora_tui.generate.refinement.playback import Playback
from aurora_tui.generate.refinement.teeth import is_as_sharp
from aurora_tui.properties.language.evaluation import Evaluator, MissingError
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.steps import Assert

CHOICES = 4

Way = Callable[[Condition], Iterable[Looser]]


def loosen(comparison: Comparison, way: Way, any_way: Way) -> Iterator[Change]:
    """The first broken line is loosened in this `way`, and any others however they can be."""
    if not comparison.alarm.broken:
        return
    first, *others = comparison.alarm.broken
    rest = {line: next(_sound(line, any_way, comparison), None) for line in others}
    mended = {line: looser for line, looser in rest.items() if looser}
    if len(mended) == len(rest):
        for looser in islice(_sound(first, way, comparison), CHOICES):
            yield _change({first: looser, **mended}, comparison)


def _claims(comparison: Comparison) -> Sequence[Condition]:
    is_assert = comparison.stage < len(comparison.subject.interaction.lines)
    return comparison.alarm.broken if is_assert else comparison.subject.postcondition.lines


def _sound(line: Condition, way: Way, comparison: Comparison) -> Iterator[Looser]:
    for looser in way(line):
        try:
            if _holds_everywhere(looser, comparison) and _can_fail(line, looser, comparison):
                yield looser
        except MissingError:
            continue


def _holds_everywhere(looser: Looser, comparison: Comparison) -> bool:
    return looser.condition is None or all(
        _evaluator(each, looser).holds(looser.condition, each.screens[comparison.stage])
        for each in (comparison.alarm, *comparison.passes)
    )


def _can_fail(line: Condition, looser: Looser, comparison: Comparison) -> bool:
    claims, stage, alarm = _claims(comparison), comparison.stage, comparison.alarm
    kept = [each for each in claims if each not in alarm.broken]
    if looser.condition is None:
        # Without a passing check, nothing shows that the other lines cover this one.
        old, new = list(claims), kept
        if not comparison.passes:
            return False
    else:
        old, new = [line], [looser.condition]
    at_alarm = _evaluator(alarm, looser)
    before = alarm.screens[:stage]
    notices = not before or any(not at_alarm.holds(c, screen) for c in (*kept, *new) for screen in before)
    return notices and all(
        is_as_sharp(old, new, each.screens[: stage + 1], _evaluator(each, looser))
        for each in comparison.passes
    )


def _evaluator(playback: Playback, looser: Looser) -> Evaluator:
    evaluator = playback.evaluator
    if looser.let:
        evaluator.remembered[looser.let.name] = evaluator.value(looser.let.value, playback.start)
    return evaluator


def _change(loosers: dict[Condition, Looser], comparison: Comparison) -> Change:
    subject, stage = comparison.subject, comparison.stage
    changed = (loosers[line].condition if line in loosers else line for line in _claims(comparison))
    claims = tuple(line for line in changed if line is not None)
    if stage < len(subject.interaction.lines):
        subject = spliced(subject, stage, stage + 1, [Assert(line) for line in claims])
    else:
        subject = replace(subject, postcondition=replace(subject.postcondition, lines=claims))
    subject = spliced(subject, 0, 0, [each.let for each in loosers.values() if each.let])
    finding = " ".join(each.finding for each in loosers.values())
    return Change("postcondition", finding, " ".join(each.remedy for each in loosers.values()), subject)
