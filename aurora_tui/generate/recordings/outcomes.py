"""Give each task of a recording its rule, or the reason why it has none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.candidates import proposals_from, sifted
from aurora_tui.generate.evidence import SWIPES, Evidence, EvidenceStep
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.naming import NotGeneralisable
from aurora_tui.generate.patterns.writing import ORIGIN
from aurora_tui.generate.reasoner import Proposal, Reasoner
from aurora_tui.generate.recordings.bounds import REACH
from aurora_tui.generate.recordings.cutting import Cut, Cutter
from aurora_tui.generate.recordings.script import Script
from aurora_tui.generate.recordings.task import RecordedTask
from aurora_tui.generate.recordings.walks import Walk
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.steps import Assert

KNOWN = "the workspace has its rule already"
UNSOUND = "its effect could not be put so that it holds after these steps and fails before them"
CUT_SHORT = "the recording lacks the next screen, or the widget that the next step touched"


@dataclass(frozen=True)
class TaskOutcome:
    """What came of some steps of a recording."""

    first: int
    last: int
    """The numbers of its first and last step in the recording, from 1."""
    evidence: Evidence
    proposals: Sequence[Proposal] = ()
    reason: str = ""
    """Why it gave no proposal, as a clause."""


class RecordingReader:
    """The reader of one recording's walks. `earlier` is the evidence that the app has already."""

    def __init__(
        self,
        app: str,
        walks: Iterable[Walk],
        reasoner: Reasoner,
        intents: Intents,
        earlier: Sequence[Evidence] = (),
    ) -> None:
        self._app, self._walks, self._reasoner, self._intents = app, list(walks), reasoner, intents
        self._app_model = AppModel.of(
            app, [*earlier, *(Evidence(app, "", each.steps) for each in self._walks)]
        )

    def outcomes(self, known: Sequence[Property] = ()) -> list[TaskOutcome]:
        """The outcome of each task, in order. A task that is done many times gives one rule, its fullest."""
        found: dict[object, TaskOutcome] = {}
        for walk in self._walks:
            cutter = Cutter(walk.steps, self._app_model, self._intents)
            cuts = cutter.cuts()
            for cut in cuts:
                outcome = self._outcome_of(cut, cutter, walk)
                topic = _topic(cut) if outcome.proposals else outcome.first
                if topic not in found or _fullness(outcome) > _fullness(found[topic]):
                    found[topic] = outcome
            ends = [each.last for each in found.values() if each.proposals]
            for gap in cutter.gaps(cuts):
                if walk.numbers[gap.stop - 1] not in ends and (rest := self._left_over(gap, walk)):
                    found[rest.first] = rest
        outcomes, taken = [], list(known)
        for outcome in sorted(found.values(), key=lambda each: each.first):
            outcomes.append(self._with_new_proposals(outcome, taken))
            taken += (each.property for each in outcomes[-1].proposals)
        return outcomes

    def _outcome_of(self, cut: Cut, cutter: Cutter, walk: Walk) -> TaskOutcome:
        """A task with the fullest rule that its own steps bear out."""
        reason = cut.obstacle or UNSOUND
        for each in filter(None, [cutter.with_sequel(cut), cut] if cut.stages else []):
            steps, opening = each.stages[-1][0].steps, each.stages[0][0]
            chosen = each.stages[0][1].chosen
            # If a step on the way has no selector, the rule begins after it, but not after choosing its item.
            for first in range(min(opening.cause, chosen.place if chosen else opening.cause) + 1):
                try:
                    subject = Script(each.stages, first).written()
                except NotGeneralisable as obstacle:
                    reason = str(obstacle)
                    continue
                evidence = self._evidence(steps[first:], walk.goal or subject.title)
                if proposals := sifted([Proposal(subject, evidence)]):
                    return TaskOutcome(
                        walk.numbers[each.start], walk.numbers[each.end - 1], evidence, proposals
                    )
        evidence = self._evidence(walk.steps[cut.start : cut.end], walk.goal)
        return TaskOutcome(walk.numbers[cut.start], walk.numbers[cut.end - 1], evidence, reason=reason)

    def _left_over(self, gap: range, walk: Walk) -> TaskOutcome | None:
        """The steps between tasks, with the reason why they are none. None if they only lead to the next."""
        steps, is_last = walk.steps[gap.start : gap.stop], gap.stop == len(walk.steps)
        if not (is_last or any(step.move.gesture == "type" for step in steps)):
            return None
        task = RecordedTask(steps, 0, self._app_model, self._intents)
        reason = CUT_SHORT if is_last and walk.is_cut_short else _why_no_effect(task)
        return TaskOutcome(
            walk.numbers[gap.start], walk.numbers[gap.stop - 1], self._evidence(steps, walk.goal), (), reason
        )

    def _with_new_proposals(self, outcome: TaskOutcome, known: Sequence[Property]) -> TaskOutcome:
        """An outcome with the reasoner's proposals too, and without those that are known."""
        own, evidence = outcome.proposals, outcome.evidence
        # Steps that an explorer took between tasks had no purpose, and would give rules that have none.
        is_whole = len(self._walks) == 1 and len(evidence.steps) == len(self._walks[0].steps) <= REACH
        others = proposals_from([evidence], self._reasoner, self._app_model) if own or is_whole else []
        # An effect that a recording lacks may simply not have been recorded.
        others = [each for each in others if each.standing != "suspect" and not each.property.invariant]
        # The patterns add nothing to a rule of the task's own, and take a field for proof of what it holds.
        if own or any(step.move.gesture == "type" for step in evidence.steps):
            others = [each for each in others if each.property.origin != ORIGIN]
        proposals = [*own, *others]
        new = sifted(proposals, known)
        return replace(outcome, proposals=new, reason="" if new else KNOWN if proposals else outcome.reason)

    def _evidence(self, steps: Sequence[EvidenceStep], goal: str) -> Evidence:
        whole = (
            *(replace(step, outcome="success") for step in steps[:-1]),
            replace(steps[-1], outcome="complete"),
        )
        return Evidence(self._app, goal or steps[0].words, whole, is_recorded=True)


