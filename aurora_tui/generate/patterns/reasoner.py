"""The reasoner that works by patterns, the vocabulary, the sentence encoder and screen differences."""

from collections.abc import Sequence
from random import Random

from aurora_tui.analysis.fields.columns import ColumnMatcher
from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.driver import AppDriver
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence, Move, StepOutcome
from aurora_tui.generate.patterns.hypotheses import Hypotheses
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.planning import MovePlanner
from aurora_tui.generate.patterns.synthesis import synthesise
from aurora_tui.generate.reasoner import Feature, Proposal, Request, Scene
from aurora_tui.navigate.heuristics.model import Heuristics
from aurora_tui.properties.language.model import Property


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
        self._intents = Intents(heuristics.full_vocabulary, encoder)
        self._columns = ColumnMatcher(columns, heuristics.columns, heuristics.vocabulary, encoder)
        self._random = Random(f"generator {seed}")

    def leader(
        self, driver: AppDriver, request: Request | None = None, known: Sequence[Property] = ()
    ) -> None:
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
