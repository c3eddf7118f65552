"""Score a text for categories such as `buy`, `yes` and `no`, with a small head on the sentence encoder."""

from collections import defaultdict
from functools import lru_cache

from cachetools import LRUCache

from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.navigate.text_head import shipped_head

HEAD_FILE = "models/guard.npz"
HARMS = ("buy", "subscribe", "call", "log_out", "delete_account", "erase_data")
"""The rules that the head knows by meaning. Others go by their listed phrases."""
TAGS = ("final", "amount", "payee", "bookkeeping")
"""The categories that tell a payment's layout. A text may be of these and of any other too."""
CACHED_TEXTS = 8192
SPELLING_ALONE = 0.5
"""How far a harm is believed by its spelling alone, by which "Logo" is much like "Logout"."""
INNOCENT = ("other", "no", "log_in", "settings")
INNOCENCE_WEIGHT = 0.4
"""How much a text's likeness to harmless ones, such as "Payment failed", takes from its harms."""

Scores = defaultdict[str, float]
"""A score for each category, which is near 1 for what a text says and near 0 for the rest."""


class TextClassifier:
    """The scorer of texts, which remembers its scores. It goes by spelling until there is an encoder."""

    def __init__(self, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._cached = lru_cache(CACHED_TEXTS)(self._score)
        self._made_up: LRUCache[str, bool] = LRUCache(CACHED_TEXTS)

    @property
    def knows_meanings(self) -> bool:
        """Whether the sentence encoder is there."""
        return self._encoder() is not None

    def disregard(self, made_up: str) -> None:
        """Give no score to a text that the run made up. The encoder finds meaning even in random letters."""
        self._made_up[made_up] = True

    def scores(self, text: str) -> Scores:
        """The scores of a text."""
        if text in self._made_up:
            return defaultdict(float)
        return defaultdict(float, self._cached(text, self.knows_meanings))

    def _score(self, text: str, by_meaning: bool) -> dict[str, float]:
        scores = shipped_head(HEAD_FILE).scores(text, self._encoder() if by_meaning else None)
        if not scores:
            return {}
        trust = 1 if by_meaning else SPELLING_ALONE
        innocence = INNOCENCE_WEIGHT * max(sum(scores[category] for category in INNOCENT), 0)
        return scores | {harm: trust * (scores[harm] - innocence) for harm in HARMS}
