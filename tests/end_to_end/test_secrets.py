"""An app is careless with its secrets, the tester spells some out, and nothing that Aurora writes has one."""

import base64
import html
import json
import re
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.recognize.ocr import ScreenReader
from aurora_tui.screen import Picture, Screen
from aurora_tui.workspace.paths import Workspace
from benchmarks._scripted_server import completion, serve
from tests.end_to_end import careless
from tests.end_to_end.test_text import model

SECRET_PARTS = re.compile(
    "|".join(["garnet|wombat|pelican|fjord", careless.CODE, careless.DRAWN_CODE, careless.KEY[:8]]),
    re.IGNORECASE,
)
EMBEDDED = re.compile(rb"data:image/\w+;base64,([\w+/=]+)")
PHONE = ("--demo", careless.__file__, "--classifier", "light")
SETTINGS = f"""
[apps."org.test.careless"]
login = ['type form correo into #first', 'type "{careless.PASSWORD}" into #second', 'tap #enter']
"""
HEURISTICS = "motifs.login.blocker = false"
"""The page behind the log-in has a password field too, and `generate` must not wait for the navigator."""
UNLOCKING = f"""
title = "The safe opens"
app = "org.test.careless"
precondition.holds = ['#unlock']
interaction.steps = ['type "{careless.SAFE_WORD}" into #passphrase', 'hide keyboard', 'tap #unlock']
postcondition.holds = ['text of #hello == "Open"']
"""
SYNCING = """
title = "Syncing leaves it open"
app = "org.test.careless"
precondition.holds = ['#sync']
interaction.steps = ['tap #sync']
postcondition.holds = ['#sync']
"""


def invoke(workspace, *words):
    result = CliRunner().invoke(aurora, [*map(str, words)], env={"AURORA_WORKSPACE": str(workspace.root)})
    assert result.exit_code in (0, 1), result.output
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    top = tmp_path_factory.mktemp("day")
    workspace, calls = Workspace(top / "aurora"), []
    workspace.properties.mkdir(parents=True)
    own = {
        workspace.values: f"Correo\n{careless.ADDRESS}\n",
        workspace.settings: SETTINGS,
        workspace.heuristics: HEURISTICS,
        workspace.properties / "unlocking.toml": UNLOCKING,
        workspace.properties / "syncing.toml": SYNCING,
    }
    for path, text in own.items():
        path.write_text(text, "utf-8")
    budget = ("--seed", 1, "--actions", 11, "--navigator", "off")
    checked = invoke(workspace, "check", *PHONE, *budget, "--json")
    bugs = json.loads(checked.stdout)["bugs"]
    replays = [invoke(workspace, "replay", bug["path"], *PHONE) for bug in bugs]
    with serve(lambda call: calls.append(call) or completion(model(call))) as url:
        llm = ("--reasoner", "llm", "--llm-endpoint", url, "--llm-model", "tiny")
        generated = invoke(workspace, "generate", *PHONE, *budget, "--actions", 40, *llm)
    others = [
        invoke(workspace, "report", *sorted(workspace.runs.iterdir()), "--output", top / "report.html"),
        invoke(workspace, "export", "--output", top / "exported.py"),
    ]
    assert [each.exit_code for each in others] == [0, 0]
    written = {str(path): path.read_bytes() for path in top.rglob("*") if path.is_file() and path not in own}
    written["printed"] = "".join(each.output for each in (checked, generated, *replays, *others)).encode()
    written["prompts"] = "".join(text for call in calls for text in call.texts).encode()
    pictures = [picture for call in calls for picture in call.pictures]
    return SimpleNamespace(top=top, bugs=bugs, replays=replays, written=written, sent_pictures=pictures)


def is_picture(name):
    return name.endswith((".png", ".jpg", ".webp"))


def readings(data):
    """What some bytes say in each encoding, with the escapes of JSON, URLs and HTML undone."""
    for text in (data.decode("utf-8", "ignore"), data.replace(b"\0", b"").decode("latin-1")):
        unescaped = re.sub(r"\\u([\da-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
        yield from (text, html.unescape(unquote(unescaped)))


def test_no_text_and_no_name_has_a_secret(day):
    texts = {
        name: " ".join([name, *readings(b"" if is_picture(name) else EMBEDDED.sub(b"", data))])
        for name, data in day.written.items()
    }
    kinds = ("events.jsonl", "logcat.txt", "bug.json", "property/", "evidence/", "report.html")
    assert [kind for kind in kinds if not any(kind in name for name in texts)] == []
    assert "Order 481516" in texts["prompts"]
    assert {name: found[0] for name, text in texts.items() if (found := SECRET_PARTS.search(text))} == {}


def test_no_picture_shows_a_secret(day):
    stored = [data for name, data in day.written.items() if is_picture(name)]
    embedded = map(base64.b64decode, EMBEDDED.findall(day.written[str(day.top / "report.html")]))
    pictures, reader = map(Picture.from_bytes, {*stored, *embedded, *day.sent_pictures}), ScreenReader()
    # Pictures that look alike and are of one size differ in little more than the clock.
    unlike = {(picture.size, picture.sketch): picture for picture in sorted(pictures, key=lambda p: p.digest)}
    said = " ".join(w.text for each in unlike.values() for w in reader.read(Screen(each.size, each)).read)
    assert day.sent_pictures
    assert "481516" in said
    assert SECRET_PARTS.findall(said) == []


def test_bugs_that_need_a_spelled_out_secret_replay(day):
    assert {bug["kind"] for bug in day.bugs} == {"violation", "crash"}
    assert {bug["status"] for bug in day.bugs} == {"confirmed"}
    assert {replay.exit_code for replay in day.replays} == {1}


def test_an_export_reads_a_spelled_out_secret_from_the_environment(day):
    source = day.written[str(day.top / "exported.py")].decode()
    assert 'form_value("login_secret_1")' in source
    assert 'form_value("unlocking_secret_1")' in source
    assert "FORM_LOGIN_SECRET_1" in day.written["printed"].decode()
