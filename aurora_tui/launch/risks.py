"""What a run would run or send because a file says so, and not the tester."""

from collections.abc import Container, Iterator
from pathlib import Path

from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.virtual.browser.site import Origin
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings, split_command
from aurora_tui.workspace.trust import Risk, app_command_risk, command_risk, python_risks
from aurora_tui.workspace.values.form_values import VARIABLE
from aurora_tui.workspace.values.sheet import ValueSheet

TARGET_SETTINGS = ("app", "apk", "web", "adb_server")


def app_command_risks(workspace: Workspace) -> list[Risk]:
    """The workspace's commands that reset a server or fetch a one-time code."""
    return [
        app_command_risk(workspace, app, key, command)
        for app, settings in Settings.load(workspace).apps.items()
        for key, command in settings.commands.items()
    ]


def target_risks(workspace: Workspace, choice: TargetChoice, written: Container[str]) -> Iterator[Risk]:
    """The APK and the other computers among the flags that were `written` in the workspace's settings."""
    if choice.apk and "apk" in written:
        yield Risk(workspace.root, "apk", f"installs {choice.apk.resolve()} on the phone")
    if choice.adb_server and "adb_server" in written:
        server = choice.server
        if not Origin("tcp", server.host, server.port).on_loopback:
            yield Risk(workspace.root, "adb_server", f"sends the app and all that is typed to {server}")
    if not (site := choice.site):
        return
    if "web" in written and not site.origin.on_loopback:
        yield _site_risk(workspace.root, "web", site.origin)
    others = sorted(str(origin) for origin in site.allowed - {site.origin} if not origin.on_loopback)
    if others and "allow_origin" in written:
        yield Risk(workspace.root, "allow_origin", f"lets the page send to {', '.join(others)}")


def bug_risks(folder: Path, chosen: TargetChoice, own: TargetChoice) -> Iterator[Risk]:
    """The page that is `chosen` for a bug's replay, if it is on a computer that only the bug names."""
    if not (site := chosen.site) or site.origin.on_loopback:
        return
    if not (own.site and own.site.origin == site.origin):
        yield _site_risk(folder, "the bug", site.origin)


def variable_risks(workspace: Workspace, choice: TargetChoice, written: Container[str]) -> Iterator[Risk]:
    """The environment variables that the sheet reads, if the workspace also chooses where they are typed."""
    chosen = (getattr(choice, name) for name in TARGET_SETTINGS if name in written)
    if not (places := [str(place) for place in chosen if place]):
        return
    cells = (cell.strip() for row in ValueSheet.load(workspace).rows for cell in row.cells.values())
    if names := sorted({variable[1] for variable in map(VARIABLE.fullmatch, cells) if variable}):
        where = choice.site.public_url if choice.site else " on ".join(places)
        yield Risk(workspace.root, "the sheet", f"types your variables {', '.join(names)} into {where}")


def safety_risks(workspace: Workspace, choice: TargetChoice, options: RunOptions) -> Iterator[Risk]:
    """The guard's rules that the workspace lifts, if the phone or the site may be someone's own."""
    is_local = choice.virtual or (choice.site and choice.site.origin.on_loopback)
    if not (is_local or options.test_phone):
        yield from lifted_rules(workspace)


def lifted_rules(workspace: Workspace) -> Iterator[Risk]:
    """The guard's rules that the workspace lifts."""
    if not workspace.heuristics.exists():
        return
    from aurora_tui.navigate.heuristics.parser import allowances_in

    if allowed := allowances_in(workspace.heuristics):
        yield Risk(
            workspace.root, workspace.heuristics.name, f"lifts these safety rules: {', '.join(allowed)}"
        )


def explorer_risks(folder: Path, options: RunOptions) -> Iterator[Risk]:
    """The explorer, which a file in the folder names, if it is a command."""
    from aurora_tui.explorers.choice import COMMAND

    if options.explorer.startswith(COMMAND):
        yield command_risk(folder, "explorer", split_command(options.explorer.removeprefix(COMMAND)), Path())


def resume_risks(run: Path) -> Iterator[Risk]:
    """The Python properties of a run's bugs, which are replayed if the run goes on."""
    from aurora_tui.check.folder import PROPERTY

    for folder in sorted(run.glob(f"bugs/*/{PROPERTY}")):
        yield from python_risks(folder)


def _site_risk(folder: Path, subject: str, origin: Origin) -> Risk:
    return Risk(folder, subject, f"opens {origin}, and types the form values there")
