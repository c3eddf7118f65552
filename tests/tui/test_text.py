"""Whatever an app, a file or a cell says, every tab shows it as it stands."""

import json
from dataclasses import replace
from datetime import datetime

import pytest

from aurora_tui import events
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.values.sheet import ValueSheet
from tests.tui.harness import at_desk
from tests.tui.scenes import STARTED, SURE, part, scene, write_bug

MARKUP = "[/][b]x"
WORDS = f"{MARKUP}\x1b[2J\x9b\u202e"
SCREEN = scene([part("Button", (24, 500, 336, 560), WORDS, WORDS, description=WORDS)], activity=WORDS)
STORY = [
    replace(STARTED, app=WORDS, serial=WORDS),
    events.ScreenSeen("a", "login", WORDS, True),
    events.TarpitFound("a", WORDS, WORDS),
    events.HeuristicStarted(WORDS),
    events.ActionSent("navigator", {"action": "type", "at": [180, 530], "text": WORDS}, WORDS),
    events.FieldUnmatched(WORDS),
    events.AppFailed("crash", WORDS, WORDS),
    events.PropertyChecked("awkward", "violated", WORDS),
]


@pytest.fixture
def awkward(workspace):
    sheet = ValueSheet.load(workspace)
    sheet.set_cell(sheet.rows[0], "email", WORDS).add_row(persona=WORDS)
    workspace.properties.mkdir()
    text = json.dumps(WORDS)
    (workspace.properties / "awkward.toml").write_text(
        f"title = {text}\norigin = {text}\npostcondition = {{ says = {text}, holds = ['\"{MARKUP}\"'] }}"
    )
    run = RunFolder.create(workspace, datetime(2025, 1, 6))
    for number, event in enumerate(STORY):
        run.append(events.Entry(number, event))
    run.store("a", SCREEN)
    write_bug(run, WORDS)


@pytest.mark.usefixtures("awkward")
async def test_no_tab_takes_text_for_markup_or_escape_codes(staged):
    def check():
        assert not {"\x1b", "\x9b", "\u202e"} & set(tester.shown)

    async with at_desk(staged, (160, 50)) as tester:
        tester.tell(*STORY)
        tester.show(SCREEN, SURE)
        for tab, sign in [
            ("Live", "Crash"),
            ("Properties", "awkward"),
            ("Bugs", "The count is 4."),
            ("Values", "first_name"),
            ("Dataset", "Unlabelled"),
            ("Runs", "2025"),
        ]:
            await tester.turn_to(tab, sign, MARKUP)
            await tester.settle()
            check()
        await tester.press("enter", "t")
        await tester.settle()
        check()
