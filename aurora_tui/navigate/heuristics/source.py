"""The heuristics in force, which follow the tester's file as it is saved."""

from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.model import Heuristics
from aurora_tui.navigate.heuristics.parsing import parse_heuristics
from aurora_tui.workspace.document import Node
from aurora_tui.workspace.files import stamp_of
from aurora_tui.workspace.shipped import shipped_path


class HeuristicsSource:
    """The shipped heuristics, under those of a workspace's file, under that file's section for the app."""

    def __init__(self, overrides: Path | None = None, app: str = "") -> None:
        self._overrides = overrides
        self._app = app
        self._shipped = Node.read(shipped_path("heuristics.toml"))
        self._stamp = self._saved()
        self.current = self._load()
        self.error: str | None = None
        """Why the latest save was refused. The version before it stays in force."""

    def reload(self) -> bool:
        """Read the file if it was saved since, and say whether it was."""
        stamp = self._saved()
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        try:
            self.current, self.error = self._load(), None
        except InputError as error:
            self.error = str(error)
        return True

    def _load(self) -> Heuristics:
        overrides = [Node.read(self._overrides)] if self._overrides and self._stamp else []
        return parse_heuristics([self._shipped, *overrides], self._app)

    def _saved(self) -> object:
        return self._overrides and stamp_of(self._overrides)
