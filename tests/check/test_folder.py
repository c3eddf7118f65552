import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.check.bug import Bug, as_markdown
from aurora_tui.check.folder import load_bug, save_bug
from aurora_tui.check.step import BugStep
from aurora_tui.errors import InputError
from aurora_tui.screen import Box, Point, Size
from aurora_tui.screen.actions import (
    Clear,
    CodeTap,
    Key,
    LongPress,
    Rotate,
    Swipe,
    Tap,
    Type,
    as_record,
    from_record,
)
from aurora_tui.workspace.run_log import RunFolder
from tests.screen.test_links import LINKS

BUG = Bug("name", "violation", "title", "app", True, "expected", "actual", "clear", "")
points = st.builds(Point, st.integers(0, 4000), st.integers(0, 4000))
actions = st.one_of(
    st.builds(Tap, points),
    st.builds(LongPress, points),
    st.builds(CodeTap, st.just(Point(0, 0))),
    st.builds(Swipe, points, points),
    st.builds(Type, points, st.text(), st.none() | st.text()),
    *map(st.builds, (Key, Rotate)),
    st.builds(Clear, st.text(), st.none() | LINKS),
    LINKS,
)
locators = st.builds(WidgetLocator, box=st.just(Box(1, 2, 3, 4)))
steps = st.builds(BugStep, actions.map(as_record), size=st.just(Size(9, 9)), mark=st.none() | locators)


@given(actions)
def test_an_action_survives_its_record(action):
    assert from_record(json.loads(json.dumps(as_record(action)))) == action


@given(title=st.text(), lead_up=st.lists(steps, max_size=3))
def test_a_bug_survives_its_folder(tmp_path_factory, title, lead_up):
    bug = replace(BUG, title=title, lead_up=tuple(lead_up))
    assert load_bug(save_bug(bug, RunFolder(tmp_path_factory.mktemp("run")))) == bug


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "it has format 2"),
        ({"seed": "x"}, "$.seed"),
        ({"lead_up": [{"action": {"action": "fly"}, "by": "run", "size": [1, 1]}]}, "$.lead_up[0]"),
    ],
)
def test_a_broken_bug_is_refused_with_its_place(tmp_path, change, cause):
    path = save_bug(BUG, RunFolder(tmp_path)) / "bug.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=r"bug\.json") as refusal:
        load_bug(path.parent)
    assert cause in str(refusal.value)


def test_an_apps_text_is_no_markdown():
    text = as_markdown(replace(BUG, actual="<script>[x](y) @team\n# Title\x1b[2J"))
    assert r"\<script\>\[x\](y) \@team \# Title \[2J" in text
