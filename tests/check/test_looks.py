from random import Random

import pytest

from aurora_tui.check.verdict import check_property
from aurora_tui.errors import InputError
from aurora_tui.virtual.kit import ui
from tests.properties.rig import written
from tests.runs.rig import execute

STUCK = ui.Bug("story-stuck-star", "A star cannot be taken off.")


class Story(ui.Page):
    starred = False

    def view(self):
        star = ui.icon_button("star" if self.starred else "star_border", "Star", self.flip, id="star")
        return ui.scaffold(ui.top_bar("Story", star), ui.Text("Once upon a time"))

    def flip(self):
        self.starred = not self.starred or self.has(STUCK)


APP = ui.App("story", "org.test.story", [Story], bugs=[STUCK])
TWICE = ["let before = look of #star", "tap #star", "assert look of #star != $before", "tap #star"]


@pytest.mark.parametrize(
    ("bugs", "verdict", "detail"),
    [
        ("none", "passed", ""),
        ("all", "violated", "expected that the look of #star is as it was, but #star looks different"),
    ],
)
def test_a_state_that_only_the_picture_shows_is_checked(workspace, bugs, verdict, detail):
    subject, results = written(TWICE, ["look of #star == $before"], ["#star"]), []

    def work(context):
        results.append(check_property(context, subject, context.driver("checker"), Random(0)))

    execute(work, workspace, APP, bugs)
    assert [(each.verdict, each.detail) for each in results] == [(verdict, detail)]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"when": ["look of #a == look of #b"], "holds": ["#a"]}, "a precondition cannot use"),
        ({"steps": ["type look of #a into #b"], "holds": ["#a"]}, "is a look"),
        ({"holds": ["look of #a contains look of #b"]}, "a look cannot contain"),
        ({"holds": ['look of #a == "red"']}, "is a look and"),
    ],
)
def test_a_look_is_only_compared_with_another(parts, cause):
    with pytest.raises(InputError, match=cause):
        written(**parts)
