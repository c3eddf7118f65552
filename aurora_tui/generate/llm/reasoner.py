"""The reasoner with a language model, which leads a run and writes properties for others' evidence."""

from collections.abc import Sequence
from functools import partial

from aurora_tui.driver import AppDriver
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence, Move, StepOutcome
from aurora_tui.generate.llm import prompts
from aurora_tui.generate.llm.answers import SENTENCE_LENGTH, Answer, Drafts
from aurora_tui.generate.llm.describing import ScreenDescriber
from aurora_tui.generate.llm.drafts import proposals_of
from aurora_tui.generate.llm.leading import ModelLeader
from aurora_tui.generate.llm.model import LanguageModel, Question, Result
from aurora_tui.generate.llm.request import one_line
from aurora_tui.generate.llm.steering import ModelSteps
from aurora_tui.generate.llm.transcript import transcript
from aurora_tui.generate.reasoner import Feature, Leader, Proposal, Reasoner, Request, Scene
from aurora_tui.generate.store import Store
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext


class ModelReasoner:
    """A `Reasoner` whose model leads. The local one carries out what the model leaves."""

    def __init__(self, local: Reasoner, model: LanguageModel, context: RunContext) -> None:
        self.tokens = 0
        self._local, self._model, self._context = local, model, context
        self._describer = ScreenDescriber(context.app, context.rules.heuristics.current, context.rules.values)

    def leader(
        self, driver: AppDriver, request: Request | None = None, known: Sequence[Property] = ()
    ) -> Leader | None:
        steps = ModelSteps(driver, self._describer)
        self._context.watchers.add(steps)
        return ModelLeader(self._context, steps, self._describer, self._ask, request, known)

    def hypothesise(self, scene: Scene) -> list[Feature]:
        return self._local.hypothesise(scene)

    def plan(self, feature: Feature, so_far: Evidence, scene: Scene) -> Move | None:
        return self._local.plan(feature, so_far, scene)

    def judge(self, feature: Feature, so_far: Evidence, scene: Scene) -> StepOutcome:
        return self._local.judge(feature, so_far, scene)

    def synthesise(self, evidence: Evidence, app_model: AppModel) -> list[Proposal]:
        proposals = self._local.synthesise(evidence, app_model)
        if not (evidence.complete and any(step.difference for step in evidence.steps[evidence.start :])):
            return proposals
        describer, values = self._describer, self._describer.values
        first, *_, last = Store(self._context.workspace, values.secrets).with_pictures(evidence).screens
        facts: dict[str, object] = {
            "goal": one_line(describer.without_secrets(evidence.goal), SENTENCE_LENGTH),
            "proposed": [describer.without_secrets(each.property.title) for each in proposals],
            "first_screen": describer.outline(first),
            "steps": transcript(evidence.steps, describer),
            "last_screen": describer.outline(last),
        }
        accept = partial(proposals_of, evidence=evidence.masked(values.secrets), values=values)
        pictures = describer.picture(first), describer.picture(last)
        return [*proposals, *(self._ask(Question(prompts.WRITE, facts, Drafts, accept, pictures)) or ())]

    def _ask(self, question: Question[Answer, Result]) -> Result | None:
        if self._context.controls.stopped:
            return None
        result, tokens = self._model.ask(question)
        self.tokens += tokens
        return result