def _topic(cut: Cut) -> object:
    """A key that the tasks share which fill in one form, or else have one effect on one page."""
    task, effect = cut.stages[0]
    if task.typed:
        return task.page(task.cause).number, task.typed[0].field.lasting_id, effect.chosen is None
    return effect.title, task.page(-1).number


def _fullness(outcome: TaskOutcome) -> tuple[int, int, int]:
    """A key that is greater for a rule that says more of its data, and then for plainer steps."""
    steps, rules = outcome.evidence.steps, [each.property for each in outcome.proposals]
    claims = [line for each in rules for line in each.postcondition.lines]
    claims += [
        line.condition for each in rules for line in each.interaction.lines if isinstance(line, Assert)
    ]
    # An explorer's swipe is often taken for a tap.
    swipes = sum(step.move.gesture in SWIPES for step in steps)
    return sum("$" in str(line) for line in claims), -swipes, -len(steps)


def _why_no_effect(task: RecordedTask) -> str:
    """Why some steps are no task, as a clause."""
    last = task.steps[-1]
    if last.after.package != task.app_model.app:
        return "the steps end outside the app"
    if task.typed and task.is_called_off:
        return "what was typed was cancelled"
    if any(field.text == entry.text for field in task.after.fields for entry in task.typed):
        return "what was typed is only shown in its own field; go on until it is saved and shown"
    if task.typed:
        return "what was typed is not shown afterwards; go on to a page that shows it"
    if last.after.opaque:
        return "the last screen has no labels to state an effect with"
    if not any(step.difference for step in task.steps[-1:]):
        return "the last step changed nothing that the screen shows"
    if task.page(-1) is not task.page(-2):
        return "the steps only move between pages, and no item, number or setting is seen to change"
    return "the page changed, but not by an item, a number, a switch or a text that can be named"
