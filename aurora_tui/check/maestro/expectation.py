"""The condition that a bug violates, read back from the sentence in which `Narrator` told it.

Only that sentence says which line failed, and what the property's names stood for.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from aurora_tui.check.verdict import HERE, nodes_of
from aurora_tui.properties.execution.wording import SUBJECTS, VERBS, Narrator
from aurora_tui.properties.export.source import NoEquivalentError
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language.evaluation import Datum, Evaluator
from aurora_tui.properties.language.parsing import parse_condition
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.screen import Screen, Size
from aurora_tui.screen.selector import Variable

QUOTED = re.compile(r'"(?:\\.|[^"\\])*"', re.DOTALL)
JOINT = re.compile(", (and|or) ")
UNTOLD = re.compile(r"\[[^\]]*\]|as it was")
"""A list or a look, which a sentence does not give in full."""
ASPECTS = {words: aspect for aspect, words in SUBJECTS.items()} | {"the activity": "activity"}
SUBJECT = re.compile(rf"(?<!\S)({'|'.join(sorted(ASPECTS, key=len, reverse=True))})(?!\S)")
FORMS = {
    "there is no (.+)": r"no \1",
    "(.+) is there": r"\1",
    "((?:not )?every .+)": r"\1",
    r"(.+) is (not )?in (\w+) order": r"\2\1 is \3",
    f"(.+) {VERBS['contains'][1]} (.+)": r"not \1 contains \2",
    **{
        f"(.+) {verb} (.+)": rf"\1 {comparator} \2"
        for comparator, (verb, _) in sorted(VERBS.items(), key=lambda entry: -len(entry[1][0]))
    },
}
"""Each form of clause, with the line that it stands for."""
ANYTHING = "\0"


class _Blanks(Evaluator):
    """An evaluator that leaves a blank for whatever is known only during a check."""

    def value(self, value: e.Value, screen: Screen) -> Datum:
        return value.value if isinstance(value, e.Constant) else ANYTHING


class Expectation:
    """What a bug's `expected` says of the line that failed."""

    def __init__(self, sentence: str) -> None:
        """Raises `NoEquivalentError` if the sentence tells no line, as after Python's own `assert`."""
        text = sentence.removesuffix(".")
        endings = [text[found.end() :] for found in re.finditer(HERE, text)]
        for self._clause in (*endings, text[:1].lower() + text[1:], text):
            with suppress(LineError):
                self._parts, self._joints = _read(self._clause)
                return
        raise NoEquivalentError("what was expected, which is no line of the property language")

    def tells(self, line: e.Condition) -> bool:
        """Whether it may be about a line."""
        # An evaluator that remembers nothing would leave the names in a selector as they are.
        blanks = _Blanks(remembered=defaultdict(lambda: ANYTHING, {"": ANYTHING}))
        told = re.escape(Narrator(blanks, Screen(Size(0, 0))).expected(line))
        form = told.replace(f'"{ANYTHING}"', ".+").replace(ANYTHING, ".*")
        parts = [
            each for each in nodes_of(line) if isinstance(each, e.Exists | e.Every | e.Compare | e.Ordered)
        ]
        return len(parts) == len(self._parts) and bool(re.fullmatch(form, self._clause, re.DOTALL))

    def as_told(self) -> e.Condition:
        """The condition, with each value as it was when the bug showed."""
        if len(self._joints) > 1:
            raise NoEquivalentError("`and` together with `or`, without the property's own line")
        kind = e.AllOf if "and" in self._joints else e.AnyOf
        return kind(tuple(self._parts)) if self._joints else self._parts[0]

    def as_line(self, line: e.Condition, kept: Collection[str]) -> e.Condition:
        """The condition in the shape of a line that it `tells`, whose names stay if they are `kept`."""
        return _shaped(line, iter(self._parts), kept, negated=False)


def names_in(node: object) -> set[str]:
    """The `$names` that a condition or a value uses."""
    return {each.name for each in nodes_of(node) if isinstance(each, Variable)}


def _read(clause: str) -> tuple[list[e.Condition], set[str]]:
    """The conditions in a clause, and the words that join them. Raises `LineError`."""
    texts: list[str] = []

    def numbered(found: re.Match[str]) -> str:
        texts.append(found[0])
        return f'"{len(texts) - 1}"'

    # An app's texts are put aside, since they may have any of the words that are looked for.
    bare = SUBJECT.sub(lambda found: ASPECTS[found[0]], UNTOLD.sub("$_", QUOTED.sub(numbered, clause)))
    pieces = JOINT.split(bare)
    lines = (QUOTED.sub(lambda found: texts[int(found[0][1:-1])], _line_of(each)) for each in pieces[::2])
    return list(map(parse_condition, lines)), set(pieces[1::2])


def _line_of(clause: str) -> str:
    for form, line in FORMS.items():
        if found := re.fullmatch(form, clause):
            return found.expand(line)
    raise LineError("this is not how a line is told")


def _shaped(
    line: e.Condition, told: Iterator[e.Condition], kept: Collection[str], negated: bool
) -> e.Condition:
    match line:
        case e.Not(inner):
            return _shaped(inner, told, kept, not negated)
        case e.AllOf(parts) | e.AnyOf(parts):
            kind = e.AllOf if isinstance(line, e.AllOf) != negated else e.AnyOf
            return kind(tuple(_shaped(part, told, kept, negated) for part in parts))
    part = next(told)
    match line, part.condition if isinstance(part, e.Not) else part:
        case e.Compare(left, _, right) as whole, e.Compare(told_left, _, told_right):
            compare = replace(
                whole, left=_value(left, told_left, kept), right=_value(right, told_right, kept)
            )
            return e.Not(compare) if negated else compare
    return part


def _value(written: e.Value, told: e.Value, kept: Collection[str]) -> e.Value:
    match written, told:
        case e.Arithmetic(left, operator, right), e.Arithmetic(told_left, _, told_right):
            return e.Arithmetic(_value(left, told_left, kept), operator, _value(right, told_right, kept))
        case e.Otherwise(_, fallback), e.Read() as read:
            return e.Otherwise(read, fallback)
        case _, e.Constant() | Variable():
            is_drawn = any(isinstance(each, e.RandomText | e.RandomNumber) for each in nodes_of(written))
            return told if is_drawn or names_in(written) - set(kept) else written
    return told
