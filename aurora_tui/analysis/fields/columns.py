"""Which column of the form values a label asks for."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from aurora_tui.analysis.meanings import EncoderSource, Similarity
from aurora_tui.analysis.vocabulary import Mention, Phrases, Vocabulary, length
from aurora_tui.secrecy.names import is_listed
from aurora_tui.workspace.values.columns import CODE

LABEL_WORDS = 9
"""The most words in a field's label."""
ACCOUNT_COLUMNS = ("email", "username", "phone")
"""The columns that say whose account it is."""
DECISIVE = (CODE, "password", "email")
"""The columns that win when a label names two, as in "user email" and "email password"."""
MASK = re.compile(r"[•●·*∙…]{2,}[.•●·*∙…]*|\.{4,}")
"""The dots or stars that stand for a hidden text."""
LOOKS = {
    "email": re.compile(r"\S+@\S+\.\w+"),
    "password": MASK,
    "phone": re.compile(r"\+\d[\d ()-]{7,}|\d{10,11}|\(?[\dx]{3}\)?[ -]?[\dx]{3}[ -][\dx]{4}", re.IGNORECASE),
}
"""What a value of each column looks like."""


class ColumnMatcher:
    """Matches labels to the columns of the form values, by their names, their synonyms or the encoder."""

    def __init__(
        self,
        names: Sequence[str],
        synonyms: Mapping[str, Phrases],
        meanings: Vocabulary,
        encoder: EncoderSource,
    ) -> None:
        """Of the accounts that a label offers, as in "username or email", the first in `names` is taken."""
        self._accounts = [name for name in names if name in ACCOUNT_COLUMNS]
        self.meanings = meanings
        """The vocabulary of controls, as opposed to that of columns."""
        self.has_code = CODE in names
        """Whether the form values have a one-time code, apart from their PIN."""
        if self.has_code:
            synonyms = {**synonyms, **_pin_and_code(synonyms["pin"], synonyms[CODE])}
        self._vocabulary = Vocabulary({name: _with_own_name(name, synonyms.get(name)) for name in names})
        self.similarity = Similarity(self._vocabulary, encoder)

    def named_in(self, label: str) -> str | None:
        """The column whose name or synonym is in a label, if the label is short."""
        if length(label) > LABEL_WORDS:
            return None
        mentions = self._vocabulary.mentions(label) or self._vocabulary.mentions(self._bare(label))
        named = [mention.meaning for mention in sorted(mentions, key=lambda mention: -mention.share)]
        if len(set(named)) > 1 and set(named) <= set(ACCOUNT_COLUMNS) and _are_choices(mentions, label):
            return next(column for column in self._accounts if column in named)
        return next((column for column in DECISIVE if column in named), named[0] if named else None)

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
        """The label without words such as "enter your"."""
        return self.meanings.without(label, "prompt")


def column_by_look(text: str) -> str | None:
    """The column of a value, or of an example such as "you@example.com"."""
    return next((column for column, look in LOOKS.items() if look.fullmatch(text.strip())), None)


def _are_choices(mentions: Sequence[Mention], label: str) -> bool:
    """Whether a word or a slash parts a label's phrases, unlike those of "user email"."""
    return "/" in label or any(one.end < other.start for one, other in pairwise(mentions))


def _pin_and_code(pin: Phrases, code: Phrases) -> dict[str, Phrases]:
    """The phrases of the two columns, where the PIN no longer stands in for a one-time code."""
    kept = tuple(each for each in pin.listed if is_listed(each, "lasting") or each in pin.added)

    def moved(phrases: Sequence[str]) -> tuple[str, ...]:
        return tuple(each for each in phrases if each not in kept)

    return {
        "pin": Phrases(kept, tuple(each for each in pin.examples if each in kept)),
        CODE: Phrases(code.listed + moved(pin.listed), code.examples + moved(pin.examples)),
    }


def _with_own_name(name: str, synonyms: Phrases | None) -> Phrases:
    own = name.replace("_", " ")
    return (
        Phrases((own, *synonyms.listed), (own, *synonyms.examples)) if synonyms else Phrases((own,), (own,))
    )
