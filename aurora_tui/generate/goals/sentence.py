"""Read a tester's sentence as a goal: what is done, to what, and with which effects."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from aurora_tui.analysis.vocabulary import Vocabulary, words

Deed = Literal[
    "add", "edit", "delete", "clear", "copy", "move", "mark", "switch",
    "search", "filter", "sort", "open", "increase", "decrease",
]  # fmt: skip
"""What a user does. Each is a key of `[sentences]` in `heuristics.toml`."""
Effect = Literal["listed", "gone", "number", "order", "others", "restart", "rotation", "called_off"]
"""What a rule says of a deed: the item is listed or gone, a number follows, the others stay, and so on."""

DEEDS: tuple[Deed, ...] = get_args(Deed)
VAGUE_DEEDS = ("increase", "decrease", "open")
"""The deeds that give way to any other: "adding a bill raises the total" is about adding."""
USUAL_EFFECTS: dict[Deed | None, Effect] = {
    "add": "listed",
    "edit": "listed",
    "search": "listed",
    "delete": "gone",
    "clear": "gone",
    "move": "gone",
    "sort": "order",
    "copy": "number",
    "increase": "number",
    "decrease": "number",
}
"""What a deed is expected to do, if the sentence names a feature and no rule."""
NAMED_EFFECTS: tuple[Effect, ...] = ("number", "others", "restart", "rotation", "called_off")
UNINFLECTED = ("filler", "not", "place")
"""The roles whose words take no endings, so that "noted" is not read as "not"."""
QUOTED = re.compile(r'"([^"]+)"|\u201c([^\u201d]+)\u201d')
ENDINGS = (
    (re.compile(r"ie[sd]$"), "y"),
    (re.compile(r"(?<=[sxho])es$"), ""),
    (re.compile(r"s$"), ""),
    (re.compile(r"(ed|ing)$"), "e"),
    (re.compile(r"(ed|ing)$"), ""),
    (re.compile(r"(\w)\1(ed|ing)$"), r"\1"),
)
"""The English endings of a verb or a noun, each with what takes its place in the plain form."""


@dataclass(frozen=True)
class Goal:
    """A feature or a rule that a tester has asked for."""

    deed: Deed | None
    """What is done, or None if only the app's own words say that."""
    effects: frozenset[Effect]
    names: tuple[str, ...]
    """The words that should be the app's: those for the thing, its controls and its pages."""
    place: tuple[str, ...]
    """Those of `names` that say where the effect shows."""
    command: tuple[str, ...]
    """Those that say which of its kind the deed is: to pin, and not to like."""


def read_goal(sentence: str, vocabulary: Vocabulary) -> Goal:
    """The goal that a sentence states. What stands in double quotes is a name, whatever it means."""
    said = list(_words_with_roles(sentence, vocabulary))
    roles = [role for _, word_roles in said for role in word_roles]
    deed = _deed_among(roles)
    place = tuple(_place(said))
    names = (word for word, word_roles in said if not word_roles or "name" in word_roles)
    command = tuple(word for word, word_roles in said if {deed, "name"} <= {*word_roles})[:1]
    return Goal(deed, _effects(roles, deed), tuple(dict.fromkeys([*names, *place])), place, command)


def _words_with_roles(sentence: str, vocabulary: Vocabulary) -> Iterator[tuple[str, Sequence[str]]]:
    """Each word with the keys of `[sentences]` that it has a part in. A name has none, or `name`."""
    quoted = {word for found in QUOTED.finditer(sentence) for word in words(found[0])}
    said = words(sentence)
    mentions = vocabulary.mentions(" ".join(_plain_forms(said, vocabulary)))
    for place, word in enumerate(said):
        roles = [each.meaning for each in mentions if each.start <= place < each.end]
        yield word, ["name"] if word in quoted else roles or (["filler"] if not word.isalpha() else [])


def _plain_forms(said: Sequence[str], vocabulary: Vocabulary) -> Iterator[str]:
    """Each word without its ending, if that makes it a word of a listed phrase."""
    listed = {
        role: {word for phrase in phrases.listed for word in words(phrase)}
        for role, phrases in vocabulary.meanings.items()
    }
    grammar = {word for role in UNINFLECTED for word in listed[role]}
    known = set[str]().union(*listed.values())
    for word in said:
        forms = (ending.sub(plain, word) for ending, plain in ENDINGS)
        yield word if word in known else next((each for each in forms if each in known - grammar), word)


def _deed_among(roles: Sequence[str]) -> Deed | None:
    deeds = [role for role in roles if role in DEEDS]
    if "new" in roles and not set(deeds).difference(VAGUE_DEEDS):
        return "add"
    return min(deeds, key=VAGUE_DEEDS.__contains__, default=None)


def _effects(roles: Sequence[str], deed: Deed | None) -> frozenset[Effect]:
    effects = {effect for effect in NAMED_EFFECTS if effect in roles}
    if deed not in VAGUE_DEEDS and {"increase", "decrease"}.intersection(roles):
        effects.add("number")
    # "Shows" and "disappears" may be said of a number or of the other items, too.
    is_of_the_item = effects.isdisjoint(("number", "others", "called_off"))
    told = [place for place, role in enumerate(roles) if role in ("listed", "gone")]
    if is_of_the_item and told and deed not in ("switch", "sort"):
        is_denied = "not" in roles[: told[-1]]
        effects.add("gone" if (roles[told[-1]] == "gone") != is_denied else "listed")
    elif is_of_the_item and deed in USUAL_EFFECTS:
        effects.add(USUAL_EFFECTS[deed])
    return frozenset(effects)


def _place(said: Sequence[tuple[str, Sequence[str]]]) -> Iterator[str]:
    """The names that follow words such as "shows in". A view may be named after a deed, as "Completed" is."""
    is_listed = is_placed = follows = False
    for word, roles in said:
        if is_placed and (not roles or "name" in roles or (follows and "mark" in roles)):
            yield word
        is_listed |= "listed" in roles or "gone" in roles
        follows = is_listed and "place" in roles
        is_placed |= follows
