"""Write the rules of a recording into a run's workspace."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.reasoner import Proposal, Reasoner
from aurora_tui.generate.recordings.outcomes import RecordingReader, TaskOutcome
from aurora_tui.generate.recordings.walks import Walk, types_secret
from aurora_tui.generate.store import Store
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.runs.context import RunContext
from aurora_tui.screen.masking import mask_text


@dataclass(frozen=True)
class TaskReport:
    """What the tester is told of some steps of a recording."""

    steps: tuple[int, int]
    """The numbers of the first and the last, from 1."""
    goal: str
    proposals: dict[Path, Proposal]
    reason: str
    """Why they gave no proposal, as a clause."""

    @property
    def place(self) -> str:
        """Its steps in words, such as "steps 2 to 5"."""
        first, last = self.steps
        return f"step {first}" if first == last else f"steps {first} to {last}"


def propose_from_walks(context: RunContext, walks: Iterable[Walk], reasoner: Reasoner) -> list[TaskReport]:
    """Write the new proposals that the tasks of a recording bear out, and report on each task."""
    walks, secrets = list(walks), context.rules.values.secrets
    secrets.add(
        *(step.move.text for walk in walks for step in walk.steps if types_secret(step) and step.move.text)
    )
    store = Store(context.workspace, secrets)
    intents = Intents(context.rules.heuristics.current.full_vocabulary, lambda: context.models.encoder)
    reader = RecordingReader(context.app, walks, reasoner, intents, store.evidence_of(context.app))

    def reported(outcome: TaskOutcome) -> TaskReport:
        goal, reason = (mask_text(text, secrets) for text in (outcome.evidence.goal, outcome.reason))
        proposals = {store.propose(each): each for each in outcome.proposals}
        return TaskReport((outcome.first, outcome.last), goal, proposals, reason)

    return list(map(reported, reader.outcomes(read_folder(context.workspace.properties).properties)))
