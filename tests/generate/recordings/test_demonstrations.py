"""A demonstration on the virtual phone gives a rule that passes there, and catches a fault."""

from random import Random

import pytest

from aurora_tui.check.verdict import check_property
from aurora_tui.generate.evidence import demonstrated
from aurora_tui.generate.requests import propose_from_demonstration
from aurora_tui.generate.task import synthesise_again
from aurora_tui.properties.language.loading import load_property
from aurora_tui.properties.language.parsing import parse_selector
from aurora_tui.screen.actions import BACK, Tap, Type
from tests.generate.garden import APP, PACKAGE
from tests.runs.rig import execute

ADD = ['desc="New plant"', ("editable", "Rose"), "#save"]
DELETE = ['"Tulip"', "#bin", '"Delete"']


def show(driver, steps):
    shown = []
    for step in steps:
        screen = driver.wait(2)
        selector, text = step if isinstance(step, tuple) else (step, None)
        at = None if selector == "back" else parse_selector(selector).find(screen)[0].box.centre
        shown.append((screen, BACK if at is None else Tap(at) if text is None else Type(at, text)))
        driver.do(shown[-1][1], "demonstrate")
    return demonstrated(PACKAGE, "My feature", shown, driver.wait(2))


def demonstrate(workspace, steps):
    reports = []
    execute(
        lambda context: reports.extend(
            propose_from_demonstration(context, show(context.driver("tester"), steps))
        ),
        workspace,
        APP,
    )
    return reports


def verdict(workspace, subject, bugs, way=()):
    results = []

    def work(context):
        driver = context.driver("checker")
        show(driver, way)
        assert subject.applies(driver.screen)
        results.append(check_property(context, subject, driver, Random(3)))

    execute(work, workspace, APP, bugs)
    return results[0].verdict


@pytest.mark.parametrize(
    ("steps", "title", "bug"),
    [
        (ADD, "New plant lists the new item on Garden", "garden-lost-plant"),
        (DELETE, "Delete takes an item off Garden", "garden-stale-count"),
        (
            [*ADD, '"Rose"', *DELETE[1:]],
            "New plant lists the new item on Garden. Delete takes an item off Garden",
            "garden-stale-count",
        ),
    ],
)
def test_a_task_gives_one_rule_for_any_item(workspace, steps, title, bug):
    [report] = demonstrate(workspace, steps)
    [path] = report.proposals
    subject = load_property(path)
    assert (subject.title, report.steps) == (title, (1, len(steps)))
    assert not [name for name in ("Rose", "Tulip") if name in path.read_text()]
    assert (verdict(workspace, subject, "none"), verdict(workspace, subject, bug)) == ("passed", "violated")


def test_a_switch_that_is_looked_at_again_must_stay(workspace):
    [report] = demonstrate(workspace, ["#options", '"Frost alerts"', "back", "#options"])
    subject = load_property(*report.proposals)
    assert subject.title == "Frost alerts on Options switches on and off, and stays so"
    assert verdict(workspace, subject, "none", ["#options"]) == "passed"
    assert verdict(workspace, subject, "none", ["#options", '"Frost alerts"']) == "passed"


def test_a_rule_is_proposed_once_and_again_from_its_evidence(workspace):
    [path] = demonstrate(workspace, DELETE)[0].proposals
    written = path.read_text()
    assert [each.reason for each in demonstrate(workspace, DELETE)] == ["the workspace has its rule already"]
    path.unlink()
    assert [each.read_text() for each in synthesise_again(workspace, None, lambda: None)] == [written]


def test_an_unfinished_form_is_told_from_a_finished_one(workspace):
    [report] = demonstrate(workspace, ADD[:2])
    assert not report.proposals
    assert report.reason.startswith("what was typed is only shown in its own field")
