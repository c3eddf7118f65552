"""Changes for a postcondition, or an `assert`, that is too strict."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import islice

from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language.evaluation import Evaluator, MissingError, number_in
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.steps import Assert, Let
from aurora_tui.refine.change import Change, Comparison, remembers, spliced
from aurora_tui.refine.playback import Playback
from aurora_tui.refine.precondition import landmarks
from aurora_tui.refine.vacuity import detects_same_failures
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Match, Selector, Template, Variable, by_id

ALIKE = 0.3
"""The least likeness at which a widget stands in for the one that the property names."""


CHOICES = 4
"""The most relaxations of one kind that are tried for a line."""


@dataclass(frozen=True)
class Relaxation:
    """A weaker condition in place of one line, with the reason for it."""

    condition: e.Condition | None
    """The weaker condition, or None if the line is dropped."""
    finding: str
    remedy: str
    let: Let | None = None
    """What must be remembered before the first step."""


Relaxer = Callable[[Condition], Iterable[Relaxation]]


def loosen(comparison: Comparison, relaxer: Relaxer, fallback: Relaxer) -> Iterator[Change]:
    """The changes that relax the first broken line by `relaxer`, and any others by `fallback`."""
    if not comparison.alarm.broken:
        return
    first, *others = comparison.alarm.broken
    rest = {line: next(_sound_relaxations(line, fallback, comparison), None) for line in others}
    mended = {line: relaxation for line, relaxation in rest.items() if relaxation}
    if len(mended) == len(rest):
        for relaxation in islice(_sound_relaxations(first, relaxer, comparison), CHOICES):
            yield _change({first: relaxation, **mended}, comparison)


def _claims(comparison: Comparison) -> Sequence[Condition]:
    """The conditions that were being tested when the alarm fell: an `assert`, or the postcondition."""
    is_assert = comparison.stage < len(comparison.subject.interaction.lines)
    return comparison.alarm.broken if is_assert else comparison.subject.postcondition.lines


def _sound_relaxations(line: Condition, relaxer: Relaxer, comparison: Comparison) -> Iterator[Relaxation]:
    """The relaxations of a line that hold in every recorded check, and can still fail."""
    for relaxation in relaxer(line):
        try:
            if _holds_everywhere(relaxation, comparison) and _can_fail(line, relaxation, comparison):
                yield relaxation
        except MissingError:
            continue


def _holds_everywhere(relaxation: Relaxation, comparison: Comparison) -> bool:
    return relaxation.condition is None or all(
        _evaluator(each, relaxation).holds(relaxation.condition, each.screens[comparison.stage])
        for each in (comparison.alarm, *comparison.passes)
    )


def _can_fail(line: Condition, relaxation: Relaxation, comparison: Comparison) -> bool:
    claims, stage, alarm = _claims(comparison), comparison.stage, comparison.alarm
    kept = [each for each in claims if each not in alarm.broken]
    if relaxation.condition is None:
        # Without a passing check, nothing shows that the other lines cover this one.
        old, new = list(claims), kept
        if not comparison.passes:
            return False
    else:
        old, new = [line], [relaxation.condition]
    at_alarm = _evaluator(alarm, relaxation)
    before = alarm.screens[:stage]
    notices = not before or any(not at_alarm.holds(c, screen) for c in (*kept, *new) for screen in before)
    return notices and all(
        detects_same_failures(old, new, each.screens[: stage + 1], _evaluator(each, relaxation))
        for each in comparison.passes
    )


def _evaluator(playback: Playback, relaxation: Relaxation) -> Evaluator:
    evaluator = playback.evaluator
    if relaxation.let:
        evaluator.remembered[relaxation.let.name] = evaluator.value(relaxation.let.value, playback.start)
    return evaluator


def _change(relaxations: dict[Condition, Relaxation], comparison: Comparison) -> Change:
    subject, stage = comparison.subject, comparison.stage
    changed = (relaxations[line].condition if line in relaxations else line for line in _claims(comparison))
    claims = tuple(line for line in changed if line is not None)
    if stage < len(subject.interaction.lines):
        subject = spliced(subject, stage, stage + 1, [Assert(line) for line in claims])
    else:
        subject = replace(subject, postcondition=replace(subject.postcondition, lines=claims))
    subject = spliced(subject, 0, 0, [each.let for each in relaxations.values() if each.let])
    finding = " ".join(each.finding for each in relaxations.values())
    return Change("postcondition", finding, " ".join(each.remedy for each in relaxations.values()), subject)


def generalised(line: e.Condition, comparison: Comparison) -> Iterator[Relaxation]:
    """The relaxations of a line that took an accident of its evidence for the rule."""
    yield from _by_difference(line, comparison)
    for selector, changed in _selectors_in(line):
        for match in (each for each in selector.matches if isinstance(each.value, str)):
            for playback in comparison.passes[:1]:
                if isinstance(template := _templated(str(match.value), playback), Template):
                    general = changed(_with_match(selector, match, replace(match, value=template)))
                    yield Relaxation(
                        general, f"{match} is what one check happened to use.", f"Expect {template}."
                    )
    if isinstance(line, e.Compare):
        yield from _compared_loosely(line)


def alternatives(line: e.Condition, comparison: Comparison) -> Iterator[Relaxation]:
    """The relaxations that also accept the widget which stands where the named one did."""
    alarm, ranked = comparison.alarm, list[tuple[float, Selector, Selector, e.Condition]]()
    for selector, changed in _selectors_in(line):
        meant = _meant_by(selector, comparison)
        for widget in _new_widgets(comparison):
            likeness = max((_likeness(each, widget) for each in meant), default=0)
            if likeness >= ALIKE and (other := _stand_in(selector, widget, alarm)):
                ranked.append((likeness, selector, other, changed(other)))
    for _, selector, other, condition in sorted(ranked, key=lambda each: -each[0]):
        finding = f"Here {_short(other)} stands where the passing checks have {_short(selector)}."
        yield Relaxation(_either(line, condition), finding, f"Or {_short(other)} in its place.")


def other_pages(line: e.Condition, comparison: Comparison) -> Iterator[Relaxation]:
    """The relaxations that also accept the alarm's page, for a line that only says where the app is."""
    if not isinstance(line, e.Exists | e.AnyOf) or remembers(line):
        return
    seen = [*comparison.alarm.screens[:-1], *(each.screens[comparison.stage] for each in comparison.passes)]
    for landmark in landmarks(comparison.alarm.end):
        if not any(map(landmark.exists, seen)):
            finding = f"Here the steps lead to a screen with {landmark}, which the passing checks never saw."
            yield Relaxation(_either(line, e.Exists(landmark)), finding, f"Or {landmark} is there.")


