"""The reasoner that works by patterns, the vocabulary, the sentence encoder and screen differences."""

from collections.abc import Sequence
from random import Random

from aurora_tui.analysis.fields.columns import ColumnMatcher
from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.analysis.vocabulary import words
from aurora_tui.driver import AppDriver
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence, Move, StepOutcome
from aurora_tui.generate.patterns.hypotheses import Hypotheses
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.planning import MovePlanner
from aurora_tui.generate.patterns.synthesis import synthesise
from aurora_tui.generate.reasoner import Feature, Proposal, Scene
from aurora_tui.navigate.heuristics.model import Heuristics

CLOSE_ENOUGH = 0.5
SAME_PATTERN = 0.3
STEM = 4
"""How many letters of a tester's word and of a goal's must agree."""


class LocalReasoner:
    """A `Reasoner` that needs no language model. `columns` are those of the form values."""

    tokens = 0

    def __init__(
        self,
        heuristics: Heuristics,
        encoder: EncoderSource = lambda: None,
        columns: Sequence[str] = (),
        seed: int = 0,
    ) -> None:
        self._adverts = heuristics.motifs_with("advert")
        self._encoder = encoder
        self._intents = Intents(heuristics.full_vocabulary, encoder)
        self._columns = ColumnMatcher(columns, heuristics.columns, heuristics.vocabulary, encoder)
        self._random = Random(f"generator {seed}")

    def leader(self, driver: AppDriver, request: str = "") -> None:
        return None

    def hypothesise(self, scene: Scene) -> list[Feature]:
        return Hypotheses(scene, self._intents, self._adverts).features()

    def plan(self, feature: Feature, so_far: Evidence, scene: Scene) -> Move | None:
        return MovePlanner(feature, so_far, scene, self._intents, self._columns.named_in).next_move(
            self._random
        )

    def judge(self, feature: Feature, so_far: Evidence, scene: Scene) -> StepOutcome:
        return MovePlanner(feature, so_far, scene, self._intents, self._columns.named_in).outcome()

    def synthesise(self, evidence: Evidence, app_model: AppModel) -> list[Proposal]:
        return synthesise(evidence, app_model, self._intents)

    def understand(self, words: str, scene: Scene) -> Feature | None:
        meanings = {meaning for word in words.split() for meaning in self._intents.of_label(word)}
        scores = {}
        for feature in scene.known or self.hypothesise(scene):
            bonus = 0 if meanings.isdisjoint(feature.pattern.meanings) else SAME_PATTERN
            scores[feature] = self._likeness(words, feature.goal) + bonus
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] >= CLOSE_ENOUGH else None

    def _likeness(self, sentence: str, goal: str) -> float:
        """How well a sentence fits a goal, from 0 to 1."""
        said, named = ({word[:STEM] for word in words(text)} for text in (sentence, goal))
        shared = len(said & named) / max(len(named), 1)
        if encoder := self._encoder():
            one, other = encoder.encode([sentence, goal])
            return max(shared, float(one @ other))
        return shared
