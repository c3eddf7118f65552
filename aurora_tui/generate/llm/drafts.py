"""Turn what a model wrote into a proposal, or say which line is wrong. Nothing of it is run as code."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from aurora_tui.check.verdict import mentioned
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.llm.answers import SENTENCE_LENGTH, AnswerError, Draft, Drafts
from aurora_tui.generate.llm.request import one_line
from aurora_tui.generate.offline import OfflineResult, check_offline
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.generate.store import slug
from aurora_tui.properties.execution.offscreen import uses
from aurora_tui.properties.language.expressions import Constant, FormValue
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.properties.language.scope import Scope
from aurora_tui.properties.language.steps import Assert, If, Maybe, Write
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.screen.selector import Selector
from aurora_tui.text import printable
from aurora_tui.workspace.values.form_values import FormValues

ORIGIN = "llm"
LAST_POSITION = 2
"""The highest position that a selector may have, from 0. A higher one depends on the layout or the data."""
SHORTEST_DATA = 4
"""A shorter typed text may be part of the app's own words by chance."""

Line = TypeVar("Line")


def proposals_of(answer: Drafts, evidence: Evidence, values: FormValues) -> list[Proposal]:
    """The drafts that some evidence bears out.

    Raises `AnswerError` only if all are faulty, since only then is a repair worth its cost.
    """
    sound, faults = [], []
    for draft in answer.properties:
        try:
            subject = property_of(draft, evidence.app, values)
            refuse_inventions(subject, draft, evidence)
            sound.append(proposal_of(subject, draft, evidence, check_offline(subject, evidence)))
        except AnswerError as fault:
            faults.append(fault)
    if faults and not sound:
        raise faults[0]
    return sound


def property_of(draft: Draft, app: str, values: FormValues) -> Property:
    """The property of a draft. Raises `AnswerError` if its lines alone show it to be unsound."""
    if not (title := one_line(draft.title, SENTENCE_LENGTH)):
        raise AnswerError("the title is empty")
    if not draft.precondition or not draft.postcondition:
        raise AnswerError("the precondition and the postcondition each need a line")
    scope, start = Scope(), Scope(precondition=True)
    subject = Property(
        name=slug(title),
        title=title,
        precondition=_part(draft.precondition, draft.when, parse_condition, start.condition),
        interaction=_part(draft.interaction, draft.action, parse_step, scope.step),
        postcondition=_part(draft.postcondition, draft.then, parse_condition, scope.condition),
        status="proposed",
        origin=ORIGIN,
        app=app,
    )
    for step in subject.interaction.lines:
        # A branch that its trial does not take could hold anything.
        if isinstance(step, If | Maybe):
            raise AnswerError(f"`{step}` may or may not happen; use `stop unless`")
    if _only_reads_back(subject):
        raise AnswerError("reading back the field just typed into proves nothing")
    refuse_unsound_terms(mentioned(subject, FormValue), mentioned(subject, Selector), values)
    return subject


def parsed(
    lines: Iterable[str], parse: Callable[[str], Line], check: Callable[[Line], None]
) -> Iterator[Line]:
    """Each of the model's lines, parsed and checked. Raises `AnswerError`, which names the line."""
    for line in lines:
        try:
            check(result := parse(printable(line)))
        except LineError as error:
            raise AnswerError(f"in `{line}`: {error}") from None
        yield result


def refuse_unsound_terms(
    columns: Iterable[FormValue], selectors: Iterable[Selector], values: FormValues
) -> None:
    """Raise `AnswerError` for a secret or unknown column, or a selector that goes by position alone."""
    for value in columns:
        if value.column not in values.columns or values.is_secret(value.column):
            raise AnswerError(f"`{value}` is not to be used")
    for selector in selectors:
        is_named = selector.id or selector.matches or selector.relations
        if isinstance(selector.position, int) and (selector.position > LAST_POSITION or not is_named):
            raise AnswerError(f"`{selector}` depends on the layout; name it by an id, a text or a neighbour")


def refuse_inventions(subject: Property, draft: Draft, seen: Evidence) -> None:
    """Raise `AnswerError` if a property names a text of this run alone, or tests a widget never seen."""
    screens = seen.screens
    own = {str(step.value.value) for step in mentioned(subject, Write) if isinstance(step.value, Constant)}
    made_up = _made_up_texts(seen) - own
    for selector in mentioned(subject, Selector):
        if any(text in str(match.value) for match in selector.matches for text in made_up):
            raise AnswerError(f"`{selector}` names a text that only this run has")
    asserted = (step.condition for step in mentioned(subject, Assert))
    for selector in (
        use.selector for line in (*asserted, *subject.postcondition.lines) for use in uses(line)
    ):
        fixed = Selector(id=selector.id) if any(selector.variables()) else selector
        # What a bug withholds was never seen.
        if not (draft.bug or any(map(fixed.exists, screens))):
            raise AnswerError(f"no screen had a widget `{fixed}`")


def proposal_of(subject: Property, draft: Draft, evidence: Evidence, result: OfflineResult) -> Proposal:
    """The proposal for a property with this result. Raises `AnswerError` unless that bears its draft out."""
    if result.verdict == "inconclusive":
        raise AnswerError(f"the property does not fit the steps shown: {result.detail}")
    if result.verdict == "violated":
        if not (bug := one_line(draft.bug, SENTENCE_LENGTH).rstrip(".")):
            raise AnswerError(f"this did not hold: {result.detail}")
        return Proposal(subject, evidence, "suspect", f"This may be a bug: {bug}.")
    if not result.can_fail:
        raise AnswerError("the postcondition held before the steps too, so it could never fail")
    return Proposal(subject, evidence)


def _part(
    lines: Sequence[str], says: str, parse: Callable[[str], Line], check: Callable[[Line], None]
) -> Part[Line]:
    return Part(tuple(parsed(lines, parse, check)), one_line(says, SENTENCE_LENGTH))


def _only_reads_back(subject: Property) -> bool:
    """Whether a property ends by typing, and then looks at nothing but that field."""
    last = next(reversed(subject.interaction.lines), None)
    selectors = (use.selector for line in subject.postcondition.lines for use in uses(line))
    bare = (replace(each, matches=tuple(m for m in each.matches if m.field != "text")) for each in selectors)
    return isinstance(last, Write) and all(each == last.target for each in bare)


def _made_up_texts(evidence: Evidence) -> set[str]:
    """The words that were typed before any screen showed them."""
    shown: set[str] = set()
    made_up: set[str] = set()
    for step in evidence.steps:
        shown.update(widget.label.casefold() for widget in step.before.top)
        text = step.move.text
        is_word = len(text) >= SHORTEST_DATA and any(map(str.isalpha, text))
        if is_word and not any(text.casefold() in label for label in shown):
            made_up.add(text)
    return made_up