def weakened(line: e.Condition) -> Iterator[Relaxation]:
    """The relaxations that ask for less, or drop the line. They give up the most, so they come last."""
    for selector, changed in _selectors_in(line):
        for simpler, part in _simplified(selector):
            yield Relaxation(changed(simpler), f"`{line}` fails only for {part}.", f"Never mind {part}.")
    # A line about what was typed or read is the effect itself, and the others only say where to look.
    if not remembers(line):
        yield Relaxation(None, f"`{line}` does not always follow from the steps.", f"`{line}` need not hold.")


def _by_difference(line: e.Condition, comparison: Comparison) -> Iterator[Relaxation]:
    """The relaxation of a fixed number into the rise or fall that every check shows."""
    match line:
        case e.Compare(e.Read("number in" | "count") as read, "==", e.Constant()):
            pass
        case e.Exists(Selector(id=name, matches=(Match(value=str(text)),))) if (
            name and number_in(text) is not None
        ):
            read = e.Read("number in", replace(line.selector, matches=()))
        case _:
            return
    evaluator = comparison.alarm.evaluator
    try:
        rise = Decimal(str(evaluator.value(read, comparison.alarm.end)))
        rise -= Decimal(str(evaluator.value(read, comparison.alarm.start)))
    except MissingError:
        return
    if not comparison.passes:
        return
    name = "before"
    while name in comparison.alarm.remembered:
        name += "_that"
    sign: e.Operator = "+" if rise > 0 else "-"
    after = e.Arithmetic(Variable(name), sign, e.Constant(abs(rise))) if rise else Variable(name)
    finding = f"The number in `{line}` is one check's; in every check it changes by {rise:+f}."
    yield Relaxation(
        e.Compare(read, "==", after), finding, f"In general it changes by {rise:+f}.", Let(name, read)
    )


def _compared_loosely(line: e.Compare) -> Iterator[Relaxation]:
    """The relaxations of a comparison, such as `<=` for `<`."""
    left, right = line.left, line.right
    if not isinstance(left, e.Read):
        return
    if left.aspect == "number in":
        with_zero = replace(line, left=e.Otherwise(left, e.Constant(Decimal(0))))
        yield Relaxation(
            with_zero, f"{left.selector} is not shown at zero.", "If it is missing, it counts as 0."
        )
    if line.comparator in ("<", ">"):
        level = replace(line, comparator="<=" if line.comparator == "<" else ">=")
        yield Relaxation(level, "Here the two are equal.", "They may be equal.")
    if line.comparator == "==" and left.aspect == "text of":
        if isinstance(right, Variable):
            kind = replace(left.selector, position=None)
            anywhere = e.Exists(replace(kind, matches=(*kind.matches, Match("text", Template((right,))))))
            yield Relaxation(anywhere, f"{right} is there, but in another place.", "It may stand anywhere.")
        yield Relaxation(replace(line, comparator="contains"), "The text has more to it.", "It may say more.")
    if line.comparator == "==" and left.aspect == "count" and isinstance(right, e.Constant):
        yield Relaxation(
            replace(line, comparator=">="), f"Here there are more than {right}.", "There may be more."
        )


