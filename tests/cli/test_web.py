import json
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.check.folder import load_bug
from aurora_tui.cli.root import aurora
from aurora_tui.virtual.browser import chromium
from tests.websites import ADDING, browser_or_skip, counter, website


@pytest.fixture
def cli(workspace):
    def invoke(*words):
        classifier = [] if words[0] == "doctor" else ["--classifier", "light"]
        words = [*words, "--workspace", workspace.root, *classifier]
        return CliRunner().invoke(aurora, list(map(str, words)), catch_exceptions=False)

    browser_or_skip()
    return invoke


def test_a_violation_is_shrunk_and_replays_until_the_page_is_mended(cli, workspace):
    workspace.properties.mkdir(parents=True)
    (workspace.properties / "adding.toml").write_text(ADDING)
    with website({"/": counter(step=2)}) as server:
        # Another address in the workspace must not turn the replay away from the bug's.
        workspace.settings.write_text(f'defaults.web = "{server.origin}/other"')
        result = cli("check", "--web", server.origin, "--actions", 4, "--navigator", "off", "--json")
        (bug,) = json.loads(result.stdout)["violations"]
        assert (result.exit_code, bug["status"], bug["steps"]) == (1, "confirmed", 1)
        assert load_bug(Path(bug["path"])).build.name == "unknown"
        assert cli("replay", bug["path"]).exit_code == 1
        server.pages["/"] = counter(step=1)
        assert cli("replay", bug["path"]).stdout.startswith("Gone")


def test_an_uncaught_error_is_a_bug_that_keeps_no_secret_of_the_address(cli, workspace):
    with website({"/": "<h1>Till</h1><button onclick='till.open()'>Open</button>"}) as server:
        url = f"{server.origin}/?key=hunter2"
        result = cli("check", "--web", url, "--actions", 5, "--navigator", "off", "--json")
    (bug,) = json.loads(result.stdout)["bugs"]
    assert (result.exit_code, bug["kind"], bug["status"], bug["steps"]) == (1, "error", "confirmed", 1)
    assert bug["title"] == "The app has an error: Uncaught ReferenceError: till is not defined"
    assert "[INFO:CONSOLE(1)]" in (Path(bug["path"]) / "logcat.txt").read_text()
    assert not any(b"hunter2" in path.read_bytes() for path in workspace.root.rglob("*") if path.is_file())
    assert "give all of it with --web" in cli("replay", bug["path"]).stderr


def test_a_download_is_no_first_page(cli):
    with website({"/": lambda: (200, {"Content-Disposition": "attachment"}, "data")}) as server:
        result = cli("run", "--web", server.origin, "--actions", 5)
    assert (result.exit_code, "it is a file to download" in result.stderr) == (3, True)


def test_a_dead_server_is_named(cli):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        result = cli("run", "--web", origin)
    assert result.exit_code == 3
    assert f"Nothing answers at {origin}" in result.stderr


def test_a_first_page_that_leads_out_says_how_to_allow_it(cli):
    with website() as other, website({"/": lambda: (302, {"Location": other.origin}, "")}) as server:
        result = cli("run", "--web", server.origin, "--actions", 5)
    assert (result.exit_code, other.connections) == (3, 0)
    assert f"it redirects to {other.origin}; add that with --allow-origin" in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--web", "localhost:8000"], "--web needs a web address"),
        (["--web", "http://localhost/", "--demo", "notes"], "cannot be used together"),
        (["--web", "http://localhost/", "--serial", "x"], "cannot be used together"),
    ],
)
def test_bad_usage_is_refused(cli, flags, message):
    result = cli("run", *flags)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_page_elsewhere_is_not_opened_without_consent(cli, monkeypatch):
    monkeypatch.setattr("aurora_tui.virtual.browser.site.Origin.on_loopback", False)
    monkeypatch.setattr(chromium, "can_use_sandbox", lambda: False)
    with website({"/": counter(step=1)}) as server:
        refused = cli("run", "--web", server.origin, "--actions", 2)
        assert (refused.exit_code, server.connections) == (2, 0)
        assert "is not on this computer" in refused.stderr
        unguarded = cli("run", "--web", server.origin, "--actions", 2, "--yes", "--explorer", "monkey")
        assert (unguarded.exit_code, server.connections) == (2, 0)
        assert "give --test-phone" in unguarded.stderr
        assert cli("run", "--web", server.origin, "--actions", 2, "--yes").exit_code == 0
        assert "/" in server.asked


def test_a_missing_browser_comes_with_the_command_that_installs_it(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("AURORA_BROWSER", raising=False)
    monkeypatch.setattr(chromium, "PLACES", ())
    result = cli("run", "--web", "http://localhost/")
    assert (result.exit_code, "Run: sudo apt-get install chromium" in result.stderr) == (3, True)
    checks = json.loads(cli("doctor", "--web", "http://localhost/", "--json").stdout)["checks"]
    assert [(each["check"], each["fix"]) for each in checks if each["status"] == "failed"] == [
        ("browser", "Run: sudo apt-get install chromium")
    ]


def test_doctor_tries_the_browser_backed_phone(cli):
    with website({"/": counter(step=1)}) as server:
        answer = json.loads(cli("doctor", "--web", server.origin, "--json").stdout)
    passed = {each["check"] for each in answer["checks"] if each["status"] == "ok"}
    assert answer["ok"]
    assert {"browser", "phone", "input", "automation"} <= passed


def test_a_start_link_is_an_address_of_the_same_origin(cli, workspace):
    def start_by(link):
        workspace.settings.write_text(f'apps."web.localhost".start_link = "{link}"')
        return cli("run", "--web", server.origin, "--actions", 2, "--navigator", "off")

    workspace.create()
    with website({"/deep": "<h1>Deep</h1>"}) as server, website() as other:
        assert start_by("/deep?tab=2").exit_code == 0
        assert server.asked[0] == "/deep"
        refused = start_by(f"{other.origin}/deep")
    assert (refused.exit_code, other.connections) == (2, 0)
    assert f"is no address at {server.origin}/" in refused.stderr
