"""The result of one check."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "warning", "failed", "skipped"]
"""`warning`: runs work, but less well. `failed`: they do not."""


@dataclass(frozen=True)
class Diagnosis:
    check: str
    status: Status
    detail: str
    fix: str = ""
    serial: str | None = None
    """The phone that it is about."""
