"""What a workspace or a bug's folder would run or send, and whether the tester has trusted that."""

import hashlib
import os
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import read_bytes, read_text, well_formed
from aurora_tui.text import counted, printable
from aurora_tui.workspace.answers import answers_about, keep_answer
from aurora_tui.workspace.paths import Workspace

TRUST_VARIABLE = "AURORA_TRUST"
SCRIPT_SUFFIXES = (
    *(".py", ".sh", ".bash", ".zsh", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".sql"),
    *(".ps1", ".bat", ".cmd", ".jar", ".mk"),
)
"""How the files that a command runs are named. Others, such as a database, may change with every run."""
LINES_SHOWN = 60


class UntrustedError(InputError):
    """Code was about to run that the tester has not trusted as it now stands."""


@dataclass(frozen=True)
class Risk:
    """One thing that a folder would have run or sent. A yes holds for that folder, effect and code."""

    folder: Path
    """The workspace, or the folder of a run or a bug."""
    subject: str
    """The file or setting, as in `properties/rules.py`."""
    effect: str
    """What it does, as in `runs: make reset`."""
    code: tuple[Path, ...] = ()
    """The files that would run."""
    holds_for_copies: bool = False
    """Whether a yes covers the same code further down in the folder, as a bug's copy of a property is."""

    def __str__(self) -> str:
        return printable(f"{self.subject} {self.effect}")

    @cached_property
    def digest(self) -> str:
        """A hash of the effect and the code, as they were when it was first asked for."""
        parts = (ascii(self.effect).encode(), *(read_bytes(path, sys.maxsize) for path in self.code))
        return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()

    @property
    def is_trusted(self) -> bool:
        """Whether the tester has said yes to exactly this."""
        digest, folder = self.digest, self.folder.resolve()
        places = (folder, *folder.parents) if self.holds_for_copies else (folder,)
        return any(digest in answers_about(place).values() for place in places)


def python_risks(folder: Path) -> list[Risk]:
    """The Python files of a folder of properties, with those that a property could only import."""
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".py" and path.is_file())
    return [
        Risk(folder.parent, path.relative_to(folder.parent).as_posix(), "runs as Python", (path,), True)
        for path in paths
        if not path.name.startswith(".")
    ]


def command_risk(folder: Path, subject: str, words: Sequence[str], start_in: Path) -> Risk:
    """A command that starts in some folder, with the scripts that it names there."""
    # An argument may be a line for a shell, or an option with its value.
    parts = (part for word in words for part in word.replace("=", " ").split())
    names = dict.fromkeys((*words, *parts))
    code = tuple(start_in / name for name in names if _is_code(name, start_in, is_program=name == words[0]))
    return Risk(folder, subject, f"runs: {shlex.join(words)}", code)


def app_command_risk(workspace: Workspace, app: str, key: str, command: Sequence[str]) -> Risk:
    """The command that an app's settings have under a key, such as `reset`."""
    return command_risk(workspace.root, f"{key} of {app}", command, workspace.root)


def trusts_all() -> bool:
    """Whether the tester has waived the question, with `--trust` or its variable."""
    return os.environ.get(TRUST_VARIABLE) == "1"


@contextmanager
def trusting_all() -> Iterator[None]:
    """Waive the question while the block lasts, as the variable does. Nothing is recorded."""
    before = os.environ.get(TRUST_VARIABLE, "")
    os.environ[TRUST_VARIABLE] = "1"
    try:
        yield
    finally:
        os.environ[TRUST_VARIABLE] = before


def untrusted(risks: Iterable[Risk]) -> list[Risk]:
    """The risks that the tester has yet to say yes to."""
    return [] if trusts_all() else [risk for risk in risks if not risk.is_trusted]


def trust(risks: Iterable[Risk]) -> None:
    """Record the tester's yes to what they were shown."""
    for risk in risks:
        keep_answer(risk.folder, well_formed(risk.subject), risk.digest)


def require_trust(path: Path, risks: Iterable[Risk]) -> None:
    """Raise `UntrustedError` about the file at `path`, unless the risks are trusted."""
    if pending := untrusted(risks):
        raise UntrustedError.at(
            path,
            f"nothing was run, since {printable(pending[0].subject)} is not trusted as it now stands; to be "
            "asked, start aurora-tui at a terminal or press Ctrl+R in the desk's Properties, or give --trust",
        )


def listing(risks: Iterable[Risk]) -> list[str]:
    """The lines that show a tester what would run, code included."""
    lines = []
    for folder, of_folder in groupby(risks, lambda risk: risk.folder):
        lines.append(printable(f"In {folder.resolve()}:"))
        for risk in of_folder:
            lines += ["", f"  {risk}", *(f"    {line}" for path in risk.code for line in _excerpt(path))]
        lines.append("")
    return lines


def _is_code(word: str, start_in: Path, *, is_program: bool) -> bool:
    """Whether a word of a command names a script, or a program that is not one of this computer's own."""
    path = start_in / word
    try:
        if not path.is_file():
            return False
        if path.suffix.lower() in SCRIPT_SUFFIXES:
            return True
        with path.open("rb") as file:
            return not Path(word).is_absolute() and (is_program or file.read(2) == b"#!")
    except OSError:
        return False


def _excerpt(path: Path) -> list[str]:
    try:
        lines = read_text(path).splitlines()
    except InputError:
        return [printable(f"({path.name} cannot be shown as text)")]
    shown = [f"| {printable(line.expandtabs(4))}" for line in lines[:LINES_SHOWN]]
    if more := lines[LINES_SHOWN:]:
        shown.append(printable(f"({counted(len(more), 'more line')} in {path})"))
    return shown
