from pathlib import Path
from random import Random

import pytest

from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.properties.execution.check import check
from aurora_tui.refine.playback import play
from aurora_tui.refine.recordings import Recording
from aurora_tui.refine.refiner import RefinementInput, refine
from aurora_tui.workspace.values.form_values import FormValues
from benchmarks.refinement import DATA, Case, follow, fresh_driver
from tests.properties.rig import written

SHELF = str(Path(__file__).with_name("shelf.py"))
ADDING = ["let title = random text", "tap #new", "type $title into editable", "tap #save"]


@pytest.fixture(scope="module")
def vocabulary():
    return HeuristicsSource().current.full_vocabulary


def checked(subject, option=None, bugs="none", seed=0):
    driver = fresh_driver(SHELF, bugs)
    follow(driver, ["wait 1", *(["tap #options", f'tap "{option}"', "press back"] if option else [])])
    driver.history.clear()
    verdict = check(subject, driver, Random(seed), FormValues(), lambda _: False).verdict
    return verdict, Recording.of(f"{option} {bugs}", driver.history, driver.screen)


def recorded(subject, verdict, *situation, **more):
    found, recording = checked(subject, *situation, **more)
    assert found == verdict
    return recording


def refinement_input(subject, option, real_bugs=()):
    alarm = recorded(subject, "violated", option)
    return RefinementInput(subject, alarm, [recorded(subject, "passed")], real_bugs=real_bugs)


def lines(part):
    return [str(line) for line in part.lines]


@pytest.mark.parametrize("entry", DATA["case"], ids=lambda entry: entry["name"])
def test_the_part_at_fault_is_repaired_and_still_catches_its_bug(entry, vocabulary):
    case = Case(entry)
    best = refine(case.refinement_input(), vocabulary, case.replay).repairs[0]
    assert (best.change.fault, case.flaw(best)) == (entry["part"], "")


def test_a_question_that_the_steps_walk_away_from_is_answered(vocabulary):
    subject = written(['tap "Emma"', "tap #pulp", "press back", "press back"], ['no "Emma"'])
    best = refine(RefinementInput(subject, recorded(subject, "violated")), vocabulary).repairs[0]
    changed = best.change.property
    assert lines(changed.interaction)[1:4] == ["tap #pulp", 'tap "Off it goes"', "press back"]
    assert checked(changed)[0] == "passed"


def test_an_icon_may_stand_for_a_thumbnail(vocabulary):
    subject = written(ADDING, ["#thumbnail beside $title"])
    best = refine(refinement_input(subject, "Plain covers"), vocabulary).repairs[0]
    changed = best.change.property
    assert lines(changed.postcondition) == ["#thumbnail beside $title or #icon beside $title"]
    assert (changed.interaction, best.at_alarm) == (subject.interaction, "passed")
    assert checked(changed, "Plain covers", bugs="lost")[0] == "violated"


def test_a_step_that_only_some_checks_need_is_optional_and_untried_without_a_phone(vocabulary):
    known = refinement_input(written(ADDING, ["#name $title"]), "Tips")
    untried = refine(known, vocabulary).repairs[0]
    tried = refine(known, vocabulary, lambda subject, _: checked(subject, "Tips")).repairs[0]
    assert lines(tried.change.property.interaction)[-1] == 'maybe tap "Got it"'
    assert (untried.change, untried.at_alarm, tried.at_alarm) == (tried.change, "unknown", "passed")


def test_back_that_only_hid_the_keyboard(vocabulary):
    subject = written(["tap #new", 'type "Kim" into editable', "press back"], ["#new"])
    known = RefinementInput(subject, recorded(subject, "violated"))
    best = refine(known, vocabulary, lambda changed, _: checked(changed)).repairs[0]
    assert lines(best.change.property.interaction)[-2:] == ["hide keyboard", "press back"]


def test_a_counter_that_hides_at_zero(vocabulary):
    subject = written(["let before = number in #lent", "tap #give_back"], ["number in #lent == $before - 1"])
    known = RefinementInput(subject, recorded(subject, "violated"), [recorded(subject, "passed", "Lend")])
    changed = refine(known, vocabulary).repairs[0].change.property
    assert lines(changed.postcondition) == ["number in #lent otherwise 0 == $before - 1"]


