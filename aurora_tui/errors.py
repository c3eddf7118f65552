"""Failures that a user can mend, each told in one sentence with an exit status."""

from enum import IntEnum
from pathlib import Path
from typing import Self


class ExitStatus(IntEnum):
    """The statuses that the command exits with."""

    FINE = 0
    BUGS_FOUND = 1
    BAD_INPUT = 2
    RUN_FAILED = 3


class AuroraError(Exception):
    """A failure that is shown as its message alone, never as a traceback."""

    status = ExitStatus.RUN_FAILED


class InputError(AuroraError):
    """A file, flag or value is wrong."""

    status = ExitStatus.BAD_INPUT
    path: Path | None = None
    """The file at fault, if it is one."""

    @classmethod
    def at(cls, path: Path | str, cause: str, line: int | None = None) -> Self:
        """An error whose message names the file, and the line if it is known."""
        place = f"{path}, line {line}" if line else path
        error = cls(f"{place}: {cause.rstrip('.')}.")
        error.path = path if isinstance(path, Path) else None
        return error


class RunError(AuroraError):
    """The work could not start or finish."""


class PhoneError(RunError):
    """The phone is missing, refuses a call or does not answer."""


class ModelError(RunError):
    """A model could not be downloaded, built or loaded."""
