"""Keep the candidates that their own evidence bears out, each once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aurora_tui.generate.chart import Chart
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.reasoner import Proposal, Reasoner
from aurora_tui.generate.rehearsal import rehearse
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.steps import StopIf


def proposals_from(
    evidence: Sequence[Evidence], reasoner: Reasoner, chart: Chart, known: Iterable[Property] = ()
) -> list[Proposal]:
    """None says what a `known` property says, be that one accepted or rejected."""
    taken = {_gist(each) for each in known}
    kept: dict[object, Proposal] = {}
    for attempt in evidence:
        for candidate in reasoner.synthesise(attempt, chart):
            gist = _gist(candidate.property)
            earlier = kept.get(gist)
            if gist in taken or (
                earlier and (earlier.standing != "suspect" or candidate.standing == "suspect")
            ):
                continue
            if _is_borne_out(candidate):
                subject = replace(candidate.property, status="proposed", app=attempt.app)
                kept[gist] = replace(candidate, property=subject)
    return list(kept.values())


def _is_borne_out(candidate: Proposal) -> bool:
    rehearsal = rehearse(candidate.property, candidate.evidence)
    expected = "violated" if candidate.standing == "suspect" else "passed"
    return rehearsal.verdict == expected and rehearsal.can_fail


def _gist(subject: Property) -> object:
    steps = tuple(step for step in subject.interaction.lines if not isinstance(step, StopIf))
    return subject.precondition.lines[:1], steps, frozenset(subject.postcondition.lines)
