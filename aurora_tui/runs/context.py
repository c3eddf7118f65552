"""What a run lends to the work done in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.safety import Guard
from aurora_tui.runs.dispatcher import Dispatcher
from aurora_tui.runs.models import Models
from aurora_tui.runs.monitor import Monitor
from aurora_tui.runs.options import Target
from aurora_tui.workspace.files import FileWatch
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import AppSettings
from aurora_tui.workspace.values.form_values import FormValues
from aurora_tui.workspace.values.sheet import create_sheet


class Rules:
    def __init__(self, workspace: Workspace, app: str, persona: str, *, personal: bool) -> None:
        self._workspace, self._app, self._persona = workspace, app, persona
        self.heuristics = HeuristicsSource(workspace.heuristics, app)
        self.guard = Guard(self.heuristics, personal=personal)
        create_sheet(workspace)
        self._sheet = FileWatch(workspace.values)
        self._sheet.changed()
        self.values = FormValues.load(workspace, app, persona)

    def reload(self) -> Iterator[str]:
        """Take in what was saved since, and say so. A broken save leaves the last good version in force."""
        if self.heuristics.reload():
            yield self.heuristics.error or f"Reloaded {self._workspace.heuristics}."
        if self._sheet.changed():
            try:
                self.values.adopt(FormValues.load(self._workspace, self._app, self._persona))
                yield f"Reloaded {self._workspace.values}."
            except InputError as error:
                yield str(error)


@dataclass(frozen=True)
class RunContext:
    dispatcher: Dispatcher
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


Work = Callable[[RunContext], object]
"""All that a run does once its app has started."""


class Task(Protocol):
    """Work that shares the phone with the explorer, and goes before it."""

    def turn(self, take_phone: Callable[[], None]) -> bool:
        """Whether it acted. It calls `take_phone` first, which stops an outside generator."""

    def wanted(self) -> set[str]:
        """The layouts that it would like the explorer to head for."""

    def finish(self) -> None:
        """The budget is spent."""
