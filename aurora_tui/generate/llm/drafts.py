"""Turn what a model wrote into a property. It is only ever parsed, and tried on recorded screens."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from aurora_tui.check.verdict import mentioned
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.llm.answers import AnswerError, Draft, Drafts
from aurora_tui.generate.llm.request import one_line
from aurora_tui.generate.offline import check_offline
from aurora_tui.generate.store import slug
from aurora_tui.properties.language.expressions import FormValue
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.properties.language.scope import Scope
from aurora_tui.properties.language.steps import If, Maybe
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.screen.selector import Selector

ORIGIN = "llm"
WORDS_LENGTH = 240

Line = TypeVar("Line")


def properties_of(answer: Drafts, evidence: Evidence, columns: Sequence[str]) -> list[Property]:
    """The valid properties among the drafts, which may type only `columns`.

    Raises `AnswerError` only if all are faulty, since only then is a repair worth its cost.
    """
    sound, faults = [], []
    for draft in answer.properties:
        try:
            sound.append(_property(draft, evidence, columns))
        except AnswerError as fault:
            faults.append(fault)
    if faults and not sound:
        raise faults[0]
    return sound


def _property(draft: Draft, evidence: Evidence, columns: Sequence[str]) -> Property:
    """The property of a draft. Raises `AnswerError` unless it holds on the evidence and could fail."""
    if not (title := one_line(draft.title, WORDS_LENGTH)):
        raise AnswerError("the title is empty")
    if not draft.precondition or not draft.postcondition:
        raise AnswerError("the precondition and the postcondition each need a line")
    scope = Scope()
    subject = Property(
        name=slug(title),
        title=title,
        precondition=_part(
            draft.precondition, draft.when, parse_condition, Scope(precondition=True).condition
        ),
        interaction=_part(draft.interaction, draft.action, parse_step, scope.step),
        postcondition=_part(draft.postcondition, draft.then, parse_condition, scope.condition),
        status="proposed",
        origin=ORIGIN,
        app=evidence.app,
    )
    _refuse_inventions(subject, evidence, columns)
    offline = check_offline(subject, evidence)
    if offline.verdict == "violated":
        raise AnswerError(f"`{offline.detail}` did not hold in the steps shown")
    if offline.verdict == "inconclusive":
        raise AnswerError(f"the property does not fit the steps shown: {offline.detail}")
    if not offline.can_fail:
        raise AnswerError("the postcondition held before the steps too, so it could never fail")
    return subject


def _part(
    lines: Sequence[str], says: str, parse: Callable[[str], Line], check: Callable[[Line], None]
) -> Part[Line]:
    parsed = []
    for line in lines:
        try:
            parsed.append(parse(one_line(line, WORDS_LENGTH)))
            check(parsed[-1])
        except LineError as error:
            raise AnswerError(f"in `{line}`: {error}") from None
    return Part(tuple(parsed), one_line(says, WORDS_LENGTH))


def _refuse_inventions(subject: Property, evidence: Evidence, columns: Sequence[str]) -> None:
    for step in subject.interaction.lines:
        # A branch that the evidence did not take could hold anything.
        if isinstance(step, If | Maybe):
            raise AnswerError(f"`{step}` may or may not happen; use only the steps shown")
    for value in mentioned(subject, FormValue):
        if value.column not in columns:
            raise AnswerError(f"`{value}` is not to be used")
    for selector in mentioned(subject, Selector):
        fixed = Selector(id=selector.id) if any(selector.variables()) else selector
        if not any(map(fixed.exists, evidence.screens)):
            raise AnswerError(f"no screen had a widget `{fixed}`")
