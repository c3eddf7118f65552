"""`aurora.toml`: defaults for flags, and what Aurora may do to each app and phone."""

import re
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from aurora_tui.workspace.answers import answers_about, keep_answer
from aurora_tui.workspace.files import check_format, locked, write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.toml import BACKSLASHES, Node

FORMAT = 1
ESCAPED = re.compile(r"[:\w.][\b\t\f\r]\w|\b[A-Za-z]:\n\w")
ENCODING = "encoding"
APP_KEYS = ("clear_data", "reset", "start_link", "login", "code_command", "max_logins", "muted")


@dataclass(frozen=True)
class AppSettings:
    """The settings for one app."""

    clear_data: bool | None = None
    """Whether the tester lets runs delete the app's data. None until they have been asked."""
    reset: tuple[str, ...] = ()
    """A command for this computer that resets the app's server."""
    login: Node | None = None
    """The steps that log in, in the property language."""
    max_logins: int | None = None
    muted: frozenset[str] = frozenset()
    """The names of known bugs, which are reported and fail no run."""
    code_command: tuple[str, ...] = ()
    """A command for this computer that prints a one-time code."""
    start_link: Node | None = None
    """The deep link or intent that the app is started by."""

    @property
    def commands(self) -> dict[str, tuple[str, ...]]:
        """The commands that are set, by their keys."""
        both = {"reset": self.reset, "code_command": self.code_command}
        return {key: words for key, words in both.items() if words}


@dataclass(frozen=True)
class Settings:
    """The contents of `aurora.toml`."""

    defaults: Mapping[str, Node] = field(default_factory=dict)
    """The default of each flag, whose name is spelled with underscores, and the `ENCODING`."""
    apps: Mapping[str, AppSettings] = field(default_factory=dict)
    personas: Mapping[str, str] = field(default_factory=dict)
    """For each phone's serial, the row of the form values that holds its account."""

    @classmethod
    def load(cls, workspace: Workspace) -> Self:
        """Read the workspace's settings, which are empty if it has no such file."""
        if not workspace.settings.is_file():
            return cls()
        document = Node.read(workspace.settings)
        if version := document.table().get("format"):
            check_format(workspace.settings, version.value, FORMAT)
        sections = document.table(("format", "defaults", "apps", "phones"))
        defaults, apps, phones = (
            sections[name].table() if name in sections else {} for name in ("defaults", "apps", "phones")
        )
        return cls(
            {name.replace("-", "_"): _checked_for_backslashes(value) for name, value in defaults.items()},
            {package: _app(package, node) for package, node in apps.items()},
            {
                serial: persona.of_kind(str)
                for serial, node in phones.items()
                for persona in node.table(("persona",)).values()
            },
        )

    @property
    def encoding(self) -> str:
        """The encoding of a CSV sheet that has no byte order mark."""
        if ENCODING not in self.defaults:
            return "UTF-8"
        name = self.defaults[ENCODING].of_kind(str)
        try:
            "a".encode(name, "replace")
        except (LookupError, ValueError):
            raise self.defaults[ENCODING].error(f"{name!r} is no encoding such as cp1252 or gbk") from None
        return name

    def of(self, app: str) -> AppSettings:
        """The settings for an app, which are the defaults if the file does not name it."""
        return self.apps.get(app, AppSettings())


def consent_to_clear(workspace: Workspace, app: str, personal_phone: str | None) -> bool | None:
    """Whether runs may delete an app's data, or None if nobody who may say so has.

    On a `personal_phone`, named by its serial, a yes in the workspace also needs this tester's own.
    """
    written = Settings.load(workspace).of(app).clear_data
    if not (written and personal_phone):
        return written
    own = answers_about(workspace.root).get(_clearing_subject(app, personal_phone))
    return own if isinstance(own, bool) else None


def record_own_consent(workspace: Workspace, app: str, personal_phone: str, *, clear_data: bool) -> None:
    """Store, outside the workspace, whether its runs may delete an app's data on the tester's phone."""
    keep_answer(workspace.root, _clearing_subject(app, personal_phone), clear_data)


def clearing_warning(workspace: Workspace, app: str) -> str:
    """The warning that a run may delete the app's data, or empty if it may not.

    A phone's owner needs it, since the consent in the file may be a colleague's, given for an emulator.
    """
    if not Settings.load(workspace).of(app).clear_data:
        return ""
    return f"The run may delete all data of {app}, since {workspace.settings.name} has clear_data = true."


def record_consent(workspace: Workspace, app: str, *, clear_data: bool) -> None:
    """Store whether runs may delete an app's data, and leave the rest of the file as it is."""
    import tomlkit

    from aurora_tui.workspace.toml import with_addition

    def add(document: tomlkit.TOMLDocument) -> None:
        apps = document.setdefault("apps", tomlkit.table(is_super_table=True))
        apps.setdefault(app, {})["clear_data"] = clear_data

    workspace.create()
    with locked(workspace.settings):
        Settings.load(workspace)  # A broken file is refused, not added to.
        write_atomically(workspace.settings, with_addition(workspace.settings, FORMAT, add))


def _clearing_subject(app: str, serial: str) -> str:
    return f"clearing {app} on {serial}"


def _app(package: str, node: Node) -> AppSettings:
    if any(isinstance(entry.value, dict) for entry in node.table().values()):
        raise node.error(f'put the package in quotes, as in [apps."{package}.example.app"]')
    keys = node.table(APP_KEYS)
    if "max_logins" in keys and keys["max_logins"].of_kind(int) < 1:
        raise keys["max_logins"].error("max_logins must be 1 or more")
    return AppSettings(
        keys["clear_data"].of_kind(bool) if "clear_data" in keys else None,
        _command(_checked_for_backslashes(keys["reset"])) if "reset" in keys else (),
        keys.get("login"),
        keys["max_logins"].of_kind(int) if "max_logins" in keys else None,
        frozenset(item.of_kind(str) for item in keys["muted"].items()) if "muted" in keys else frozenset(),
        _command(_checked_for_backslashes(keys["code_command"])) if "code_command" in keys else (),
        keys.get("start_link"),
    )


def _checked_for_backslashes(node: Node) -> Node:
    """The node, unless a backslash in it was read as an escape, as in a Windows path in double quotes."""
    items = node.items() if isinstance(node.value, list) else [node]
    for item in items:
        if isinstance(item.value, str) and ESCAPED.search(item.value):
            raise item.error(f"a backslash has become a control character; {BACKSLASHES}")
    return node


def _command(node: Node) -> tuple[str, ...]:
    if not isinstance(node.value, str):
        return tuple(word.of_kind(str) for word in node.items())
    try:
        return tuple(split_command(node.value))
    except ValueError as error:
        raise node.error(f"the command cannot be split into words ({error})") from None


def split_command(line: str) -> list[str]:
    """The words of a command line, with a shell's quoting and none of its expansions. Raises `ValueError`."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace += "\xa0"  # What a web page has for a space.
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash is part of a path there.
    return list(lexer)
