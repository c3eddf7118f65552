import json
import sys

import pyotp
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.check.folder import bug_folder
from aurora_tui.check.replay import SavedBugReplay
from aurora_tui.check.task import FailureTask
from aurora_tui.cli.root import aurora
from aurora_tui.cli.summary import Summary
from aurora_tui.errors import RunError
from aurora_tui.events import ActionSent
from aurora_tui.launch.risks import app_command_risks
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.runs import codes
from aurora_tui.runs.codes import code_in
from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.screen.masking import masked
from aurora_tui.virtual.awkwardness import INSTANT
from tests.portal import EMAIL, PACKAGE, PASSWORD, Server, portal, written
from tests.runs.rig import events_of, execute, tap

SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
LOGIN = """login = [
    'type form email into #email', 'maybe type form password into #password', 'tap "Log in"',
    'type form otp into first editable', 'tap "Confirm"',
]"""


class Wall:
    """The `time` module, with a clock that only sleeping moves."""

    now = 1_800_000_003.0

    def time(self):
        return self.now

    monotonic = time

    def sleep(self, seconds):
        self.now += max(seconds, 1e-3)


@pytest.fixture(autouse=True)
def wall(monkeypatch):
    monkeypatch.setattr(codes, "time", wall := Wall())
    monkeypatch.setattr(codes, "_spent", {})
    return wall


@pytest.fixture
def server(wall):
    return Server(lambda: pyotp.TOTP(SECRET).at(int(wall.now)))


def prepare(workspace, settings="", email=EMAIL, password=PASSWORD, totp=SECRET):
    workspace.create()
    rows = f"app,persona,email,password,TOTP secret\ndefault,,,{password},\n{PACKAGE},,{email},,{totp}\n"
    workspace.values.write_text(rows)
    workspace.settings.write_text(f'[apps."{PACKAGE}"]\n{settings}')


def with_command(workspace, source, settings=LOGIN):
    command = json.dumps([sys.executable, "-S", "code.py"])
    prepare(workspace, f"code_command = {command}\n{settings}", totp="")
    (workspace.root / "code.py").write_text(source)


def is_home(screen):
    return any(widget.text == "Home" for widget in screen.top)


def navigate(context):
    """Run the log-in heuristic on the password's page and on the code's, as the navigator would."""
    interpreter = Interpreter(context.rules.heuristics, context.rules.values, lambda: None)
    driver = context.driver("navigator")

    def leave(page):
        return interpreter.run("login", driver, lambda screen: screen.activity != page)

    return leave(driver.screen.activity) and leave(driver.screen.activity) and is_home(driver.screen)


def log_in(context):
    FreshStart(context)(context.driver("run"))
    return is_home(context.tracker.screen)


