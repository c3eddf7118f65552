"""Which column of the form values a label asks for."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from aurora_tui.analysis.meanings import EncoderSource, Similarity
from aurora_tui.analysis.vocabulary import Phrases, Vocabulary, length, words

LABEL_WORDS = 9
MIN_LETTERS = 5
MIN_LIKENESS = 0.8
"""One letter in five may be wrong."""
DECISIVE = ("password", "email")
"""In "user email" or "email password", these say what is wanted and the other word only whose."""
MASK = re.compile(r"[•●·*∙…]{2,}[.•●·*∙…]*|\.{4,}")
LOOKS = {
    "email": re.compile(r"\S+@\S+\.\w+"),
    "password": MASK,
    "phone": re.compile(r"\+\d[\d ()-]{7,}|\d{10,11}|\(?[\dx]{3}\)?[ -]?[\dx]{3}[ -][\dx]{4}", re.IGNORECASE),
}


class Columns:
    def __init__(
        self,
        names: Sequence[str],
        synonyms: Mapping[str, Phrases],
        meanings: Vocabulary,
        encoder: EncoderSource,
    ) -> None:
        self._meanings = meanings
        self._vocabulary = Vocabulary({name: _with_own_name(name, synonyms.get(name)) for name in names})
        self._spellings = {
            letters: name
            for name, phrases in self._vocabulary.meanings.items()
            for phrase in phrases.listed
            if len(letters := "".join(words(phrase))) >= MIN_LETTERS
        }
        self.similarity = Similarity(self._vocabulary, encoder)

    def named_in(self, label: str) -> str | None:
        if length(label) > LABEL_WORDS:
            return None
        mentions = self._vocabulary.mentions(label) or self._vocabulary.mentions(self._bare(label))
        named = [mention.meaning for mention in sorted(mentions, key=lambda mention: -mention.share)]
        return next((column for column in DECISIVE if column in named), named[0] if named else None)

    def nearly_named_in(self, label: str) -> str | None:
        """Allowing for a misread letter, a lost space or an ending: "Passward", "Youremail"."""
        letters = "".join(words(self._bare(label)))
        held = (name for name in self._spellings if name in letters and len(name) >= len(letters) / 2)
        near = max(held, key=len, default=None) or next(
            iter(get_close_matches(letters, self._spellings, 1, MIN_LIKENESS)), None
        )
        return self._spellings[near] if near else None

    def share_named(self, label: str) -> float:
        """How much of the label, less words such as "enter your", is the names of columns."""
        mentions = self._vocabulary.mentions(self._bare(label)) or self._vocabulary.mentions(label)
        spans = {(mention.start, mention.end): mention.share for mention in mentions}
        return sum(spans.values())

    def resembled_by(self, label: str) -> tuple[str, str] | None:
        """The column nearest in meaning, and the evidence."""
        like = self.similarity.nearest(label) if length(label) <= LABEL_WORDS else None
        return (min(like.meanings), str(like)) if like else None

    def _bare(self, label: str) -> str:
        return self._meanings.without(label, "prompt")


def column_by_look(text: str) -> str | None:
    """The column of a value, or of an example such as "you@example.com"."""
    return next((column for column, look in LOOKS.items() if look.fullmatch(text.strip())), None)


def _with_own_name(name: str, synonyms: Phrases | None) -> Phrases:
    own = name.replace("_", " ")
    return (
        Phrases((own, *synonyms.listed), (own, *synonyms.examples)) if synonyms else Phrases((own,), (own,))
    )
