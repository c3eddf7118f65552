"""Find the keys, tokens and one-time codes that an app shows or logs, by their form and their label."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from aurora_tui.secrecy.known import Span
from aurora_tui.secrecy.names import CACHED_TEXTS, NEAR, UNSPACED, Name, is_listed, is_owned, names_in

VARIABLE = r"(?:token|secret|passw(?:or)?d|pwd|(?:api|access)[_-]?key|session(?:[_-]?id)?|signature)"
"""How programs end the name of a credential, whose value is then secret whatever it looks like."""
FORMS = tuple(
    re.compile(pattern)
    for pattern in (
        r"""(?i)authorization\\?["']? ?[:=] ?(.+)""",
        r"""(?i)cookie\\?["']? ?[:=] ?(\S+=.+)""",
        r"(?i:\bbearer) +(?![a-z]+\b(?![.~+/=-]\w))([\w.~+/=-]{8,})",
        rf"""(?i){VARIABLE}(?:\\?["'] ?:| ?=) ?\\?"([^"\n]+)""",
        rf"""(?i){VARIABLE}(?:["']: ?(?=['\d])| ?= ?|:(?=\S))'?(?![="\\]|android\.os\.)([^\s&,;'")}}]+)""",
        r"://[^/\s:@]{1,200}:([^/\s@]+)@",
        r"(?<![\w-])(eyJ[\w-]+\.[\w-]+\.[\w-]*)",
        r"\b((?:AIza|AKIA|ya29\.|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk[-_])[\w.-]{16,})",
        r"PRIVATE KEY-----\s*([\w+/=\s]{16,})",
        r"(?<![\w-])(?=[\d-]*[A-Z])((?:[A-Z\d]{4}-){3,}[A-Z\d]{4}|(?:[A-Z\d]{5}-){3,}[A-Z\d]{5})(?![\w-])",
    )
)
"""The forms of credentials that need no label. In each, the first group is the secret."""
LONG_TOKEN = re.compile(r"(?<![\w./=~+%,-])[A-Za-z\d][A-Za-z\d_-]{31,}={0,2}(?![\w/+=-]|\.\w)")
SIGNED_PATH = re.compile(r"(?<=/)[\w-]{8,200}(?:\.[\w-]{6})?\.([\w-]{27}|[\w-]{43})(?![\w/-]|\.\w)")
"""The end of an invitation's or a reset's link: some data, and its signature by SHA-1 or SHA-256."""
RANDOM_CHANGES = 0.45
"""The share of its neighbours that differ in being small, capital or digit, from which a token is random."""

DIGITS = r"(?:\d{4,8}|\d{3}[ -]\d{3}|\d{4}[ -]\d{4}|\d(?: \d){3,7})(?![A-Za-z\d%€$£]|[ .,:/-]\d| ?[%€$£])"
"""A code of digits, which is no part of a date, a price or a phone number."""
GROUPS = r"(?:[A-Za-z\d]{4,6}-){2,}[A-Za-z\d]{4,6}|(?:[A-Z\d]{4,6} ){2,}[A-Z\d]{4,6}|(?:\w{4} ){3,}\w{4}"
"""A key that is written in groups."""
PHRASE = r"(?:[a-z]{3,8} ){11,23}[a-z]{3,8}"
"""A wallet's recovery phrase."""
APART = r"\s•…\u0e00-\u0e7f\u2e80-\uffff"
"""The characters that end a value: spaces, masks, and the scripts that put no spaces between words."""
TOKEN = rf"(?:(?!&\w+=)[^{APART}])*[^{APART}\"'.,;:)&]"
"""Any other value, less the punctuation or the next part of a URL after it."""
VALUE = re.compile(rf"{DIGITS}|(?:{GROUPS}|{PHRASE})(?![^.,;\"'\n])|{TOKEN}")
MIXED = re.compile(rf"(?=.*[^\W\d_])(?=.*(?:\d|[a-z][A-Z].*[a-z][A-Z]|[!#$%&*@^~+=]\w))[^{APART}]{{6,}}")
ORDINARY = re.compile(
    r"\S+@\S+\.\w+|\w+://.*|www\..*|[#@].*|\d{1,3}[-+.:\d]*[A-Za-z-]+|v?\d+(?:\.\d+)+\S*|[A-Z]{0,3}[$€£]?[\d.,]+"
)
"""What mixes letters and digits and is no secret: an address, a tag, a measure, a version or a price."""
LONGEST_VALUE = 200
"""A longer text without a space is a value whatever it holds, which keeps the patterns quick."""
YEAR = re.compile(r"(?:19|20)\d\d")
SHORTEST_WORD = 6
"""A shorter word after a label, such as "off" or "weak", is a state and no secret."""
SIGN = re.compile(r"""[\\"'\])]* ?(?:[:\uff1a]|=(?!=))\s*["']?""")
"""The colon or the equals sign between a name and its value."""
LINK = re.compile(rf"""[ \n]+["']?|(?={UNSPACED.pattern}|\d)""")
WORD = re.compile(
    rf"{UNSPACED.pattern}|[^\s\d:\uff1a+(][^\s:\uff1a]{{0,40}}?(?=[\s:\uff1a]|{UNSPACED.pattern})"
)
"""A word between a name and its value. A number is none, or the end of a phone number would be a code."""
NEXT_IN_LIST = re.compile(r"[,;]?\s+")
MOST_LINKS = 5
"""How many words may stand between a name and its value."""
CODE_BEFORE = re.compile(r"(?:^|[ \"])(?:[A-Z]{1,2}-)?(\d{4,8}|\d{3}[ -]\d{3}) ([^\W\d]+) [^\d\n]{0,30}\Z")
"""A code and the word after it, in a sentence such as "834921 is your code", up to the name."""
USUAL_DIGITS = 6
MAY_HOLD_ONE = re.compile(r"\d{3}|\d \d|[:\uff1a=]|[!-~]{8}|\d[A-Za-z]|[A-Za-z]\d")
"""What any text with a secret has. Most labels lack it, and are done with at once."""


