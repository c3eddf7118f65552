"""Let the model lead a run: it names features, drives the phone, and writes properties."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.llm import prompts
from aurora_tui.generate.llm.answers import SENTENCE_LENGTH, AnswerError, Draft, Turn
from aurora_tui.generate.llm.describing import ScreenDescriber
from aurora_tui.generate.llm.drafts import property_of, proposal_of, refuse_inventions
from aurora_tui.generate.llm.model import Question
from aurora_tui.generate.llm.request import one_line
from aurora_tui.generate.llm.steering import ModelSteps, part_of
from aurora_tui.generate.offline import OfflineExecutor, OfflineResult
from aurora_tui.generate.reasoner import LAST_SHARE, Proposal, Request
from aurora_tui.properties.execution.wording import shown
from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext
from aurora_tui.screen import Screen

IDLE_TURNS = 3
"""How many answers in a row may bring neither an action nor a proposal."""
REQUEST_LENGTH = 1000
MAX_TITLES = 60


class ModelLeader:
    """A `Leader` that asks a language model what to do next, does it, and tries its properties."""

    def __init__(
        self,
        context: RunContext,
        steps: ModelSteps,
        describer: ScreenDescriber,
        ask: Callable[[Question[Turn, Turn]], Turn | None],
        request: Request | None,
        known: Sequence[Property],
    ) -> None:
        self.features: dict[str, bool] = {}
        self.proposals: list[Proposal] = []
        self.notes = ""
        self.has_begun = self.is_over = False
        self._context, self._steps, self._describer, self._ask = context, steps, describer, ask
        self._request = one_line(describer.without_secrets(request.words), REQUEST_LENGTH) if request else ""
        budget, spent = context.options.actions, context.recorder.stats.actions
        self._last_action = (
            spent + request.actions if request else budget and round((1 - LAST_SHARE) * budget)
        )
        own = read_folder(context.workspace.properties).properties
        self._known = [each for each in (*own, *known) if each.app in (None, context.app)]
        self._random = Random(f"model {context.options.seed}")
        self._evaluator = self._new_evaluator()
        self._verdicts: list[dict[str, str]] = []
        self._earlier_picture: bytes | None = None
        self._idle = 0

    def advance(self, screen: Screen) -> bool:
        if self.is_over or screen.package != self._context.app or screen.opaque:
            return False
        self.has_begun = True
        is_last, progress = self._is_spent(), self._progress()
        picture = self._describer.picture(screen)
        pictures = self._earlier_picture, picture
        turn = self._ask(Question(prompts.LEAD, self._facts(screen), Turn, lambda said: said, pictures))
        self._earlier_picture = picture
        if turn:
            self._follow(turn, may_act=not is_last)
        self._idle = self._idle + 1 if self._progress() == progress else 0
        has_finished = turn is not None and not (turn.steps or turn.properties)
        is_granted = bool(self._request and self.proposals)
        self.is_over = is_last or has_finished or is_granted or self._idle == IDLE_TURNS
        return True

    def _progress(self) -> tuple[int, int]:
        return self._context.recorder.stats.actions, len(self._known)

    def _is_spent(self) -> bool:
        minutes = None if self._request else self._context.options.minutes
        is_late = minutes is not None and self._context.recorder.seconds >= (1 - LAST_SHARE) * minutes * 60
        return is_late or self._actions_left() == 0

    def _actions_left(self) -> int | None:
        spent = self._context.recorder.stats.actions
        return None if self._last_action is None else max(self._last_action - spent, 0)

    def _facts(self, screen: Screen) -> dict[str, object]:
        describer, values = self._describer, self._describer.values
        titles = list(dict.fromkeys(each.title for each in self._known))[-MAX_TITLES:]
        remembered = self._evaluator.remembered.items()
        facts = {
            "app": self._context.app,
            "request": self._request,
            "actions_left": 0 if self._is_spent() else self._actions_left(),
            "columns": " ".join(values.columns),
            "notes": self.notes,
            "features_to_do": [goal for goal, is_done in self.features.items() if not is_done],
            "carried_out": [goal for goal, is_done in self.features.items() if is_done],
            "proposed": list(map(describer.without_secrets, titles)),
            "steps": self._steps.transcript(),
            "remembered": {name: describer.without_secrets(shown(value)) for name, value in remembered},
            "your_last_properties": self._verdicts,
            "activity": screen.activity,
            "screen": describer.outline(screen),
        }
        return {key: value for key, value in facts.items() if value or value == 0}

    def _follow(self, turn: Turn, *, may_act: bool) -> None:
        """Take note of an answer, take its steps, and try its properties."""
        self.notes, self._verdicts = turn.notes, []
        for feature in filter(None, (one_line(each, SENTENCE_LENGTH) for each in turn.features)):
            self.features.setdefault(feature, False)
        for feature in filter(None, (one_line(each, SENTENCE_LENGTH) for each in turn.carried_out)):
            self.features[feature] = True
        self._steps.begin()
        if may_act:
            self._steps.take(turn.steps, self._evaluator)
        for draft in turn.properties:
            try:
                proposal = self._proposal(draft, may_act=may_act)
            except AnswerError as fault:
                verdict = {"refused_because": self._describer.without_secrets(str(fault))}
            else:
                others = (each for each in self.proposals if each.property.title != proposal.property.title)
                self.proposals = [*others, proposal]
                self._known.append(proposal.property)
                verdict = {"proposed_as": "a possible bug" if proposal.standing == "suspect" else "holding"}
            self._verdicts.append({"title": draft.title} | verdict)

    def _proposal(self, draft: Draft, *, may_act: bool) -> Proposal:
        """The proposal for a draft, if the recording or the phone bears it out. Raises `AnswerError`."""
        subject = property_of(draft, self._context.app, self._describer.values)
        subject = replace(subject, route=self._steps.route(draft.route))
        if any(_lines_of(subject) == _lines_of(each) for each in self._known):
            raise AnswerError("it has been proposed already")
        if not (recording := self._steps.recording(subject.title)).steps and subject.invariant:
            raise AnswerError("take a step first")
        evidence, result = _latest_run(subject, recording)
        is_settled = result.verdict == "passed" or (result.verdict == "violated" and draft.bug)
        if not is_settled:
            if may_act and subject.applies(self._steps.screen):
                evidence, result = self._steps.try_property(subject, self._new_evaluator())
            elif result.verdict == "inconclusive":
                result = replace(result, detail=f"{result.detail}; and its precondition does not hold here")
        proposal = proposal_of(subject, draft, evidence, result)
        refuse_inventions(subject, draft, self._steps.recording(subject.title))
        return proposal

    def _new_evaluator(self) -> Evaluator:
        return Evaluator(self._random, self._describer.values)


def _lines_of(subject: Property) -> Sequence[object]:
    return subject.precondition.lines, subject.interaction.lines, subject.postcondition.lines


def _latest_run(subject: Property, recording: Evidence) -> tuple[Evidence, OfflineResult]:
    """The latest part of a recording that gives a property a verdict, and that verdict."""
    result = OfflineResult("inconclusive", detail="its precondition held on no screen so far")
    results = []
    for start, screen in reversed(list(enumerate(recording.screens))):
        if subject.applies(screen):
            executor = OfflineExecutor(recording, start)
            played = executor.play(subject)
            if played.verdict != "inconclusive":
                return part_of(recording, start, executor.place), played
            results.append((executor.place - start, played))
    return recording, max(results, key=lambda each: each[0], default=(0, result))[1]
