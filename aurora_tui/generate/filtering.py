"""Keep the candidates that their own evidence bears out, each once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.offline import check_offline
from aurora_tui.generate.reasoner import Proposal, Reasoner
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.steps import StopIf, Touch


def proposals_from(
    evidence: Sequence[Evidence], reasoner: Reasoner, app_model: AppModel, known: Iterable[Property] = ()
) -> list[Proposal]:
    """None says what a `known` property says, be that one accepted or rejected."""
    taken = {_gist(each) for each in known}
    wordings: defaultdict[object, list[Proposal]] = defaultdict(list)
    for attempt in evidence:
        for candidate in reasoner.synthesise(attempt, app_model):
            subject = replace(candidate.property, status="proposed", app=attempt.app)
            wordings[_topic(subject)].append(replace(candidate, property=subject))
    kept = []
    for candidates in wordings.values():
        best = next(filter(_is_borne_out, sorted(candidates, key=_plainness)), None)
        if best and taken.isdisjoint(_gist(each.property) for each in candidates):
            taken.add(_gist(best.property))
            kept.append(best)
    return kept


def _topic(subject: Property) -> object:
    """One claim on one page. A command that can be reached in two ways may be broken in only one."""
    first_touch = next((step for step in subject.interaction.lines if isinstance(step, Touch)), None)
    return subject.title, subject.precondition.lines[:1], first_touch


def _plainness(candidate: Proposal) -> tuple[bool, int]:
    """A suspect words its claim without knowing the widget that would have shown the effect."""
    length = sum(len(str(line)) for line in candidate.property.interaction.lines)
    return candidate.standing == "suspect", length


def _is_borne_out(candidate: Proposal) -> bool:
    rehearsal = check_offline(candidate.property, candidate.evidence)
    expected = "violated" if candidate.standing == "suspect" else "passed"
    return rehearsal.verdict == expected and rehearsal.can_fail


def _gist(subject: Property) -> object:
    steps = tuple(step for step in subject.interaction.lines if not isinstance(step, StopIf))
    return subject.precondition.lines[:1], steps, frozenset(subject.postcondition.lines)
