"""The line of each key and list item in a TOML text, which `tomllib` does not keep."""

import re
import tomllib
from collections import Counter
from typing import NamedTuple

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}=,\n]|[^][{}=,\s#"']+''',
    re.DOTALL,
)


class Token(NamedTuple):
    text: str
    line: int


def locate(text: str) -> dict[Place, int]:
    """`text` must be valid TOML."""
    return _Locator(text).document()


class _Locator:
    def __init__(self, text: str) -> None:
        tokens, line = [], 1
        for token in TOKEN.findall(text):
            if not token.startswith("#"):
                tokens.append(Token(token, line))
            line += token.count("\n")
        self._ahead = [Token("\n", line), *reversed(tokens)]
        self._lines: dict[Place, int] = {}
        self._tables_in: Counter[Place] = Counter()

    def document(self) -> dict[Place, int]:
        table: Place = ()
        while self._ahead:
            if self._take("["):
                table = self._header()
            elif not self._take("\n"):
                self._pair(table)
        return self._lines

    def _header(self) -> Place:
        line, is_list = self._ahead[-1].line, self._take("[")
        *parents, name = self._keys("]")
        place: Place = ()
        for key in parents:
            place += (key,)
            if self._tables_in[place]:
                place += (self._tables_in[place] - 1,)
        place += (name,)
        if is_list:
            self._take("]")
            self._tables_in[place] += 1
            place += (self._tables_in[place] - 1,)
        self._mark(place, line)
        return place

    def _pair(self, table: Place) -> None:
        self._value((*table, *self._keys("=")))

    def _value(self, place: Place) -> None:
        self._mark(place, self._ahead[-1].line)
        if self._take("["):
            count = 0
            while self._has_item("]"):
                self._value((*place, count))
                count += 1
        elif self._take("{"):
            while self._has_item("}"):
                self._pair(place)
        else:
            while self._ahead[-1].text not in (",", "]", "}", "\n"):
                self._ahead.pop()

    def _has_item(self, closer: str) -> bool:
        while self._take(",") or self._take("\n"):
            pass
        return not self._take(closer)

    def _keys(self, end: str) -> list[str]:
        written = ""
        while not self._take(end):
            written += self._ahead.pop().text
        keys, nested = [], tomllib.loads(f"{written} = 0")
        while nested:
            [(key, nested)] = nested.items()
            keys.append(key)
        return keys

    def _take(self, text: str) -> bool:
        if self._ahead[-1].text != text:
            return False
        self._ahead.pop()
        return True

    def _mark(self, place: Place, line: int) -> None:
        for depth in range(1, len(place) + 1):
            self._lines.setdefault(place[:depth], line)
