"""The change that a language model proposes for a false alarm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from aurora_tui.check.verdict import mentioned
from aurora_tui.errors import InputError
from aurora_tui.generate.llm import prompts
from aurora_tui.generate.llm.answers import SENTENCE_LENGTH, AnswerError, Remedy
from aurora_tui.generate.llm.describing import ScreenDescriber
from aurora_tui.generate.llm.drafts import parsed, refuse_unsound_terms
from aurora_tui.generate.llm.model import LanguageModel, Question
from aurora_tui.generate.llm.request import one_line
from aurora_tui.generate.llm.transcript import transcript
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.properties.execution.wording import Narrator, shown
from aurora_tui.properties.language.expressions import FormValue
from aurora_tui.properties.language.loading import PARTS, dump_property, parse_property
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.properties.language.steps import Assert
from aurora_tui.refine.change import Change, Comparison
from aurora_tui.refine.playback import Playback, play
from aurora_tui.refine.vacuity import detects_same_failures, notices_the_effect
from aurora_tui.screen.selector import Selector
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.form_values import FormValues, workspace_secrets


@dataclass(frozen=True)
class ModelAdviser:
    """A callable that asks a model for a change. The refiner tries that as it tries its own."""

    model: LanguageModel
    describer: ScreenDescriber

    @classmethod
    def of(cls, model: LanguageModel, workspace: Workspace, app: str) -> Self:
        """The adviser for an app, which keeps the secrets of all the workspace's personas from the model."""
        values = FormValues.load(workspace, app)
        values.secrets.add(*workspace_secrets(workspace))
        return cls(model, ScreenDescriber(app, HeuristicsSource(workspace.heuristics, app).current, values))

    def __call__(self, comparison: Comparison) -> Sequence[Change]:
        subject, alarm, hidden = comparison.subject, comparison.alarm, self.describer.without_secrets
        lines = {part: [hidden(str(line)) for line in getattr(subject, part).lines] for part in PARTS}
        facts: dict[str, object] = {
            "property": {
                "title": hidden(subject.title),
                "meant": hidden(subject.postcondition.says),
                **lines,
            },
            "alarm": self._told(alarm),
            "passing": next(map(self._told, comparison.passes), None),
        }
        pictures = self.describer.picture(alarm.start), self.describer.picture(alarm.recording.last)
        accept = partial(self._changes, comparison=comparison)
        return self.model.ask(Question(prompts.REFINE, facts, Remedy, accept, pictures))[0] or ()

    def _told(self, check: Playback) -> dict[str, object]:
        describer, hidden = self.describer, self.describer.without_secrets
        narrator = Narrator(check.evaluator, check.end)
        is_own = check.end.package == describer.app
        return {
            "first_screen": describer.outline(check.start),
            "steps": transcript(check.recording.steps, describer),
            "remembered": {name: hidden(shown(value)) for name, value in check.remembered.items() if is_own},
            "last_screen": describer.outline(check.end),
            "failed": [hidden(f"`{line}`: {narrator.actual(line)}") for line in check.broken if is_own],
        }

    def _changes(self, answer: Remedy, comparison: Comparison) -> list[Change]:
        """The change in an answer, if any. Raises `AnswerError` if the recordings speak against it."""
        if (said := answer.change) is None:
            return []
        old, parse = comparison.subject, parse_step if said.part == "interaction" else parse_condition
        part = getattr(old, said.part)
        # A line that the model has copied gets its secret back.
        kept = {self.describer.without_secrets(line): line for line in map(str, part.lines)}
        lines = tuple(parsed((kept.get(line, line) for line in said.lines), parse, lambda _: None))
        new = replace(old, **{said.part: replace(part, lines=lines)})
        try:
            parse_property(dump_property(new), new.name)
        except InputError as error:
            raise AnswerError(str(error)) from None
        refuse_unsound_terms(
            {*mentioned(new, FormValue)} - {*mentioned(old, FormValue)},
            {*mentioned(new, Selector)} - {*mentioned(old, Selector)},
            self.describer.values,
        )
        _refuse_misfit(new, comparison)
        finding, remedy = (one_line(text, SENTENCE_LENGTH) for text in (said.finding, said.remedy))
        return [Change(said.part, finding, remedy, new)]


def _refuse_misfit(new: Property, comparison: Comparison) -> None:
    """Raise `AnswerError` if a changed property keeps the alarm, spoils a pass or says too little."""
    old, at_alarm = comparison.subject, play(new, comparison.alarm.recording)
    if at_alarm.ending == "violated":
        raise AnswerError(f"the alarm stays, at `{'`, `'.join(map(str, at_alarm.broken))}`")
    if at_alarm.ending == "passed" and not (new.invariant or notices_the_effect(new, at_alarm)):
        raise AnswerError("the postcondition would hold even if the steps had no effect")
    if len([*mentioned(new, Assert)]) < len([*mentioned(old, Assert)]):
        raise AnswerError("an `assert` may be changed, but not left out")
    for passed in comparison.passes:
        again = play(new, passed.recording)
        if again.ending in ("violated", "skipped"):
            raise AnswerError(f"a check that passed would be {again.ending}")
        claims = old.postcondition.lines, new.postcondition.lines
        is_loosened = again.ending == "passed" and claims[0] != claims[1]
        if is_loosened and not detects_same_failures(*claims, again.screens, again.evaluator):
            raise AnswerError("the postcondition would no longer notice that the effect is missing")
