from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.heuristics.recording import (
    ManualAction,
    RecordedHeuristic,
    record_heuristic,
    save_heuristic,
)
from aurora_tui.screen import Point
from aurora_tui.screen.actions import BACK, LongPress, Rotate, Swipe, Tap, Type
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.form_values import FormValues
from tests.tui.scenes import APP, LOGIN, TERMS, part, scene

EMAIL, PASSWORD, _, LOG_IN = (widget.box.centre for widget in LOGIN.widgets[3:])
SECTION = f'[apps."{APP}".motifs.gate]'


def attempts(workspace, motif="gate"):
    heuristic = HeuristicsSource(workspace.heuristics, APP).current.motifs[motif]
    return [[str(step[0]) for step in attempt.steps] for attempt in heuristic.attempts]


def test_moves_become_steps_and_typed_values_become_the_apps_cells(workspace):
    on_login = [Type(EMAIL, "me@example.org"), Type(PASSWORD, "s3cret", secret=True), Tap(LOG_IN)]
    on_terms = [Swipe(Point(9, 500), Point(9, 100)), Rotate(1), LongPress(Point(180, 380)), BACK]
    moves = [ManualAction(LOGIN, action) for action in on_login] + [
        ManualAction(TERMS, action) for action in on_terms
    ]
    recorded = save_heuristic(record_heuristic(moves, workspace, APP, ""), workspace)
    assert attempts(workspace, "login-by-hand") == [
        ["type email", "type password", "tap #log_in", "wait 2", "swipe up", "hold @50/50", "press back"]
    ]
    assert "s3cret" not in workspace.heuristics.read_text(encoding="utf-8") + repr(recorded)
    assert FormValues.load(workspace, APP).value("password") == "s3cret"
    assert FormValues.load(workspace, "com.other.app").value("password") != "s3cret"
    assert record_heuristic(moves, workspace, APP, "").motif == "login-by-hand-2"


def test_a_secret_gets_a_column_that_is_masked(workspace):
    screen = scene([part("EditText", (24, 270, 336, 330), hint="Word")])
    recorded = record_heuristic(
        [ManualAction(screen, Type(Point(99, 300), "xyzzy", secret=True))], workspace, APP, ""
    )
    save_heuristic(recorded, workspace)
    assert "xyzzy" in FormValues.load(workspace, APP).secrets


def test_rows_that_share_an_id_are_told_apart_by_their_text(workspace):
    screen = scene([part("Button", (0, y, 360, y + 60), text, "row") for y, text in ((100, "A"), (200, "B"))])
    assert record_heuristic([ManualAction(screen, Tap(Point(9, 230)))], workspace, APP, "").steps == [
        'tap "B"'
    ]


@settings(max_examples=8)
@given(st.text(alphabet="a é'\"\\,#\n", max_size=8))
def test_any_label_makes_a_step_that_can_be_read_back(tmp_path_factory, label):
    workspace = Workspace(tmp_path_factory.mktemp("aurora"))
    screen = replace(scene([part("Button", (0, 100, 360, 160), label)]), picture=None)
    recorded = save_heuristic(
        record_heuristic([ManualAction(screen, Tap(Point(9, 130)))], workspace, APP, ""), workspace
    )
    assert attempts(workspace, recorded.motif) == [recorded.steps]


@pytest.mark.parametrize(
    "earlier",
    [
        f"{SECTION}\nattempts = [{{ do = ['press back'] }}]",
        f"{SECTION}\nattempts = 'press back'",
        f'[[apps."{APP}".motifs.gate.attempts]]\ndo = ["press back"]',
        f'apps."{APP}".motifs.gate.attempts = ["press back"]',
        f'[apps."{APP}"]\nmotifs = {{ gate = {{ attempts = ["press back"] }} }}',
    ],
)
def test_the_testers_file_keeps_its_comments_and_attempts(workspace, earlier):
    workspace.create()
    workspace.heuristics.write_text(f"# mine\n{earlier}\n", encoding="utf-8")
    save_heuristic(RecordedHeuristic(APP, "", "Gate", ["tap #go"]), workspace)
    save_heuristic(RecordedHeuristic(APP, "", "other door", ["tap #on"]), workspace)
    assert attempts(workspace) == [["tap #go"], ["press back"]]
    assert attempts(workspace, "other-door") == [["tap #on"]]
    assert workspace.heuristics.read_text(encoding="utf-8").startswith("# mine\n")


@pytest.mark.parametrize(("text", "motif"), [("[motifs", "gate"), ("", "../gate"), ("", "evident")])
def test_nothing_is_written_if_the_file_or_the_name_is_bad(workspace, text, motif):
    workspace.create()
    workspace.heuristics.write_text(text, encoding="utf-8")
    with pytest.raises(InputError):
        save_heuristic(RecordedHeuristic(APP, "", motif, ["type code"], {"code": "1"}), workspace)
    assert workspace.heuristics.read_text(encoding="utf-8") == text
    assert not workspace.values.exists()
