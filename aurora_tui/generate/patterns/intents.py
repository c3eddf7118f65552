"""What a control is for, judged by its words."""

from functools import lru_cache

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.meanings import EncoderSource, Similarity
from aurora_tui.analysis.screen import BUTTON_WORDS
from aurora_tui.analysis.structure import Structure
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.screen import Widget

CACHED_LABELS = 4096


class Intents:
    def __init__(self, vocabulary: Vocabulary, encoder: EncoderSource) -> None:
        self._vocabulary = vocabulary
        self._similarity = Similarity(self._vocabulary, encoder)
        self.of_label = lru_cache(CACHED_LABELS)(self._of_label)

    def of(self, widget: Widget, structure: Structure) -> frozenset[str]:
        """By its label; if that says nothing by its id, and then by its place."""
        said = self.of_label(structure.label(widget)) or self._listed(spelled_out(widget.name))
        return said or frozenset({"add"} if widget == structure.fab else ())

    def is_bare(self, label: str) -> bool:
        """Whether it is a verb alone, such as "Delete", and names nothing to apply it to."""
        return any(mention.share == 1 for mention in self._vocabulary.mentions(label))

    def _of_label(self, label: str) -> frozenset[str]:
        if length(label) > BUTTON_WORDS or not any(map(str.isalpha, label)):
            return frozenset() if any(map(str.isalnum, label)) else self._listed(label)
        listed = self._listed(label)
        like = None if listed else self._similarity.nearest(label)
        return like.meanings if like else listed

    def _listed(self, label: str) -> frozenset[str]:
        return frozenset(mention.meaning for mention in self._vocabulary.mentions(label))
