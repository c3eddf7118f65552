"""Rank a screen's moves by how likely each is to get past it, and to do no harm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import starmap
from typing import Self

import numpy as np

from aurora_tui.analysis.fields.forms import Field
from aurora_tui.analysis.meanings import LIKELY, WAYS_OUT, EncoderSource, TapCandidate, spoken
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.built_in import shipped_path
from aurora_tui.navigate.text_head import Vector, shipped_head
from aurora_tui.navigate.ways.features import move_features, with_motif
from aurora_tui.navigate.ways.moves import Move, moves_on
from aurora_tui.recognize.light.weights import Arrays, load_parts, softmax

NETWORK_FILE = "models/ways.npz"
WORDINGS_FILE = "models/wordings.npz"
IDLE, GOOD, HARMFUL = OUTCOMES = range(3)
"""What a move may do, in the order of the network's outputs."""
GUESS_WORTH = 0.75
"""What a gesture or a tap by place alone is worth, beside a tap that says what it does."""
CACHED_TEXTS = 4096

READINGS = {
    "onward": "reads like a way on",
    "agree": "reads like consent",
    "dismiss": "reads like a way to turn it down",
    "account": "reads like a way to log in",
}
LOOKS = {
    "cross": "is a cross",
    "corner_button": "is in a top corner",
    "forward_button": "is where an arrow onwards would be",
    "main_button": "is a prominent button",
    "item": "is one of the choices",
}
GESTURES = {"back": "Back may close it", "swipe": "a swipe may turn the page"}


@dataclass(frozen=True)
class Way:
    """A move, and how the ranker judges it."""

    move: Move
    chance: float
    """How likely it is to get past the screen."""
    worth: float
    """That chance, less the chance of harm. Ways are ranked by it."""

    @property
    def meaning(self) -> str:
        """The meaning whose phrase its words most likely are, if any."""
        meanings = self.move.meanings
        return max(
            (name for name in meanings if meanings[name] >= LIKELY), key=meanings.__getitem__, default=""
        )

    @property
    def turns_down(self) -> bool:
        """Whether it closes or refuses, and so agrees to nothing."""
        move = self.move
        is_closer = not move.reading and not move.shapes.keys().isdisjoint(["cross", "corner_button"])
        return move.gesture == "back" or self.meaning in WAYS_OUT or move.reading == "dismiss" or is_closer

    @property
    def why(self) -> str:
        """The reason to give the tester."""
        return f"{GESTURES.get(self.move.gesture) or self._evidence} ({self.chance:.0%} likely to get past)"

    @property
    def candidate(self) -> TapCandidate:
        """It as a place to tap."""
        meaning = self.meaning or ("close" if self.turns_down else "")
        return TapCandidate(self.move.at, self.why, self.move.control, meaning, self.chance)

    @property
    def _evidence(self) -> str:
        control = self.move.control
        subject = str(control) if control else "an icon in the picture"
        source = " (read from the picture)" if control and control.read else ""
        if self.meaning:
            return f"{subject} means {spoken(self.meaning)}{source}"
        look = next((words for shape, words in LOOKS.items() if shape in self.move.shapes), "is well placed")
        return f"{subject} {READINGS.get(self.move.reading, look)}{source}"


class Network:
    """An ensemble of networks with one hidden layer. Each array's first axis is the member."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights = arrays

    @classmethod
    @cache
    def shipped(cls) -> Self:
        """The network that comes with the program."""
        return cls(load_parts(shipped_path(NETWORK_FILE))["network"])

    def chances(self, features: Vector) -> Vector:
        """For each row, the chance of each of `OUTCOMES`."""
        weights = self._weights
        hidden = np.maximum(features @ weights["inner"] + weights["inner_bias"][:, None], 0)
        return np.asarray(softmax(hidden @ weights["outer"] + weights["outer_bias"][:, None]).mean(axis=0))


def worth_of(moves: Sequence[Move], chances: Vector) -> Vector:
    """What each move is worth, given the chances of its outcomes."""
    shares = np.array([1 if move.is_telling else GUESS_WORTH for move in moves], np.float32)
    return shares * chances[:, GOOD] - chances[:, HARMFUL]


class WayRanker:
    """Ranks the ways past screens. It judges wordings by their spelling until there is an encoder."""

    def __init__(self, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._scores = lru_cache(CACHED_TEXTS)(self._score)

    def ways(
        self, analysis: ScreenAnalysis, vocabulary: Vocabulary, fields: Sequence[Field], motif: str | None
    ) -> list[Way]:
        """The ways past a screen that is taken for a motif, best first. With None, it may block nothing."""
        moves = moves_on(analysis, vocabulary, self.wording)
        features = move_features(moves, analysis, fields)
        chances = Network.shipped().chances(with_motif(features, motif))
        judged = zip(moves, chances[:, GOOD].tolist(), worth_of(moves, chances).tolist(), strict=True)
        return sorted(starmap(Way, judged), key=lambda way: -way.worth)

    def wording(self, text: str) -> Mapping[str, float]:
        """A text's score for each category of wording."""
        return self._scores(text, self._encoder() is not None)

    def _score(self, text: str, by_meaning: bool) -> Mapping[str, float]:
        return shipped_head(WORDINGS_FILE).scores(text, self._encoder() if by_meaning else None)
