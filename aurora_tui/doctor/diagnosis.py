"""The result of one check."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "warning", "failed", "skipped"]
"""How a check ended. With `warning`, runs work less well; with `failed`, they do not work."""


@dataclass(frozen=True)
class Diagnosis:
    """What one check found, and how to fix it."""

    check: str
    status: Status
    detail: str
    fix: str = ""
    serial: str | None = None
    """The phone that it is about."""
