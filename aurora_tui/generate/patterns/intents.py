"""What a control is for, judged by its words."""

from functools import lru_cache

from aurora_tui.analysis.anatomy import Anatomy
from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.meanings import EncoderSource, Similarity
from aurora_tui.analysis.screen import BUTTON_WORDS
from aurora_tui.analysis.vocabulary import Phrases, Vocabulary, length
from aurora_tui.screen import Widget

CACHED_LABELS = 4096
FURTHER_MEANINGS = {
    "add": ("write, attach", "neue, neuer, neues, nouveau, nouvelle, schreiben, anhängen, escribir, écrire"),
    "add_to_cart": ("add to", "añadir a, ajouter à"),
    "copy": ("copy, duplicate", "kopieren, kopie, copiar, copier, dupliquer, 复制"),
    "decrease": ("decrease, fewer, minus", "weniger, verringern, menos, moins, 减少"),
    "delete_all": ("clear", "leeren, limpiar, vider"),
    "edit": ("edit, rename", "modify, bearbeiten, umbenennen, editar, modifier, renommer, 编辑"),
    "increase": ("increase, increment", "erhöhen, aumentar, augmenter, 增加"),
    "mark": (
        "favorite, like, bookmark, pin, follow",
        "favourite, =star, =flag, unlike, unpin, unfollow, merken, favorit, favorito, favori, 收藏",
    ),
    "move": (
        "archive, restore, move to",
        "unarchive, archivieren, wiederherstellen, archivar, archiver, 归档",
    ),
    "number": (
        "amount, price, quantity, duration, weight, distance",
        "cost, how many, how much, minutes, hours, year, pages, betrag, preis, menge, anzahl, precio",
    ),
    "sort": ("sort, order by", "arrange, sortieren, ordenar, trier, 排序"),
    "undo": ("undo", "rückgängig, deshacer, 撤销"),
}
"""Beyond what the navigator needs. The first phrases are also examples for the sentence encoder."""


class Intents:
    def __init__(self, navigators: Vocabulary, encoder: EncoderSource) -> None:
        meanings = dict(navigators.meanings)
        for name, (examples, others) in FURTHER_MEANINGS.items():
            known, first = meanings.get(name, Phrases(())), tuple(examples.split(", "))
            meanings[name] = Phrases((*known.listed, *first, *others.split(", ")), known.examples + first)
        self._vocabulary = Vocabulary(meanings)
        self._similarity = Similarity(self._vocabulary, encoder)
        self.of_label = lru_cache(CACHED_LABELS)(self._of_label)

    def of(self, widget: Widget, anatomy: Anatomy) -> frozenset[str]:
        """By its label; if that says nothing by its id, and then by its place."""
        said = self.of_label(anatomy.label(widget)) or self._listed(spelled_out(widget.name))
        return said or frozenset({"add"} if widget == anatomy.fab else ())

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
