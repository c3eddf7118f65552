import json
import shlex
import shutil
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from aurora_tui.errors import RunError
from aurora_tui.events import ActionSent, GeneratorRan, Notice
from aurora_tui.explorers.choice import make_explorer
from aurora_tui.explorers.explorer import Remaining
from aurora_tui.explorers.external import droidbot, supervisor
from aurora_tui.explorers.external.droidbot import DroidBot, DroidBotRun
from aurora_tui.explorers.external.supervisor import Supervisor
from aurora_tui.runs import loop
from aurora_tui.screen import Size
from aurora_tui.screen.actions import from_record
from aurora_tui.screen.trace import Stop, read_trace
from tests.device.stage import APP
from tests.explorers.external.driving import driver_of
from tests.runs.rig import TILL, events_of, execute

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for DroidBot is a shell script")

DISPLAY = Size(400, 800)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A function that puts a line of shell on PATH as `droidbot`."""

    def write(line):
        program = tmp_path / "droidbot"
        program.write_text(f"#!/bin/sh\n{line}\n", "utf-8")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return write


def give_apk(device, folder):
    (apk := folder / "app.apk").write_text("the-apk", "utf-8")
    device.apk_of = lambda _package: apk


def test_it_gets_past_its_opening_and_is_not_started_again_after_others_had_the_phone(
    workspace, install, tmp_path, monkeypatch
):
    stand_in = shlex.join([sys.executable, str(Path(__file__).with_name("droidbot_stand_in.py"))])
    install(f'exec {stand_in} "$@"')
    notes, seen = tmp_path / "notes", SimpleNamespace(button=None, totals=[])
    for limit in ("AWAY_TURNS", "IDLE_TURNS"):  # Turns are short here, and the computer may be busy.
        monkeypatch.setattr(supervisor, limit, 1000)

    def work(context):
        seen.button = next(widget.box for widget in context.tracker.screen.top if widget.label == "Add")
        monkeypatch.setenv("STAND_IN", json.dumps([context.app, seen.button, str(notes)]))
        give_apk(context.device, tmp_path)
        tool = DroidBot(context.device, context.app, physical=False)
        monkeypatch.setattr(
            loop, "make_explorer", lambda *_: Supervisor(tool, context.device, Random(1), 0.1)
        )

        def look_at_the_total():
            labels = (widget.label for widget in context.driver("checker").screen.top)
            seen.totals += [int(label.split()[0]) for label in labels if label.endswith("items")]
            if len(set(seen.totals) - {0}) == 3:
                context.controls.stop()
            return False

        loop.Loop(context, SimpleNamespace(turn=look_at_the_total, wanted=set, finish=lambda: None)).run()

    result = execute(work, workspace, actions=100)
    sent = [record for event in events_of(result, GeneratorRan) for record in event.sent]
    opening = [{"action": name, "package": TILL.package} for name in ("restart", "launch")]
    assert sent[:5] == [*opening, *[{"action": "tap", "at": list(seen.button.centre)}] * 3]
    assert seen.totals == sorted(seen.totals)
    assert result.stats.ended.reason == "stopped"
    assert [event.why for event in events_of(result, ActionSent)] == ["start the app"]
    assert events_of(result, Notice) == []
    started, ended = notes.read_text("utf-8").splitlines()
    assert started.endswith(" -keep_app -keep_env -random -is_emulator the-apk")
    assert ended == "tidied up"


def test_it_gets_the_phone_and_the_budget_and_a_broken_install_is_explained(device, clock, install, tmp_path):
    told = tmp_path / "told"
    install(f"""echo "$@" > "{told}"; echo "ModuleNotFoundError: No module named 'pkg_resources'"; exit 1""")
    give_apk(device, tmp_path)
    device.physical = True
    driver, explorer = driver_of(device, APP, clock), make_explorer("droidbot", device, APP, Random(1), None)

    def explore():
        while True:
            explorer.turn(driver, Remaining(25, 30))

    with pytest.raises(RunError, match=r"DroidBot failed .* install setuptools<80 and androguard==3\.4\.0a1"):
        explore()
    arguments = told.read_text("utf-8")
    assert arguments.startswith("-d virtual-1 -a ")
    assert arguments.endswith("-count 25 -timeout 30 -keep_app -keep_env -random\n")


def printing(*lines, meanwhile=lambda: None):
    """A process that has printed some lines, and does something each time that it is waited for."""
    unread = list(lines)
    return SimpleNamespace(
        running=True, read=lambda: [unread.pop(0) for _ in unread[:]], wait=lambda _seconds: meanwhile()
    )


def save(folder, second, text):
    (folder / f"event_2025-01-01_00000{second}.json").write_text(text, "utf-8")


BACK = json.dumps({"event": {"event_type": "key", "name": "BACK"}})


def test_an_event_is_waited_for_until_its_file_is_whole(tmp_path):
    drafts = iter([BACK[:9], BACK])
    process = printing("Action: KeyEvent(name=BACK)", meanwhile=lambda: save(tmp_path, 1, next(drafts)))
    tool_run = DroidBotRun(process, tmp_path)
    assert [tool_run.report(DISPLAY).sent for _ in range(2)] == [[{"action": "back"}], []]


def test_an_event_that_is_damaged_or_never_saved_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(droidbot, "SAVE_SECONDS", 0)
    save(tmp_path, 1, "{")
    save(tmp_path, 2, BACK)
    report = DroidBotRun(printing(*["Action: KeyEvent(name=BACK)"] * 3), tmp_path).report(DISPLAY)
    assert (report.actions, report.sent) == (3, [{"action": "back"}])


def test_the_events_of_a_real_run_become_steps(shared, tmp_path):
    folder = shared / "traces" / "activity-launcher"
    shutil.copytree(folder / "events", tmp_path / "events", copy_function=shutil.copyfile)
    (tmp_path / "events").chmod(0o755)
    first, *rest = DroidBotRun(printing(), tmp_path / "events").report(DISPLAY).sent
    trace = read_trace(folder)
    assert first == {"action": "restart", "package": trace.package}
    done = [step.action for step in trace.steps if not isinstance(step.action, Stop)]
    assert [from_record(record) for record in rest if record["action"] != "restart"] == done != []