def command(name, workspace, app, *flags):
    (path := workspace.root / "app.py").write_text("from tests.portal import SHOWN\nAPP = SHOWN")
    common = ["--demo", path, "--workspace", workspace.root, "--actions", 12, "--classifier", "light"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.portal.SHOWN", app, raising=False)
        return CliRunner().invoke(aurora, [name, *map(str, common), "--seed", "1", *flags])


def run(work, workspace, app):
    return execute(work, workspace, app, awkward=INSTANT)


@pytest.mark.parametrize("entry", ["field", "boxes", "stiff boxes", "keypad"])
def test_the_navigator_gives_a_code_and_a_replay_a_new_one(workspace, server, entry):
    def crash(context):
        FailureTask(context)
        navigate(context)
        tap(context.driver("explorer"), "Break")
        context.monitor.poll()

    prepare(workspace)
    found = run(crash, workspace, portal(server, entry))
    (name,) = found.stats.bugs
    replayed = run(SavedBugReplay(bug_folder(found.folder, name)), workspace, portal(server, entry))
    assert replayed.value.outcome == "shown"
    assert server.offered == server.taken
    assert len(server.taken) == 2
    assert not [secret for secret in (SECRET, *server.taken) if secret.encode() in written(workspace)]


@pytest.mark.parametrize("entry", ["field", "boxes", "keypad"])
def test_a_whole_run_gets_past_the_code_and_the_guard(workspace, server, entry, encoder):
    prepare(workspace)
    result = command("run", workspace, portal(server, entry), "--json")
    assert json.loads(result.stdout)["failed_logins"] == []
    assert server.taken
    assert server.offered[0] == server.taken[0]


def test_digits_in_boxes_are_masked_in_what_is_stored(workspace, server):
    def look_at_boxes(context):
        log_in(context)
        screen = context.tracker.screen
        stored = masked(screen, context.rules.values.secrets)
        return ["".join(box.text for box in each.top if box.editable) for each in (screen, stored)]

    prepare(workspace, LOGIN.replace(""", 'tap "Confirm"'""", ""))
    assert run(look_at_boxes, workspace, portal(server, "boxes")).value == [server.code(), "•" * 6]


@pytest.mark.parametrize(("second", "waited"), [(3, 0), (27, 3)])
def test_a_code_that_is_about_to_expire_is_not_used(workspace, server, wall, second, waited):
    wall.now = began = 1_800_000_000 + second
    prepare(workspace, LOGIN)
    assert run(log_in, workspace, portal(server)).value
    assert wall.now - began == pytest.approx(waited, abs=0.1)


@pytest.mark.parametrize("entry", ["field", "boxes"])
def test_the_navigator_tries_one_more_code_and_a_taken_one_ends_the_complaint(workspace, server, entry):
    server.taken.append(server.code())
    prepare(workspace)
    result = run(navigate, workspace, portal(server, entry))
    assert (result.value, len(server.offered)) == (True, 2)
    assert Summary([result]).data()["failed_logins"] == []


ROW = f"values.csv, row 3 ({PACKAGE})"


@pytest.mark.parametrize(("work", "settings"), [(navigate, ""), (log_in, LOGIN)])
@pytest.mark.parametrize(
    ("cells", "row", "told"),
    [
        (
            {"password": "not-it-7"},
            2,
            f"password from values.csv, row 2 (default), for the account in row 3 ({PACKAGE}): "
            '"Wrong password, 2 tries left"',
        ),
        ({"totp": "A" * 32}, 3, f'one-time code from {ROW}: "That code is invalid"'),
        ({"email": "bob@corp.example"}, 3, f'email from {ROW}: "This account was not found"'),
    ],
)
def test_the_summary_quotes_a_refusal_and_names_the_row(workspace, server, work, settings, cells, row, told):
    prepare(workspace, settings, **cells)
    steps = workspace.settings.read_text()
    if "email" in cells:
        workspace.settings.write_text(steps.replace("first editable", "#code"))
    summary = Summary([run(work, workspace, portal(server, account_first="email" in cells))])
    assert f"Log-in   the app refused the {told}" in summary.lines()
    assert [each["row"] for each in summary.data()["failed_logins"]] == [row]
    assert len([code for code in server.offered if code]) == (
        0 if "totp" not in cells else 1 if settings else 2
    )


@pytest.mark.parametrize("name", ["run", "check", "generate"])
def test_each_command_prints_the_refusal(workspace, server, name):
    prepare(workspace, password="not-it-7")
    printed = command(name, workspace, portal(server)).stdout
    assert "Log-in   the app refused the password from values.csv, row 2 (default)" in printed
    assert '"Wrong password, 2 tries left"' in printed


def test_a_command_is_run_again_until_a_new_code_has_come(workspace):
    source = """
import os
runs = os.path.getsize("runs.txt") if os.path.exists("runs.txt") else 0
open("runs.txt", "a").write("x")
print(["", "Code for " + os.environ["AURORA_APP"] + ": 481 516", "481516", "234200"][runs])
"""
    with_command(workspace, source)
    server = Server(lambda: ["481516", "234200"][len(server.taken)])
    result = run(lambda context: [log_in(context), log_in(context)], workspace, portal(server))
    assert (result.value, server.offered) == ([True, True], ["481516", "234200"])
    assert b"481516" not in written(workspace)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("print('key hunter2'); raise SystemExit(4)", "code command .* ended with status 4"),
        ("print('hunter2 has no mail')", "printed a text without the code"),
        ("import time; time.sleep(30)", "took more than 1 s"),
    ],
)
def test_a_broken_command_ends_the_run_without_being_quoted(workspace, server, monkeypatch, source, told):
    monkeypatch.setattr(codes, "COMMAND_SECONDS", 1 if "sleep" in source else 60)
    with_command(workspace, source)
    with pytest.raises(RunError, match=told) as error:
        run(log_in, workspace, portal(server))
    assert "hunter2" not in str(error.value)


def test_nothing_is_typed_if_no_code_comes(workspace, server, monkeypatch):
    monkeypatch.setattr(codes, "POLL_SECONDS", 60)
    with_command(workspace, "")
    result = run(navigate, workspace, portal(server))
    assert "Missing  the code command printed no code within 60 s" in Summary([result]).lines()
    assert "otp" not in [sent.action.get("column") for sent in events_of(result, ActionSent)]
    assert not result.stats.refused_login


def test_a_command_needs_trust(wary, workspace, server):
    with_command(workspace, "open('ran', 'w')")
    assert [risk.subject for risk in app_command_risks(workspace)] == [f"code_command of {PACKAGE}"]
    with pytest.raises(RunError, match="code command was not run"):
        run(log_in, workspace, portal(server))
    assert not (workspace.root / "ran").exists()


@pytest.mark.parametrize(
    ("printed", "code"),
    [
        (" \n", ""),
        ("0042\r\n", "0042"),
        ("123-456", "123456"),
        ("K7Q-2XM\n", "K7Q-2XM"),
        ("G-481516 is your code.", "481516"),
        ("2026-01-15 10:30 from +1 202 555 0143: use 7731.", "7731"),
        ("Your code is 481516. Do not share 481516. © 2026 Corp", "481516"),
    ],
)
def test_the_code_is_found_in_what_a_command_prints(printed, code):
    assert code_in(printed) == code


@pytest.mark.parametrize("printed", ["None", "null", "ERROR", "no mail yet", "111111\n222222"])
def test_a_text_without_one_code_is_refused(printed):
    with pytest.raises(ValueError, match="the code"):
        code_in(printed)


@given(st.from_regex(r"[0-9]{4,8}", fullmatch=True), *[st.from_regex(r"[a-z ,\n]*", fullmatch=True)] * 2)
def test_a_code_is_found_among_any_words(code, before, after):
    assert code_in(f"{before} {code} {after}") == code