class _Place(NamedTuple):
    """Where the value of a name may start."""

    start: int
    is_stated: bool
    """Whether a colon or an "is" leads to it."""
    is_next: bool
    """Whether no other word stands between the name and it."""


@lru_cache(CACHED_TEXTS)
def shown_spans(text: str) -> tuple[Span, ...]:
    """Where a text has something that is secret by its form, or by a name that stands beside it."""
    if not MAY_HOLD_ONE.search(text):
        return ()
    spans = [found.span(1) for form in FORMS for found in form.finditer(text)]
    spans += (found.span() for found in LONG_TOKEN.finditer(text) if _is_random(found[0]))
    spans += (found.span() for found in SIGNED_PATH.finditer(text) if _is_random(found[1]))
    for name in names_in(text):
        spans += _values_of(name, text)
    return tuple(spans)


def is_value(text: str) -> bool:
    """Whether a text could be a code, a key or a password, and is no word, date, price or address."""
    if len(text) > LONGEST_VALUE:
        return bool(re.fullmatch("[!-~]+", text))
    if re.fullmatch(f"{DIGITS}|{PHRASE}", text):
        return not YEAR.fullmatch(text)
    if re.fullmatch(GROUPS, text):
        return " " not in text or not text.istitle()
    return bool(MIXED.fullmatch(text)) and not ORDINARY.fullmatch(text)


def is_usual_code(text: str) -> bool:
    """Whether a text is six digits, as most one-time codes are."""
    return sum(map(str.isdecimal, text)) == USUAL_DIGITS and not any(map(str.isalpha, text))


def _values_of(name: Name, text: str) -> Iterator[Span]:
    """Where the values are that a name in a text stands for."""
    is_sure, near = name.kind == "sure" or is_owned(name, text), max(name.start - NEAR, 0)
    before = CODE_BEFORE.search(text, near, name.start)
    if (
        is_sure
        and before
        and (is_usual_code(before[1]) or (before[2].islower() and is_listed(before[2], "is")))
    ):
        yield before.span(1)
    is_qualified = any(map(str.isalpha, text[near : name.start].rpartition("\n")[2]))
    if name.kind == "code" and is_qualified and not is_sure:
        return
    for place in _places_after(name, text):
        value = VALUE.match(text, place.start)
        if value and _fits(value, place, name, is_sure=is_sure):
            yield from _with_those_alike(value)
            return


def _places_after(name: Name, text: str) -> Iterator[_Place]:
    start = name.end + text.startswith("s", name.end)  # The name may be in the plural.
    words: list[str] = []
    while len(words) <= MOST_LINKS:
        is_next = all(is_listed(word, "is") for word in words)
        if sign := SIGN.match(text, start):
            yield _Place(sign.end(), is_stated=True, is_next=is_next)
            return
        if not (link := LINK.match(text, start)):
            return
        yield _Place(link.end(), bool(words) and is_listed(words[-1], "is"), is_next)
        word = WORD.match(text, link.end())
        if not word or word[0].endswith((".", "!", "?")) or "\n" in link[0]:
            return
        start = word.end()
        words.append(word[0])


def _fits(value: re.Match[str], place: _Place, name: Name, *, is_sure: bool) -> bool:
    """Whether what stands at a place after a name is its value."""
    text = value[0]
    is_digits = bool(re.fullmatch(DIGITS, text))
    if not is_sure:
        is_key = is_digits if name.kind == "code" else len(text) >= USUAL_DIGITS and is_value(text)
        return is_key and place.is_stated and place.is_next
    if is_digits:
        return place.is_stated or not YEAR.fullmatch(text)
    if not place.is_stated:
        is_prose = text.replace(" ", "").isalpha() and text.islower()
        return name.kind == "sure" and place.is_next and is_value(text) and not is_prose
    follows_sign = bool(SIGN.match(value.string, name.end))
    return is_value(text) or (name.kind == "sure" and follows_sign and _is_lone_word(value))


def _with_those_alike(first: re.Match[str]) -> Iterator[Span]:
    """Where a value is, and those of its length that follow it, as in a list of backup codes."""
    value: re.Match[str] | None = first
    while value and len(value[0]) == len(first[0]) and (value is first or is_value(value[0])):
        yield value.span()
        gap = NEXT_IN_LIST.match(first.string, value.end())
        value = gap and VALUE.match(first.string, gap.end())


def _is_lone_word(value: re.Match[str]) -> bool:
    """Whether a value is a word that ends its line, as in "Password: sunshine", and tells of no state."""
    rest = value.string[value.end() :].partition("\n")[0]
    is_alone = not rest.strip("\"'") and value[0].isalpha()
    return is_alone and len(value[0]) >= SHORTEST_WORD and not is_listed(value[0], "state")


def _is_random(token: str) -> bool:
    """Whether a long token mixes small letters, capitals and digits, as no name or hexadecimal id does."""
    sorts = [(each.islower(), each.isupper()) for each in token if each.isalnum()]
    changes = sum(one != other for one, other in pairwise(sorts))
    return len(set(sorts)) == 3 and changes >= RANDOM_CHANGES * len(sorts)
