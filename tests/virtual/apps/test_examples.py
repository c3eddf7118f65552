"""What holds for every bundled app."""

import pytest

from aurora_tui.properties.language.loading import load_properties
from aurora_tui.virtual.apps.loader import BUNDLED, load_app
from aurora_tui.virtual.simulator.simulator import Simulator
from benchmarks.simulator import wander
from tests.virtual.apps.user import EXAMPLES, example

pytestmark = pytest.mark.parametrize("name", BUNDLED)


def test_bugs_toml_lists_the_bugs_of_the_app(name):
    listed = [(bug["id"], bug["kind"], bug["summary"]) for bug in example(name, "bug").values()]
    assert sorted(listed) == sorted((bug.id, bug.kind, bug.summary) for bug in load_app(name).bugs)
    assert all(bug["shortest"] == len(bug["steps"]) for bug in example(name, "bug").values())


def test_six_bugs_have_a_property_each_and_half_follow_an_unrelated_action(name):
    functional = [bug for bug in example(name, "bug").values() if bug["kind"] == "functional"]
    written = {property.name for property in load_properties(EXAMPLES / name / "properties")}
    assert len({bug["property"] for bug in functional} & written) == len(functional) == 6
    assert sum(bug["after_unrelated"] for bug in functional) >= 3


def test_features_name_pages_of_the_app(name):
    pages = {page.__name__ for page in load_app(name).pages}
    assert {feature["page"] for feature in example(name, "feature").values()} <= pages


def test_a_random_walk_crashes_nothing_with_bugs_off(name):
    app, failures = load_app(name), []
    phone = Simulator([app])
    phone.log.on_failure = failures.append
    pictures = {
        phone.screenshot().reduce(8).tobytes()
        for action, _ in enumerate(wander(phone, app.package, 1000, seed=1))
        if action % 20 == 0
    }
    assert failures == []
    assert len(pictures) > 20