def _simplified(selector: Selector) -> Iterator[tuple[Selector, str]]:
    """A selector with one of its demands left out, and the words for that demand."""
    if isinstance(selector.position, int):
        yield replace(selector, position=None), "its position"
    for match in (each for each in selector.matches if not each.partly):
        yield (
            _with_match(selector, match, replace(match, partly=True)),
            f"the case and the words round {match}",
        )
    for state in selector.states:
        yield replace(selector, states=tuple(each for each in selector.states if each != state)), f"`{state}`"
    if selector.class_name and (selector.id or selector.matches):
        yield replace(selector, class_name=""), "its class"
    for relation in (each for each in selector.relations if not any(each.other.variables())):
        rest = tuple(each for each in selector.relations if each != relation)
        yield replace(selector, relations=rest), f"`{relation}`"


def _selectors_in(line: e.Condition) -> Iterator[tuple[Selector, Callable[[Selector], e.Condition]]]:
    """Each selector that must match for the line to hold, and how to put another in its place."""
    match line:
        case e.Exists(selector):
            yield from _nested(selector, e.Exists)
        case e.Compare(e.Read(aspect, selector), comparator, right) if aspect not in e.OF_ALL_MATCHES:
            yield from _nested(selector, lambda new: e.Compare(e.Read(aspect, new), comparator, right))
        case e.Every(selector, also):
            yield from _nested(also, lambda new: e.Every(selector, new))
        case e.AnyOf((first, *_)):
            yield from _selectors_in(first)


def _nested(
    selector: Selector, build: Callable[[Selector], e.Condition]
) -> Iterator[tuple[Selector, Callable[[Selector], e.Condition]]]:
    yield selector, build
    for place, relation in enumerate(selector.relations):

        def rebuild(new: Selector, place: int = place) -> e.Condition:
            relations = list(selector.relations)
            relations[place] = replace(relations[place], other=new)
            return build(replace(selector, relations=tuple(relations)))

        if relation.link != "without":
            yield from _nested(relation.other, rebuild)


def _meant_by(selector: Selector, comparison: Comparison) -> list[Widget]:
    stage = comparison.stage
    return [w for each in comparison.passes for w in each.evaluator.find(selector, each.screens[stage])]


def _new_widgets(comparison: Comparison) -> list[Widget]:
    """The widgets at the alarm whose like no passing check ends with."""

    def identity(widget: Widget) -> tuple[str, ...]:
        return (
            (widget.lasting_id,)
            if widget.lasting_id and not widget.label
            else (widget.lasting_id, widget.label)
        )

    usual = {identity(w) for each in comparison.passes for w in each.screens[comparison.stage].top}
    return [
        widget for widget in comparison.alarm.end.top if widget.box.area and identity(widget) not in usual
    ]


def _likeness(meant: Widget, other: Widget) -> float:
    """How alike two widgets are in place and shape, from 0 to 1. The same column of another row counts."""
    one, two = meant.box, other.box
    shared = one.intersection(two).area
    overlap = shared / (one.area + two.area - shared)
    in_column = one.left == two.left or one.right == two.right
    alike_in_size = min(one.area, two.area) / max(one.area, two.area)
    words = SequenceMatcher(None, meant.label, other.label).ratio() if meant.label and other.label else 0
    return (2 * overlap + in_column * alike_in_size + (meant.kind == other.kind) / 2 + words / 2) / 4


def _stand_in(selector: Selector, widget: Widget, alarm: Playback) -> Selector | None:
    """The selector with its id, or else its fixed words, exchanged for the widget's."""
    if selector.id and widget.lasting_id and by_id(widget).id != selector.id:
        return replace(selector, id=by_id(widget).id, class_name="")
    for match in selector.matches:
        if isinstance(match.value, Template) and len(match.value.parts) == 1:
            continue
        words = _templated(getattr(widget, match.field), alarm)
        fixed = words if isinstance(words, str) else "".join(p for p in words.parts if isinstance(p, str))
        as_general = isinstance(words, Template) or isinstance(match.value, str)
        if fixed and as_general and not any(map(str.isdigit, fixed)):
            return _with_match(selector, match, Match(match.field, words))
    return None


def _templated(text: str, playback: Playback) -> str | Template:
    """The text with the names of the remembered values that it holds."""
    names = {str(value): name for name, value in playback.remembered.items() if str(value)}
    if not names:
        return text
    values = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({values})(?!\w)", text)
    parts = [Variable(names[piece]) if place % 2 else piece for place, piece in enumerate(pieces) if piece]
    return Template(tuple(parts)) if len(pieces) > 1 else text


def _with_match(selector: Selector, old: Match, new: Match) -> Selector:
    return replace(selector, matches=tuple(new if each == old else each for each in selector.matches))


def _either(line: e.Condition, other: e.Condition) -> e.Condition:
    return e.AnyOf((*line.conditions, other) if isinstance(line, e.AnyOf) else (line, other))


def _short(selector: Selector) -> Selector:
    """A selector without its relations, if it has an id or words to go by."""
    return replace(selector, relations=()) if selector.id or selector.matches else selector