def test_what_only_some_items_have_is_required_once_the_item_is_open(vocabulary):
    subject = written(["tap random #name", "tap #mark"], ["#blurb"])
    by_verdict = dict(checked(subject, seed=seed) for seed in range(8))
    best = refine(
        RefinementInput(subject, by_verdict["violated"], [by_verdict["passed"]]), vocabulary
    ).repairs[0]
    assert lines(best.change.property.interaction) == ["tap random #name", "stop unless #blurb", "tap #mark"]


def test_an_assert_is_loosened_in_its_place(vocabulary):
    subject = written([*ADDING, "assert #thumbnail beside $title", "tap #options"], ['"Options"'])
    changed = refine(refinement_input(subject, "Plain covers"), vocabulary).repairs[0].change.property
    assert lines(changed.interaction)[-2] == "assert #thumbnail beside $title or #icon beside $title"


def test_a_row_that_the_check_scrolled_to_is_seen_in_its_recording():
    subject = written(ADDING, ["#name $title", "count #name == 16"])
    recording = recorded(subject, "passed", "Many books")
    assert any(step.move.gesture == "swipe up" for step in recording.steps)
    assert play(subject, recording).ending == "passed"


def test_a_change_that_would_hide_a_real_bug_is_refused(vocabulary):
    subject = written(ADDING, ["#thumbnail beside $title"])
    real = recorded(subject, "violated", "Plain covers", bugs="lost")
    free = refine(refinement_input(subject, "Plain covers"), vocabulary)
    bound = refine(refinement_input(subject, "Plain covers", [real]), vocabulary)
    assert "precondition" in {repair.change.fault for repair in free.repairs}
    assert "precondition" in {change.fault for change, _ in bound.refused}
    assert bound.repairs
    for repair in bound.repairs:
        assert checked(repair.change.property, "Plain covers", bugs="lost")[0] == "violated"


def test_a_lost_effect_is_not_refined_away(vocabulary):
    subject = written(ADDING, ["#name $title", "#new"])
    known = RefinementInput(
        subject, recorded(subject, "violated", bugs="lost"), [recorded(subject, "passed")]
    )
    assert not refine(known, vocabulary, lambda changed, _: checked(changed, bugs="lost")).repairs


def test_an_alarm_that_the_property_no_longer_raises_is_refused(vocabulary):
    alarm = recorded(written(ADDING, ["#thumbnail beside $title"]), "violated", "Plain covers")
    with pytest.raises(InputError, match="no longer raises"):
        refine(RefinementInput(written(ADDING, ["#name $title"]), alarm), vocabulary)
    with pytest.raises(InputError, match="not those of this bug"):
        refine(RefinementInput(written(["tap #options"], ["#icon"]), alarm), vocabulary)


@pytest.mark.parametrize("name", ["two-return-pages", "another-card-is-tapped", "review-is-never-saved"])
def test_a_real_bug_is_not_hidden_by_dropping_the_line_about_its_data_or_by_naming_its_item(name, vocabulary):
    case = Case(next(entry for entry in DATA["case"] if entry["name"] == name))
    repaired = refine(case.refinement_input(), vocabulary, case.replay).repairs[0].change.property
    assert not case.offers_to_hide_its_bug(repaired, vocabulary)


def test_a_missing_effect_is_not_mended_by_going_back_to_where_it_showed_before(vocabulary):
    case = Case(next(entry for entry in DATA["case"] if entry["name"] == "exactly-one-result"))
    subject, to_bug = case.subject, case.entry["to_bug"]
    verdict, bug = case.check(subject, to_bug, 1, case.entry["bug"])
    refinement = refine(RefinementInput(subject, bug, [case.recorded(to_bug, "passed")]), vocabulary)
    assert verdict == "violated"
    assert not any("back" in repair.change.remedy for repair in refinement.repairs)
