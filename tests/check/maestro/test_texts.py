"""An app's text stays text, and a condition reads back from the sentence that tells it."""

from dataclasses import replace
from decimal import Decimal
from typing import get_args

import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.conditions import definitions
from aurora_tui.check.maestro.expectation import Expectation
from aurora_tui.check.verdict import in_words
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.properties.execution.wording import Narrator
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language.evaluation import Evaluator, number_in
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.screen import Screen, Size
from tests.check.maestro.player import SCRIPT, Scripts, matches
from tests.check.maestro.test_flow import BUG, commands_of, exported, step
from tests.properties.language.test_parsing import selectors

PIECES = [
    "${",
    "}",
    "$",
    "\\",
    "'",
    '"',
    "\n",
    "\x85",
    "#",
    ": ",
    "1e3",
    "no",
    "..",
    "🎂",
    "(?i)",
    "[",
    "é",
    "- ",
]
WORDS = [" is there", ", and ", " Here: ", "the number in ", " is not ", "as it was"]
TEXTS = st.lists(st.sampled_from([*PIECES, *WORDS]) | st.text(max_size=2), min_size=1, max_size=6).map(
    "".join
)
SELECTORS = selectors(TEXTS, selectors(TEXTS))
READS = st.builds(e.Read, st.sampled_from(get_args(e.Aspect)), SELECTORS)
GIVEN = st.builds(e.Constant, TEXTS | st.decimals(-99, 99, places=2))
LEAVES = st.one_of(
    st.builds(e.Exists, SELECTORS),
    st.builds(e.Every, SELECTORS, SELECTORS),
    st.builds(e.Compare, READS, st.sampled_from(get_args(e.Comparator)), GIVEN | READS),
    st.builds(e.Ordered, READS, st.booleans()),
)
SIGNED = LEAVES | st.builds(e.Not, LEAVES)
CONDITIONS = SIGNED | st.builds(e.AllOf, st.tuples(SIGNED, st.builds(e.AnyOf, st.tuples(SIGNED, SIGNED))))


def as_maestro_reads(commands):
    return yaml.safe_load(c.as_yaml(commands))


@given(TEXTS)
@example("\\${1}")
def test_a_text_is_typed_as_it_is(text):
    pieces = [command["inputText"] for command in as_maestro_reads(c.typing(text))]
    assert "".join(map(Scripts().expanded, pieces)) == text


@given(TEXTS)
def test_a_pattern_matches_its_text_and_not_a_longer_one(text):
    (pattern,) = as_maestro_reads([c.pattern(text)])
    assert not SCRIPT.search(pattern)
    assert (matches(pattern, text), matches(pattern, f"{text}x")) == (True, False)


@given(TEXTS)
def test_a_text_is_the_same_in_javascript(text):
    (script,) = as_maestro_reads([c.script(f"{c.js_text(text)} === wanted")])
    assert Scripts(wanted=text).expanded(script) == "true"


def test_a_text_that_looks_like_a_number_is_quoted():
    assert c.as_yaml(c.typing("1e3")) == "- inputText: '1e3'\n"


@given(TEXTS)
def test_no_text_of_a_bug_becomes_a_command_or_a_script(text):
    def flow(words):
        lead_up = (step({"action": "tap", "at": [1, 1]}, f"x{words}"),)
        return exported(replace(BUG, title=words, actual=words, lead_up=lead_up))

    settings, commands = yaml.safe_load_all(flow(text).source)
    assert [list(each) for each in commands] == [list(each) for each in commands_of(flow("x"))]
    assert not SCRIPT.search(settings["name"] + commands[1]["tapOn"]["text"])


@given(st.text("0123456789,.-\u2212 $a\u00a0", max_size=9))
@example("$1,299.50")
def test_a_number_is_read_as_a_property_reads_it(text):
    scripts, wanted = Scripts(text=text), number_in(text)
    scripts.expanded(definitions(["output.numberIn("])[0]["evalScript"])
    read = scripts.expanded("${output.numberIn(text)}")
    assert (None if read == "null" else Decimal(read)) == wanted


@given(CONDITIONS, st.just("") | TEXTS)
def test_a_line_reads_back_from_the_sentence_that_tells_it(line, says):
    told = Narrator(Evaluator(), Screen(Size(1, 1))).expected(line)
    subject = Property(name="any", title="", postcondition=Part((line,), says))
    expectation = Expectation(in_words(subject, CheckResult("violated", expected=told))[0])
    assert expectation.tells(line)
    assert expectation.as_line(line, ()) == line
