from dataclasses import replace

import pytest

from aurora_tui.check.folder import bug_folder, load_bug
from aurora_tui.check.replay import SavedBugReplay
from aurora_tui.check.task import explore_for_failures
from aurora_tui.driver import Forbidden
from aurora_tui.errors import InputError
from aurora_tui.events import ActionRefused, Notice
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.runs.options import Target
from aurora_tui.screen.actions import OpenLink
from aurora_tui.virtual.awkwardness import INSTANT
from tests.portal import PACKAGE, Server, linked, written
from tests.runs import rig
from tests.runs.rig import events_of


@pytest.fixture
def server():
    return Server()


@pytest.fixture
def run(workspace, server):
    def run(work, start_link=None, bugs="none", **options):
        setting = f"start_link = '''{start_link}'''" if start_link else ""
        workspace.settings.write_text(f'[apps."{PACKAGE}"]\n{setting}')
        return rig.execute(work, workspace, linked(server), bugs, awkward=INSTANT, **options)

    workspace.create()
    return run


@pytest.fixture
def with_manifest(monkeypatch):
    monkeypatch.setattr(rig, "Target", lambda *a, **k: replace(Target(*a, **k), may_declare_links=True))


def start_afresh(context):
    FreshStart(context)(context.driver("run"))


def test_the_run_and_each_fresh_start_begin_with_the_link_as_it_was_written(run, server):
    link = "portal://orders/7?a=1&b=$(reboot);'x'"
    run(start_afresh, link)
    assert server.opened == [("Orders", link, {})] * 2


def test_an_intent_gets_its_secrets_from_the_sheet_and_logs_none(run, server, workspace):
    workspace.values.write_text("app,token\ndefault,s3cr3t/+ &9\n")
    intent = f"adb shell am start -W -n {PACKAGE}/.OrdersActivity --es token {{token}} -e who 'A B'"
    run(start_afresh, f"{intent} -d portal://orders?token={{token}}")
    extras = {"token": "s3cr3t/+ &9", "who": "A B"}
    assert server.opened == [("Orders", "portal://orders?token=s3cr3t%2F%2B%20%269", extras)] * 2
    assert b"s3cr3t" not in written(workspace)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("orders", "an address begins as"),
        ("/orders", "only --web takes"),
        ("portal://nowhere", "did not open the link .Activity not started, unable to resolve Intent"),
        ("-n .PrivateActivity", "did not open the link .*Permission Denial"),
        ("-n com.android.settings/.Settings", "activity of another app"),
        ("portal://logout", "means log out"),
        ("portal://orders?id={order}", "no column order"),
        ("portal://orders?token=hunter2", "spells out a secret"),
        ("portal://orders?code=2468", "spells out a secret"),
    ],
)
def test_a_start_link_that_cannot_be_opened_is_refused_with_its_line(run, server, link, cause):
    with pytest.raises(
        InputError, match=f"aurora.toml, line 2: start_link cannot be opened: .*{cause}"
    ) as error:
        run(start_afresh, link)
    assert server.opened == []
    assert "hunter2" not in str(error.value)


def test_a_bug_keeps_its_start_link(run):
    found = run(explore_for_failures, "portal://orders/faulty", actions=8)
    (folder,) = (bug_folder(found.folder, name) for name in found.stats.bugs)
    assert (load_bug(folder).status, len(load_bug(folder).steps)) == ("confirmed", 1)
    assert "start it by the link portal://orders/faulty" in (folder / "README.md").read_text()
    assert run(SavedBugReplay(folder)).value.outcome == "shown"


def test_a_heuristic_opens_a_link_unless_it_is_harmful(run, server, workspace):
    def get_past(context):
        interpreter = Interpreter(context.rules.heuristics, context.rules.values, lambda: None)
        return interpreter.attempt("login", context.driver("navigator"))

    step = 'open "portal://logout" or open "portal://orders"'
    workspace.heuristics.write_text(f"motifs.login.attempts = ['{step}']")
    assert run(get_past).value
    assert [page for page, _, _ in server.opened] == ["Lobby", "Orders"]
    workspace.heuristics.write_text("""motifs.login.attempts = ['open "orders"']""")
    with pytest.raises(InputError, match=r"heuristics\.toml, line 1: an address begins"):
        run(get_past)


def test_the_guard_lets_through_a_link_that_the_tester_allows(run, server, workspace):
    def leave(context):
        context.driver("explorer").do(OpenLink("portal://logout", package="org.other.app"), "leave")

    with pytest.raises(Forbidden, match="portal://logout means log out"):
        run(leave)
    workspace.heuristics.write_text("""safety.allow = ['"portal://logout"']""")
    run(leave)
    assert server.opened[-1][0] == "Leave"


def test_the_manifests_links_are_tried_and_a_crash_behind_one_replays(run, server, with_manifest):
    found = run(explore_for_failures, bugs="all", actions=40)
    assert {page for page, _, _ in server.opened} == {"Lobby", "Orders"}
    assert [each.why for each in events_of(found, ActionRefused)] == [
        "the link portal://logout means log out"
    ]
    (folder,) = (bug_folder(found.folder, name) for name in found.stats.bugs)
    bug = load_bug(folder)
    assert bug.status == "confirmed"
    assert [step.words for step in bug.steps] == ["Open the link https://corp.example/invoice/1"]
    assert [run(SavedBugReplay(folder), bugs=bugs).value.outcome for bugs in ("all", "none")] == [
        "shown",
        "gone",
    ]


def test_a_manifest_that_cannot_be_fetched_ends_no_run(workspace, with_manifest):
    result = rig.execute(explore_for_failures, workspace, actions=16, awkward=INSTANT)
    assert result.stats.ended.reason == "budget"
    assert sum("No deep links are tried" in each.text for each in events_of(result, Notice)) == 1
