"""Split one line of a property into words, and say what is wrong where."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import TypeVar

from aurora_tui.screen.selector import ID, Template, Variable

NAME = r"[^\W\d]\w*"
TOKEN = re.compile(rf'"(?:\\.|[^"\\])*"|#{ID.pattern}|\${NAME}|\d+\.\d+|\w+|[=!<>]=|\S', re.DOTALL)
IN_QUOTES = re.compile(rf"\\(.)|\$\{{({NAME})\}}|(.[^\\$]*)", re.DOTALL)
UNESCAPED = {"n": "\n", '"': '"', "\\": "\\", "$": "$"}
MAX_TOKENS = 200
"""The most words in a line. This also bounds how deeply a line can nest."""
STRAY = {
    '"': "a quotation mark is not closed",
    "'": 'text goes in double quotes: "Save"',
    **dict.fromkeys("“”„\u2018’", 'text goes in straight double quotes: "Save"'),
    "#": "an id follows # without a space: #save",
    "$": "a name follows $ without a space: $title",
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`, or `!=` to compare",
    ",": "there are no commas in a line; join conditions with `and`, and give each step its own line",
    "[": "choose among matches with `first`, `2nd`, `last` or `random` in front",
}

Phrase = TypeVar("Phrase", bound=str)


class LineError(Exception):
    """A line is wrong. The message says how to mend it, and the caller knows the place."""


class Tokens:
    """The words of one line, and the place that the parser has reached."""

    def __init__(self, line: str) -> None:
        self._words: list[str] = TOKEN.findall(line)
        self._place = 0
        if len(self._words) > MAX_TOKENS:
            raise LineError(f"this line has more than {MAX_TOKENS} words; split it")
        if not STRAY.keys().isdisjoint(self._words):
            raise LineError(next(STRAY[word] for word in self._words if word in STRAY))

    def peek(self, ahead: int = 0) -> str:
        """A coming word, without passing over it. It is empty beyond the end of the line."""
        place = self._place + ahead
        return self._words[place] if place < len(self._words) else ""

    def next(self) -> str:
        """Pass over the next word, and return it."""
        self._place += 1
        return self.peek(-1)

    def take(self, *phrases: Phrase) -> Phrase | None:
        """Pass over the first of these phrases that comes next, and return it, or None if none does."""
        word = self.peek()
        for phrase in phrases:
            if word and phrase.startswith(word):
                words = phrase.split()
                if self._words[self._place : self._place + len(words)] == words:
                    self._place += len(words)
                    return phrase
        return None

    def need(self, *phrases: Phrase) -> Phrase:
        """Pass over one of these phrases, and return it. Raises `LineError` if none comes next."""
        if phrase := self.take(*phrases):
            return phrase
        raise self.error(" or ".join(f"`{phrase}`" for phrase in phrases), phrases)

    def error(self, wanted: str, known: Collection[str] = (), advice: str = "") -> LineError:
        """The error for finding something other than `wanted` here.

        It suggests the nearest `known` phrase.
        """
        word = self.peek()
        after = f" after `{self.peek(-1)}`" if self._place else ""
        if not word:
            return LineError(f"{wanted} is missing{after}")
        by_first_word = {phrase.split()[0]: phrase for phrase in reversed(list(known))}
        if close := get_close_matches(word.lower(), by_first_word, n=1, cutoff=0.7):
            advice = f"the nearest is `{by_first_word[close[0]]}`"
        return LineError(f"expected {wanted}{after}, not `{word}`" + (f"; {advice}" if advice else ""))


def unquoted(token: str) -> str | Template:
    """What a `"text"` or a `$name` stands for."""
    if token.startswith("$"):
        return Template((Variable(token[1:]),))
    if "\\" not in token and "${" not in token:
        return token[1:-1]
    parts: list[str | Variable] = []
    for escaped, name, plain in IN_QUOTES.findall(token[1:-1]):
        if escaped and escaped not in UNESCAPED:
            raise LineError(f"\\{escaped} means nothing; write \\\\ for a backslash")
        part = Variable(name) if name else plain or UNESCAPED[escaped]
        if isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        else:
            parts.append(part)
    return parts[0] if len(parts) == 1 and isinstance(parts[0], str) else Template(tuple(parts))
