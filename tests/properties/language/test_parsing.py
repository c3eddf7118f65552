from contextlib import suppress
from decimal import Decimal
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.loading import dump_property, parse_property
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_selector, parse_step
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.screen.selector import STATES, Match, Relation, Selector, Template, Variable
from aurora_tui.screen.selector_index import Link, TextField

LINKS = [word for link in get_args(Link) for word in get_args(link) or [link]]
WORDS = 'tap if then not ( ) #a "x" $a 1 ² - == = ~ has count of random is " \\ let'
TEXTS = st.text(st.sampled_from("\"'\\${}n \n\t#é😀\x7fa"), max_size=6) | st.text(max_size=3)
VARIABLES = st.sampled_from(["a", "into", "größe"]).map(Variable)
TEMPLATES = st.builds(lambda text, name: Template((text, name)), TEXTS.filter(bool), VARIABLES)
NAMES = st.sampled_from(["", "save", "android:id/button1", "a tag", "Button", "a.b.C$D"])


def selectors(texts, others=None):
    matches = st.builds(Match, st.sampled_from(get_args(TextField)), texts, st.booleans())
    relations = (
        st.lists(st.builds(Relation, st.sampled_from(LINKS), others), max_size=2)
        if others is not None
        else st.just([])
    )
    return st.builds(
        Selector,
        NAMES,
        NAMES,
        st.lists(matches, max_size=2).map(tuple),
        st.lists(st.sampled_from(list(STATES)), max_size=1).map(tuple),
        relations.map(tuple),
        st.sampled_from([None, None, 0, 1, 10, 22, -1]),
    )


PLAIN = selectors(TEXTS | TEMPLATES | VARIABLES.map(lambda name: Template((name,))))
NESTED = selectors(TEXTS, selectors(TEXTS, PLAIN))
READS = st.builds(e.Read, st.sampled_from(get_args(e.Aspect)), PLAIN)
SINGLES = st.one_of(
    st.builds(e.Constant, TEXTS | st.decimals(-99, 99, places=2)),
    VARIABLES,
    TEMPLATES,
    READS,
    st.builds(e.FormValue, TEXTS.filter(bool)),
    st.sampled_from([e.RandomText(), e.RandomNumber(-1, 9), e.Activity()]),
    st.builds(e.Otherwise, READS, st.just(e.Constant(Decimal(0)))),
)
VALUES = SINGLES | st.builds(e.Arithmetic, SINGLES, st.sampled_from(get_args(e.Operator)), SINGLES)
CONDITIONS = st.recursive(
    st.one_of(
        st.builds(e.Exists, PLAIN),
        st.builds(e.Every, PLAIN, PLAIN),
        st.builds(e.Compare, VALUES, st.sampled_from(get_args(e.Comparator)), VALUES),
        st.builds(e.Ordered, READS, st.booleans()),
    ),
    lambda inner: (
        st.builds(e.Not, inner)
        | st.builds(e.AllOf, st.tuples(inner, inner))
        | st.builds(e.AnyOf, st.tuples(inner, inner))
    ),
    max_leaves=3,
)
ON_WIDGETS = st.builds(s.Touch, PLAIN, st.booleans()) | st.builds(s.Write, VALUES, PLAIN)
SIMPLE_STEPS = st.one_of(
    ON_WIDGETS,
    st.builds(s.Maybe, ON_WIDGETS),
    st.builds(s.Slide, st.just("up"), st.none() | PLAIN),
    st.builds(s.ScrollTo, PLAIN),
    st.builds(s.Let, st.just("a"), VALUES),
    st.sampled_from([s.Press("back"), s.Wait(Decimal("0.5")), *map(s.AppCommand, get_args(s.Order))]),
    *(st.builds(kind, CONDITIONS) for kind in (s.WaitFor, s.Assert, s.StopIf)),
)


@given(NESTED)
def test_a_selector_reads_back_as_it_is_written(selector):
    assert parse_selector(str(selector)) == selector


@given(SIMPLE_STEPS | st.builds(s.If, CONDITIONS, ON_WIDGETS, st.none() | ON_WIDGETS))
def test_a_step_reads_back_as_it_is_written(step):
    assert parse_step(str(step)) == step


@given(selectors(TEXTS), TEXTS)
def test_a_property_reads_back_as_it_is_dumped(selector, text):
    property = Property(
        name="p",
        title=f"A {text}",
        origin=text,
        app="com.example",
        required=True,
        status="proposed",
        precondition=Part(says=text),
        interaction=Part((s.Touch(selector), s.Write(e.Constant(text), selector)), text),
        postcondition=Part((e.Exists(selector),)),
    )
    assert parse_property(dump_property(property), "p") == property


@given(st.lists(st.sampled_from(WORDS.split())))
def test_nonsense_gets_an_error_of_ours(words):
    for parse in (parse_step, parse_condition):
        with suppress(LineError):
            parsed = parse(" ".join(words))
            assert parse(str(parsed)) == parsed


def test_and_binds_more_tightly_than_or_and_times_than_plus():
    assert str(parse_condition("#a or #b and not #c")) == "#a or (#b and no #c)"
    assert parse_condition("1 + 2 * 3 == 7").left.operator == "+"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("click #save", "write `tap`"),
        ("Tap #save", "the nearest is `tap`"),
        ("tap save", 'write #save for an id, "save" for a text'),
        ("tap 'Save'", "double quotes"),
        ("tap “Save”", "straight double quotes"),
        ('tap "Save', "not closed"),
        ("tap #row[2]", "`first`, `2nd`"),
        ("tap #a #b", "a widget has one id"),
        ("tap #a insde #b", "the nearest is `inside`"),
        ("tap #a chekced", "the nearest is `checked`"),
        ('type "x" in #title', "expected `into`"),
        ("let $a = 1", "write `let title = …`"),
        ("let a = #title", "write `text of #title`"),
        ("assert count #row = 3", "use ==, !="),
        ('assert #title == "x"', "such as `text of #title`"),
        ("assert (#a or #b", "`\\)` is missing"),
        ("maybe press back", "write `if … then …`"),
        ("wait 9999", "from 0 to 120"),
        ("assert " + "(" * 5000, "more than 200 words"),
        ("", "a step is missing"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_told_how_to_mend_it(line, advice):
    with pytest.raises(LineError, match=advice):
        parse_step(line)
