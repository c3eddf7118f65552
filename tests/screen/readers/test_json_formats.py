import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.screen import Box
from aurora_tui.screen.readers.droidbot import read_droidbot
from aurora_tui.screen.readers.hierarchy import MAX_DEPTH, MAX_WIDGETS
from aurora_tui.screen.readers.json_fields import parse_object
from aurora_tui.screen.readers.rico import read_rico

CORNERS, EDGES = [[0, 0], [10, 20]], [0, 0, 10, 20]
anything = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 4) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=5,
)
KEYS = ("class", "text", "children", "visible", "ancestors", "content-desc", "enabled")
views = st.fixed_dictionaries({"bounds": st.just(EDGES) | anything}, optional=dict.fromkeys(KEYS, anything))


def droidbot(*views, **state):
    text = json.dumps({"views": [{"bounds": CORNERS} | view for view in views], **state})
    return read_droidbot(parse_object(text, "state.json"), "state.json")


def rico(root):
    return read_rico({"activity_name": "com.app/.Main", "activity": {"root": root}}, "rico.json")


def is_tree(widgets):
    return all(w.index == at and (w.parent is None or w.parent < at) for at, w in enumerate(widgets))


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"])), min_size=1, max_size=5))
def test_both_formats_give_the_same_texts_and_tree(texts):
    flat = droidbot({"children": list(range(1, len(texts) + 1))}, *({"text": text} for text in texts))
    nested = rico({"bounds": EDGES, "children": [{"bounds": EDGES, "text": text} for text in texts]})
    for hierarchy in (flat, nested):
        assert [(w.text, w.parent, w.box) for w in hierarchy.widgets[1:]] == [
            (text, 0, Box(*EDGES)) for text in texts
        ]


@given(st.lists(views, min_size=1, max_size=4))
def test_any_json_gives_a_tree_or_a_clear_error(views):
    with suppress(InputError):
        assert is_tree(droidbot(*views).widgets)
    with suppress(InputError):
        assert is_tree(rico({"bounds": EDGES, "children": views}).widgets)


def test_droidbot_hidden_views_and_cycles_are_left_out():
    hierarchy = droidbot(
        {"children": [1]},
        {"visible": False, "children": [2]},
        {"text": "Shown \ud83d", "is_password": True, "children": [0, 2, 99]},
        foreground_activity="com.app/.Main",
    )
    assert [(w.text, w.parent, w.password) for w in hierarchy.widgets] == [
        ("", None, False),
        ("Shown ?", 0, True),
    ]
    assert hierarchy.activity == "com.app/com.app.Main"


def test_rico_views_are_named_as_accessibility_would():
    row = {"bounds": EDGES, "class": "com.app.Input", "ancestors": ["android.widget.EditText"]}
    hidden = {"bounds": EDGES, "visible-to-user": False}
    listing = {"bounds": EDGES, "ancestors": ["android.widget.AbsListView"], "clickable": True}
    _, field = rico(listing | {"children": [None, hidden, row | {"content-desc": [None, "Name"]}]}).widgets
    assert (field.editable, field.clickable, field.description) == (True, True, "Name")
    assert field.package == "com.app"


def test_limits_hold_in_both_formats():
    deep = {"bounds": EDGES}
    for _ in range(MAX_DEPTH):
        deep = {"bounds": EDGES, "children": [deep]}
    with pytest.raises(InputError, match="nested more than"):
        rico(deep)
    with pytest.raises(InputError, match="nested more than"):
        droidbot(*({"children": [place + 1]} for place in range(MAX_DEPTH + 1)))
    with pytest.raises(InputError, match="more than 20,000 widgets"):
        droidbot(*[{}] * (MAX_WIDGETS + 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"views": [}', "line 2: the JSON is not well formed"),
        ("[]", "an object"),
        ("[" * 10**5, "too deep"),
    ],
    ids=["broken", "list", "deep"],
)
def test_bad_json_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_object(text, "state.json")
