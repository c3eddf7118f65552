"""A bug's whole flow: its heading, the start, the steps and the assertion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aurora_tui.check.bug import STATUS_WORDS, Bug, start_in_words
from aurora_tui.check.folder import BUG_FILE, PROPERTY, load_bug
from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.conditions import definitions
from aurora_tui.check.maestro.draft import Draft
from aurora_tui.check.maestro.endings import write_failure
from aurora_tui.check.maestro.links import starting
from aurora_tui.check.maestro.login import write_login
from aurora_tui.check.maestro.recorded import StepWriter
from aurora_tui.check.maestro.violation import ViolationWriter
from aurora_tui.errors import InputError
from aurora_tui.properties.export.secrets import spelled_secrets
from aurora_tui.properties.export.source import NoEquivalentError
from aurora_tui.properties.language.loading import PACKAGE, load_property, read_steps
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.steps import Step
from aurora_tui.screen.actions import OpenLink
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.form_values import sheet_secrets


@dataclass(frozen=True)
class Flow:
    """An exported bug."""

    bug: str
    source: str
    asserts: bool
    """Whether it ends in an assertion. If not, it only takes the steps, and passes on any build."""
    variables: list[str]
    """The names of the values that it must be given."""
    cautions: list[str]


def export_bug(folder: Path, workspace: Workspace) -> Flow:
    """The flow for the bug in a folder. The workspace gives the log-in steps, and says what is secret."""
    bug = load_bug(folder)
    # Maestro puts the package into a shell command.
    if not PACKAGE.fullmatch(bug.app):
        raise InputError.at(folder / BUG_FILE, f"its app, {bug.app!r}, is not a package name")
    settings = Settings.load(workspace).of(bug.app)
    copies = (path for path in (folder / PROPERTY).glob("*") if path.suffix.lower() == ".toml")
    subject = next((load_property(path) for path in copies if path.stem == bug.name), None)
    login = read_steps(settings.login) if settings.login and bug.scripted_login else ()
    return flow_of(bug, subject, login, sheet_secrets(workspace), resets=bool(settings.reset))


def flow_of(
    bug: Bug, subject: Property | None, login: Sequence[Step], secrets: Mapping[str, str], *, resets: bool
) -> Flow:
    """The flow for a bug. `secrets` gives the column of each, and `resets` whether its server was reset."""
    spelled = spelled_secrets(login, [subject] if subject else [], secrets)
    draft = Draft(bug, {**secrets, **{each.text: each.column for each in spelled}})
    _note_circumstances(draft, resets)
    # A crash then uncovers the home screen, and not another app.
    leaving = [c.KEYS["home"]] if (bug.kind == "crash" or bug.dead_end) and not bug.url else []
    link = OpenLink.parse(bug.start_link) if bug.start_link else None
    draft.add(start_in_words(bug), [*leaving, *starting(draft, link, clears=bug.start == "clear")])
    if bug.scripted_login:
        write_login(draft, login)
    asserts = _write_steps(draft, subject)
    return Flow(bug.name, _source(draft), asserts, draft.variables, draft.cautions)


def _note_circumstances(draft: Draft, resets: bool) -> None:
    bug = draft.bug
    if bug.status != "confirmed":
        draft.caution(f"the bug is {bug.status}, so these steps may not show it")
    if bug.lacks_steps:
        draft.caution("some of the steps that led to the bug are unknown")
    if bug.start == "restart":
        draft.caution("the app's data was not cleared, so the steps may need what the tester's phone held")
    if resets:
        draft.caution("Aurora reset the app's server before these steps; do so before each run of the flow")
    if bug.url:
        draft.caution("Maestro opens the page in a desktop browser, where its layout and labels may differ")


def _write_steps(draft: Draft, subject: Property | None) -> bool:
    """Add the recorded steps and the assertion, and return whether there is one."""
    bug, writer = draft.bug, StepWriter(draft)
    # An advert or a prompt of the opening need not come every time.
    writer.write(bug.opening, optional=True)
    writer.write(bug.lead_up)
    try:
        if bug.kind == "violation":
            ViolationWriter(draft, subject).write(writer)
        else:
            write_failure(draft)
    except NoEquivalentError as error:
        draft.caution(
            f"the flow has no assertion, and passes on any build: Maestro has no equivalent of {error}"
        )
        draft.add(f"No assertion. See for yourself: {bug.expected}", [c.SETTLE, {"takeScreenshot": "ending"}])
        return False
    return True


def _target(draft: Draft) -> dict[str, str]:
    """The setting that names the app or the page."""
    url = draft.bug.url
    if not url:
        return {"appId": draft.bug.app}
    # A bug's address ends so in place of its parameters, which may be secret.
    return {"url": c.script(draft.variable("url")) if url.endswith("…") else url.replace("{", "%7B")}


def _source(draft: Draft) -> str:
    bug, names, target = draft.bug, draft.variables, _target(draft)
    command = " ".join(["maestro test", *(f"-e {name}=..." for name in names), "THIS_FILE"])
    heading = [
        bug.title,
        f"Expected: {bug.expected}",
        f"Actual: {bug.actual}",
        f"Found by aurora-tui. {STATUS_WORDS[bug.status]}",
        f"Build: {bug.build.app_words}",
        f"Phone: {bug.build.phone_words}",
        *(f"Mind: {caution}." for caution in draft.cautions),
    ]
    # Otherwise Maestro would type "undefined" as the password.
    demands: list[c.Command] = [
        {"assertTrue": {"condition": c.script(f"typeof {name} !== 'undefined'"), "label": f"{name} is set"}}
        for name in names
    ]
    preparing = [*demands, *definitions(draft.blocks)]
    return "".join(
        [
            *map(draft.comment, heading),
            f"#\n#     {command}\n",
            c.as_yaml({**target, "name": c.label(draft.masked(bug.title))}),
            "---\n",
            "\n".join([*([c.as_yaml(preparing)] if preparing else []), *draft.blocks]),
        ]
    )
