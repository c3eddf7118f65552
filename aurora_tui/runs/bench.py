"""What a run lends to the work done in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from aurora_tui.runs.driver import Driver
from aurora_tui.runs.models import Models
from aurora_tui.runs.monitor import Monitor
from aurora_tui.runs.options import Target
from aurora_tui.runs.rules import Rules
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import AppSettings


@dataclass(frozen=True)
class Bench:
    driver: Driver
    monitor: Monitor
    rules: Rules
    models: Models
    workspace: Workspace
    target: Target
    settings: AppSettings

    @property
    def may_clear(self) -> bool:
        """Whether the app's data may be deleted."""
        return not self.target.keeps_data if self.settings.clear_data is None else self.settings.clear_data


Work = Callable[[Bench], object]
"""All that a run does once its app has started."""


class Task(Protocol):
    """Work that shares the phone with the explorer, and goes before it."""

    def turn(self, take_phone: Callable[[], None]) -> bool:
        """Whether it acted. It calls `take_phone` first, which stops an outside generator."""

    def wanted(self) -> set[str]:
        """The layouts that it would like the explorer to head for."""

    def finish(self) -> None:
        """The budget is spent."""
